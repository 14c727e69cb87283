package ledger

import (
	"fmt"
	"time"

	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// Work is the missions and the queue. It is cached as JSON, so all of it must survive that round
// trip.
type Work struct {
	mission.Board
	Queue    queue.Queue               `json:"queue"`
	Claims   map[mission.ClaimID]Claim `json:"claims,omitempty"`
	Troubles map[string]Trouble        `json:"troubles,omitempty"`
	Forge    ForgeMemory               `json:"forge,omitzero"`

	// LastTick is when a tick last had something to record.
	LastTick time.Time `json:"last_tick,omitzero"`
}

// unfinished returns what [Ledger.Glance] keeps. It does not change w.
func (w Work) unfinished() Work {
	w.Missions = w.OpenMissions()
	return w
}

// Rehearse changes s as entries by actor would, and records nothing. It lets a plan see past its
// own first step.
func (s *State) Rehearse(actor Principal, now time.Time, entries ...Entry) error {
	for _, entry := range entries {
		at := newStamp(actor, now, s.Position+1)
		if err := s.apply(spelledFor(s.Format, entry), at); err != nil {
			return fmt.Errorf("%s: %w", entry.Subject(), err)
		}
		s.Position++
	}
	return nil
}
