package ledger

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"git-uap/internal/problem"
	"git-uap/ledger/internal/ids"
)

// Work is the missions and the queue. It is cached as JSON, so all of it must survive that round trip.
type Work struct {
	Missions map[MissionID]*Mission `json:"missions,omitempty"`
	Queue    Queue                  `json:"queue"`
	Claims   map[ClaimID]Claim      `json:"claims,omitempty"`
	Troubles map[string]Trouble     `json:"troubles,omitempty"`
	Forge    Forge                  `json:"forge,omitzero"`

	// Worked is how long workers ran on Day, the last UTC date on which an attempt ended.
	Day    string        `json:"day,omitempty"`
	Worked time.Duration `json:"worked_ns,omitempty"`
	// DiedAtOnce lists the missions whose workers died at once, since one last did not.
	DiedAtOnce []MissionID `json:"died_at_once,omitempty"`
	// LastTick is when a tick last had something to record.
	LastTick time.Time `json:"last_tick,omitzero"`
}

// unfinished returns what [Ledger.Glance] keeps. It must not change w.
func (w Work) unfinished() Work {
	all := w.Missions
	w.Missions = nil
	for id, m := range all {
		if m.Closed() {
			continue
		}
		put(&w.Missions, id, m)
		for _, earlier := range m.After {
			if all[earlier].Stage == Cancelled { // it holds m up for good
				put(&w.Missions, earlier, all[earlier])
			}
		}
	}
	return w
}

// Rehearse changes s as entries by actor would, and records nothing. It lets a plan see past its own first step.
func (s *State) Rehearse(actor Principal, now time.Time, entries ...Entry) error {
	for _, entry := range entries {
		if err := entry.apply(s, stamp{Actor: actor, Time: now, Position: s.Position + 1}); err != nil {
			return fmt.Errorf("%s: %w", entry.subject(), err)
		}
		s.Position++
	}
	return nil
}

// WorkedOn returns how long workers have run on the UTC day of a moment.
func (w Work) WorkedOn(moment time.Time) time.Duration {
	if w.Day != day(moment) {
		return 0
	}
	return w.Worked
}

func day(moment time.Time) string { return moment.UTC().Format(time.DateOnly) }

// MissionList returns the missions, oldest first.
func (w Work) MissionList() []*Mission {
	return slices.SortedFunc(maps.Values(w.Missions), func(a, b *Mission) int { return cmp.Compare(a.Number, b.Number) })
}

// FindMission returns the one mission whose id or branch starts with prefix.
func (w Work) FindMission(prefix string) (*Mission, error) {
	prefix = strings.TrimPrefix(prefix, missionBranches)
	found := slices.DeleteFunc(slices.Collect(maps.Keys(w.Missions)), func(id MissionID) bool { return !ids.Starts(id, prefix) })
	switch len(found) {
	case 0:
		return w.mission(MissionID(prefix))
	case 1:
		return w.Missions[found[0]], nil
	}
	return nil, ids.Ambiguous(prefix, found)
}

func (w Work) mission(id MissionID) (*Mission, error) {
	if m := w.Missions[id]; m != nil {
		return m, nil
	}
	return nil, problem.Newf("no mission has the id %.40q", id).Hint("see `git uap mission list`")
}

// byRunner is the rule for what only a tick records. Not even an owner's key stands in for a test.
func byRunner(s *State, at stamp, record func(*Work) error) error {
	if at.Actor.Role != Runner {
		return problem.Refusef("%s is not a runner, and only a runner records what a tick does", at.Actor.Name).
			Hint("see `git uap principal list`")
	}
	if err := record(&s.Work); err != nil {
		return err
	}
	s.Work.LastTick = at.Time
	return nil
}

// put sets a key in a map that may be nil, as an empty one is after the cache.
func put[K comparable, V any](into *map[K]V, key K, value V) {
	if *into == nil {
		*into = map[K]V{}
	}
	(*into)[key] = value
}
