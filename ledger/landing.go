package ledger

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/internal/problem"
)

// Landing is one move of the base, and the grounds for it.
type Landing struct {
	Branch string `json:"branch"` // without refs/heads/
	From   Hash   `json:"from"`
	// To is empty in the intent to have a forge make the commit.
	To Hash `json:"to,omitempty"`
	// Tested is the tree on which Checks passed in the job Trial. With no checks there is no trial.
	Tested  Hash      `json:"tested"`
	Trial   ClaimID   `json:"trial,omitempty"`
	Checks  []string  `json:"checks,omitempty"`
	Changes []Arrival `json:"changes"`
}

// Arrival is one change of a landing.
type Arrival struct {
	Enqueue
	Commit   Hash   `json:"commit,omitempty"` // the one that brings it into the base
	QueuedBy string `json:"queued_by"`
	// CriteriaBy signed Revision of the mission's terms.
	CriteriaBy string    `json:"criteria_by,omitempty"`
	Revision   int       `json:"revision,omitempty"`
	Waived     []Consent `json:"waived,omitempty"`
}

// Consent is a finding that would have blocked, and who let it through.
type Consent struct {
	Finding Objection `json:"finding"`
	By      string    `json:"by"`
	Reason  string    `json:"reason"`
}

func (l Landing) names() string {
	names := make([]string, len(l.Changes))
	for i, arrival := range l.Changes {
		names[i] = arrival.Name()
	}
	return oneLine(strings.Join(names, ", ") + " on " + l.Branch)
}

// check holds a landing to the queue's promise: queued changes, wanted by their missions, as a tree that passed.
func (l Landing) check(w *Work) error {
	switch {
	case w.Queue.Freeze != nil:
		return errors.New("the queue is frozen")
	case w.Queue.Intent != nil:
		return errors.New("another landing is under way")
	case len(l.Changes) == 0 || l.Branch == "" || !l.From.Valid() || !l.Tested.Valid():
		return errors.New("it does not say what lands where")
	}
	ids := make([]ChangeID, len(l.Changes))
	for i, arrival := range l.Changes {
		ids[i] = arrival.ID
	}
	changes, err := w.Queue.all(ids)
	if err != nil {
		return err
	}
	for i, change := range changes {
		if err := l.checkArrival(l.Changes[i], change, w.Missions[change.Mission]); err != nil {
			return fmt.Errorf("%s: %w", change.Name(), err)
		}
	}
	trial, ok := w.Queue.Trial(l.Trial)
	if len(l.Checks) > 0 && (!ok || !trial.Passed || trial.Tree != l.Tested || !includes(trial.Checks, l.Checks)) {
		return errors.New("no trial has passed those checks on that tree")
	}
	return nil
}

func (l Landing) checkArrival(arrival Arrival, change *Change, m *Mission) error {
	switch {
	case arrival.Enqueue != change.Enqueue || arrival.QueuedBy != change.By:
		return errors.New("that is not how it was queued")
	case m == nil:
		return nil
	case m.State() != Queued:
		return m.refuse("landed")
	case arrival.CriteriaBy != m.ConfirmedBy || arrival.Revision != m.Revision || !includes(l.Checks, m.Checks):
		return errors.New("those are not its mission's terms")
	}
	return nil
}

func includes(all, some []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

// Intent is a landing that has begun, and that the base may or may not show yet.
type Intent struct {
	Landing
	// Until is how long the tick that began it is given to finish.
	Until time.Time `json:"until"`
}

const intentLease = time.Minute

// takes reports whether it is too late to stop a change. A nil Intent takes none.
func (i *Intent) takes(change ChangeID, now time.Time) bool {
	return i != nil && now.Before(i.Until) && slices.ContainsFunc(i.Changes, func(a Arrival) bool { return a.ID == change })
}

// IntendLanding comes first where the base cannot move together with the ledger.
type IntendLanding struct{ Landing }

func (IntendLanding) kind() string      { return "landing.intend" }
func (e IntendLanding) subject() string { return "Begin to land " + e.names() }

func (e IntendLanding) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		if err := e.check(w); err != nil {
			return err
		}
		w.Queue.Intent = &Intent{e.Landing, at.Time.Add(intentLease)}
		return nil
	})
}

// AbortLanding ends an intent that did not move the base. Its changes stay queued.
type AbortLanding struct {
	Reason string `json:"reason"`
}

func (AbortLanding) kind() string      { return "landing.abort" }
func (e AbortLanding) subject() string { return because("Call off a landing", e.Reason) }

func (AbortLanding) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		if w.Queue.Intent == nil {
			return errors.New("no landing is under way")
		}
		w.Queue.Intent = nil
		return nil
	})
}

// Land records that Branch moved from From to To: together with this entry, or as an open intent said.
type Land struct {
	Landing
	// Tree is To's. Only a forge can make it differ from Tested, and that freezes the queue.
	Tree Hash `json:"tree"`
}

func (Land) kind() string      { return "landing" }
func (e Land) subject() string { return "Land " + e.names() }

func (e Land) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		q := &w.Queue
		if err := e.checkOutcome(w); err != nil {
			return err
		}
		for _, arrival := range e.Changes {
			if change := q.Find(arrival.ID); change != nil {
				q.close(change, Landed, "it landed as "+arrival.Commit.Short(), at)
			}
			if m := w.Missions[arrival.Mission]; m != nil {
				w.withdraw(m, "its mission was delivered", at)
				m.deliver(arrival.Commit, at)
			}
		}
		q.Intent = nil
		if e.Tree != e.Tested {
			q.Freeze = holdBy(at, fmt.Sprintf("%s landed as %s, whose tree is not the one that was tested", e.names(), e.To.Short()))
		}
		return nil
	})
}

func (e Land) checkOutcome(w *Work) error {
	intent := w.Queue.Intent
	switch {
	case !e.To.Valid() || !e.Tree.Valid():
		return errors.New("it does not name the new tip in full")
	case intent == nil && e.Tree != e.Tested:
		return errors.New("that is not the tree that was tested")
	case intent == nil:
		return e.check(w)
	}
	sameChange := func(a, b Arrival) bool { return a.Enqueue == b.Enqueue }
	if e.Branch != intent.Branch || e.From != intent.From || e.Tested != intent.Tested || e.Trial != intent.Trial ||
		!slices.Equal(e.Checks, intent.Checks) || !slices.EqualFunc(e.Changes, intent.Changes, sameChange) {
		return errors.New("that is not the landing that was begun")
	}
	return nil
}

func (w *Work) checkNotLanding(m *Mission, at stamp) error {
	if change := w.Queue.changeOf(m); change != nil && w.Queue.Intent.takes(change.ID, at.Time) {
		return landingNow(change)
	}
	return nil
}

func landingNow(change *Change) error {
	return problem.Refusef("%s is landing at this moment", change.Name()).Hint("look again in a minute with `git uap queue list`")
}
