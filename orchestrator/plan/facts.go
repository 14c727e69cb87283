package plan

import (
	"cmp"
	"slices"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// WaiversOf returns the waivers that stand, in the gate's terms.
func WaiversOf(state ledger.State) map[string]gate.Waiver {
	waivers := map[string]gate.Waiver{}
	for id, waiver := range state.ActiveWaivers() {
		waivers[id] = gate.Waiver{By: waiver.By.Name, Reason: waiver.Reason}
	}
	return waivers
}

// FactsFor takes a change for a mission's if it holds any of that mission's undelivered work,
// whatever its branch is called. A change that holds a mission's landing, as a push of the base
// does, only carries the history of that work, even if it has been reverted since.
func FactsFor(state ledger.State, head git.Hash, h git.History) gate.Facts {
	var worked []*mission.Mission
	for _, m := range state.Work.Missions {
		_, holdsLanding := h.Parents[m.Landed]
		isHistory := m.Stage == mission.Delivered || m.Stage == mission.Reverted && holdsLanding
		if !isHistory && (m.Head != "" || len(m.Attempts) > 0) {
			worked = append(worked, m)
		}
	}
	slices.SortFunc(worked, func(a, b *mission.Mission) int {
		return cmp.Compare(a.Number, b.Number)
	})
	owners := map[git.Hash]*mission.Mission{}
	for _, m := range worked {
		for _, attempt := range m.Attempts {
			if owners[attempt.Head] == nil {
				owners[attempt.Head] = m
			}
		}
		if owners[m.Head] == nil || !m.Closed() {
			owners[m.Head] = m
		}
	}
	owner := owners[head]
	below := h.NearestBelow(func(commit git.Hash) bool { return owners[commit] != nil })(head)
	if owner == nil && len(below) > 0 {
		owner = owners[below[0]]
	}
	return gate.Facts{
		Waivers: WaiversOf(state), Mission: AssignmentOf(owner),
		Accepted: accepted(state, owner, head),
	}
}

// accepted returns the protected files among the doubts that a mission's head was queued with.
func accepted(state ledger.State, m *mission.Mission, head git.Hash) map[string]gate.Waiver {
	if m == nil || m.Head != head || m.DoubtDigest() == "" {
		return nil
	}
	change := state.Work.Queue.From(queue.Enqueue{Mission: m.ID, Branch: m.Branch()})
	if change == nil || change.Head != head || change.Doubts != m.DoubtDigest() {
		return nil
	}
	files := map[string]gate.Waiver{}
	for _, d := range m.Doubts() {
		if d.Kind == string(doubt.Protected) {
			files[d.Path] = gate.Waiver{By: change.By, Reason: "queued it with this doubt"}
		}
	}
	return files
}

// AssignmentOf is what the gate must know of a mission, which may be nil.
func AssignmentOf(m *mission.Mission) *gate.Assignment {
	if m == nil {
		return nil
	}
	assignment := &gate.Assignment{
		ID: string(m.ID), Goal: m.Goal, Scope: m.Scope, Revision: m.Revision,
		Worked: max(1, m.WorkedAt),
	}
	if m.ExactRevert() {
		assignment.Revert = m.Head
	}
	if m.Dropped() { // nobody wants that work, however well it did
		return assignment
	}
	for _, e := range m.Evidence {
		assignment.Evidence = append(assignment.Evidence, gate.Evidence{
			Tree: e.Tree, Revision: e.Revision, Passed: e.Passed,
		})
	}
	return assignment
}

// maxObjections keeps an entry small. Whoever mends these sees the rest on the next run.
const maxObjections = 20

// Objections returns the first findings in the ledger's terms.
func Objections(findings []gate.Finding) []mission.Objection {
	return list.Map(list.First(findings, maxObjections), Objection)
}

// Objection returns a finding in the ledger's terms.
func Objection(f gate.Finding) mission.Objection {
	return mission.Objection{
		FindingRef: mission.FindingRef{ID: f.ID, Check: string(f.Check), Path: f.Path},
		Line:       f.Line, Message: f.Message,
	}
}
