package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// revert makes the commit that undoes a delivered mission. If it cannot, the revert has failed,
// unless the work in its way is being reverted too.
func (p *planner) revert(m *mission.Mission) (*mission.Restack, status.Wait) {
	delivered := p.work.Missions[m.Reverts.Mission]
	fail := func(why string) (*mission.Restack, status.Wait) {
		const format = "%s; make the revert yourself, and push it to the branch %s"
		p.record(mission.Fail{Mission: m.ID, Reason: fmt.Sprintf(format, why, m.Branch())})
		return nil, status.Wait{}
	}
	switch {
	case delivered.Brought.From == "":
		return fail("mission " + string(delivered.ID) +
			" was merged by hand, with no record of what")
	case !p.snap.History.InBase(delivered.Landed):
		return fail(p.snap.BaseName() + " does not hold " + delivered.Landed.Short())
	}
	message := m.Goal + "\n\nThis reverts commit " + string(delivered.Landed) + "."
	reverted, err := p.git.Apply(undoing(delivered), p.snap.Base.Tip, message)
	if err != nil {
		return fail(err.Error())
	}
	for _, later := range p.missions {
		first := p.work.RevertOf(later)
		onItsWayOut := first != nil && first.Stage != mission.Failed
		if onItsWayOut && p.obstructs(later, delivered, reverted.Conflicts) {
			return nil, status.ComesAfter(first, "takes out work that it conflicts with")
		}
	}
	entry := &mission.Restack{Mission: m.ID, Head: reverted.Commit, Conflicts: reverted.Conflicts}
	return entry, status.Wait{}
}

func undoing(m *mission.Mission) mission.Span {
	return mission.Span{From: m.Brought.To, To: m.Brought.From}
}

// obstructs reports whether a mission landed after the reverted one, and its change to one of these
// files does not fit once that is undone. One whose commits git cannot read is not blamed.
func (p *planner) obstructs(later, reverted *mission.Mission, files []string) bool {
	stands := later.Stage == mission.Delivered && later.Reverts == nil
	if !stands || later == reverted || later.Since.Before(reverted.Since) || len(files) == 0 {
		return false
	}
	// The times cannot tell apart those that landed together.
	if fork, _ := p.git.MergeBase(reverted.Landed, later.Landed); fork != reverted.Landed {
		return false
	}
	without, err := p.git.Apply(undoing(reverted), later.Brought.From, "Undo")
	if err != nil {
		return false
	}
	redone, _ := p.git.Apply(later.Brought, without.Commit, "Redo")
	return slices.ContainsFunc(redone.Conflicts, func(f string) bool {
		return slices.Contains(files, f)
	})
}

// revertTrouble returns why a revert cannot go on without a person. It gets no worker unasked,
// since a worker's changes would not be the revert that the person signed for.
func (p *planner) revertTrouble(m *mission.Mission) string {
	untouched := m.Reverts != nil && m.Requeue
	sentBack := m.Head != "" && !m.Offered
	if !untouched || !sentBack {
		return ""
	}
	trouble := cmp.Or(lastTrouble(m), "the revert holds conflicts") +
		"; a retry gives it to a worker"
	reverted := p.work.Missions[m.Reverts.Mission]
	inTheWay, how := p.work.BuiltOn(reverted), "was built on it"
	if s := m.Setback; s != nil && s.Conflicted {
		inTheWay, how = list.Filter(p.missions, func(later *mission.Mission) bool {
			return p.obstructs(later, reverted, strings.Split(s.Detail, "\n"))
		}), "changed the same lines"
	}
	ids, names := []mission.ID{reverted.ID}, []string{}
	for _, other := range inTheWay {
		if other.Stage == mission.Delivered {
			ids, names = append(ids, other.ID), append(names, status.MissionName(other))
		}
	}
	if len(names) == 0 {
		return trouble
	}
	const format = "%s; the work of %s %s, " +
		"and `git uap mission revert %s -m WHY` takes that out too"
	return fmt.Sprintf(format, trouble, text.Some(names), how, text.Join(ids, " "))
}
