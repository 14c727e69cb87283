package mission

import (
	"fmt"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/ledger/internal/entries"
)

// Evidence is one run of a mission's checks, and what the gate said of the same head.
type Evidence struct {
	CheckRun
	Scrutiny
	Findings []Objection `json:"findings,omitempty"` // those that block
	Head     git.Hash    `json:"head"`
	Tree     git.Hash    `json:"tree"`
	// Fork is the commit that the head's own change starts from.
	Fork     git.Hash  `json:"fork,omitempty"`
	Revision int       `json:"revision"`
	Attempt  int       `json:"attempt"` // how many attempts came before it
	Runner   string    `json:"runner"`
	Ended    time.Time `json:"ended"`

	Awaits Party `json:"awaits,omitempty"`
	// StoodBy says that the head was sent back for its doubts, and its worker left it as it was.
	StoodBy bool     `json:"stood_by,omitempty"`
	Opinion *Opinion `json:"opinion,omitempty"`
	Cleared []Doubt  `json:"cleared,omitempty"` // by the reviewer
}

// CheckRun is how a run of checks ended.
type CheckRun struct {
	Claim  ClaimID `json:"claim"`
	Passed bool    `json:"passed"`
	Failed string  `json:"failed,omitempty"` // the command that did not pass
	Reason string  `json:"reason,omitempty"`
	Tail   string  `json:"tail,omitempty"` // of its log
}

// FindingRef names a finding of the gate. Only its id counts; the rest is for whoever reads the
// log.
type FindingRef struct {
	ID    string `json:"id"`
	Check string `json:"check"`
	Path  string `json:"path,omitempty"`
}

// Objection is a finding of the gate, with what a worker or a person needs to act on it.
type Objection struct {
	FindingRef
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

func (f Objection) String() string {
	return fmt.Sprintf("%s (%s, finding %s)", text.At(f.Path, f.Line, f.Message), f.Check, f.ID)
}

// Setback returns what a worker must mend, or nil if the evidence makes its mission ready.
func (e Evidence) Setback() *Setback {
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

// AddEvidence keeps evidence of the head and the terms as they stand, and moves the mission on or
// sends it back.
func (m *Mission) AddEvidence(evidence Evidence, at entries.Stamp) {
	evidence.Revision = m.Revision
	evidence.Attempt = len(m.Attempts)
	evidence.Ended = at.Time
	firstCheck := m.unchecked()
	m.Evidence = append(m.Evidence, evidence)
	m.Lost = 0
	m.Setback = evidence.Setback()
	switch {
	case m.Setback != nil:
		if firstCheck { // an attempt fails once, and not for a person's push
			m.Failures++
		}
		m.SendBack(*m.Setback, at)
	case evidence.Challenge:
		m.challenge("its checks pass, but leave a doubt", at)
	default:
		m.advance(at)
	}
}

// HadPassed reports whether its head passed the checks and the gate, whatever has sent it back
// since.
func (m *Mission) HadPassed() bool {
	evidence := m.CurrentEvidence()
	return evidence != nil && evidence.Setback() == nil
}

// unchecked reports whether the last attempt finished, and no evidence has come since.
func (m *Mission) unchecked() bool {
	if last := m.LastAttempt(); last == nil || last.Ending != Finished {
		return false
	}
	return len(m.Evidence) == 0 || m.Evidence[len(m.Evidence)-1].Attempt != len(m.Attempts)
}
