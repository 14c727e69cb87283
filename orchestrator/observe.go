package orchestrator

import (
	"context"
	"maps"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
)

// observe reads everything afresh. The ledger comes first: whatever another tick
// does to the rest after that, it also records, so a stale look cannot be written on.
func (t *Tick) observe(ctx context.Context) (*world, error) {
	src, err := t.source()
	if err != nil {
		return nil, err
	}
	w := &world{remote: src.remote}
	if w.state, err = t.Ledger.Fetch(ctx); err != nil {
		return nil, err
	}
	w.now = t.Ledger.Now()
	if w.self, err = t.identify(w.state); err != nil {
		return nil, err
	}
	if w.branches, w.base, err = src.branchesAndBase(ctx, t.Policy); err != nil {
		return nil, err
	}
	if err := t.observePulls(ctx, w); err != nil {
		return nil, err
	}
	tips, others := w.headsOfInterest()
	if w.history, err = src.history(ctx, w.base.tip, tips, others); err != nil {
		return nil, err
	}
	if w.base.tree, err = t.bench().tree(w.base.tip); err != nil {
		return nil, err
	}
	if err := t.choosePolicy(w); err != nil {
		return nil, err
	}
	w.requests, err = t.observeRequests(ctx, w)
	return w, err
}

func (t *Tick) identify(state ledger.State) (ledger.Principal, error) {
	if t.Signer == nil {
		return ledger.Principal{Name: "runner", Role: ledger.Runner}, nil
	}
	self, ok := state.ByKey(t.Signer.PublicKey())
	if !ok || self.Role != ledger.Runner {
		return self, problem.Refusef("this machine's runner key, %s, is not enrolled as a runner", t.Signer.PublicKey().Fingerprint()).
			Hint("`git uap init` enrols it, or prints the command for an owner to run")
	}
	return self, nil
}

// headsOfInterest returns the tips that must be fetched, and the recorded commits that may have gone.
func (w *world) headsOfInterest() (tips, others []git.Hash) {
	tips = append(tips, w.base.tip)
	for _, m := range w.work().Missions {
		if !m.Closed() {
			tips, others = append(tips, w.branches[m.Branch()]), append(others, m.Head)
			for _, id := range m.After {
				others = append(others, w.work().Missions[id].Landed)
			}
		}
	}
	queue := w.work().Queue
	for _, change := range queue.Changes {
		if others = append(others, change.Head); w.tipOf(change.Enqueue) == change.Head {
			tips = append(tips, change.Head)
		}
	}
	for _, pull := range w.pulls {
		others = append(others, pull.Merged)
	}
	if queue.Intent != nil {
		others = append(others, queue.Intent.To)
	}
	return tips, others
}

// tipOf returns where the source of a change points now.
func (w *world) tipOf(change ledger.Enqueue) git.Hash {
	if change.Branch == "" {
		return w.pulls[change.Pull].Head
	}
	return w.branches[change.Branch]
}

func (t *Tick) observePulls(ctx context.Context, w *world) (err error) {
	if t.Forge == nil {
		return nil
	}
	wanted := map[int]bool{}
	for _, m := range w.work().Missions {
		wanted[m.Pull] = wanted[m.Pull] || !m.Closed()
	}
	for _, change := range w.work().Queue.Changes {
		wanted[change.Pull] = true
	}
	if intent := w.work().Queue.Intent; intent != nil {
		wanted[intent.Changes[0].Pull] = true
	}
	maps.DeleteFunc(wanted, func(number int, open bool) bool {
		_, asked := t.step.pulls[number]
		return number == 0 || !open || asked
	})
	if len(wanted) > 0 {
		pulls, err := t.Forge.Pulls(ctx, w.base.branch, slices.Sorted(maps.Keys(wanted)), false)
		if err != nil {
			return err
		}
		maps.Copy(t.step.pulls, pulls)
	}
	if !t.step.askedMerges && len(t.step.pulls) > 0 {
		if t.step.viaForge, err = t.Forge.Merges(ctx, w.base.branch); err != nil {
			return err
		}
		t.step.askedMerges = true
	}
	w.pulls, w.viaForge = t.step.pulls, t.step.viaForge
	return nil
}

func (t *Tick) observeRequests(ctx context.Context, w *world) (map[approvals.ID]approvals.Request, error) {
	if len(raisedRequests(w.work())) > 0 && w.remote != "" {
		if err := t.book().Fetch(ctx); err != nil {
			return nil, err
		}
	}
	return readRequests(t.book(), w.work())
}

func raisedRequests(work *ledger.Work) map[approvals.ID]bool {
	raised := map[approvals.ID]bool{}
	for _, m := range work.Missions {
		for _, id := range m.Requests {
			if !m.Closed() {
				raised[id] = true
			}
		}
	}
	return raised
}

// readRequests returns the requests of open missions that this clone has.
func readRequests(book *approvals.Book, work *ledger.Work) (map[approvals.ID]approvals.Request, error) {
	raised, requests := raisedRequests(work), map[approvals.ID]approvals.Request{}
	for _, read := range []func() ([]approvals.Request, error){book.Recent, book.History} {
		if len(requests) == len(raised) {
			break
		}
		all, err := read()
		if err != nil {
			return nil, err
		}
		for _, request := range all {
			if raised[request.ID] {
				requests[request.ID] = request
			}
		}
	}
	return requests, nil
}
