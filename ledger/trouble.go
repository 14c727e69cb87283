package ledger

import (
	"errors"
	"time"

	"git-uap/ledger/internal/entries"
)

// Trouble is a problem outside the ledger that only a person can mend, such as a red base.
type Trouble struct {
	Escalate
	Since time.Time `json:"since"`
}

// Escalate records a trouble, so that people hear of it once however many ticks meet it.
type Escalate struct {
	Key    string `json:"key"`
	Reason string `json:"reason"`
	Hint   string `json:"hint"`
}

func (e Escalate) Subject() string { return entries.Because("Escalate", e.Reason) }

func (e Escalate) apply(s *State, at stamp) error {
	if _, known := s.Work.Troubles[e.Key]; known {
		return errors.New("that has been escalated")
	}
	entries.Put(&s.Work.Troubles, e.Key, Trouble{e, at.Time})
	return nil
}

// Resolve records that a trouble is over.
type Resolve struct {
	Key string `json:"key"`
}

func (e Resolve) Subject() string { return entries.Because("End an escalation", e.Key) }

func (e Resolve) apply(s *State, _ stamp) error {
	if _, known := s.Work.Troubles[e.Key]; !known {
		return errors.New("that was not escalated")
	}
	delete(s.Work.Troubles, e.Key)
	return nil
}
