package orchestrator

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/runner/preset"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

// A rehearsal only has to see the checks begin, so it does not wait for a long run of them.
const (
	rehearsalTime      = time.Minute
	rehearsalSetupTime = 4 * time.Minute
)

// Preflight proves that the agents can start here and that the checks can run, by a job on the
// base. awaited are the checks of missions, which need not pass yet. It records nothing. It
// returns what may go wrong, and a refusal with a hint for what surely would.
func (t *Tick) Preflight(
	ctx context.Context, shift Shift, awaited []string,
) (warnings []string, err error) {
	snap, err := t.newReconciler().newStep(stepOptions{}).observe(ctx)
	if err != nil {
		return nil, err
	}
	if len(snap.Policy.Missions.Workers) == 0 {
		return nil, problem.Refusef("the policy on %s names no worker", snap.BaseName()).
			Hint("set missions.worker in %s there, to an agent such as claude or to a command",
				policies.Path)
	}
	if err := checkBudgets(snap.Policy.Missions, shift); err != nil {
		return nil, err
	}
	checks := snap.Policy.Queue.Checks
	if t.Draft != nil && snap.Untested.Holds() { // the new missions get them all the same
		checks = t.Policy.Queue.Checks
	}
	job := checksJob(snap.Policy, snap.Base.Tip, snap.Base.Tip, checks)
	job.ID, job.BaseBranch = "preflight", snap.Base.Branch
	if job.Timeout = rehearsalTime; len(job.Setup) > 0 {
		job.Timeout += rehearsalSetupTime
	}
	if err := os.MkdirAll(projects.JobsDir(t.Repo), 0o700); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(projects.JobsDir(t.Repo), "preflight-")
	if err != nil {
		return nil, err
	}
	lock, err := ownJob(dir) // so that no other tick takes it up
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	warnings, err = t.runner().Rehearse(ctx, dir, runner.Preflight{
		Job: job, Awaited: awaited,
		Workers: snap.Policy.Missions.Workers, Reviewer: snap.Policy.Missions.Reviewer,
		LogPath:      t.Repo.Private("trial.log"),
		Secrets:      snap.Policy.Missions.Secrets,
		MissingSetup: projects.MissingSetupAt(t.Repo, snap.Base.Tip, snap.Policy, awaited),
	})
	if discardErr := runner.Discard(dir); discardErr != nil {
		err = errors.Join(err, discardErr)
	}
	return warnings, err
}

// checkBudgets refuses a budget of money that no worker's costs would ever count against.
func checkBudgets(policy policies.Missions, shift Shift) error {
	var budgets []string
	if shift.Budget > 0 {
		budgets = append(budgets, "--budget")
	}
	if policy.CostPerDay > 0 {
		budgets = append(budgets, "missions.cost_per_day")
	}
	mayBePriced := func(worker string) bool { return !preset.NeverPriced(worker) }
	if len(budgets) == 0 || slices.ContainsFunc(policy.Workers, mayBePriced) {
		return nil
	}
	named := strings.Join(budgets, " and ")
	return problem.Refusef("%s would cap nothing, because no cost is reported by %s",
		named, strings.Join(list.Map(policy.Workers, status.WorkerName), " or ")).
		Hint("leave out %s, and cap the time with --until or missions.minutes_per_day; "+
			"or use a worker that reports its cost: %s", named, strings.Join(preset.Priced(), ", "))
}
