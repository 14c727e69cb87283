// Package orchestrator moves missions and the merge queue forward, one tick at a time.
//
// A tick has three steps, which share nothing but the ledger and a folder for each job:
//
//	plan    looks at everything afresh, decides, and claims jobs before they start
//	run     runs each job in a clone of its own, with no key
//	settle  records results as untrusted input, and lands what has passed
//
// Every effect is recorded before it or with it, and only on top of the ledger tip that was
// looked at. So ticks may race, and may be killed anywhere: the next one takes up what is left.
package orchestrator

import (
	"context"
	"os"

	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/orchestrator/internal/runner"
)

// Tick is the reconciler of one clone. It is not safe for concurrent use, but any number of them may run side by side.
type Tick struct {
	Project
	// Signer is a runner's key. A dry run and [Tick.RunJobs] need none.
	Signer ledger.Signer
	Forge  Forge // may be nil

	// Parallel is the most jobs at once. With 0 it is the policy's number of workers, and one trial.
	Parallel int
	// Dir holds a folder for each job. The default is in the clone's private folder.
	Dir string

	// Keys are the paths that no job may read, and InstallHooks guards a worker's clone.
	Keys         []string
	InstallHooks func(clone *git.Repo, client string) error

	// Tell hears what happens, as it happens. The text may hold anything: escape it before showing it.
	Tell func(Event)

	workbench *gitBench
	step      step
	jobs      map[ledger.ClaimID]*job // those that this process answers for
	alone     map[ledger.ChangeID]bool
	refused   map[ledger.ChangeID]Wait
	noted     map[string]bool
}

// Event is one thing that a tick did or noticed.
type Event struct {
	Kind   EventKind `json:"kind"`
	Text   string    `json:"text"`
	Detail string    `json:"detail,omitempty"`
}

// EventKind sorts events for display.
type EventKind string

// The kinds of event.
const (
	Progress EventKind = "progress"
	Success  EventKind = "success"
	Setback  EventKind = "setback"
	Note     EventKind = "note"
)

func (t *Tick) bench() *gitBench {
	if t.workbench == nil {
		t.workbench = newGitBench(t.Repo)
	}
	return t.workbench
}

func (t *Tick) runner() runner.Runner {
	return runner.Runner{Source: t.Repo, Keys: t.Keys, InstallHooks: t.InstallHooks}
}

// Plan claims the jobs that can start, and returns their folders.
func (t *Tick) Plan(ctx context.Context) ([]Job, Summary, error) {
	defer t.releaseJobs()
	if err := os.MkdirAll(t.jobDir(""), 0o700); err != nil { // so that the run step can tell no jobs from a wrong folder
		return nil, Summary{}, err
	}
	summary, err := t.takeStep(ctx, stepOptions{listen: true, start: true})
	jobs := []Job{}
	for _, id := range sortedKeys(t.jobs) {
		jobs = append(jobs, t.jobs[id].Job)
	}
	return jobs, summary, err
}

// Settle records the results in the jobs' folders and acts on them. With final, a job that has none is lost.
func (t *Tick) Settle(ctx context.Context, final bool) (Summary, error) {
	defer t.releaseJobs()
	return t.takeStep(ctx, stepOptions{final: final})
}
