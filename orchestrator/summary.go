package orchestrator

import (
	"cmp"
	"os"
	"time"

	"git-uap/internal/git"
	"git-uap/ledger"
)

// Summary is where things stand after a step.
type Summary struct {
	State ledger.State `json:"-"`
	Base  string       `json:"base"`

	// Queue is in the order of landing, and Missions holds the open ones, oldest first.
	Queue    []QueuedChange `json:"queue"`
	Missions []OpenMission  `json:"missions"`
	Needs    []Need         `json:"needs"`

	// Recorded is what this step put in the ledger, and Escalated the needs that came of it.
	Recorded  []ledger.Entry `json:"-"`
	Escalated []Need         `json:"-"`
	// More says that another tick could start a job now.
	More bool `json:"more"`
}

// OpenMission is a mission that is neither delivered nor cancelled, and what it waits for.
type OpenMission struct {
	Mission *ledger.Mission     `json:"-"`
	ID      ledger.MissionID    `json:"id"`
	State   ledger.MissionState `json:"state"`
	Wait    Wait                `json:"waits_for"`
}

func summarise(w *world, waits waits) Summary {
	outlook := w.outlook()
	s := Summary{State: w.state, Base: w.base.branch, Queue: outlook.Queue(), Missions: []OpenMission{}, Needs: outlook.Needs()}
	for i, place := range s.Queue {
		s.Queue[i].Wait = cmp.Or(waits.changes[place.ID], place.Wait)
	}
	for _, m := range w.work().MissionList() {
		if !m.Closed() {
			s.Missions = append(s.Missions, OpenMission{m, m.ID, m.State(), cmp.Or(waits.missions[m.ID], outlook.Of(m))})
		}
	}
	return s
}

// LastTick returns when a tick last ran in this clone or recorded anything elsewhere, or zero for never.
func LastTick(repo *git.Repo, work ledger.Work) time.Time {
	mark, _ := os.ReadFile(repo.Private(tickMark))
	if here, err := time.Parse(time.RFC3339, string(mark)); err == nil && here.After(work.LastTick) {
		return here
	}
	return work.LastTick
}
