package mission

import (
	"errors"
	"fmt"

	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/ledger/internal/entries"
)

// Fail records that a budget is spent. Budgets are the policy's, so a tick judges that.
type Fail struct {
	Mission ID     `json:"mission"`
	Reason  string `json:"reason"`
}

func (e Fail) Subject() string {
	return entries.Because("Give up on mission "+string(e.Mission), e.Reason)
}

func (e Fail) Apply(b *Board, _ Queue, at entries.Stamp) error {
	m, err := b.IdleMission(e.Mission, "failed", Pending, Waiting)
	if err != nil {
		return err
	}
	m.Enter(Failed, at)
	m.Note = e.Reason
	return nil
}

// Halt pauses missions until a person has looked at something.
type Halt struct {
	Missions []ID   `json:"missions"`
	Reason   string `json:"reason"`
}

func (e Halt) Subject() string {
	return entries.Because("Pause "+text.Count(len(e.Missions), "mission"), e.Reason)
}

func (e Halt) Apply(b *Board, _ Queue, at entries.Stamp) error {
	for _, id := range e.Missions {
		if _, err := b.MissionIn(id, "paused", Pending, Waiting); err != nil {
			return err
		}
	}
	for _, id := range e.Missions {
		b.Missions[id].Pause = HoldBy(at, e.Reason)
	}
	b.DiedAtOnce = nil
	return nil
}

// Move records that someone else moved a mission's branch. The new head needs evidence of its own.
// An empty Head says that the branch is gone, or holds nothing that the base lacks: that pauses the
// mission.
type Move struct {
	Mission ID       `json:"mission"`
	Head    git.Hash `json:"head,omitempty"`
}

func (e Move) Subject() string {
	if e.Head == "" {
		return "Pause mission " + string(e.Mission) + ": " + workGone
	}
	return "Follow the branch of mission " + string(e.Mission) + " to " + e.Head.Short()
}

const workGone = "its branch was deleted or emptied"

func (e Move) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.IdleMission(e.Mission, "moved", Pending, Waiting, Blocked, Ready, Queued, Failed)
	if err != nil {
		return err
	}
	if e.Head != "" && !e.Head.Valid() {
		return errors.New("it does not name the head in full")
	}
	q.Withdraw(m, "its branch was moved or deleted", at)
	m.Head = e.Head
	m.Offered = e.Head != ""
	m.WorkedAt = m.Revision
	m.Fresh, m.Requeue = false, false
	m.Shaken = m.Stacked()
	m.Requests = nil
	if e.Head == "" && m.Stage == Failed {
		return nil
	}
	m.Enter(Pending, at)
	if e.Head == "" && m.Pause == nil {
		m.Pause = HoldBy(at, workGone)
	}
	return nil
}

// Deliver records that someone merged a mission's work without the queue.
type Deliver struct {
	Mission ID       `json:"mission"`
	Commit  git.Hash `json:"commit"` // in the base
}

func (e Deliver) Subject() string {
	return "Deliver mission " + string(e.Mission) + ", which was merged by hand"
}

func (e Deliver) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.MissionIn(e.Mission, "delivered")
	if err != nil {
		return err
	}
	q.MergedByHand(m, at)
	b.Deliver(m, e.Commit, Span{From: m.current().Fork, To: m.Head}, at)
	return nil
}

// Deliver closes a mission, whose work came into the base as commit.
func (b *Board) Deliver(m *Mission, commit git.Hash, brought Span, at entries.Stamp) {
	m.Landed, m.Brought = commit, brought
	m.Footing, m.Requeue = Footing{}, false
	m.Pause = nil
	m.Setback = nil
	m.Requests = nil
	m.Enter(Delivered, at)
	if m.Reverts != nil {
		b.finishRevert(m, at)
	}
}

// LinkPull records the pull request that shows a mission's branch.
type LinkPull struct {
	Mission ID  `json:"mission"`
	Pull    int `json:"pull"`
}

func (e LinkPull) Subject() string {
	return fmt.Sprintf("Link mission %s to pull request %d", e.Mission, e.Pull)
}

func (e LinkPull) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.MissionIn(e.Mission, "linked")
	if err != nil {
		return err
	}
	m.Pull = e.Pull
	q.FollowPull(m, at)
	return nil
}

// Rework starts a continuation for a review that asks for changes. Each review does so once.
type Rework struct {
	Mission  ID     `json:"mission"`
	Review   int64  `json:"review"`
	Reviewer string `json:"reviewer"`
	Text     string `json:"text,omitempty"`
}

func (e Rework) Subject() string {
	return "Send mission " + string(e.Mission) + " back: " + entries.OneLine(e.Reviewer) +
		" asked for changes"
}

func (e Rework) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.IdleMission(e.Mission, "reworked", Ready, Queued)
	if err != nil {
		return err
	}
	if e.Review <= m.Review {
		return errors.New("that review has been acted on")
	}
	reason := e.Reviewer + " asked for changes"
	q.Withdraw(m, reason, at)
	m.Review = e.Review
	m.Continuations++
	m.SendBack(Setback{Reason: reason, Detail: e.Text}, at)
	return nil
}
