package orchestrator

import (
	"time"

	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
)

func (t *Tick) emit(event status.Event) {
	if t.Tell != nil && event.Text != "" {
		event.Time = time.Now()
		t.Tell(event)
	}
}

// note tells something once, however many jobs or snapshots bring it up.
func (r *reconciler) note(what string) { r.noteOn("", "", what) }

// noteOn is [reconciler.note] for what is about a mission or a job.
func (r *reconciler) noteOn(m mission.ID, job mission.ClaimID, what string) {
	const maxNoted = 1000
	if len(r.noted) > maxNoted {
		clear(r.noted)
	}
	if !r.noted[what] {
		r.noted[what] = true
		r.emit(status.Remarking(status.Note, what).About(m, job))
	}
}

// announce tells of entries that have been recorded.
func (r *reconciler) announce(snap *plan.Snapshot, entries []ledger.Entry) {
	for _, entry := range entries {
		event := status.Recorded.Describe(snap.Work(), entry)
		event.Detail = projects.DetailWithOutput(r.Repo, event.Detail)
		r.emit(event)
		if land, ok := entry.(queue.Land); ok {
			r.noteLanding(snap, land.Landing)
		}
	}
}

// noteLanding says what a person may wrongly take a landing for.
func (r *reconciler) noteLanding(snap *plan.Snapshot, l queue.Landing) {
	if len(l.Checks) == 0 {
		r.note("The queue tested nothing before landing, because there are no queue.checks.")
	}
	if snap.Remote != "" {
		r.note("Changes land on " + snap.BaseName() + ". `git pull` brings them into a checkout.")
	} else if remotes, err := r.Repo.Remotes(); err != nil || len(remotes) > 0 {
		// True either way, and only of use with a remote.
		r.note("Changes land on this clone's " + l.Branch + ", and nothing is pushed. " +
			"To have them land on the remote, push it and run `git uap sync`.")
	}
}
