package mission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/internal/ids"
)

const (
	maxTermsSize = 64 << 10
	maxPriority  = 1000
)

// Check refuses terms that no mission may have.
func (t Terms) Check() error {
	size := len(text.Join(t.After, ""))
	for _, part := range slices.Concat([]string{t.Goal, t.Accept}, t.Checks, t.Scope) {
		size += len(part)
	}
	blank := func(s string) bool { return strings.TrimSpace(s) == "" }
	switch {
	case blank(t.Goal):
		return problem.Newf("a mission needs a goal").Hint("say in a sentence what is to be done")
	case len(t.Checks) == 0 && !t.NoCheck:
		return problem.Newf("a mission needs a command that shows when it is done").
			Hint("give one with --check, or go without with --no-check")
	case len(t.Checks) > 0 && t.NoCheck:
		return problem.Newf("a mission cannot have both a check and no check").
			Hint("leave out one of them")
	case slices.ContainsFunc(t.Checks, blank):
		return problem.Newf("an empty check would always pass").
			Hint("give a command, or go without with --no-check")
	case size > maxTermsSize:
		return problem.Newf("a mission's terms hold at most %d KiB", maxTermsSize>>10).
			Hint("commit the details, and name their file in the goal")
	}
	return nil
}

// CheckPriority refuses a priority that neither a mission nor a change may have.
func CheckPriority(priority int) error {
	if priority < -maxPriority || priority > maxPriority {
		return problem.Newf("a priority lies between %d and %d", -maxPriority, maxPriority)
	}
	return nil
}

// checkDependencies refuses one that is unknown or circular, given the terms of new or replanned
// missions.
func (b *Board) checkDependencies(changed map[ID]Terms, replanned bool) error {
	finished := map[ID]bool{} // false while a mission's own dependencies are being walked
	var walk func(id ID) error
	walk = func(id ID) error {
		terms, ok := changed[id]
		if !ok {
			m, err := b.mission(id)
			if err != nil {
				return err
			}
			if !replanned {
				return nil // no mission that exists waits for a new one
			}
			terms = m.Terms
		}
		if done, seen := finished[id]; done {
			return nil
		} else if seen {
			const format = "the mission %.60q would wait for itself, in a circle of dependencies"
			return problem.Newf(format, terms.Title()).Hint("take out one of them")
		}
		finished[id] = false
		for _, earlier := range terms.After {
			if err := walk(earlier); err != nil {
				return err
			}
		}
		finished[id] = true
		return nil
	}
	for _, id := range list.Keys(changed) {
		if err := walk(id); err != nil {
			return err
		}
	}
	return nil
}

// Draft is a mission to be created.
type Draft struct {
	ID ID `json:"id"`
	Terms
	Priority int `json:"priority,omitempty"`
	Issue    int `json:"issue,omitempty"`
}

// Create makes missions. A person's signature confirms them; anyone else only proposes.
type Create struct {
	Missions []Draft `json:"missions"`
	// Propose leaves even a person's missions to be confirmed later.
	Propose bool `json:"propose,omitempty"`
}

func (e Create) Subject() string {
	if len(e.Missions) == 1 {
		return "Create mission " + string(e.Missions[0].ID) + ": " +
			entries.OneLine(e.Missions[0].Title())
	}
	return "Create " + text.Count(len(e.Missions), "mission")
}

func (e Create) Apply(b *Board, _ Queue, at entries.Stamp) error {
	terms := map[ID]Terms{}
	for _, draft := range e.Missions {
		_, twice := terms[draft.ID]
		taken := ids.CheckNew(draft.ID, twice || b.Missions[draft.ID] != nil)
		if err := cmp.Or(taken, draft.Check(), CheckPriority(draft.Priority)); err != nil {
			return err
		}
		terms[draft.ID] = draft.Terms
	}
	if err := b.checkDependencies(terms, false); err != nil {
		return err
	}
	for _, draft := range e.Missions {
		if m := b.add(draft, at); at.Person && !e.Propose {
			m.confirm(at)
		}
	}
	b.DiedAtOnce = nil // a new mission gets its try
	return nil
}

func (b *Board) add(draft Draft, at entries.Stamp) *Mission {
	m := &Mission{
		ID: draft.ID, Number: len(b.Missions) + 1, Terms: draft.Terms, Revision: 1,
		Priority: draft.Priority, Created: at.Time, ProposedBy: at.By, Issue: draft.Issue,
	}
	m.Enter(Proposed, at)
	entries.Put(&b.Missions, m.ID, m)
	return m
}

func (m *Mission) confirm(at entries.Stamp) {
	m.ConfirmedBy = at.By
	m.Enter(Pending, at)
}

// Revision names a mission's terms as they once stood.
type Revision struct {
	Mission ID  `json:"mission"`
	Number  int `json:"number"`
}

func (r Revision) checkCurrent(m *Mission) error {
	if r.Number != m.Revision {
		return problem.Refusef("the terms of mission %s have changed since you saw them", m.ID).
			Hint("read them again with `git uap mission show %s`", m.ID)
	}
	return nil
}

// Confirm freezes the terms of proposed missions, as the person saw them.
type Confirm struct {
	Seen []Revision `json:"seen"`
}

func (e Confirm) Subject() string {
	if len(e.Seen) == 1 {
		return "Confirm mission " + string(e.Seen[0].Mission)
	}
	return "Confirm " + text.Count(len(e.Seen), "mission")
}

func (e Confirm) Apply(b *Board, _ Queue, at entries.Stamp) error {
	if err := at.NeedPerson("confirm a mission"); err != nil {
		return err
	}
	for _, seen := range e.Seen {
		m, err := b.MissionIn(seen.Mission, "confirmed", Proposed)
		if err != nil {
			return err
		}
		if err := seen.checkCurrent(m); err != nil {
			return err
		}
	}
	for _, seen := range e.Seen {
		b.Missions[seen.Mission].confirm(at)
	}
	return nil
}

// Replan changes a mission's terms, which voids its evidence and renews its budgets.
// Whoever proposed a mission may replan it until it is confirmed.
type Replan struct {
	Seen Revision `json:"seen"`
	// Terms is nil if only the priority changes.
	Terms    *Terms `json:"terms,omitempty"`
	Priority int    `json:"priority,omitempty"`
}

func (e Replan) Subject() string {
	if e.Terms == nil {
		return fmt.Sprintf("Give mission %s priority %d", e.Seen.Mission, e.Priority)
	}
	return "Replan mission " + string(e.Seen.Mission) + ": " + entries.OneLine(e.Terms.Title())
}

func (e Replan) Apply(b *Board, q Queue, at entries.Stamp) error {
	m, err := b.MissionIn(e.Seen.Mission, "replanned")
	if err != nil {
		return err
	}
	checks := []error{
		m.needPersonOrProposer("replan a mission", at), e.Seen.checkCurrent(m),
		CheckPriority(e.Priority),
	}
	if e.Terms != nil {
		checks = append(checks, e.Terms.Check(),
			b.checkDependencies(map[ID]Terms{m.ID: *e.Terms}, true), q.CheckNotLanding(m, at))
	}
	if err := cmp.Or(checks...); err != nil {
		return err
	}
	m.Priority = e.Priority
	if e.Terms == nil {
		return nil
	}
	m.Terms = *e.Terms
	m.Revision++
	if m.Stage != Proposed {
		q.Withdraw(m, "its mission was replanned", at)
		m.Spent = Spent{}
		m.Requests = nil
		m.Setback = nil
		// Other checks change nothing in a revert, so that takes no worker.
		m.Offered, m.Requeue = m.ExactRevert(), m.Requeue && m.Reverts != nil
		if m.Offered {
			m.WorkedAt = m.Revision
		}
		m.confirm(at)
	}
	return nil
}

func (m *Mission) needPersonOrProposer(act string, at entries.Stamp) error {
	if m.Stage == Proposed && m.ProposedBy == at.By {
		return nil
	}
	return at.NeedPerson(act)
}
