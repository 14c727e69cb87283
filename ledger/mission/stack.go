package mission

import (
	"cmp"
	"errors"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/internal/entries"
)

// Footing is the work of other missions that a mission is built on, until that has landed.
type Footing struct {
	// On holds the head of each of them, and Below is a commit with all those heads.
	// The mission's own change is from Below to its head.
	On    map[ID]git.Hash `json:"on,omitempty"`
	Below git.Hash        `json:"below,omitempty"`
}

// Stacked reports whether the mission is built on work that has not landed.
func (f Footing) Stacked() bool { return f.Below != "" }

// Restack gives a mission another footing, which is none once it stands on the base.
type Restack struct {
	Mission ID `json:"mission"`
	Footing
	// Head is its own change, carried over. It is empty if the branch stays as it is.
	Head git.Hash `json:"head,omitempty"`
	// Conflicts are the files in which Head holds conflicts, for a worker to resolve.
	Conflicts []string `json:"conflicts,omitempty"`
}

func (e Restack) Subject() string {
	if e.Stacked() {
		return "Put mission " + string(e.Mission) + " on top of " + e.Below.Short()
	}
	return "Put mission " + string(e.Mission) + " on the base"
}

func (e Restack) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.IdleMission(e.Mission, "restacked", Pending, Waiting, Ready, Queued)
	if err != nil {
		return err
	}
	if err := e.check(b, m); err != nil {
		return err
	}
	m.Footing, m.Shaken = e.Footing, false
	if e.Head == "" {
		return nil
	}
	q.Withdraw(m, "the work below it changed", at)
	if m.Reverts != nil && m.Head == "" {
		m.Offered, m.WorkedAt = true, m.Revision
		if len(e.Conflicts) == 0 {
			m.Reverts.Exact = e.Head
		}
	}
	m.Head = e.Head
	if len(e.Conflicts) > 0 && !m.Fresh {
		m.Continuations++
		m.SendBack(e.setback(m), at)
	} else if m.Passed() {
		m.Enter(Pending, at)
	}
	return nil
}

func (e Restack) check(b *Board, m *Mission) error {
	switch {
	case e.Head != "" && !e.Head.Valid():
		return errors.New("it does not name the head in full")
	case e.Stacked() && !e.Below.Valid():
		return errors.New("it does not name the commit below in full")
	case e.Stacked() && len(e.On) == 0:
		return errors.New("it names a commit below, but no mission")
	case !e.Stacked() && len(e.On) > 0:
		return errors.New("it names missions, but no commit below")
	}
	awaited := b.Awaited(m)
	for _, lower := range awaited {
		if !lower.Passed() {
			return errors.New("the work of mission " + string(lower.ID) + " has not passed")
		}
		if e.On[lower.ID] != lower.Head {
			return errors.New("it is not on the head of mission " + string(lower.ID))
		}
	}
	if len(e.On) != len(awaited) {
		return errors.New("it is on a mission that it does not wait for")
	}
	return nil
}

func (e Restack) setback(m *Mission) Setback {
	cause := "the work below it changed, and conflicts with it in "
	if m.Reverts != nil {
		cause = "the revert conflicts with later changes in "
	}
	return Setback{
		Reason: cause + text.Some(e.Conflicts), Detail: strings.Join(e.Conflicts, "\n"),
		Conflicted: true,
	}
}

// Awaited returns the missions that m comes after and that are not delivered.
func (b Board) Awaited(m *Mission) []*Mission {
	var awaited []*Mission
	for _, id := range m.After {
		// One that is missing was left out of a glance at the ledger, for being delivered.
		if lower := b.Missions[id]; lower != nil && lower.Stage != Delivered {
			awaited = list.AppendNew(awaited, lower)
		}
	}
	return awaited
}

// MayRequeue reports whether a tick may queue the mission on the word of whoever queued it before:
// only its footing has changed since, and it has no doubts but those that they saw.
func (m *Mission) MayRequeue() bool {
	doubts := m.DoubtDigest()
	accepted := doubts == "" || doubts == m.AcceptedDoubts
	return m.Requeue && (accepted || m.ExactRevert())
}

// DroppedBelow returns a mission that m comes after and whose work will never land, or nil.
func (b Board) DroppedBelow(m *Mission) *Mission {
	lower, _ := list.Find(b.Awaited(m), (*Mission).Dropped)
	return lower
}

// CheckFooting refuses a person's word to land a mission that is built on a dropped one, whether
// they sign it, write it in a comment or tap it. It is no rule of the ledger, since format 1 lets
// such work be queued, and the queue holds it there.
func (b Board) CheckFooting(id ID) error {
	m := b.Missions[id]
	if m == nil || !m.Passed() {
		return nil
	}
	if lower := b.DroppedBelow(m); lower != nil {
		return problem.Refusef("mission %s cannot land: it comes after mission %s, which was %s",
			id, lower.ID, lower.Shown()).Hint("%s", b.ReplanWithout(m))
	}
	return nil
}

// OpenBelow returns the open missions that m comes after, also by way of dropped ones.
func (b Board) OpenBelow(m *Mission) (ids []string) {
	for _, lower := range b.Awaited(m) {
		if lower.Dropped() {
			ids = list.AppendNew(ids, b.OpenBelow(lower)...)
		} else {
			ids = list.AppendNew(ids, string(lower.ID))
		}
	}
	return ids
}

// ReplanWithout returns the command that frees a mission of its closed dependencies.
func (b Board) ReplanWithout(m *Mission) string {
	below := cmp.Or(strings.Join(b.OpenBelow(m), " --after "), "''")
	return "git uap mission replan " + string(m.ID) + " --after " + below
}
