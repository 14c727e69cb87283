package orchestrator

import (
	"context"
	"maps"
	"slices"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
)

// DryRun tells what a plan would do, and records nothing. Its summary leaves out what would start
// or land.
func (t *Tick) DryRun(ctx context.Context) (status.Summary, error) {
	lock, err := t.lockClone(ctx)
	if err != nil {
		return status.Summary{}, err
	}
	defer lock.Close()
	s := t.newReconciler().newStep(stepOptions{start: true})
	defer s.releaseJobs()
	snap, next, err := s.foresee(ctx)
	if err != nil {
		return status.Summary{}, err
	}
	for _, id := range list.Keys(s.jobs) {
		words := "Take up job " + string(id) + ", which an earlier tick left"
		t.emit(status.Remarking(status.Progress, words).About(s.jobs[id].Mission, id))
	}
	for _, entry := range next.Entries {
		t.emit(status.Planned.Describe(snap.Work(), entry))
	}
	if next.Restack != nil {
		t.emit(status.Planned.Describe(snap.Work(), *next.Restack))
	}
	if next.Landing != nil {
		t.emit(status.Planned.Describe(snap.Work(), queue.Land{Landing: next.Landing.Landing}))
	}
	missions, changes := moving(next)
	summary := summarise(snap, next)
	summary.Queue = slices.DeleteFunc(summary.Queue, func(change status.QueuedChange) bool {
		return changes[change.ID]
	})
	summary.Missions = slices.DeleteFunc(summary.Missions,
		func(m status.OpenMission) bool { return missions[m.ID] })
	return summary, nil
}

// foresee plans, and plans again if the base's checkout would hold up the landing.
func (s *step) foresee(ctx context.Context) (*plan.Snapshot, plan.Plan, error) {
	snap, err := s.observe(ctx)
	if err != nil {
		return nil, plan.Plan{}, err
	}
	behind, err := s.leftBehind(snap)
	if err != nil {
		return nil, plan.Plan{}, err
	}
	maps.Copy(snap.Branches, behind)
	for _, claim := range snap.Work().Claims {
		if _, err := s.adopt(snap, claim); err != nil {
			return nil, plan.Plan{}, err
		}
	}
	p, err := plan.Make(*snap, s.local(snap), s.git)
	if snap.State = p.State; err != nil || p.Landing == nil {
		return snap, p, err
	}
	at, err := s.findCheckout(snap, snap.Base.Branch)
	if at != nil {
		err = at.check(p.Landing.Tested)
	}
	if problem.IsRefusal(err) {
		s.checkoutBusy = status.WaitOn(err)
		return s.foresee(ctx)
	}
	return snap, p, err
}

// moving returns the missions and the changes that a plan starts a job for, or lands.
func moving(p plan.Plan) (map[mission.ID]bool, map[queue.ChangeID]bool) {
	missions, changes := map[mission.ID]bool{}, map[queue.ChangeID]bool{}
	for _, claim := range p.Claims() {
		missions[claim.Mission] = true
		for _, id := range claim.Changes {
			changes[id] = true
		}
	}
	if p.Landing != nil {
		for _, arrival := range p.Landing.Changes {
			missions[arrival.Mission] = true
			changes[arrival.ID] = true
		}
	}
	return missions, changes
}
