package status

import (
	"cmp"
	"time"

	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// Summary is where things stand after a step.
type Summary struct {
	State ledger.State `json:"-"`
	Base  string       `json:"base"`

	// Queue is in the order of landing, and Missions holds the open ones, oldest first.
	Queue    []QueuedChange `json:"queue"`
	Missions []OpenMission  `json:"missions"`
	Needs    []Need         `json:"needs"`

	// Wake is when a wait next ends by itself, if one does.
	Wake time.Time `json:"wake,omitzero"`
	// Spent is what the attempts cost that this tick or run has recorded so far.
	Spent mission.Spend `json:"spent,omitzero"`
	// More says that another tick could start a job now.
	More bool `json:"more"`
}

// OpenMission is a mission that is not closed, and what it waits for.
type OpenMission struct {
	Mission *mission.Mission `json:"-"`
	ID      mission.ID       `json:"id"`
	State   mission.State    `json:"state"`
	Wait    Wait             `json:"waits_for"`
	Scrutiny
}

// Waits is what a plan found to hold missions and changes, which the ledger alone may not show.
type Waits struct {
	Missions map[mission.ID]Wait
	Changes  map[queue.ChangeID]Wait
}

// Summary returns what is open and what each waits for, with the reasons that a plan has found.
func (o *Outlook) Summary(found Waits) Summary {
	s := Summary{Queue: o.Queue(), Missions: []OpenMission{}, Needs: o.Needs()}
	held := map[mission.ID]Wait{}
	for i, change := range s.Queue {
		s.Queue[i].Wait = o.host.reword(cmp.Or(found.Changes[change.ID], change.Wait))
		held[change.Mission] = found.Changes[change.ID]
	}
	for _, m := range o.work.MissionList() {
		if !m.Closed() {
			wait := o.host.reword(cmp.Or(held[m.ID], found.Missions[m.ID], o.Of(m)))
			s.Wake = earliest(s.Wake, wait.Until)
			s.Missions = append(s.Missions, OpenMission{m, m.ID, m.State(), wait, ScrutinyOf(m)})
		}
	}
	return s
}
