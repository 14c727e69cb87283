package orchestrator

import (
	"cmp"
	"os"
	"time"

	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/orchestrator/internal/queue"
)

// Summary is where things stand after a step.
type Summary struct {
	State ledger.State `json:"-"`
	Base  string       `json:"base"`

	// Queue is in the order of landing, and Missions holds the open ones, oldest first.
	Queue    []Place    `json:"queue"`
	Missions []Standing `json:"missions"`
	Needs    []Need     `json:"needs"`

	// Recorded is what this step put in the ledger, and Escalated the needs that came of it.
	Recorded  []ledger.Entry `json:"-"`
	Escalated []Need         `json:"-"`
	// More says that another tick could start a job now.
	More bool `json:"more"`
}

// Place is a queued change, and what it waits for.
type Place struct {
	*ledger.Change
	Wait Wait `json:"waits_for"`
}

// Standing is an open mission, and what it waits for.
type Standing struct {
	Mission *ledger.Mission     `json:"-"`
	ID      ledger.MissionID    `json:"id"`
	State   ledger.MissionState `json:"state"`
	Wait    Wait                `json:"waits_for"`
}

func summarise(w *world, waits waits) Summary {
	outlook := w.outlook()
	s := Summary{State: w.state, Base: w.base.branch, Queue: outlook.Queue(), Missions: []Standing{}, Needs: append([]Need{}, outlook.Needs()...)}
	for i, place := range s.Queue {
		s.Queue[i].Wait = cmp.Or(waits.changes[place.ID], place.Wait)
	}
	for _, m := range w.work().MissionList() {
		if !m.Closed() {
			s.Missions = append(s.Missions, Standing{m, m.ID, m.State(), cmp.Or(waits.missions[m.ID], outlook.Of(m))})
		}
	}
	return s
}

// Queue returns the changes in their order, as far as the ledger shows it: a tick also puts stacks right.
func (o *Outlook) Queue() []Place {
	entries, byID := make([]queue.Change, len(o.work.Queue.Changes)), map[ledger.ChangeID]Place{}
	for i, place := range places(o.work) {
		entries[i], byID[place.ID] = queueEntry(place.Change), place
	}
	ordered := make([]Place, len(entries))
	for i, entry := range queue.Order(entries) {
		ordered[i] = byID[entry.ID]
	}
	return ordered
}

// places says what the ledger shows each change to wait for, in the order of arrival.
func places(work *ledger.Work) []Place {
	common := awaitsTurn
	for _, key := range []string{redBase, heldLanding} {
		if trouble, ok := work.Troubles[key]; ok {
			common = Wait{trouble.Reason, trouble.Hint}
		}
	}
	if work.Queue.Freeze != nil {
		common = frozen(work.Queue.Freeze)
	}
	all, testing := make([]Place, len(work.Queue.Changes)), underTest(work)
	for i, change := range work.Queue.Changes {
		if all[i] = (Place{change, cmp.Or(recordedHold(work, change), common)}); testing[change.ID] {
			all[i].Wait = beingTested
		}
	}
	return all
}

// LastTick returns when a tick last ran in this clone or recorded anything elsewhere, or zero for never.
func LastTick(repo *git.Repo, work ledger.Work) time.Time {
	mark, _ := os.ReadFile(repo.Private(tickMark))
	if here, err := time.Parse(time.RFC3339, string(mark)); err == nil && here.After(work.LastTick) {
		return here
	}
	return work.LastTick
}
