package mission

import (
	"strings"

	"git-uap/internal/problem"
	"git-uap/ledger/internal/entries"
)

// Pause stops a mission where it is. A running worker is stopped, and its work kept.
type Pause struct {
	Mission ID     `json:"mission"`
	Reason  string `json:"reason,omitempty"`
}

func (e Pause) Subject() string {
	return entries.Because("Pause mission "+string(e.Mission), e.Reason)
}

func (e Pause) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.controlled(q, e.Mission, "paused", at, Pending, Waiting, Ready, Queued)
	if err != nil {
		return err
	}
	if m.Pause != nil {
		return m.Refuse("paused")
	}
	m.Pause = HoldBy(at, e.Reason)
	return nil
}

// Resume ends a pause.
type Resume struct {
	Mission ID `json:"mission"`
}

func (e Resume) Subject() string { return "Resume mission " + string(e.Mission) }

func (e Resume) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.controlled(q, e.Mission, "resumed", at)
	if err != nil {
		return err
	}
	if m.Pause == nil {
		return m.Refuse("resumed")
	}
	if m.Pause.ByTick {
		m.Spent = Spent{} // what spent them was not the mission's doing
	}
	m.Pause = nil
	return nil
}

// Retry gives a mission new budgets and another attempt, without delay.
type Retry struct {
	Mission ID `json:"mission"`
	// Fresh starts again from the base, where otherwise the attempt continues the work so far.
	Fresh bool `json:"fresh,omitempty"`
	// Note goes into the next brief.
	Note string `json:"note,omitempty"`
}

func (e Retry) Subject() string {
	if e.Fresh {
		return entries.Because("Retry mission "+string(e.Mission)+" from the base", e.Note)
	}
	return entries.Because("Retry mission "+string(e.Mission), e.Note)
}

func (e Retry) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.controlled(q, e.Mission, "retried", at, Failed, Pending, Waiting, Blocked, Ready)
	if err != nil {
		return err
	}
	if m.Claim != "" {
		return m.Refuse("retried")
	}
	if m.Stage == Ready && !e.Fresh && e.Note == "" {
		const format = "mission %s is ready, so a worker would not know what to change"
		return problem.Refusef(format, m.ID).
			Hint("say what with -m TEXT, or start over with --fresh")
	}
	if m.Stage == Blocked && strings.TrimSpace(e.Note) == "" {
		const format = "mission %s is blocked on a question, and its worker would ask again"
		return problem.Refusef(format, m.ID).Hint("answer it with -m ANSWER")
	}
	if e.Note != "" {
		m.Notes = append(m.Notes, Note{
			By: at.By, Time: at.Time, Question: m.Question, Text: e.Note,
			Head: m.Head, Revision: m.Revision, Attempt: len(m.Attempts),
		})
	}
	b.DiedAtOnce, b.Limits = nil, nil
	m.Requeue = false
	m.Spent = Spent{}
	m.Pause = nil
	m.Requests = nil
	m.Fresh = m.Fresh || e.Fresh
	switch evidence := m.CurrentEvidence(); {
	case m.Stage == Blocked: // whatever sent it back before it asked is still to be mended
	case e.Note != "":
		m.Offered = false
		m.Setback = &Setback{Reason: at.By + " sent the work back", Detail: e.Note}
	case m.Fresh:
		m.Offered = false
	case m.AwaitsOpinion():
	case evidence != nil:
		// Only the gate was in the way, and a waiver may have cleared it: that takes no worker to
		// find out.
		m.Offered = evidence.Passed && len(evidence.Findings) > 0
	}
	m.Enter(Pending, at)
	return nil
}

// Cancel closes a mission for good. Its branch stays.
type Cancel struct {
	Mission ID     `json:"mission"`
	Reason  string `json:"reason,omitempty"`
}

func (e Cancel) Subject() string {
	if strings.HasPrefix(e.Reason, DoneReason) {
		return entries.Because("Close mission "+string(e.Mission), e.Reason)
	}
	return entries.Because("Cancel mission "+string(e.Mission), e.Reason)
}

func (e Cancel) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.MissionIn(e.Mission, "cancelled")
	if err != nil {
		return err
	}
	if err := m.needPersonOrProposer("cancel a mission", at); err != nil {
		return err
	}
	if err := q.CheckNotLanding(m, at); err != nil {
		return err
	}
	q.Withdraw(m, "its mission was cancelled", at)
	m.Enter(Cancelled, at)
	m.Note = e.Reason
	m.Pause = nil
	return nil
}

// controlled returns a mission that a person may steer now.
func (b *Board) controlled(
	q Queue, id ID, act string, at entries.Stamp, stages ...State,
) (*Mission, error) {
	if err := at.NeedPerson("steer a mission"); err != nil {
		return nil, err
	}
	m, err := b.MissionIn(id, act, stages...)
	if err != nil {
		return nil, err
	}
	return m, q.CheckNotLanding(m, at)
}
