package projects

import (
	"context"
	"slices"

	"git-uap/forge"
	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan"
)

// Offer is what a person named for the queue.
type Offer struct {
	queue.Enqueue
	// Queued says that the queue has it already, just like this.
	Queued bool
	// Needless says why else there is nothing to queue, if so.
	Needless string
	// Protected has the protected files that it changes, and that nobody has accepted yet.
	Protected []gate.Finding
	// Blocked has what else the gate holds against a branch, for which the queue will eject it.
	Blocked []gate.Finding
	// Overtaken says that a mission's branch has commits that no tick has taken up.
	Overtaken bool
}

// Entries returns what a person signs who has been shown the offer.
func (o Offer) Entries() []ledger.Entry {
	var entries []ledger.Entry
	if len(o.Protected) > 0 {
		ref := func(f gate.Finding) mission.FindingRef { return plan.Objection(f).FindingRef }
		entries = append(entries, ledger.Waive{
			Findings: list.Map(o.Protected, ref),
			Reason:   "queued " + o.Name() + " at " + o.Head.Short(),
		})
	}
	if !o.Queued {
		entries = append(entries, o.Enqueue)
	}
	return entries
}

// ShownWith returns the offer for a person who has seen only these doubts. Their signature clears
// no protected file that was not among them.
func (o Offer) ShownWith(doubts []mission.Doubt) Offer {
	o.Protected = list.Filter(o.Protected, func(f gate.Finding) bool {
		return slices.ContainsFunc(doubts, func(d mission.Doubt) bool { return d.Path == f.Path })
	})
	return o
}

// Offers pins the heads of branches, missions and pull requests, as the queue will see them.
// The forge may be nil. With a nil priority, a change keeps the one that it has.
func (p Project) Offers(
	ctx context.Context, state ledger.State, forge forge.Forge, names []string, priority *int,
) ([]Offer, error) {
	src, err := p.Source()
	if err != nil {
		return nil, err
	}
	r := resolver{Source: src, forge: forge, work: state.Work}
	if r.branches, r.base, err = src.BranchesAndBase(ctx, p.Policy); err != nil {
		return nil, err
	}
	if r.local, err = p.Repo.TipsUnder(git.Heads); err != nil {
		return nil, err
	}
	var changes []queue.Enqueue
	tips := []git.Hash{r.base.Tip}
	for _, name := range names {
		change, err := r.resolve(ctx, name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(changes, change.SameSource) {
			changes = append(changes, change)
			tips = append(tips, change.Head)
		}
	}
	h, err := src.History(ctx, r.base, tips, nil)
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		if err := r.check(ctx, change); err != nil {
			return nil, err
		}
	}
	offers := offersOf(changes, &state.Work.Queue, r.base, h, priority)
	for i, offer := range offers {
		if offer.Needless == "" && offer.Head != "" {
			if offers[i], err = p.judged(offer, state, r.base.Tip); err != nil {
				return nil, err
			}
			offers[i].Overtaken = r.isOvertaken(offer.Enqueue)
		}
	}
	return offers, nil
}

// OfferOf returns the offer of a change that is pinned already, and whose head this clone has.
func (p Project) OfferOf(
	ctx context.Context, state ledger.State, change queue.Enqueue,
) (Offer, error) {
	src, base, err := p.currentBase(ctx)
	if err != nil {
		return Offer{}, err
	}
	if _, err := src.History(ctx, base, []git.Hash{base.Tip}, nil); err != nil {
		return Offer{}, err
	}
	return p.judged(Offer{Enqueue: change}, state, base.Tip)
}

// judged refuses work that could never land, and adds what the gate finds. It adds nothing for a
// change that the gate cannot read: nothing is then cleared, and the queue says why it holds it.
func (p Project) judged(offer Offer, state ledger.State, base git.Hash) (Offer, error) {
	if err := state.Work.CheckFooting(offer.Mission); err != nil {
		return offer, err
	}
	change, err := gate.Between(p.Repo, base, offer.Head)
	if err != nil {
		return offer, nil //nolint:nilerr // as above
	}
	report, _ := change.Judge(gate.Facts{Waivers: plan.WaiversOf(state)})
	offer.Protected = report.Protected()
	if offer.Mission == "" { // a mission is judged by its terms, and has passed
		offer.Blocked = list.Without(report.Blocking(), func(f gate.Finding) bool {
			return slices.ContainsFunc(offer.Protected, func(p gate.Finding) bool { return p.ID == f.ID })
		})
	}
	return offer, nil
}

// offersOf says of each change whether queueing it would do anything.
func offersOf(
	changes []queue.Enqueue, q *queue.Queue, b plan.Base, h git.History, priority *int,
) []Offer {
	byHead := map[git.Hash]queue.Enqueue{}
	for _, change := range q.Changes {
		byHead[change.Head] = change.Enqueue
	}
	offers := make([]Offer, len(changes))
	for i, change := range changes {
		earlier := q.From(change)
		if priority != nil {
			change.Priority = *priority
		} else if earlier != nil {
			change.Priority = earlier.Priority
		}
		offer := Offer{Enqueue: change}
		switch twin, taken := byHead[change.Head]; {
		case h.InBase(change.Head):
			offer.Needless = b.Branch + " already holds it"
		case taken && !twin.SameSource(change):
			offer.Needless = "it is the same commit as " + twin.Name() + ", which is queued"
		case change.Head != "":
			byHead[change.Head] = change
			// Queueing it again is how a person clears its count of lost jobs.
			sameHead := earlier != nil && earlier.Head == change.Head
			offer.Queued = sameHead && earlier.Priority == change.Priority && earlier.Lost == 0
		}
		offers[i] = offer
	}
	return offers
}
