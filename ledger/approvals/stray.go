package approvals

import "slices"

// strays returns the remote's refs among the requests that hold no shared request, in order. Nothing reads them.
// A chain that starts under another ledger, as after a fork, cannot be judged and is left out.
func (v *snapshot) strays() ([]string, error) {
	taken := map[ID]bool{}
	for _, f := range v.chains {
		taken[f.ID] = f.Shared
	}
	others, err := v.foldAll(slices.DeleteFunc(chainTips(v.remote.refs), func(c chainTip) bool { return taken[c.id] })...)
	refs := append([]string{}, v.remote.misnamed...)
	for _, f := range others {
		if f.stray() {
			refs = append(refs, refOf(f.ID))
		}
	}
	slices.Sort(refs)
	return refs, err
}

func (f folded) stray() bool { return !f.Shared && (f.valid() || f.Lacks == "") }
