package mission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/internal/ids"
)

// Span is the change from one commit to another.
type Span struct {
	From git.Hash `json:"from,omitempty"`
	To   git.Hash `json:"to,omitempty"`
}

// Reversal makes a mission the revert of another. Its work is the tick's, and no worker's.
type Reversal struct {
	Mission ID     `json:"mission"`
	Reason  string `json:"reason"`
	Reopen  bool   `json:"reopen,omitempty"`
	// Exact is the commit that undoes the other's change and does nothing else, once there is one.
	Exact git.Hash `json:"exact,omitempty"`
}

// NeedsRevert reports whether the mission is a revert whose commit is still to be made.
func (m *Mission) NeedsRevert() bool { return m.Reverts != nil && m.Head == "" }

// ExactRevert reports whether the mission's head is just the revert that a person signed for.
func (m *Mission) ExactRevert() bool {
	return m.Reverts != nil && m.Head != "" && m.Reverts.Exact == m.Head
}

// Revert makes the mission ID, which takes a delivered mission's work out of the base. Its checks
// are those of the delivered missions that were built on that work.
type Revert struct {
	ID      ID     `json:"id"`
	Mission ID     `json:"mission"`
	Reason  string `json:"reason"`
	// Reopen gives the mission back to a worker once its work is out.
	Reopen bool `json:"reopen,omitempty"`
}

func (e Revert) Subject() string {
	return entries.Because("Revert mission "+string(e.Mission), e.Reason)
}

func (e Revert) Apply(b *Board, _ Queue, at entries.Stamp) error {
	if err := at.NeedPerson("revert a mission"); err != nil {
		return err
	}
	m, err := b.mission(e.Mission)
	if err != nil {
		return err
	}
	if err := cmp.Or(ids.CheckNew(e.ID, b.Missions[e.ID] != nil), e.check(b, m)); err != nil {
		return err
	}
	if failed := b.RevertOf(m); failed != nil {
		failed.Enter(Cancelled, at)
		failed.Note, failed.Pause = "mission "+string(e.ID)+" takes its place", nil
	}
	revert := b.add(Draft{ID: e.ID, Terms: e.terms(b, m), Priority: maxPriority}, at)
	revert.Reverts = &Reversal{Mission: m.ID, Reason: e.Reason, Reopen: e.Reopen}
	revert.Requeue = true
	revert.confirm(at)
	m.Revert = revert.ID
	return nil
}

func (e Revert) check(b *Board, m *Mission) error {
	switch earlier := b.RevertOf(m); {
	case m.Stage != Delivered:
		return m.Refuse("reverted")
	case m.Reverts != nil:
		return problem.Refusef("mission %s is itself a revert", m.ID).
			Hint("create a mission to bring the work back")
	case earlier != nil && earlier.Stage != Failed:
		return problem.Refusef("mission %s is being reverted already", m.ID).
			Hint("git uap mission show %s", earlier.ID)
	case strings.TrimSpace(e.Reason) == "":
		return problem.Newf("a revert needs a reason").Hint("say why with -m TEXT")
	}
	return Terms{Goal: e.Reason, NoCheck: true}.Check()
}

func (e Revert) terms(b *Board, m *Mission) Terms {
	const goal = "Revert “%s”\n\n%s\n\nThis takes out mission %s."
	terms := Terms{Goal: fmt.Sprintf(goal, text.Clip(m.Title(), 72), e.Reason, m.ID)}
	for _, above := range b.BuiltOn(m) {
		if revert := b.RevertOf(above); revert != nil {
			terms.After = append(terms.After, revert.ID)
		} else if above.Stage == Delivered && above.Reverts == nil {
			terms.Checks = list.AppendNew(terms.Checks, above.Checks...)
		}
	}
	terms.NoCheck = len(terms.Checks) == 0
	return terms
}

// RevertOf returns the open mission that reverts m, or nil.
func (b Board) RevertOf(m *Mission) *Mission {
	if revert := b.Missions[m.Revert]; revert != nil && !revert.Closed() {
		return revert
	}
	return nil
}

// BuiltOn returns the missions that come after m, directly or through others, oldest first.
func (b Board) BuiltOn(m *Mission) []*Mission {
	known := map[ID]bool{m.ID: true}
	var above func(ID) bool
	above = func(id ID) bool {
		if _, seen := known[id]; !seen && b.Missions[id] != nil {
			known[id] = slices.ContainsFunc(b.Missions[id].After, above)
		}
		return known[id]
	}
	return slices.DeleteFunc(b.MissionList(), func(other *Mission) bool {
		return other == m || !above(other.ID)
	})
}

// finishRevert marks the mission whose work a delivered revert has taken out.
func (b *Board) finishRevert(revert *Mission, at entries.Stamp) {
	m := b.Missions[revert.Reverts.Mission]
	if m.Stage != Delivered {
		return
	}
	for _, above := range b.BuiltOn(m) {
		above.Shaken = !above.Closed() && above.Head != ""
	}
	if !revert.Reverts.Reopen {
		m.Enter(Reverted, at)
		m.Note = revert.Reverts.Reason
		return
	}
	m.Notes = append(m.Notes, Note{
		By: revert.ProposedBy, Text: revert.Reverts.Reason, Revision: m.Revision, Time: at.Time,
		Head: m.Head, Attempt: len(m.Attempts),
	})
	reason := fmt.Sprintf("it landed as %s, and %s reverted it", m.Landed.Short(),
		revert.ProposedBy)
	m.SendBack(Setback{Reason: reason, Detail: revert.Reverts.Reason}, at)
	m.Head, m.Landed, m.Brought = "", "", Span{}
	m.Spent, m.Pull = Spent{}, 0
	m.Withheld = true // whoever took it out will want to see it before it goes in again
}
