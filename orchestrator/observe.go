package orchestrator

import (
	"context"

	"git-uap/internal/confine"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

// observe reads everything afresh. The ledger comes first: whatever another tick
// does to the rest after that, it also records, so a stale snapshot cannot be written on.
func (s *step) observe(ctx context.Context) (*plan.Snapshot, error) {
	src, err := s.Source()
	if err != nil {
		return nil, err
	}
	snap := &plan.Snapshot{Remote: src.Remote, Shift: s.shift(), Host: s.Host}
	if snap.State, err = s.Ledger.Fetch(ctx); err != nil {
		return nil, err
	}
	snap.Now = s.Ledger.Now()
	if snap.Self, err = s.identify(snap.State); err != nil {
		return nil, err
	}
	if snap.Branches, snap.Base, err = src.BranchesAndBase(ctx, s.Policy); err != nil {
		return nil, err
	}
	if err := s.observePulls(ctx, snap); err != nil {
		return nil, err
	}
	tips, others := headsOfInterest(snap)
	if snap.History, err = src.History(ctx, snap.Base, tips, others); err != nil {
		return nil, err
	}
	if snap.Base.Tree, err = s.git.Tree(snap.Base.Tip); err != nil {
		return nil, err
	}
	if err := s.choosePolicy(snap); err != nil {
		return nil, err
	}
	if snap.Unconfined, err = s.observeConfinement(ctx, snap.Policy); err != nil {
		return nil, err
	}
	return snap, s.observeRequests(ctx, snap)
}

func (t *Tick) identify(state ledger.State) (ledger.Principal, error) {
	if t.Signer == nil {
		return ledger.Principal{Name: "runner", Role: ledger.Runner}, nil
	}
	self, ok := state.ByKey(t.Signer.PublicKey())
	if !ok || self.Role != ledger.Runner {
		return self, problem.Refusef("this machine's runner key, %s, is not enrolled as a runner",
			t.Signer.PublicKey().Fingerprint()).
			Hint("`git uap init` enrols it, or prints the command for an owner to run")
	}
	return self, nil
}

// headsOfInterest returns the tips that must be fetched, and the recorded commits that may have
// gone.
func headsOfInterest(snap *plan.Snapshot) (tips, others []git.Hash) {
	tips = []git.Hash{snap.Base.Tip}
	for _, m := range snap.Work().Missions {
		if m.Closed() {
			continue
		}
		tips = append(tips, snap.Branches[m.Branch()])
		others = append(others, m.Head, m.Below)
		if m.Reverts != nil {
			others = append(others, snap.Work().Missions[m.Reverts.Mission].Landed)
		}
		for _, id := range m.After {
			others = append(others, snap.Work().Missions[id].Landed)
		}
	}
	queue := snap.Work().Queue
	for _, change := range queue.Changes {
		others = append(others, change.Head)
		if snap.TipOf(change.Enqueue) == change.Head {
			tips = append(tips, change.Head)
		}
	}
	for _, pull := range snap.Pulls {
		others = append(others, pull.Merged)
	}
	if queue.Intent != nil {
		others = append(others, queue.Intent.To)
	}
	return tips, others
}

// observeConfinement returns what keeps this machine from starting any job.
func (t *Tick) observeConfinement(
	ctx context.Context, policy policies.Policy,
) (status.Wait, error) {
	needs := confine.Needs{
		Disposable: policy.Profile == policies.Disposable, Hosts: policy.Missions.Network,
	}
	if needs.Disposable && t.Dir != "" {
		// Another machine runs the jobs, and refuses them if it must.
		return status.Wait{}, nil
	}
	_, err := confine.Choose(ctx, t.Repo, needs)
	if problem.IsRefusal(err) {
		return t.Host.WaitOn(err), nil
	}
	return status.Wait{}, err
}
