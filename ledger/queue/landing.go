package queue

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
)

// Landing is one move of the base, and the grounds for it.
type Landing struct {
	Branch string   `json:"branch"` // without refs/heads/
	From   git.Hash `json:"from"`
	// To is empty in the intent to have a forge make the commit.
	To git.Hash `json:"to,omitempty"`
	// Tested is the tree on which Checks passed in the job Trial. With no checks there is no trial.
	Tested  git.Hash        `json:"tested"`
	Trial   mission.ClaimID `json:"trial,omitempty"`
	Checks  []string        `json:"checks,omitempty"`
	Changes []Arrival       `json:"changes"`
}

// Arrival is one change of a landing.
type Arrival struct {
	Enqueue
	Commit   git.Hash `json:"commit,omitempty"` // the one that brings it into the base
	QueuedBy string   `json:"queued_by"`
	// CriteriaBy signed Revision of the mission's terms.
	CriteriaBy string    `json:"criteria_by,omitempty"`
	Revision   int       `json:"revision,omitempty"`
	Waived     []Consent `json:"waived,omitempty"`
}

// Consent is a finding that would have blocked, and who let it through.
type Consent struct {
	Finding mission.Objection `json:"finding"`
	By      string            `json:"by"`
	Reason  string            `json:"reason"`
}

func (l Landing) names() string {
	return entries.OneLine(strings.Join(list.Map(l.Changes, Arrival.Name), ", ") + " on " + l.Branch)
}

// check holds a landing to the queue's promise: queued changes, wanted by their missions, as a tree
// that passed.
func (l Landing) check(q *Queue, b *mission.Board) error {
	switch {
	case q.Freeze != nil:
		return errors.New("the queue is frozen")
	case q.Intent != nil:
		return errors.New("another landing is under way")
	case len(l.Changes) == 0:
		return errors.New("it lands no change")
	case l.Branch == "":
		return errors.New("it names no branch")
	case !l.From.Valid():
		return errors.New("it does not name the old tip in full")
	case !l.Tested.Valid():
		return errors.New("it does not name the tested tree in full")
	}
	changes, err := q.all(list.Map(l.Changes, func(a Arrival) ChangeID { return a.ID }))
	if err != nil {
		return err
	}
	for i, change := range changes {
		if err := l.checkArrival(l.Changes[i], change, b.Missions[change.Mission]); err != nil {
			return fmt.Errorf("%s: %w", change.Name(), err)
		}
	}
	return l.checkTrial(q)
}

func (l Landing) checkTrial(q *Queue) error {
	switch trial, kept := q.Trial(l.Trial); {
	case len(l.Checks) == 0:
		return nil
	case !kept:
		return fmt.Errorf("the queue keeps no trial %.40q", l.Trial)
	case !trial.Passed:
		return errors.New("its trial failed")
	case trial.Tree != l.Tested:
		return errors.New("its trial was of another tree")
	case !includes(trial.Checks, l.Checks):
		return errors.New("its trial did not run all of its checks")
	}
	return nil
}

func (l Landing) checkArrival(arrival Arrival, change *Change, m *mission.Mission) error {
	switch {
	case arrival.Enqueue != change.Enqueue:
		return errors.New("that is not how it was queued")
	case arrival.QueuedBy != change.By:
		return fmt.Errorf("it was queued by %s, not by %.80q", change.By, arrival.QueuedBy)
	case m == nil:
		return nil
	case m.State() != mission.Queued:
		return m.Refuse("landed")
	case m.Stacked():
		return errors.New("it is built on work that has not landed")
	case !includes(l.Checks, m.Checks):
		return errors.New("its mission's checks are not among those of the landing")
	case arrival.Revision != m.Revision:
		return fmt.Errorf("its mission's terms are at revision %d, not %d", m.Revision,
			arrival.Revision)
	case arrival.CriteriaBy != m.ConfirmedBy:
		return fmt.Errorf("its mission's terms were signed by %s, not by %.80q", m.ConfirmedBy,
			arrival.CriteriaBy)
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
	return i != nil && now.Before(i.Until) &&
		slices.ContainsFunc(i.Changes, func(a Arrival) bool { return a.ID == change })
}

// IntendLanding comes first where the base cannot move together with the ledger.
type IntendLanding struct{ Landing }

func (e IntendLanding) Subject() string { return "Begin to land " + e.names() }

func (e IntendLanding) Apply(q *Queue, b *mission.Board, at entries.Stamp) error {
	if err := e.check(q, b); err != nil {
		return err
	}
	q.Intent = &Intent{e.Landing, at.Time.Add(intentLease)}
	return nil
}

// AbortLanding ends an intent that did not move the base. Its changes stay queued.
type AbortLanding struct {
	Reason string `json:"reason"`
}

func (e AbortLanding) Subject() string { return entries.Because("Call off a landing", e.Reason) }

func (AbortLanding) Apply(q *Queue, _ *mission.Board, _ entries.Stamp) error {
	if q.Intent == nil {
		return errors.New("no landing is under way")
	}
	q.Intent = nil
	return nil
}

// HandOver ends an intent whose one change has gone to the forge's own queue. It stays queued here
// until the forge has merged it, on whatever the base then holds.
type HandOver struct {
	Change ChangeID `json:"change"`
	Name   string   `json:"name"` // for the log
}

func (e HandOver) Subject() string {
	return "Hand " + entries.OneLine(e.Name) + " over to the forge's own queue"
}

func (e HandOver) Apply(q *Queue, _ *mission.Board, _ entries.Stamp) error {
	intent, change := q.Intent, q.Find(e.Change)
	switch {
	case change == nil:
		return notQueued(e.Change)
	case intent == nil:
		return errors.New("no landing is under way")
	case len(intent.Changes) != 1:
		return errors.New("the landing under way has more than one change")
	case intent.Changes[0].ID != e.Change:
		return errors.New("the landing under way is of another change")
	}
	change.Handover, q.Intent = &intent.Landing, nil
	return nil
}

// Land records that Branch moved from From to To: together with this entry, or as an open intent
// or a handover said.
type Land struct {
	Landing
	// Tree is To's. Only a forge can make it differ from Tested, and that freezes the queue.
	Tree git.Hash `json:"tree"`
	// HandedOver says that the forge's own queue merged it, and so vouches for another tree.
	HandedOver bool `json:"handed_over,omitempty" format:"2"`
}

func (e Land) Subject() string { return "Land " + e.names() }

func (e Land) Apply(q *Queue, b *mission.Board, at entries.Stamp) error {
	if err := e.check(q, b); err != nil {
		return err
	}
	before := e.From
	for _, arrival := range e.Changes {
		if change := q.Find(arrival.ID); change != nil {
			q.close(change, Landed, "it landed as "+arrival.Commit.Short(), at)
		}
		if m := b.Missions[arrival.Mission]; m != nil {
			q.Withdraw(m, "its mission was delivered", at)
			b.Deliver(m, arrival.Commit, mission.Span{From: before, To: arrival.Commit}, at)
		}
		before = arrival.Commit
	}
	q.Intent = nil
	if e.Tree != e.Tested && !e.HandedOver {
		const format = "%s landed as %s, whose tree is not the one that was tested"
		q.Freeze = mission.HoldBy(at, fmt.Sprintf(format, e.names(), e.To.Short()))
	}
	return nil
}

func (e Land) check(q *Queue, b *mission.Board) error {
	intent := q.Intent
	switch {
	case !e.To.Valid():
		return errors.New("it does not name the new tip in full")
	case !e.Tree.Valid():
		return errors.New("it does not name the new tip's tree in full")
	case e.HandedOver:
		return e.checkHandover(q)
	case intent == nil && e.Tree != e.Tested:
		return errors.New("that is not the tree that was tested")
	case intent == nil:
		return e.Landing.check(q, b)
	case e.From != intent.From:
		return errors.New("it names another old tip than the landing that was begun")
	}
	return e.checkRepeats(intent.Landing, "begun")
}

func (e Land) checkHandover(q *Queue) error {
	switch {
	case q.Intent != nil:
		return errors.New("another landing is under way")
	case !e.From.Valid():
		return errors.New("it does not name the old tip in full")
	case len(e.Changes) != 1:
		return fmt.Errorf("a handover is of one change, and this lands %d", len(e.Changes))
	}
	switch change := q.Find(e.Changes[0].ID); {
	case change == nil:
		return notQueued(e.Changes[0].ID)
	case change.Handover == nil:
		return fmt.Errorf("%s was not handed over", change.Name())
	default:
		return e.checkRepeats(*change.Handover, "handed over")
	}
}

// checkRepeats holds a landing to the branch, the test and the changes of one that was announced.
// The verb says how that was done.
func (l Landing) checkRepeats(announced Landing, verb string) error {
	sameChange := func(a, b Arrival) bool { return a.Enqueue == b.Enqueue }
	var other string
	switch {
	case l.Branch != announced.Branch:
		other = "another branch"
	case l.Tested != announced.Tested:
		other = "another tested tree"
	case l.Trial != announced.Trial:
		other = "another trial"
	case !slices.Equal(l.Checks, announced.Checks):
		other = "other checks"
	case !slices.EqualFunc(l.Changes, announced.Changes, sameChange):
		other = "other changes"
	default:
		return nil
	}
	return fmt.Errorf("it names %s than the landing that was %s", other, verb)
}

func landingNow(change *Change) error {
	return problem.Refusef("%s is landing at this moment", change.Name()).
		Hint("look again in a minute with `git uap queue list`")
}
