package mission

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/metering"
	"git-uap/ledger/internal/entries"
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

	// These came with format 2, and spend nothing.

	Limited    Ending = "limited"    // its worker's service has no room for now
	SignedOut  Ending = "signed-out" // its worker's login failed
	Capped     Ending = "capped"     // it used up its share of a budget of money
	Questioned Ending = "questioned" // its worker asked a person a question
)

// Waits reports whether the attempt was stopped by something outside the mission, and goes on once
// that is over.
func (e Ending) Waits() bool { return e == Limited || e == SignedOut || e == Capped }

// Phrase completes "The attempt ...".
func (e Ending) Phrase() string {
	switch e {
	case Unfinished:
		return "was cut short"
	case Asked:
		return "stopped to ask"
	case Questioned:
		return "stopped with a question"
	case Limited:
		return "met a limit"
	case SignedOut:
		return "could not sign in"
	case Capped:
		return "reached its cap on cost"
	case Interrupted, Lost:
		return "was " + string(e)
	default:
		return string(e)
	}
}

// Attempt is one run of a worker.
type Attempt struct {
	Account
	Revision int       `json:"revision"`
	Runner   string    `json:"runner"`
	Started  time.Time `json:"started"`
	Ended    time.Time `json:"ended"`
}

// Account is what a runner says of an attempt.
type Account struct {
	Claim   ClaimID       `json:"claim"`
	Ending  Ending        `json:"ending"`
	Reason  string        `json:"reason,omitempty"`
	Elapsed time.Duration `json:"elapsed_ns"`
	// Head is where the mission's branch now points, or empty if the attempt did not move it.
	Head     git.Hash    `json:"head,omitempty"`
	Requests []RequestID `json:"requests,omitempty"`
	Tail     string      `json:"tail,omitempty"` // of its log
	Notes    []string    `json:"notes,omitempty"`

	HooksFired bool `json:"hooks_fired"`
	Confined   bool `json:"confined"`
	// AtOnce says that the worker died before it could have done anything.
	AtOnce bool `json:"at_once,omitempty"`

	Worker string         `json:"worker,omitempty" format:"2,optional"`
	Usage  metering.Usage `json:"usage,omitzero" format:"2,optional"`
	// Summary and Question are the worker's own words, and prove nothing.
	Summary  string `json:"summary,omitempty" format:"2,optional"`
	Question string `json:"question,omitempty" format:"2,optional"`
	// ResetsAt is when a limit ends, if the client said.
	ResetsAt time.Time `json:"resets_at,omitzero" format:"2,optional"`
	// Unused are the grants of its claim whose actions it never came to.
	Unused []RequestID `json:"unused,omitempty" format:"2,optional"`
}

// AddAttempt keeps an attempt at a mission that exists, and moves the mission on, unless it was
// replanned or closed meanwhile.
func (b *Board) AddAttempt(id ID, attempt Attempt, at entries.Stamp) error {
	m := b.Missions[id]
	if err := attempt.check(m, at); err != nil {
		return err
	}
	attempt.unpackStop()
	m.Requeue = false
	m.Attempts = append(m.Attempts, attempt)
	b.count(attempt, at)
	b.noteDeathAtOnce(id, attempt.Account)
	if attempt.Head != "" {
		m.Head = attempt.Head
		m.Fresh = false
	}
	if !m.Closed() && attempt.Revision == m.Revision {
		m.follow(attempt.Account, at)
	}
	return nil
}

var endings = []Ending{Finished, Unfinished, WorkerFailed, Asked, Interrupted, Lost}

func (a Account) check(m *Mission, at entries.Stamp) error {
	cameWithFormat2 := at.Format >= 2 && (a.Ending.Waits() || a.Ending == Questioned)
	switch {
	case a.Head != "" && !a.Head.Valid():
		return errors.New("it does not name the head in full")
	case a.Elapsed < 0:
		return errors.New("it took less than no time")
	case !cameWithFormat2 && !slices.Contains(endings, a.Ending):
		return fmt.Errorf("%.40q is not an ending", a.Ending)
	case a.Ending == Finished && a.Head == "" && m.Head == "":
		return errors.New("it offers no work")
	case a.Ending == Questioned && a.Question == "":
		return errors.New("it asks no question")
	}
	return checkCost(a.Usage)
}

// count adds an agent's run to the day's budgets, and to what is known of its limits.
func (b *Board) count(attempt Attempt, at entries.Stamp) {
	b.Worked = b.WorkedOn(at.Time) + attempt.Elapsed
	b.Spend = b.SpentOn(at.Time)
	b.Spend.Add(attempt.Account)
	b.Day = day(at.Time)
	b.noteLimit(attempt)
}

func (b *Board) noteDeathAtOnce(id ID, account Account) {
	switch {
	case account.AtOnce:
		b.DiedAtOnce = list.AppendNew(b.DiedAtOnce, id)
	case account.Ending != Interrupted && account.Ending != Lost:
		b.DiedAtOnce = nil
	}
}

func (m *Mission) follow(account Account, at entries.Stamp) {
	if account.Ending != Finished { // work that is done needs them no more
		m.Unused = account.Unused
	}
	switch account.Ending {
	case Lost:
		m.Lost++
		return
	case Interrupted, Limited, SignedOut, Capped:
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
	case Asked, Questioned:
	}
	m.Lost = 0
	m.Requests = slices.Concat(m.Unused, account.Requests)
	switch {
	case account.Ending == Asked:
		m.Enter(Waiting, at)
	case account.Ending == Questioned:
		m.Enter(Blocked, at)
		m.Question = account.Question
	case account.Ending == Finished && m.AwaitsAnswer():
		m.CurrentEvidence().StoodBy = true
		m.advance(at)
	default:
		m.Enter(Pending, at)
	}
}
