package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/problem"
)

// Enqueue pins a head in the queue, in place of any earlier one of the same branch or pull request.
// A person queues anything, and a runner only a mission that is ready.
type Enqueue struct {
	ID ChangeID `json:"id"`
	// Branch is without refs/heads/. A pull request from a fork has none.
	Branch   string    `json:"branch,omitempty"`
	Pull     int       `json:"pull,omitempty"`
	Head     Hash      `json:"head"`
	Mission  MissionID `json:"mission,omitempty"`
	Priority int       `json:"priority,omitempty"`
}

func (Enqueue) kind() string      { return "queue.add" }
func (Enqueue) attestable()       {}
func (e Enqueue) subject() string { return "Queue " + oneLine(e.Name()) + " at " + e.Head.Short() }

// Name is what people call the change: its branch, or else its pull request.
func (e Enqueue) Name() string {
	if e.Branch == "" {
		return fmt.Sprint("#", e.Pull)
	}
	return e.Branch
}

// SameSource reports whether two changes come from one branch or one pull request.
func (e Enqueue) SameSource(other Enqueue) bool {
	return e.Branch != "" && e.Branch == other.Branch || e.Pull != 0 && e.Pull == other.Pull
}

func (e Enqueue) apply(s *State, at stamp) error {
	w := &s.Work
	q := &s.Work.Queue
	if at.Actor.Role != Runner || e.Mission == "" {
		if err := at.need("queue a change", Member); err != nil {
			return err
		}
	}
	if err := cmp.Or(checkID(e.ID, q.Find(e.ID) != nil), checkPriority(e.Priority), e.checkMission(w)); err != nil {
		return err
	}
	if !e.Head.Valid() || e.Branch == "" && e.Pull <= 0 {
		return errors.New("it does not name its head in full, and where that comes from")
	}
	earlier := q.From(e)
	if twin := q.find(func(c *Change) bool { return c.Head == e.Head && c != earlier }); twin != nil {
		return problem.Refusef("%s is the same commit as %s, which is queued already", e.Name(), twin.Name()).Hint("see `git uap queue list`")
	}
	if earlier != nil && q.Intent.takes(earlier.ID, at.Time) {
		return landingNow(earlier)
	}
	if earlier != nil {
		q.close(earlier, Replaced, "it was queued again", at)
	}
	q.Changes = append(q.Changes, &Change{Enqueue: e, By: at.Actor.Name, Since: at.Time, Entered: at.Position})
	if m := w.Missions[e.Mission]; m != nil {
		m.Withheld = false
		m.enter(Queued, at)
	}
	return nil
}

func (e Enqueue) checkMission(w *Work) error {
	if e.Mission == "" {
		if id, ok := strings.CutPrefix(e.Branch, missionBranches); ok && w.Missions[MissionID(id)] != nil {
			return problem.Refusef("%s is the branch of a mission, and is queued only as that", e.Branch)
		}
		return nil
	}
	m, err := w.missionIn(e.Mission, "queued", Ready, Queued)
	if err == nil && (m.Head != e.Head || m.Branch() != e.Branch) {
		return problem.Refusef("%s has no evidence yet at %s", e.Name(), e.Head.Short()).Hint("run `git uap tick --until-idle` first")
	}
	return err
}

// Dequeue is a person taking a change out.
type Dequeue struct {
	Change ChangeID `json:"change"`
	Name   string   `json:"name"` // for the log
}

func (Dequeue) kind() string      { return "queue.remove" }
func (Dequeue) attestable()       {}
func (e Dequeue) subject() string { return "Take " + oneLine(e.Name) + " out of the queue" }

func (e Dequeue) apply(s *State, at stamp) error {
	if err := at.need("change the queue", Member); err != nil {
		return err
	}
	q := &s.Work.Queue
	change := q.Find(e.Change)
	if change == nil {
		return notQueued(e.Change)
	}
	if q.Intent.takes(e.Change, at.Time) {
		return landingNow(change)
	}
	q.close(change, Removed, at.Actor.Name+" took it out", at)
	if m := s.Work.Missions[change.Mission]; m != nil {
		m.Withheld = true
		m.enter(Ready, at)
	}
	return nil
}

// Eject is the queue parting with a change that it will not land. A mission's goes back to its worker.
type Eject struct {
	Change ChangeID `json:"change"`
	Name   string   `json:"name"` // for the log
	Exit   Exit     `json:"exit"`
	Reason string   `json:"reason"`
	Detail string   `json:"detail,omitempty"`
}

func (Eject) kind() string { return "queue.eject" }

func (e Eject) subject() string {
	if e.Exit == Merged {
		return because("Drop "+oneLine(e.Name), e.Reason)
	}
	return because("Eject "+oneLine(e.Name), e.Reason)
}

func (e Eject) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		change := w.Queue.Find(e.Change)
		if change == nil {
			return notQueued(e.Change)
		}
		m := w.Missions[change.Mission]
		if !e.Exit.Ejected() && (e.Exit != Merged || m != nil) {
			return fmt.Errorf("%.40q is no way to eject this change", e.Exit)
		}
		change.Detail = e.Detail
		w.Queue.close(change, e.Exit, e.Reason, at)
		switch {
		case m == nil:
		case e.Exit == Outdated: // nothing that a worker could mend
			m.Withheld = true
			m.enter(Ready, at)
		default:
			m.Continuations++
			m.sendBack(Setback{Reason: "the merge queue ejected it: " + e.Reason, Detail: e.Detail, Behind: true}, at)
		}
		return nil
	})
}

// FreezeQueue stops landings.
type FreezeQueue struct {
	Reason string `json:"reason,omitempty"`
}

func (FreezeQueue) kind() string      { return "queue.freeze" }
func (FreezeQueue) attestable()       {}
func (e FreezeQueue) subject() string { return because("Freeze the queue", e.Reason) }

func (e FreezeQueue) apply(s *State, at stamp) error {
	if err := at.need("freeze the queue", Member); err != nil {
		return err
	}
	s.Work.Queue.Freeze = holdBy(at, e.Reason)
	return nil
}

// ThawQueue lets the queue go on. It also forgets failed trials and lost jobs, whose cause a person may have mended.
type ThawQueue struct{}

func (ThawQueue) kind() string    { return "queue.thaw" }
func (ThawQueue) attestable()     {}
func (ThawQueue) subject() string { return "Thaw the queue" }

func (ThawQueue) apply(s *State, at stamp) error {
	if err := at.need("thaw the queue", Member); err != nil {
		return err
	}
	q := &s.Work.Queue
	q.Freeze = nil
	q.Trials = slices.DeleteFunc(q.Trials, func(t Trial) bool { return !t.Passed })
	for _, change := range q.Changes {
		change.Lost = 0
	}
	return nil
}
