package ledger

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Ending is what an attempt's end means for its mission.
type Ending string

// The endings.
const (
	Finished     Ending = "finished"    // the worker offers its work for checking
	Unfinished   Ending = "unfinished"  // time ran out after progress; spends a continuation
	WorkerFailed Ending = "failed"      // the worker failed, or changed nothing; spends an attempt
	Asked        Ending = "asked"       // it raised a request
	Interrupted  Ending = "interrupted" // a person stopped it
	Lost         Ending = "lost"        // its tick was killed, or its runner broke
)

// Phrase completes "The attempt ...".
func (e Ending) Phrase() string {
	switch e {
	case Unfinished:
		return "was cut short"
	case Asked:
		return "stopped to ask"
	case Interrupted, Lost:
		return "was " + string(e)
	default:
		return string(e)
	}
}

// Attempt is one run of a worker.
type Attempt struct {
	Report
	Revision int       `json:"revision"`
	Runner   string    `json:"runner"`
	Started  time.Time `json:"started"`
	Ended    time.Time `json:"ended"`
}

// Report is what a runner says of an attempt.
type Report struct {
	Claim   ClaimID       `json:"claim"`
	Ending  Ending        `json:"ending"`
	Reason  string        `json:"reason,omitempty"`
	Elapsed time.Duration `json:"elapsed_ns"`
	// Head is where the mission's branch now points, or empty if the attempt did not move it.
	Head     Hash        `json:"head,omitempty"`
	Requests []RequestID `json:"requests,omitempty"`
	Tail     string      `json:"tail,omitempty"` // of its log
	Notes    []string    `json:"notes,omitempty"`

	HooksFired bool `json:"hooks_fired"`
	Confined   bool `json:"confined"`
	// AtOnce says that the worker died before it could have done anything.
	AtOnce bool `json:"at_once,omitempty"`
}

// EndAttempt records an attempt. Its work is kept even if the mission was replanned or closed meanwhile.
type EndAttempt struct {
	Mission MissionID `json:"mission"`
	Report
}

func (EndAttempt) kind() string { return "attempt.end" }

func (e EndAttempt) subject() string {
	return because(fmt.Sprintf("End an attempt at mission %s (%s)", e.Mission, e.Ending), e.Reason)
}

func (e EndAttempt) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		claim, err := w.claim(e.Claim, AttemptJob)
		switch {
		case err != nil:
			return err
		case claim.Mission != e.Mission || e.Head != "" && !e.Head.Valid() || e.Elapsed < 0:
			return errors.New("it does not fit its claim")
		case !slices.Contains([]Ending{Finished, Unfinished, WorkerFailed, Asked, Interrupted, Lost}, e.Ending):
			return fmt.Errorf("%.40q is not an ending", e.Ending)
		case e.Ending == Finished && e.Head == "" && w.Missions[e.Mission].Head == "":
			return errors.New("it offers no work")
		}
		m := w.release(claim)
		m.Attempts = append(m.Attempts, Attempt{e.Report, claim.Revision, claim.Runner, claim.Started, at.Time})
		w.Worked = w.WorkedOn(at.Time) + e.Elapsed
		w.Day = day(at.Time)
		w.noteDeathAtOnce(e)
		if e.Head != "" {
			m.Head = e.Head
			m.Fresh = false
		}
		if !m.Closed() && claim.Revision == m.Revision {
			m.follow(e.Report, at)
		}
		return nil
	})
}

func (w *Work) noteDeathAtOnce(e EndAttempt) {
	switch {
	case e.AtOnce && !slices.Contains(w.DiedAtOnce, e.Mission):
		w.DiedAtOnce = append(w.DiedAtOnce, e.Mission)
	case !e.AtOnce && e.Ending != Interrupted && e.Ending != Lost:
		w.DiedAtOnce = nil
	}
}

func (m *Mission) follow(report Report, at stamp) {
	switch report.Ending {
	case Lost:
		m.Lost++
		return
	case Interrupted:
		return
	case WorkerFailed:
		m.Failures++
		m.Stalls++
	case Unfinished:
		m.Continuations++
		m.Stalls = 0
	case Finished:
		m.Offered = true
		m.WorkedAt = m.Revision
		m.Stalls = 0
	case Asked:
	}
	m.Lost = 0
	m.Requests = report.Requests
	if report.Ending == Asked {
		m.enter(Waiting, at)
	} else {
		m.enter(Pending, at)
	}
}
