package ledger

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"git-uap/ledger/chain"
	"git-uap/ledger/internal/entries"
)

// ForgeMemory is what ticks remember of the host of their pull requests, since a hosted runner
// keeps nothing.
type ForgeMemory struct {
	// Since is when the comments that can still run begin, by the forge's clock. Zero means that
	// none can.
	Since time.Time `json:"since,omitzero"`
	// Heard holds the later comments that have been taken up, with the time that each was written.
	Heard map[int64]time.Time  `json:"heard,omitempty"`
	Notes map[string]ForgeNote `json:"notes,omitempty"`
}

// ForgeNote saves a tick from asking or telling the forge something twice. No rule depends on one.
type ForgeNote struct {
	ID   int64     `json:"id,omitempty"`
	Mark string    `json:"mark,omitempty"`
	Text string    `json:"text,omitempty"`
	By   string    `json:"by,omitempty"`
	Time time.Time `json:"time,omitzero"`
}

// IsNew reports whether a comment can still be taken up.
func (f ForgeMemory) IsNew(comment int64, written time.Time) bool {
	return f.checkNew(comment, written) == nil
}

func (f ForgeMemory) checkNew(comment int64, written time.Time) error {
	switch _, heard := f.Heard[comment]; {
	case heard:
		return errors.New("that comment has been heard")
	case f.Since.IsZero():
		return errors.New("comments are not being watched")
	case !written.After(f.Since):
		return errors.New("that comment is too old")
	}
	return nil
}

// WatchComments makes the comments that are written after Since count, and no others. It only ever
// moves on.
type WatchComments struct {
	Since time.Time `json:"since"`
}

func (e WatchComments) Subject() string {
	return "Hear comments from " + e.Since.UTC().Format(time.RFC3339)
}

func (e WatchComments) apply(s *State, at stamp) error {
	if err := at.need("choose which comments count", Runner); err != nil {
		return err
	}
	if forge := &s.Work.Forge; e.Since.After(forge.Since) {
		forge.Since = e.Since
		maps.DeleteFunc(forge.Heard, func(_ int64, written time.Time) bool {
			return !written.After(e.Since)
		})
	}
	return nil
}

// HearComment comes before whatever a comment's command does, and can be recorded only once.
type HearComment struct {
	Comment int64       `json:"comment"`
	Thread  int         `json:"thread"` // the issue or the pull request
	Login   chain.Login `json:"login"`
	Written time.Time   `json:"written"`
}

func (e HearComment) Subject() string {
	login := entries.OneLine(e.Login.Name())
	return fmt.Sprintf("Hear comment %d by %s in thread %d", e.Comment, login, e.Thread)
}

func (e HearComment) spelledFor(format chain.Format) Entry {
	e.Login = chain.Login(e.Login.Spelled(format))
	return e
}

func (e HearComment) apply(s *State, _ stamp) error {
	if err := s.Work.Forge.checkNew(e.Comment, e.Written); err != nil {
		return err
	}
	entries.Put(&s.Work.Forge.Heard, e.Comment, e.Written)
	return nil
}

// KeepNotes sets notes, and forgets those that are empty.
type KeepNotes struct {
	Notes map[string]ForgeNote `json:"notes"`
}

func (KeepNotes) Subject() string { return "Note what the forge shows" }

func (e KeepNotes) apply(s *State, _ stamp) error { //nolint:unparam // as every entry's
	for key, note := range e.Notes {
		if note == (ForgeNote{}) {
			delete(s.Work.Forge.Notes, key)
		} else {
			entries.Put(&s.Work.Forge.Notes, key, note)
		}
	}
	return nil
}
