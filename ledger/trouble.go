package ledger

import (
	"errors"
	"time"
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

func (Escalate) kind() string      { return "trouble.escalate" }
func (e Escalate) subject() string { return because("Escalate", e.Reason) }

func (e Escalate) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		if _, known := w.Troubles[e.Key]; known {
			return errors.New("that has been escalated")
		}
		put(&w.Troubles, e.Key, Trouble{e, at.Time})
		return nil
	})
}

// Resolve records that a trouble is over.
type Resolve struct {
	Key string `json:"key"`
}

func (Resolve) kind() string      { return "trouble.resolve" }
func (e Resolve) subject() string { return because("End an escalation", e.Key) }

func (e Resolve) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		if _, known := w.Troubles[e.Key]; !known {
			return errors.New("that was not escalated")
		}
		delete(w.Troubles, e.Key)
		return nil
	})
}
