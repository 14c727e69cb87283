package ledger

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Evidence is one run of a mission's acceptance commands, and what the gate said of the same head.
type Evidence struct {
	Outcome
	Findings []Objection `json:"findings,omitempty"` // those that block
	Head     Hash        `json:"head"`
	Tree     Hash        `json:"tree"`
	Revision int         `json:"revision"`
	Attempt  int         `json:"attempt"` // how many attempts came before it
	Runner   string      `json:"runner"`
	Ended    time.Time   `json:"ended"`
}

// Outcome is how a run of checks ended.
type Outcome struct {
	Claim  ClaimID `json:"claim"`
	Passed bool    `json:"passed"`
	Failed string  `json:"failed,omitempty"` // the command that did not pass
	Reason string  `json:"reason,omitempty"`
	Tail   string  `json:"tail,omitempty"` // of its log
}

// Objection is a finding of the gate, with what a worker or a person needs to act on it.
type Objection struct {
	Finding
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

func (f Objection) String() string {
	where := f.Path
	if f.Line > 0 {
		where = fmt.Sprint(f.Path, ":", f.Line)
	}
	if where != "" {
		where += ": "
	}
	return fmt.Sprintf("%s%s (%s, finding %s)", where, f.Message, f.Check, f.ID)
}

// RecordEvidence makes a mission ready, or sends it back to its worker.
type RecordEvidence struct {
	Mission MissionID `json:"mission"`
	Outcome
	Findings []Objection `json:"findings,omitempty"`
}

func (RecordEvidence) kind() string { return "evidence" }

func (e RecordEvidence) subject() string {
	if setback := e.setback(); setback != nil {
		return because("Send mission "+string(e.Mission)+" back", setback.Reason)
	}
	return "Mark mission " + string(e.Mission) + " ready"
}

func (e RecordEvidence) setback() *Setback {
	lines := []string{e.Tail}
	for _, finding := range e.Findings {
		lines = append(lines, "The gate blocks "+finding.String())
	}
	detail := strings.Join(lines, "\n")
	switch {
	case !e.Passed:
		return &Setback{Reason: e.Reason, Detail: detail}
	case len(e.Findings) > 0:
		return &Setback{Reason: "the gate blocks " + e.Findings[0].String(), Detail: detail}
	}
	return nil
}

func (e RecordEvidence) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		claim, err := w.claim(e.Claim, EvidenceJob)
		if err != nil {
			return err
		}
		m, err := w.missionIn(claim.Mission, "checked")
		if err != nil {
			return err
		}
		if m.ID != e.Mission || claim.Revision != m.Revision {
			return errors.New("it is for other terms than the mission's")
		}
		w.release(claim)
		firstCheck := m.unchecked()
		m.Evidence = append(m.Evidence, Evidence{
			Outcome: e.Outcome, Findings: e.Findings, Head: claim.Commit, Tree: claim.Tree,
			Revision: claim.Revision, Attempt: len(m.Attempts), Runner: claim.Runner, Ended: at.Time,
		})
		m.Lost = 0
		m.Setback = e.setback()
		if m.Setback == nil {
			m.enter(Ready, at)
			return nil
		}
		if firstCheck { // an attempt fails once, and not for a person's push
			m.Failures++
		}
		m.sendBack(*m.Setback, at)
		return nil
	})
}

// unchecked reports whether the last attempt finished, and no evidence has come since.
func (m *Mission) unchecked() bool {
	last := len(m.Attempts)
	if last == 0 || m.Attempts[last-1].Ending != Finished {
		return false
	}
	return len(m.Evidence) == 0 || m.Evidence[len(m.Evidence)-1].Attempt != last
}
