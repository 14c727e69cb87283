package plan

import (
	"slices"

	"git-uap/gate/doubt"
	"git-uap/gate/proof"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/policies"
)

// maxDoubts keeps an entry small. Work with more needs reading anyway.
const maxDoubts = 30

// ProofTerms returns what a mission's work is held to.
func ProofTerms(snap *Snapshot, m *mission.Mission) proof.Terms {
	return proof.Terms{
		Goal: m.Goal, Checks: m.Checks, OtherChecks: snap.Policy.Queue.Checks, Scope: m.Scope,
		TryOthers: snap.Policy.Missions.Merge != policies.MergeAuto, // there the queue is next
	}
}

// ScrutinyOf puts what running and reading a change showed in the ledger's terms.
func ScrutinyOf(shown proof.Proof, read []doubt.Doubt) mission.Scrutiny {
	shown = shown.Given(read)
	all := slices.Concat(shown.Doubts, read)
	slices.SortStableFunc(all, func(a, b doubt.Doubt) int { // the first says why work goes back
		return trueFirst(a.Kind.Mendable(), b.Kind.Mendable())
	})
	s := mission.Scrutiny{
		Proof: mission.Proof{Proven: shown.Proven, Summary: shown.Summary, Notes: shown.Notes},
	}
	for _, d := range list.First(all, maxDoubts) {
		s.Doubts = append(s.Doubts, mission.Doubt{
			Kind: string(d.Kind), Path: d.Path, Line: d.Line, Message: text.Clip(d.Message, 600),
		})
	}
	if more := len(all) - maxDoubts; more > 0 {
		message := "and " + text.Count(more, "more doubt") + ", which `git uap gate --run` lists"
		s.Doubts = append(s.Doubts, mission.Doubt{
			Kind: string(all[maxDoubts].Kind), Message: message,
		})
	}
	return s
}

// WhoMustAnswer says whether work that passed goes to its worker or its reviewer before it is
// ready. Format 1 can record neither, so there it is ready at once, with its doubts.
func WhoMustAnswer(snap *Snapshot, m *mission.Mission, s mission.Scrutiny) mission.Scrutiny {
	reviewed := snap.Policy.Missions.Reviewer != ""
	if snap.State.Format < 2 {
		if reviewed {
			message := "no reviewer has seen it, since that needs `git uap upgrade`"
			s.Doubts = append(s.Doubts, mission.Doubt{
				Kind: string(doubt.Reviewer), Message: message,
			})
		}
		return s
	}
	hasAttempts := m.Failures < int(snap.Policy.Missions.Attempts)
	mendable := slices.ContainsFunc(s.Doubts, func(d mission.Doubt) bool {
		return doubt.Kind(d.Kind).Mendable()
	})
	s.Challenge = mendable && m.WorkersOwn() && hasAttempts && !m.Challenged()
	s.NeedsOpinion = reviewed
	return s
}
