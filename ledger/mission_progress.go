package ledger

import (
	"errors"
	"fmt"

	"git-uap/internal/text"
)

// FailMission records that a budget is spent. Budgets are the policy's, so a tick judges that.
type FailMission struct {
	Mission MissionID `json:"mission"`
	Reason  string    `json:"reason"`
}

func (FailMission) kind() string { return "mission.fail" }
func (e FailMission) subject() string {
	return because("Give up on mission "+string(e.Mission), e.Reason)
}

func (e FailMission) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		m, err := w.idleMission(e.Mission, "failed", Pending, Waiting)
		if err != nil {
			return err
		}
		m.enter(Failed, at)
		m.Note = e.Reason
		return nil
	})
}

// HaltMissions pauses missions until a person has looked at something.
type HaltMissions struct {
	Missions []MissionID `json:"missions"`
	Reason   string      `json:"reason"`
}

func (HaltMissions) kind() string { return "mission.halt" }
func (e HaltMissions) subject() string {
	return because("Pause "+text.Count(len(e.Missions), "mission"), e.Reason)
}

func (e HaltMissions) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		for _, id := range e.Missions {
			if _, err := w.missionIn(id, "paused", Pending, Waiting); err != nil {
				return err
			}
		}
		for _, id := range e.Missions {
			w.Missions[id].Pause = holdBy(at, e.Reason)
		}
		w.DiedAtOnce = nil
		return nil
	})
}

// MoveMission records that someone else moved a mission's branch. The new head needs evidence of its own.
// An empty Head says that the branch is gone, or holds nothing that the base lacks: that pauses the mission.
type MoveMission struct {
	Mission MissionID `json:"mission"`
	Head    Hash      `json:"head,omitempty"`
}

func (MoveMission) kind() string { return "mission.move" }

func (e MoveMission) subject() string {
	if e.Head == "" {
		return "Pause mission " + string(e.Mission) + ": " + workGone
	}
	return "Follow the branch of mission " + string(e.Mission) + " to " + e.Head.Short()
}

const workGone = "its branch was deleted or emptied"

func (e MoveMission) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		m, err := w.idleMission(e.Mission, "moved", Pending, Waiting, Ready, Queued, Failed)
		if err != nil {
			return err
		}
		if e.Head != "" && !e.Head.Valid() {
			return errors.New("it does not name the head in full")
		}
		w.withdraw(m, "its branch was moved or deleted", at)
		m.Head = e.Head
		m.Offered = e.Head != ""
		m.WorkedAt = m.Revision
		m.Fresh = false
		m.Requests = nil
		if e.Head == "" && m.Stage == Failed {
			return nil
		}
		m.enter(Pending, at)
		if e.Head == "" && m.Pause == nil {
			m.Pause = holdBy(at, workGone)
		}
		return nil
	})
}

// DeliverMission records that someone merged a mission's work without the queue.
type DeliverMission struct {
	Mission MissionID `json:"mission"`
	Commit  Hash      `json:"commit"` // in the base
}

func (DeliverMission) kind() string { return "mission.deliver" }
func (e DeliverMission) subject() string {
	return "Deliver mission " + string(e.Mission) + ", which was merged by hand"
}

func (e DeliverMission) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		m, err := w.missionIn(e.Mission, "delivered")
		if err != nil {
			return err
		}
		if change := w.Queue.changeOf(m); change != nil {
			w.Queue.close(change, Merged, "it was merged by hand", at)
		}
		m.deliver(e.Commit, at)
		return nil
	})
}

func (m *Mission) deliver(commit Hash, at stamp) {
	m.Landed = commit
	m.Pause = nil
	m.Setback = nil
	m.Requests = nil
	m.enter(Delivered, at)
}

// LinkPull records the pull request that shows a mission's branch.
type LinkPull struct {
	Mission MissionID `json:"mission"`
	Pull    int       `json:"pull"`
}

func (LinkPull) kind() string { return "mission.pull" }
func (e LinkPull) subject() string {
	return fmt.Sprintf("Link mission %s to pull request %d", e.Mission, e.Pull)
}

func (e LinkPull) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		m, err := w.missionIn(e.Mission, "linked")
		if err != nil {
			return err
		}
		m.Pull = e.Pull
		if change := w.Queue.changeOf(m); change != nil {
			change.Pull = e.Pull
		}
		return nil
	})
}

// ReworkMission starts a continuation for a review that asks for changes. Each review does so once.
type ReworkMission struct {
	Mission  MissionID `json:"mission"`
	Review   int64     `json:"review"`
	Reviewer string    `json:"reviewer"`
	Text     string    `json:"text,omitempty"`
}

func (ReworkMission) kind() string { return "mission.rework" }
func (e ReworkMission) subject() string {
	return "Send mission " + string(e.Mission) + " back: " + oneLine(e.Reviewer) + " asked for changes"
}

func (e ReworkMission) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		m, err := w.idleMission(e.Mission, "reworked", Ready, Queued)
		if err != nil {
			return err
		}
		if e.Review <= m.Review {
			return errors.New("that review has been acted on")
		}
		reason := e.Reviewer + " asked for changes"
		w.withdraw(m, reason, at)
		m.Review = e.Review
		m.Continuations++
		m.sendBack(Setback{Reason: reason, Detail: e.Text}, at)
		return nil
	})
}
