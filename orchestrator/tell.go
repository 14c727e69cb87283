package orchestrator

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/ledger"
)

func (t *Tick) tell(kind EventKind, what, detail string) {
	if t.Tell != nil {
		t.Tell(Event{kind, what, detail})
	}
}

// note tells something once, however many jobs or looks bring it up.
func (t *Tick) note(what string) {
	if t.noted == nil {
		t.noted = map[string]bool{}
	}
	if !t.noted[what] {
		t.noted[what] = true
		t.tell(Note, what, "")
	}
}

// announce tells of entries that have been recorded.
func (t *Tick) announce(w *world, entries []ledger.Entry) {
	for _, event := range describe(w, entries) {
		t.tell(event.Kind, inThePast(event.Text), event.Detail)
	}
	for _, entry := range entries {
		if land, ok := entry.(ledger.Land); ok {
			t.noteLanding(w, land.Landing)
		}
	}
}

// describe words entries as the log does, but with names where that has ids, and with a job's result as a statement.
func describe(w *world, entries []ledger.Entry) []Event {
	var events []Event
	work := w.work()
	for _, entry := range entries {
		event := Event{Kind: Progress, Text: ledger.Subject(entry)}
		switch e := entry.(type) {
		case ledger.Claim:
			event.Text = "Start " + jobTitle(work, e)
		case ledger.EndTrial:
			test := "The test of " + changeNames(work, work.Claims[e.Claim])
			if event.Text = test + " passed"; !e.Passed {
				event = Event{Kind: Setback, Text: withReason(test+" failed", e.Reason)}
			}
		case ledger.EndAttempt:
			event.Text = withReason("The attempt at mission "+string(e.Mission)+" "+e.Ending.Phrase(), e.Reason)
			if e.Ending == ledger.WorkerFailed {
				event.Kind, event.Detail = Setback, e.Tail
			}
		case ledger.RecordEvidence:
			if e.Passed && len(e.Findings) == 0 {
				event = Event{Kind: Success, Text: "The work on mission " + string(e.Mission) + " passed its checks and the gate"}
			} else {
				event.Kind, event.Detail = Setback, e.Tail
			}
		case ledger.Eject:
			if e.Exit.Ejected() {
				event = Event{Setback, "Eject " + e.Name + ": " + e.Reason, e.Detail}
			}
		case ledger.Land, ledger.DeliverMission:
			event.Kind = Success
		case ledger.FailMission, ledger.HaltMissions:
			event.Kind = Setback
		case ledger.Escalate:
			event = Event{Kind: Setback, Text: "A person is needed: " + e.Reason}
		case ledger.IntendLanding, ledger.Resolve:
			continue
		}
		events = append(events, event)
	}
	return events
}

// inThePast turns what a plan would do into what was done, and leaves a statement as it is.
func inThePast(line string) string {
	verb, rest, _ := strings.Cut(line, " ")
	return cmp.Or(map[string]string{
		"Call": "Called", "Deliver": "Delivered", "Drop": "Dropped", "Eject": "Ejected", "Follow": "Followed", "Give": "Gave",
		"Land": "Landed", "Link": "Linked", "Pause": "Paused", "Queue": "Queued", "Send": "Sent", "Start": "Started",
	}[verb], verb) + " " + rest
}

// noteLanding says what a person may wrongly take a landing for.
func (t *Tick) noteLanding(w *world, l ledger.Landing) {
	if len(l.Checks) == 0 {
		t.note("Nothing was tested before landing, because the policy sets no queue.checks.")
	}
	if w.remote != "" {
		t.note("Changes land on " + w.baseName() + ". `git pull` brings them into a checkout.")
	} else if remotes, _ := t.Repo.Run("remote"); remotes != "" {
		t.note("Changes land on this clone's " + l.Branch + ", and nothing is pushed. To have them land on the remote, push it and run `git uap sync`.")
	}
}

func jobTitle(work *ledger.Work, claim ledger.Claim) string {
	switch claim.Job {
	case ledger.AttemptJob:
		return "an attempt at " + missionName(work.Missions[claim.Mission])
	case ledger.EvidenceJob:
		return "the checks of " + missionName(work.Missions[claim.Mission])
	default:
		return "a test of " + changeNames(work, claim)
	}
}

func changeNames(work *ledger.Work, trial ledger.Claim) string {
	var names []string
	known := slices.Concat(work.Queue.Left, work.Queue.Changes)
	for _, id := range trial.Changes {
		if i := slices.IndexFunc(known, func(c *ledger.Change) bool { return c.ID == id }); i >= 0 {
			names = append(names, known[i].Name())
		}
	}
	return cmp.Or(some(names), "the base")
}
