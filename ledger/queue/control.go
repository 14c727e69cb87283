package queue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/internal/ids"
	"git-uap/ledger/mission"
)

// Enqueue pins a head in the queue, in place of any earlier one of the same branch or pull request.
// A person queues anything, and a runner only a mission that is ready and has no doubt.
type Enqueue struct {
	ID ChangeID `json:"id"`
	// Branch is without refs/heads/. A pull request from a fork has none.
	Branch   string     `json:"branch,omitempty"`
	Pull     int        `json:"pull,omitempty"`
	Head     git.Hash   `json:"head"`
	Mission  mission.ID `json:"mission,omitempty"`
	Priority int        `json:"priority,omitempty"`
	// Doubts is the digest of the mission's doubts, which the person signs for.
	Doubts string `json:"doubts,omitempty" format:"2,optional"`
}

func (e Enqueue) Subject() string {
	return "Queue " + entries.OneLine(e.Name()) + " at " + e.Head.Short()
}

// Name is what people call the change: its branch, or else its pull request.
func (e Enqueue) Name() string {
	if e.Branch == "" {
		return fmt.Sprint("#", e.Pull)
	}
	return e.Branch
}

// SameSource reports whether two changes come from one branch or one pull request.
func (e Enqueue) SameSource(other Enqueue) bool {
	sameBranch := e.Branch != "" && e.Branch == other.Branch
	samePull := e.Pull != 0 && e.Pull == other.Pull
	return sameBranch || samePull
}

func (e Enqueue) Apply(q *Queue, b *mission.Board, at entries.Stamp) error {
	if !at.Runner || e.Mission == "" {
		if err := at.NeedPerson("queue a change"); err != nil {
			return err
		}
	}
	taken := ids.CheckNew(e.ID, q.Find(e.ID) != nil)
	if err := cmp.Or(taken, mission.CheckPriority(e.Priority), e.checkMission(b, at)); err != nil {
		return err
	}
	if !e.Head.Valid() {
		return errors.New("it does not name its head in full")
	}
	if e.Branch == "" && e.Pull <= 0 {
		return errors.New("it names neither a branch nor a pull request")
	}
	earlier := q.From(e)
	twin := q.find(func(c *Change) bool { return c.Head == e.Head && c != earlier })
	if twin != nil {
		const format = "%s is the same commit as %s, which is queued already"
		return problem.Refusef(format, e.Name(), twin.Name()).Hint("see `git uap queue list`")
	}
	if earlier != nil {
		if q.Intent.takes(earlier.ID, at.Time) {
			return landingNow(earlier)
		}
		q.close(earlier, Replaced, "it was queued again", at)
	}
	q.Changes = append(q.Changes, &Change{
		Enqueue: e, By: at.By, Since: at.Time, Entered: at.Position,
	})
	if m := b.Missions[e.Mission]; m != nil {
		m.Withheld = false
		m.Requeue, m.AcceptedDoubts = true, e.Doubts
		m.Enter(mission.Queued, at)
	}
	return nil
}

func (e Enqueue) checkMission(b *mission.Board, at entries.Stamp) error {
	if e.Mission == "" {
		id, ok := strings.CutPrefix(e.Branch, mission.BranchPrefix)
		if ok && b.Missions[mission.ID(id)] != nil {
			return problem.Refusef("%s is the branch of a mission, and is queued only as that",
				e.Branch)
		}
		return nil
	}
	m, err := b.MissionIn(e.Mission, "queued", mission.Ready, mission.Queued)
	switch {
	case err != nil:
		return err
	case m.Branch() != e.Branch:
		return problem.Refusef("the branch of mission %s is %s, not %.80q", m.ID, m.Branch(),
			e.Branch)
	case m.Head != e.Head:
		return problem.Refusef("%s has no evidence yet at %s", e.Name(), e.Head.Short()).
			Hint("a tick checks it first; see `git uap mission show %s`", m.ID)
	case at.Format < 2:
		return nil
	case e.Doubts != m.DoubtDigest():
		return problem.Refusef("the doubts about mission %s have changed since you saw them", m.ID).
			Hint("read them again with `git uap mission show %s`", m.ID)
	case e.Doubts != "" && (m.Withheld || !m.MayRequeue()):
		return at.NeedPerson("queue work that has a doubt")
	}
	return nil
}

// Dequeue is a person taking a change out.
type Dequeue struct {
	Change ChangeID `json:"change"`
	Name   string   `json:"name"` // for the log
}

func (e Dequeue) Subject() string { return "Take " + entries.OneLine(e.Name) + " out of the queue" }

func (e Dequeue) Apply(q *Queue, b *mission.Board, at entries.Stamp) error {
	if err := at.NeedPerson("change the queue"); err != nil {
		return err
	}
	change := q.Find(e.Change)
	if change == nil {
		return notQueued(e.Change)
	}
	if q.Intent.takes(e.Change, at.Time) {
		return landingNow(change)
	}
	q.close(change, Removed, at.By+" took it out", at)
	if m := b.Missions[change.Mission]; m != nil {
		m.Withheld = true
		m.Enter(mission.Ready, at)
	}
	return nil
}

// Eject is the queue parting with a change that it will not land. A mission's goes back to its
// worker.
type Eject struct {
	Change ChangeID `json:"change"`
	Name   string   `json:"name"` // for the log
	Exit   Exit     `json:"exit"`
	Reason string   `json:"reason"`
	Detail string   `json:"detail,omitempty"`
}

func (e Eject) Subject() string {
	if e.Exit == Merged {
		return entries.Because("Drop "+entries.OneLine(e.Name), e.Reason)
	}
	return entries.Because("Eject "+entries.OneLine(e.Name), e.Reason)
}

func (e Eject) Apply(q *Queue, b *mission.Board, at entries.Stamp) error {
	change := q.Find(e.Change)
	if change == nil {
		return notQueued(e.Change)
	}
	m := b.Missions[change.Mission]
	switch {
	case e.Exit == Merged && m != nil:
		return errors.New("a mission's change that was merged is delivered, and not dropped")
	case e.Exit != Merged && !e.Exit.Ejected():
		return fmt.Errorf("%.40q is no way to eject a change", e.Exit)
	}
	change.Detail = e.Detail
	q.close(change, e.Exit, e.Reason, at)
	switch {
	case m == nil:
	case e.Exit == Outdated: // nothing that a worker could mend
		m.Withheld = true
		m.Enter(mission.Ready, at)
	default:
		m.Continuations++
		reason := "the merge queue ejected it: " + e.Reason
		m.SendBack(mission.Setback{Reason: reason, Detail: e.Detail, Behind: true}, at)
	}
	return nil
}

// Freeze stops landings.
type Freeze struct {
	Reason string `json:"reason,omitempty"`
}

func (e Freeze) Subject() string { return entries.Because("Freeze the queue", e.Reason) }

func (e Freeze) Apply(q *Queue, _ *mission.Board, at entries.Stamp) error {
	if err := at.NeedPerson("freeze the queue"); err != nil {
		return err
	}
	q.Freeze = mission.HoldBy(at, e.Reason)
	return nil
}

// Thaw lets the queue go on. It also forgets failed trials and lost jobs, whose cause a person may
// have mended.
type Thaw struct{}

func (Thaw) Subject() string { return "Thaw the queue" }

func (Thaw) Apply(q *Queue, _ *mission.Board, at entries.Stamp) error {
	if err := at.NeedPerson("thaw the queue"); err != nil {
		return err
	}
	q.Freeze = nil
	q.Trials = slices.DeleteFunc(q.Trials, func(t Trial) bool { return !t.Passed })
	for _, change := range q.Changes {
		change.Lost = 0
	}
	return nil
}
