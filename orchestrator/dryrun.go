package orchestrator

import (
	"context"
	"maps"
	"slices"

	"git-uap/internal/problem"
	"git-uap/ledger"
)

// DryRun tells what a plan would do, and records nothing. Its summary leaves out what would start or land.
func (t *Tick) DryRun(ctx context.Context) (Summary, error) {
	t.beginStep()
	unlock, err := t.lockClone(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	defer t.releaseJobs()
	w, plan, err := t.foresee(ctx)
	if err != nil {
		return Summary{}, err
	}
	for _, id := range sortedKeys(t.jobs) {
		t.tell(Progress, "Take up job "+string(id)+", which an earlier tick left", "")
	}
	missions, changes, entries := map[ledger.MissionID]bool{}, map[ledger.ChangeID]bool{}, plan.entries
	for _, entry := range entries {
		if claim, ok := entry.(ledger.Claim); ok {
			missions[claim.Mission] = true
			for _, id := range claim.Changes {
				changes[id] = true
			}
		}
	}
	if plan.landing != nil {
		entries = append(entries, ledger.Land{Landing: plan.landing.Landing})
		for _, arrival := range plan.landing.Changes {
			changes[arrival.ID], missions[arrival.Mission] = true, true
		}
	}
	for _, event := range describe(w, entries) {
		t.tell(event.Kind, event.Text, event.Detail)
	}
	summary := summarise(w, plan.waits)
	summary.Queue = slices.DeleteFunc(summary.Queue, func(p QueuedChange) bool { return changes[p.ID] })
	summary.Missions = slices.DeleteFunc(summary.Missions, func(s OpenMission) bool { return missions[s.ID] })
	return summary, nil
}

// foresee plans, and plans again if the base's checkout would hold up the landing.
func (t *Tick) foresee(ctx context.Context) (*world, agenda, error) {
	w, err := t.observe(ctx)
	if err != nil {
		return nil, agenda{}, err
	}
	behind, err := t.leftBehind(w)
	if err != nil {
		return nil, agenda{}, err
	}
	maps.Copy(w.branches, behind)
	for id := range w.work().Claims {
		if _, err := t.adopt(id); err != nil {
			return nil, agenda{}, err
		}
	}
	plan, err := decide(w, t.circumstances(w, true), t.bench())
	if err != nil || plan.landing == nil || w.remote != "" {
		return w, plan, err
	}
	at, err := findCheckout(t.Repo, w.base.branch)
	if at != nil {
		err = at.check(plan.landing.Tested)
	}
	if problem.IsRefusal(err) {
		t.step.stalled = waitOn(err)
		return t.foresee(ctx)
	}
	return w, plan, err
}
