package ledger

import "git-uap/internal/problem"

// PauseMission stops a mission where it is. A running worker is stopped, and its work kept.
type PauseMission struct {
	Mission MissionID `json:"mission"`
	Reason  string    `json:"reason,omitempty"`
}

func (PauseMission) kind() string      { return "mission.pause" }
func (PauseMission) attestable()       {}
func (e PauseMission) subject() string { return because("Pause mission "+string(e.Mission), e.Reason) }

func (e PauseMission) apply(s *State, at stamp) error {
	m, err := s.Work.controlled(e.Mission, "paused", at, Pending, Waiting, Ready, Queued)
	if err != nil {
		return err
	}
	if m.Pause != nil {
		return m.refuse("paused")
	}
	m.Pause = holdBy(at, e.Reason)
	return nil
}

// ResumeMission ends a pause.
type ResumeMission struct {
	Mission MissionID `json:"mission"`
}

func (ResumeMission) kind() string      { return "mission.resume" }
func (ResumeMission) attestable()       {}
func (e ResumeMission) subject() string { return "Resume mission " + string(e.Mission) }

func (e ResumeMission) apply(s *State, at stamp) error {
	m, err := s.Work.controlled(e.Mission, "resumed", at)
	if err != nil {
		return err
	}
	if m.Pause == nil {
		return m.refuse("resumed")
	}
	if m.Pause.ByTick {
		m.Spent = Spent{} // what spent them was not the mission's doing
	}
	m.Pause = nil
	return nil
}

// RetryMission gives a mission new budgets and another attempt, without delay.
type RetryMission struct {
	Mission MissionID `json:"mission"`
	// Fresh starts again from the base, where otherwise the attempt continues the work so far.
	Fresh bool `json:"fresh,omitempty"`
	// Note goes into the next brief.
	Note string `json:"note,omitempty"`
}

func (RetryMission) kind() string { return "mission.retry" }
func (RetryMission) attestable()  {}

func (e RetryMission) subject() string {
	if e.Fresh {
		return because("Retry mission "+string(e.Mission)+" from the base", e.Note)
	}
	return because("Retry mission "+string(e.Mission), e.Note)
}

func (e RetryMission) apply(s *State, at stamp) error {
	m, err := s.Work.controlled(e.Mission, "retried", at, Failed, Pending, Waiting, Ready)
	if err != nil {
		return err
	}
	if m.Claim != "" {
		return m.refuse("retried")
	}
	if m.Stage == Ready && !e.Fresh && e.Note == "" {
		return problem.Refusef("mission %s is ready, so a worker would not know what to change", m.ID).
			Hint("say what with -m TEXT, or start over with --fresh")
	}
	s.Work.DiedAtOnce = nil
	m.Spent = Spent{}
	m.Pause = nil
	m.Requests = nil
	m.Fresh = m.Fresh || e.Fresh
	switch verdict := m.Verdict(); {
	case e.Note != "":
		m.Offered = false
		m.Setback = &Setback{Reason: at.Actor.Name + " sent the work back", Detail: e.Note}
	case m.Fresh:
		m.Offered = false
	case verdict != nil:
		// Only the gate was in the way, and a waiver may have cleared it: that takes no worker to find out.
		m.Offered = verdict.Passed && len(verdict.Findings) > 0
	}
	m.enter(Pending, at)
	return nil
}

// CancelMission closes a mission for good. Its branch stays.
type CancelMission struct {
	Mission MissionID `json:"mission"`
	Reason  string    `json:"reason,omitempty"`
}

func (CancelMission) kind() string { return "mission.cancel" }
func (CancelMission) attestable()  {}
func (e CancelMission) subject() string {
	return because("Cancel mission "+string(e.Mission), e.Reason)
}

func (e CancelMission) apply(s *State, at stamp) error {
	w := &s.Work
	m, err := w.missionIn(e.Mission, "cancelled")
	if err != nil {
		return err
	}
	if err := m.needPersonOrProposer("cancel a mission", at); err != nil {
		return err
	}
	if err := w.checkNotLanding(m, at); err != nil {
		return err
	}
	w.withdraw(m, "its mission was cancelled", at)
	m.enter(Cancelled, at)
	m.Note = e.Reason
	m.Pause = nil
	return nil
}

// controlled returns a mission that a person may steer now.
func (w *Work) controlled(id MissionID, act string, at stamp, stages ...MissionState) (*Mission, error) {
	if err := at.need("steer a mission", Member); err != nil {
		return nil, err
	}
	m, err := w.missionIn(id, act, stages...)
	if err != nil {
		return nil, err
	}
	return m, w.checkNotLanding(m, at)
}
