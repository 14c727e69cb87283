// Package queue holds the merge queue as the ledger records it: the changes that wait, the trials
// that tested them, and the entries that add, eject and land them.
//
// Its promise is in the rules of [Land]: only queued changes land, as a tree that passed the checks
// of the project and of their missions. Which batch to try next is the orchestrator's choice.
package queue

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/internal/ids"
	"git-uap/ledger/mission"
)

// Entry is an entry of the ledger whose rules are this package's.
type Entry interface {
	// Apply checks everything, and only then changes the queue and the missions in it.
	Apply(*Queue, *mission.Board, entries.Stamp) error
}

// ChangeID names a change.
type ChangeID string

// NewChangeID draws an id for a change.
func NewChangeID() ChangeID { return ids.New[ChangeID]() }

// Queue is the merge queue.
type Queue struct {
	Changes []*Change `json:"changes,omitempty"` // in the order of arrival
	// Left holds the last changes that left, oldest first.
	Left []*Change `json:"left,omitempty"`
	// Those that can still matter, in the order that they ended.
	Trials []Trial       `json:"trials,omitempty"`
	Turns  int           `json:"turns,omitempty"`
	Freeze *mission.Hold `json:"freeze,omitempty"`
	Intent *Intent       `json:"intent,omitempty"`
}

// Change is an entry of the queue.
type Change struct {
	Enqueue
	By    string    `json:"by"`
	Since time.Time `json:"since"`
	// Entered and Exited are positions in the ledger.
	Entered int `json:"entered"`
	Exited  int `json:"exited,omitempty"`
	// Turn is its place among the changes that have been in a trial.
	Turn int `json:"turn,omitempty"`
	// Lost counts the jobs with it that never reported, since one last did.
	Lost int `json:"lost,omitempty"`
	// Handover is the landing that the forge's own queue was given to finish.
	Handover *Landing `json:"handover,omitempty"`

	// These are set once it has left.
	Exit   Exit      `json:"exit,omitempty"`
	Reason string    `json:"reason,omitempty"`
	Detail string    `json:"detail,omitempty"`
	LeftAt time.Time `json:"left_at,omitzero"`
}

// Exit is how a change left the queue.
type Exit string

// The exits.
const (
	Landed       Exit = "landed"
	Merged       Exit = "merged"   // the base came to hold it some other way
	Removed      Exit = "removed"  // by a person, or with its mission
	Replaced     Exit = "replaced" // it was queued again
	Outdated     Exit = "outdated" // its branch moved or went, or the change below it left
	Conflicted   Exit = "conflict" // it does not merge
	Blocked      Exit = "blocked"  // by the gate
	ChecksFailed Exit = "failed"   // the checks fail with it, and pass without
)

// Ejected reports whether the queue threw the change out.
func (e Exit) Ejected() bool {
	return e == Outdated || e == Conflicted || e == Blocked || e == ChecksFailed
}

const leftKept = 100

// Find returns the queued change with an id, or nil.
func (q *Queue) Find(id ChangeID) *Change {
	return q.find(func(c *Change) bool { return c.ID == id })
}

// FindChange returns the queued change that a person means by a branch, a pull
// request's number, or the start of its own id or its mission's.
func (q *Queue) FindChange(name string) (*Change, error) {
	branch := strings.TrimPrefix(name, git.Heads)
	pull := strings.TrimPrefix(name, "#")
	var found []ChangeID
	for _, change := range q.Changes {
		if change.Name() == branch || change.Pull != 0 && fmt.Sprint(change.Pull) == pull {
			return change, nil
		}
		if ids.Starts(change.ID, name) || ids.Starts(change.Mission, name) {
			found = append(found, change.ID)
		}
	}
	switch len(found) {
	case 0:
		return nil, problem.Newf("%q is not in the queue", name).Hint("see `git uap queue list`")
	case 1:
		return q.Find(found[0]), nil
	}
	return nil, ids.Ambiguous(name, found)
}

// From returns the queued change of the same branch or pull request as e, or nil.
func (q *Queue) From(e Enqueue) *Change {
	return q.find(func(c *Change) bool { return c.SameSource(e) })
}

func (q *Queue) find(match func(*Change) bool) *Change {
	change, _ := list.Find(q.Changes, match)
	return change
}

// all returns the queued changes with those ids, none of which may come twice.
func (q *Queue) all(wanted []ChangeID) ([]*Change, error) {
	changes := make([]*Change, len(wanted))
	for i, id := range wanted {
		changes[i] = q.Find(id)
		if changes[i] == nil {
			return nil, notQueued(id)
		}
		if slices.Contains(wanted[:i], id) {
			return nil, problem.Refusef("it names the change %s twice", id)
		}
	}
	return changes, nil
}

func notQueued(id ChangeID) error {
	return problem.Refusef("no change %.40q is in the queue", id).Hint("see `git uap queue list`")
}

// close takes a change out. The trials that it was in now speak of a base that holds it, or of
// nothing.
func (q *Queue) close(change *Change, exit Exit, reason string, at entries.Stamp) {
	change.Exit = exit
	change.Reason = reason
	change.LeftAt = at.Time
	change.Exited = at.Position
	q.Changes = slices.DeleteFunc(q.Changes, func(c *Change) bool { return c == change })
	q.Left = append(q.Left[max(0, len(q.Left)+1-leftKept):], change)

	var kept []Trial
	for _, trial := range q.Trials {
		if len(q.Changes) > 0 && (exit == Landed || !slices.Contains(trial.Changes, change.ID)) {
			trial.Changes = list.Without(trial.Changes,
				func(id ChangeID) bool { return id == change.ID })
			kept = append(kept, trial)
		}
	}
	q.Trials = kept
	q.forgetOldTrials(nil)
}
