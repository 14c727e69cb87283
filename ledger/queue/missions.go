package queue

import (
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
)

// ChangeOf returns the entry that queues a mission's head.
func ChangeOf(m *mission.Mission) Enqueue {
	return Enqueue{
		ID: NewChangeID(), Mission: m.ID, Priority: m.Priority,
		Branch: m.Branch(), Pull: m.Pull, Head: m.Head, Doubts: m.DoubtDigest(),
	}
}

// AsMission returns change as its mission's if it is a mission's branch or head, so that the
// mission's terms hold for it.
func AsMission(board mission.Board, change Enqueue) Enqueue {
	for _, m := range board.MissionList() {
		if m.Branch() == change.Branch || m.Head == change.Head && !m.Closed() {
			owned := ChangeOf(m)
			owned.Head = change.Head
			return owned
		}
	}
	return change
}

// Withdraw takes a mission's change out of the queue, if it is there.
func (q *Queue) Withdraw(m *mission.Mission, reason string, at entries.Stamp) {
	if change := q.changeOf(m); change != nil {
		q.close(change, Removed, reason, at)
	}
}

// MergedByHand takes out the change of a mission that someone merged without the queue.
func (q *Queue) MergedByHand(m *mission.Mission, at entries.Stamp) {
	if change := q.changeOf(m); change != nil {
		q.close(change, Merged, "it was merged by hand", at)
	}
}

// FollowPull gives a mission's change the mission's pull request.
func (q *Queue) FollowPull(m *mission.Mission, _ entries.Stamp) {
	if change := q.changeOf(m); change != nil {
		change.Pull = m.Pull
	}
}

// CheckNotLanding refuses if it is too late to stop a mission's change.
func (q *Queue) CheckNotLanding(m *mission.Mission, at entries.Stamp) error {
	if change := q.changeOf(m); change != nil && q.Intent.takes(change.ID, at.Time) {
		return landingNow(change)
	}
	return nil
}

func (q *Queue) changeOf(m *mission.Mission) *Change {
	return q.find(func(c *Change) bool { return c.Mission == m.ID })
}
