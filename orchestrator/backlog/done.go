package backlog

import (
	"slices"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
)

// CloseAsDone returns the entries that close missions whose tasks needed no work, and the open
// missions that this frees. As under a ticked task, those come after what the closed ones did.
func CloseAsDone(
	work ledger.Work, done []*mission.Mission, why string,
) (entries []ledger.Entry, freed []*mission.Mission, err error) {
	reason := text.Because(mission.DoneReason, why)
	for _, m := range done {
		if m.Closed() {
			return nil, nil, m.Refuse("closed")
		}
		if m.Passed() {
			return nil, nil, problem.Refusef("mission %s has work that passed, and closing it "+
				"would not land that", m.ID).
				Hint("land it with `git uap queue add %s`, or drop it with "+
					"`git uap mission cancel %[1]s`", m.ID)
		}
		if m.HadPassed() && !m.Fresh {
			return nil, nil, problem.Refusef("mission %s has work that has not landed, so it was "+
				"not done already", m.ID).
				Hint("send it back with `git uap mission retry %s -m NOTE`, or drop it with "+
					"`git uap mission cancel %[1]s`", m.ID)
		}
		entries = append(entries, mission.Cancel{Mission: m.ID, Reason: reason})
	}
	for _, m := range work.MissionList() {
		if m.Closed() || slices.Contains(done, m) {
			continue
		}
		terms := m.Terms
		isClosing := func(id mission.ID) bool { return slices.Contains(done, work.Missions[id]) }
		if slices.ContainsFunc(m.After, isClosing) {
			terms.After = pastDone(work, m.After, done...)
			seen := mission.Revision{Mission: m.ID, Number: m.Revision}
			entries = append(entries, mission.Replan{
				Seen: seen, Terms: &terms, Priority: m.Priority,
			})
			freed = append(freed, m)
		}
	}
	return entries, freed, nil
}

// pastDone replaces each mission that was closed as done, or is now closing, by those below it.
func pastDone(work ledger.Work, after []mission.ID, closing ...*mission.Mission) []mission.ID {
	var kept []mission.ID
	seen := map[mission.ID]bool{}
	for todo := slices.Clone(after); len(todo) > 0; todo = todo[1:] {
		switch m := work.Missions[todo[0]]; {
		case seen[todo[0]]:
		case m != nil && (m.Shown() == mission.DoneAlready || slices.Contains(closing, m)):
			todo = append(todo, m.After...)
		default:
			kept = append(kept, todo[0])
		}
		seen[todo[0]] = true
	}
	return kept
}
