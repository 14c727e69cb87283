package approvals

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
)

// snapshot is one reading of the chains that are not archived, and of the ledger that judges them.
type snapshot struct {
	*Book
	refs     map[string]git.Hash
	reached  map[mission.RequestID][]note
	timeline *ledger.Timeline
	keeper   sign.PublicKey
	chains   []folded // oldest first
	// remote is set if the shared chains were just brought up to date.
	remote *remoteChains
	focus  *focus
}

// chainTip is a request's chain at one tip.
type chainTip struct {
	id  mission.RequestID
	tip git.Hash
}

// read makes a snapshot of what this clone has, without going to the network.
func (b *Book) read() (*snapshot, error) {
	v, err := b.begin()
	if err != nil {
		return nil, err
	}
	return v, v.foldRefs()
}

// foldRefs finds the chains of the snapshot's refs, in the cache where it can.
func (v *snapshot) foldRefs() error {
	cached, current := v.cached()
	unread := maps.Clone(v.refs)
	v.chains = cached[:0] // in order already, so that sorting costs little
	for _, f := range cached {
		if ref := refOf(f.ID); v.refs[ref] == f.Tip && (current || f.Lacks == "") {
			delete(unread, ref)
			v.chains = append(v.chains, f)
			v.settle(&v.chains[len(v.chains)-1], v.now())
		}
	}
	fresh, err := v.foldAll(chainTips(unread)...)
	if err != nil {
		return err
	}
	v.chains = append(v.chains, fresh...)
	slices.SortFunc(v.chains, func(a, b folded) int { return oldestFirst(a.Request, b.Request) })
	if len(fresh) > 0 || len(cached) > 0 && !current {
		v.cache()
	}
	return nil
}

// begin reads in the opposite order to writers, so that the refs have every tip
// that was reached, and the ledger every tip that the refs name.
func (b *Book) begin() (v *snapshot, err error) {
	v = &snapshot{Book: b}
	if v.reached, err = b.reachedTips(); err != nil {
		return nil, err
	}
	if v.refs, err = b.repo.Refs(requestRefs, sharedArchive, privateArchive); err != nil {
		return nil, unreadable(err)
	}
	return v, v.readAuthority()
}

func (v *snapshot) readAuthority() (err error) {
	if v.timeline, err = v.ledger.Timeline(); err != nil {
		return err
	}
	v.keeper, err = keyring.LocalPerson(v.repo)
	return err
}

func chainTips(refs map[string]git.Hash) []chainTip {
	var all []chainTip
	for ref, tip := range refs {
		if id, ok := idOf(ref); ok {
			all = append(all, chainTip{id, tip})
		}
	}
	slices.SortFunc(all, func(a, b chainTip) int { return cmp.Compare(a.id, b.id) })
	return all
}

func oldestFirst(a, b Request) int {
	return cmp.Or(a.Asked.Compare(b.Asked), cmp.Compare(a.ID, b.ID))
}

// foldAll judges chains from their signed commits.
func (v *snapshot) foldAll(all ...chainTip) ([]folded, error) {
	links, err := v.links(all...)
	if err != nil {
		return nil, err
	}
	chains := make([]folded, len(all))
	for i, p := range all {
		if chains[i], err = v.foldLinks(p, links[p.tip]); err != nil {
			return nil, err
		}
	}
	return chains, nil
}

func (v *snapshot) foldLinks(p chainTip, links []chain.Link) (folded, error) {
	f, err := fold(p.id, p.tip, links, v.timeline.At)
	v.settle(&f, v.now())
	return f, err
}

func (b *Book) links(all ...chainTip) (map[git.Hash][]chain.Link, error) {
	tips := list.Map(all, func(p chainTip) git.Hash { return p.tip })
	links, err := chain.ReadAll(b.repo, tips...)
	return links, unreadable(err)
}

func unreadable(err error) error {
	if err == nil {
		return nil
	}
	return problem.Newf("could not read the requests: %w", err).Hint(chain.DamageHint)
}

// requests returns the valid requests among chains.
func requests(chains []folded) []Request {
	all := make([]Request, 0, len(chains))
	for _, f := range chains {
		if f.valid() {
			all = append(all, f.Request)
		}
	}
	return all
}

// settle sets the status as this clone sees it at a time.
func (v *snapshot) settle(f *folded, now time.Time) {
	if !f.valid() {
		f.Status, f.Why = Lapsed, "never a valid request"
		return
	}
	f.Status, f.Why = f.statusAt(now, v.timeline.Now)
	switch {
	case !f.Status.Open():
	case v.cutShort(*f) && v.restorable(f.ID, &f.Line):
		f.Status, f.Why = Lapsed, "rewound in this clone, until `git uap sync` puts its "+
			"entries back"
	case v.cutShort(*f):
		f.Status, f.Why = Lapsed, "rewound in this clone, and git has pruned its last entries"
	case f.Lacks != "":
		f.Status, f.Why = Lapsed, "continued under a ledger entry that this clone does not have"
	case f.Archived:
		f.Status, f.Why = Lapsed, "archived"
	case f.Status == Approved && f.Decision.As == AsKeeper && f.Keeper != v.keeper:
		f.Status, f.Why = Lapsed, "approved with a key that is not this clone's person's"
	}
}
