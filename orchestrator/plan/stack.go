package plan

import (
	"cmp"
	"fmt"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// A mission that comes after others is built on their work while that waits to land. Whenever that
// work changes, the mission's own change is carried over to the new work, and checked again.

// Ground returns the commit that a mission's own change is judged against.
func (snap *Snapshot) Ground(m *mission.Mission) git.Hash { return cmp.Or(m.Below, snap.Base.Tip) }

// followStacks finds one mission whose branch must follow the work below it, or one revert to make.
// A mission with no work yet gets its footing when it starts.
func (p *planner) followStacks() {
	if p.snap.State.Format < 2 || p.work.Queue.Intent != nil {
		return
	}
	outlook := p.snap.Outlook()
	for _, m := range p.missions {
		if !movable(m) || outlook.Dependency(m).Holds() {
			continue
		}
		wait := p.local.Unmovable[m.ID]
		switch {
		case wait.Holds():
		case m.NeedsRevert():
			p.out.Restack, wait = p.revert(m)
		case m.Head != "" && p.unfooted(m):
			p.out.Restack, wait = p.restack(m)
		}
		if wait.Holds() {
			p.unfollowed[m.ID] = wait
		}
		if p.out.Restack != nil {
			return
		}
	}
}

func movable(m *mission.Mission) bool {
	states := []mission.State{mission.Pending, mission.Waiting, mission.Ready, mission.Queued}
	return slices.Contains(states, m.State())
}

// unfooted reports whether a mission stands on anything but the work that it waits for.
func (p *planner) unfooted(m *mission.Mission) bool {
	awaited := p.work.Awaited(m)
	belowIsGone := len(awaited) == 0 || !p.snap.History.Present[m.Below]
	if m.Shaken || m.Stacked() && belowIsGone {
		return true
	}
	for id := range m.On {
		if !slices.Contains(m.After, id) {
			return true
		}
	}
	return slices.ContainsFunc(awaited, func(lower *mission.Mission) bool {
		return m.On[lower.ID] != lower.Head
	})
}

// restack returns the entry that puts a mission on the work that it waits for, or else why not.
func (p *planner) restack(m *mission.Mission) (*mission.Restack, status.Wait) {
	footing, wait := p.footingOf(m)
	if wait.Holds() {
		return nil, wait
	}
	entry := &mission.Restack{Mission: m.ID, Footing: footing}
	landedAsItWas := !footing.Stacked() && !m.Shaken && p.snap.History.InBase(m.Below)
	if m.Head == "" || landedAsItWas {
		return entry, status.Wait{}
	}
	carried, err := p.carry(m, cmp.Or(footing.Below, p.snap.Base.Tip))
	if err != nil {
		return nil, cannotFollow(m, err)
	}
	if carried.Commit != m.Head {
		entry.Head, entry.Conflicts = carried.Commit, carried.Conflicts
	}
	return entry, status.Wait{}
}

// footingOf merges the heads that a mission waits for. It adds the base only if they lack a part
// of it that the mission needs, since work that stands right on another's head lands as it is.
func (p *planner) footingOf(m *mission.Mission) (mission.Footing, status.Wait) {
	awaited := p.work.Awaited(m)
	if len(awaited) == 0 {
		return mission.Footing{}, status.Wait{}
	}
	footing := mission.Footing{On: map[mission.ID]git.Hash{}, Below: awaited[0].Head}
	var parts []git.Hash
	for _, lower := range awaited {
		footing.On[lower.ID] = lower.Head
		parts = append(parts, lower.Head)
	}
	for _, id := range m.After {
		if landed := p.work.Missions[id].Landed; p.snap.History.InBase(landed) {
			parts = append(parts, landed)
		}
	}
	if m.Head != "" {
		fork, err := p.git.MergeBase(p.snap.Base.Tip, m.Head)
		if err != nil {
			return footing, cannotFollow(m, err)
		}
		parts = append(parts, fork)
	}
	for _, part := range parts[1:] {
		joined, err := p.join(footing.Below, part)
		if err != nil {
			return footing, cannotFollow(m, err)
		}
		if len(joined.Conflicts) > 0 {
			const format = "the work that it comes after conflicts in %s, and must land first"
			return footing, status.Wait{
				Reason: fmt.Sprintf(format, text.Some(joined.Conflicts)),
				Hint:   status.TowardsLanding(awaited[0]),
			}
		}
		footing.Below = joined.Commit
	}
	return footing, status.Wait{}
}

// join merges two commits, unless one holds the other.
func (p *planner) join(onto, other git.Hash) (Merged, error) {
	switch common, err := p.git.MergeBase(onto, other); {
	case err != nil || common == other:
		return Merged{Commit: onto}, err
	case common == onto:
		return Merged{Commit: other}, nil
	}
	return p.git.Merge(onto, other)
}

// carry puts a mission's own change on new ground. If that lacks commits which the mission stood
// on, a merge would bring them back, so the change is made again as one commit.
func (p *planner) carry(m *mission.Mission, ground git.Hash) (Merged, error) {
	if !p.snap.History.Present[m.Below] {
		return p.join(m.Head, ground)
	}
	if grown, err := p.git.HasWorkOf(ground, m.Below); err != nil {
		return Merged{}, err
	} else if grown {
		return p.join(m.Head, ground)
	}
	from, err := p.ownStart(m)
	if err != nil {
		return Merged{}, err
	}
	return p.git.Apply(mission.Span{From: from, To: m.Head}, ground, text.Clip(m.Title(), 72))
}

// ownStart returns the commit where a mission's own change starts.
func (p *planner) ownStart(m *mission.Mission) (git.Hash, error) {
	return p.git.MergeBase(p.snap.Ground(m), m.Head)
}

func cannotFollow(m *mission.Mission, err error) status.Wait {
	return status.Wait{
		Reason: "it cannot be put on the work that it comes after: " + err.Error(),
		Hint:   "git uap mission show " + string(m.ID),
	}
}
