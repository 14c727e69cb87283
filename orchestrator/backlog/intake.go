package backlog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/policies"
)

// ErrNoCheck is the cause when a task has no check, and the policy has none to lend it.
var ErrNoCheck = errors.New("nothing would show when it is done")

// Intake is what a backlog adds to the missions that exist.
type Intake struct {
	New   []mission.Draft
	Known []Known
	// Outdated counts the open missions that were signed with other shared text than the file has.
	Outdated int
	// Repeats has, by a new mission's id, a finished one that had the same title.
	Repeats map[mission.ID]*mission.Mission
}

// Known is a task that is a mission already.
type Known struct {
	*mission.Mission
	// Edited says that the file now gives it other terms than were signed.
	Edited bool
}

// Intake finds the tasks that are not missions yet. In Markdown, one with no check of its own gets
// the usual ones.
func (b Backlog) Intake(work ledger.Work, usual policies.Commands) (Intake, error) {
	var intake Intake
	specs, known := slices.Clone(b.Specs), b.recognise(work)
	for i := range specs {
		spec := &specs[i]
		switch m := known[i]; {
		case m != nil:
			spec.id, spec.exists = m.ID, true
			if b.Markdown && !m.Closed() && words(spec.acceptance()) != words(m.Accept) {
				intake.Outdated++
			}
		case !b.Markdown || spec.NoCheck || len(spec.Check) > 0:
		case usual == nil:
			return intake, problem.Newf("%s: line %d has no check, so %w", b.Name, spec.line,
				ErrNoCheck).
				Hint("set queue.checks in %s, or write `check: COMMAND` under the task",
					policies.Path)
		default:
			spec.Check, spec.NoCheck = policies.List(usual), usual.None()
		}
	}
	titles := b.titlesOf(work, specs)
	err := titles.link(specs)
	if err != nil {
		return intake, fmt.Errorf("%s: %w", b.Name, err)
	}
	for i, m := range known {
		if m != nil {
			intake.Known = append(intake.Known, Known{m, !m.Closed() && specs[i].departsFrom(work, m)})
		}
	}
	intake.Repeats = titles.repeats(specs)
	if intake.New, err = Drafts(work, specs); err != nil {
		return intake, fmt.Errorf("%s: %w", b.Name, err)
	}
	return intake, nil
}

// recognise returns for each spec the mission that was made of it, or nil.
//
// A task keeps its mission through edits to all but its title. Once that is closed it takes the
// same words to match, so that an old title can be used again for new work.
func (b Backlog) recognise(work ledger.Work) []*mission.Mission {
	byGoal, byTitle := map[string][]*mission.Mission{}, map[string][]*mission.Mission{}
	missions := work.MissionList()
	slices.SortStableFunc(missions, func(a, b *mission.Mission) int { return rank(a) - rank(b) })
	for _, m := range missions {
		byGoal[words(m.Goal)] = append(byGoal[words(m.Goal)], m)
		if title := words(m.Title()); !m.Closed() {
			byTitle[title] = append(byTitle[title], m)
		}
	}
	known, taken := make([]*mission.Mission, len(b.Specs)), map[*mission.Mission]bool{}
	match := func(i int, among []*mission.Mission, fits func(*mission.Mission) bool) {
		free := func(m *mission.Mission) bool {
			sameIssue := b.Specs[i].issue == 0 || b.Specs[i].issue == m.Issue
			return !taken[m] && fits(m) && sameIssue
		}
		if found := slices.IndexFunc(among, free); found >= 0 && known[i] == nil {
			known[i], taken[among[found]] = among[found], true
		}
	}
	for i, spec := range b.Specs {
		if spec.issue != 0 { // only an edit brings back one whose mission was dropped
			match(i, missions, func(m *mission.Mission) bool {
				return !m.Dropped() || spec.agrees(m)
			})
		}
		// The same words may be under several tasks, as "Add tests" often is.
		if spec.under > 0 && known[spec.under-1] == nil {
			continue
		}
		match(i, byGoal[words(spec.Goal)], func(m *mission.Mission) bool {
			inPlace := spec.under == 0 || slices.Contains(m.After, known[spec.under-1].ID)
			return inPlace && spec.agrees(m)
		})
	}
	for i, spec := range b.Specs {
		match(i, byGoal[words(spec.Goal)], func(m *mission.Mission) bool {
			underKnown := spec.under == 0 || known[spec.under-1] != nil
			// One that was freed of the task above it no longer shows its place.
			freed := spec.under > 0 && underKnown && known[spec.under-1].Dropped() && spec.agrees(m)
			return !m.Closed() || m.Stage == mission.Delivered && underKnown || freed
		})
	}
	for i, spec := range b.Specs {
		title := words(mission.Terms{Goal: spec.Goal}.Title())
		match(i, byTitle[title], func(*mission.Mission) bool { return true })
	}
	return known
}

// rank puts dropped missions last, since one that was made again has replaced them.
func rank(m *mission.Mission) int {
	if m.Dropped() {
		return 1
	}
	return 0
}

// words is a text without its case and spacing.
func words(s string) string { return strings.ToLower(text.Flat(s)) }

// agrees reports whether a mission has the terms that the spec spells out.
func (s Spec) agrees(m *mission.Mission) bool {
	usualChecks := len(s.Check) == 0 && !s.NoCheck
	sameChecks := usualChecks || slices.Equal(s.Check, m.Checks)
	return sameChecks && words(s.Goal) == words(m.Goal) && slices.Equal(s.Scope, m.Scope)
}

// departsFrom reports whether the spec has other terms than its mission, or more to wait for.
func (s Spec) departsFrom(work ledger.Work, m *mission.Mission) bool {
	unsigned := func(id mission.ID) bool {
		isOver := work.Missions[id] != nil && work.Missions[id].Closed()
		return !isOver && !slices.Contains(m.After, id)
	}
	return !s.agrees(m) || slices.ContainsFunc(s.awaits, unsigned)
}

// Repeated warns of a new mission whose title a finished one had, or is "".
func (in Intake) Repeated(id mission.ID) string {
	m := in.Repeats[id]
	if m == nil {
		return ""
	}
	ended := "delivered"
	if m.Stage != mission.Delivered {
		ended = "closed as done"
	}
	return fmt.Sprintf("A task of this title was %s already, as mission %s. "+
		"Tick it if you only added a note.", ended, m.ID)
}
