// Package orchestrator moves missions and the merge queue forward, one tick at a time.
//
// A tick has three steps, which share nothing but the ledger and a folder for each job:
//
//	plan    looks at everything afresh, decides, and claims jobs before they start
//	run     runs each job in a clone of its own, with no key
//	settle  records results as untrusted input, and lands what has passed
//
// Plan and settle are one loop: take a snapshot, record the jobs that have ended, have package plan
// decide from the snapshot alone, and act on that. Package status says where that leaves things.
//
// Every effect is recorded before it or with it, and only on top of the ledger tip that was
// looked at. So ticks may race, and may be killed anywhere: the next one takes up what is left.
package orchestrator

import (
	"context"
	"os"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/sign"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/status"
)

// Tick is what it takes to move a project forward. Any number of them may run side by side.
type Tick struct {
	projects.Project
	// Signer is a runner's key. [Tick.DryRun] and [Tick.RunJobs] need none.
	Signer sign.Signer
	Forge  forge.Forge // may be nil

	// Parallel is the most jobs at once. With 0 it is the policy's number of workers, and one
	// trial.
	Parallel int
	// Seats, if it is set, also limits the jobs that one step claims.
	Seats *plan.Seats
	// QueueOnly starts no worker: the tick only checks, tests and lands.
	QueueOnly bool
	// Dir holds a folder for each job. The default is in the clone's private folder.
	Dir string

	// Keys are the paths that no job may read.
	Keys []string
	// InstallHooks guards a worker's clone. The client is "" if the worker is not a known one.
	InstallHooks func(clone *git.Repo, client string) error

	// Tell hears what happens, as it happens. The text may hold anything: escape it before showing
	// it.
	Tell func(status.Event)
	// Show hears where things stand after each step of [Tick.Run] and [Tick.Work].
	Show func(status.Summary)
}

// Plan claims the jobs that can start, and returns their folders.
func (t *Tick) Plan(ctx context.Context) ([]status.Job, status.Summary, error) {
	return t.handOut(ctx, stepOptions{start: true})
}

// SettleAndPlan is a final [Tick.Settle] and a [Tick.Plan] in one step, which saves a hosted job.
func (t *Tick) SettleAndPlan(ctx context.Context) ([]status.Job, status.Summary, error) {
	return t.handOut(ctx, stepOptions{start: true, final: true})
}

func (t *Tick) handOut(
	ctx context.Context, options stepOptions,
) ([]status.Job, status.Summary, error) {
	r := t.newReconciler()
	defer r.releaseJobs()
	// With the folder there, the run step can tell no jobs from a wrong folder.
	if err := os.MkdirAll(t.jobsDir(), 0o700); err != nil {
		return nil, status.Summary{}, err
	}
	summary, err := r.takeStep(ctx, options)
	jobs := list.Map(list.Keys(r.jobs), func(id mission.ClaimID) status.Job { return r.jobs[id].Job })
	return jobs, summary, err
}

// Settle records the results in the jobs' folders and acts on them. With final, a job that has none
// is lost.
func (t *Tick) Settle(ctx context.Context, final bool) (status.Summary, error) {
	r := t.newReconciler()
	defer r.releaseJobs()
	return r.takeStep(ctx, stepOptions{final: final})
}

func (t *Tick) runner() runner.Runner {
	return runner.Runner{Source: t.Repo, Keys: t.Keys, InstallHooks: t.InstallHooks}
}

// reconciler is one call of a tick, with what it carries from step to step.
type reconciler struct {
	*Tick
	git   *cachedGit
	jobs  map[mission.ClaimID]*job // those that this process answers for
	noted map[string]bool

	// alone holds the changes of a batch whose landing was refused, and refused those refused by
	// themselves.
	alone   map[queue.ChangeID]bool
	refused map[queue.ChangeID]status.Wait
	// These hold the branches that could not be moved, by mission, or deleted, by name.
	unmovable   map[mission.ID]status.Wait
	undeletable map[string]bool

	budget float64
	spent  mission.Spend
	// unpriced names the workers that have finished an attempt here, and reported no cost.
	unpriced []string
	fresh    bool // it is a shift, and has started no attempt yet
}

func (t *Tick) newReconciler() *reconciler {
	return &reconciler{
		Tick: t, git: newCachedGit(t.Repo), jobs: map[mission.ClaimID]*job{},
		noted: map[string]bool{},
		alone: map[queue.ChangeID]bool{}, refused: map[queue.ChangeID]status.Wait{},
		unmovable: map[mission.ID]status.Wait{}, undeletable: map[string]bool{},
	}
}
