package approvals

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"git-uap/internal/list"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
)

// Verification is the outcome of checking every request's chain.
type Verification struct {
	Requests int          `json:"requests"`
	Entries  int          `json:"entries"`
	Void     []chain.Void `json:"void"`
	// Rewound names the requests whose ref in this clone was cut short, deleted, or put back after
	// it was archived.
	Rewound []mission.RequestID `json:"rewound"`
	// Unjudged names the requests that are not archived, and have an entry that names a ledger
	// entry unknown here. Nothing can come of them. Those made under a ledger that this clone has
	// set aside are left out.
	Unjudged []mission.RequestID `json:"unjudged"`
	// Stray names the remote's refs that hold no shared request, or no archive of them.
	// [Book.CheckRemote] finds those.
	Stray []string `json:"stray"`
}

// OK reports whether nothing was found.
func (r Verification) OK() bool {
	return len(r.Void)+len(r.Rewound)+len(r.Unjudged)+len(r.Stray) == 0
}

// Verify checks every signature and rule of every request, archived ones too, trusting no cache.
func (b *Book) Verify() (Verification, error) {
	result := Verification{Void: []chain.Void{}, Unjudged: []mission.RequestID{}, Stray: []string{}}
	v, err := b.begin()
	if err != nil {
		return result, err
	}
	if v.chains, err = v.foldAll(chainTips(v.refs)...); err != nil {
		return result, err
	}
	archived, err := v.archived(func(indexRow) bool { return true })
	if err != nil {
		return result, err
	}
	for _, f := range slices.Concat(v.chains, archived) {
		result.Requests++
		result.Entries += f.Line.Len()
		for _, void := range f.Line.Void {
			void.Reason = fmt.Sprintf("in request %s, %s", f.ID, void.Reason)
			result.Void = append(result.Void, void)
		}
		if f.Lacks == "" || f.Archived {
			continue
		}
		if abandoned, err := b.ledger.Abandoned(f.Lacks); err != nil {
			return result, err
		} else if !abandoned {
			result.Unjudged = append(result.Unjudged, f.ID)
		}
	}
	rewound, err := v.rewound()
	result.Rewound = list.OrEmpty(list.Keys(rewound))
	return result, err
}

// CheckRemote is [Book.Fetch], and then refuses a remote whose shared requests were rewound or have
// forked. It reports whether there was anything to fetch, and what [Verification.Stray] lists.
func (b *Book) CheckRemote(ctx context.Context) (fetched bool, stray []string, err error) {
	if name, err := b.ledger.Remote(); name == "" || err != nil {
		return false, nil, err
	}
	before, err := b.repo.Refs("refs/uap")
	if err != nil {
		return false, nil, err
	}
	_ = strayCache.Drop(b.repo) // a clone that cannot be written is still checked
	v, err := chain.Retry(ctx, b.repo, func() (*snapshot, error) { return b.pull(ctx) })
	if err == nil {
		err = v.remote.anyFault()
	}
	if err == nil {
		stray, err = v.strays()
	}
	if err != nil {
		return false, nil, err
	}
	after, err := b.repo.Refs("refs/uap")
	return !maps.Equal(before, after), stray, err
}
