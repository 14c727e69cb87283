package mission

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/internal/ids"
)

// Board is every mission, and what their workers have done of late.
type Board struct {
	Missions map[ID]*Mission `json:"missions,omitempty"`

	// Worked is how long workers ran on Day, the last UTC date on which an attempt ended.
	Day    string        `json:"day,omitempty"`
	Worked time.Duration `json:"worked_ns,omitempty"`
	Spend  Spend         `json:"spend,omitzero"` // on Day
	// Limits holds the workers that are turned away, by name.
	Limits map[string]Limit `json:"limits,omitempty"`
	// DiedAtOnce lists the missions whose workers died at once, since one last did not.
	DiedAtOnce []ID `json:"died_at_once,omitempty"`
}

// Entry is an entry of the ledger whose rules are this package's.
type Entry interface {
	// Apply checks everything, and only then changes the board and the queue.
	Apply(*Board, Queue, entries.Stamp) error
}

// Queue is what the rules need of the merge queue. For a mission that is not queued, each method
// does nothing.
type Queue interface {
	// CheckNotLanding refuses if it is too late to stop the mission's change.
	CheckNotLanding(*Mission, entries.Stamp) error
	// Withdraw takes its change out.
	Withdraw(m *Mission, reason string, at entries.Stamp)
	// MergedByHand takes its change out, since the base holds it.
	MergedByHand(*Mission, entries.Stamp)
	// FollowPull gives its change the mission's pull request.
	FollowPull(*Mission, entries.Stamp)
}

// OpenMissions returns the missions that are not closed, and the dropped ones that hold one of
// them up for good.
func (b Board) OpenMissions() (open map[ID]*Mission) {
	for id, m := range b.Missions {
		if m.Closed() {
			continue
		}
		entries.Put(&open, id, m)
		for _, earlier := range m.After {
			if b.Missions[earlier].Dropped() {
				entries.Put(&open, earlier, b.Missions[earlier])
			}
		}
	}
	return open
}

// WorkedOn returns how long workers have run on the UTC day of a moment.
func (b Board) WorkedOn(moment time.Time) time.Duration {
	if b.Day != day(moment) {
		return 0
	}
	return b.Worked
}

func day(moment time.Time) string { return moment.UTC().Format(time.DateOnly) }

// MissionList returns the missions, oldest first.
func (b Board) MissionList() []*Mission {
	return slices.SortedFunc(maps.Values(b.Missions), func(a, b *Mission) int {
		return cmp.Compare(a.Number, b.Number)
	})
}

// FindMission returns the one mission whose id or branch starts with prefix.
func (b Board) FindMission(prefix string) (*Mission, error) {
	prefix = strings.TrimPrefix(prefix, BranchPrefix)
	found := list.Filter(list.Keys(b.Missions), func(id ID) bool { return ids.Starts(id, prefix) })
	switch len(found) {
	case 0:
		return b.mission(ID(prefix))
	case 1:
		return b.Missions[found[0]], nil
	}
	return nil, ids.Ambiguous(prefix, found)
}

func (b Board) mission(id ID) (*Mission, error) {
	if m := b.Missions[id]; m != nil {
		return m, nil
	}
	return nil, problem.Newf("no mission has the id %.40q", id).Hint("see `git uap mission list`")
}

// MissionIn returns a mission that is at one of the stages, or at any open one if none is given.
func (b *Board) MissionIn(id ID, act string, stages ...State) (*Mission, error) {
	m, err := b.mission(id)
	if err != nil {
		return nil, err
	}
	if m.Closed() || len(stages) > 0 && !slices.Contains(stages, m.Stage) {
		return nil, m.Refuse(act)
	}
	return m, nil
}

// IdleMission is MissionIn for one that has no job out.
func (b *Board) IdleMission(id ID, act string, stages ...State) (*Mission, error) {
	m, err := b.MissionIn(id, act, stages...)
	if err == nil && m.Claim != "" {
		return nil, m.Refuse(act)
	}
	return m, err
}
