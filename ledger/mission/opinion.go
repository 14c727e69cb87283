package mission

import (
	"cmp"
	"fmt"
	"slices"

	"git-uap/internal/list"
	"git-uap/ledger/internal/entries"
)

// maxSendBacks is how often a reviewer may send work back under the same terms.
const maxSendBacks = 2

// The kinds of doubt that a reviewer can raise, and can clear.
const (
	reviewersDoubt = "reviewer"
	clearableDoubt = "expectations"
)

// Opinion is what a reviewer made of a head.
type Opinion struct {
	Reviewer string `json:"reviewer"`
	Stance   Stance `json:"verdict"`
	Reasons  string `json:"reasons,omitempty"`
	// Clears says that the goal asks for the expectations that changed.
	Clears bool `json:"clears,omitempty"`
}

// Stance is a reviewer's answer.
type Stance string

// The stances.
const (
	Accepts   Stance = "accept"
	SendsBack Stance = "back"
	Doubtful  Stance = "doubt"
)

// Phrase completes "The reviewer ...".
func (v Stance) Phrase() string {
	return map[Stance]string{
		Accepts: "accepts it", SendsBack: "objects", Doubtful: "has a doubt",
	}[v]
}

// AddReview counts a reviewer's run, and follows its opinion unless its service turned it away.
func (b *Board) AddReview(m *Mission, run Attempt, opinion Opinion, at entries.Stamp) error {
	waits := run.Ending.Waits()
	switch err := run.check(m, at); {
	case err != nil:
		return err
	case !waits && opinion.Stance.Phrase() == "":
		return fmt.Errorf("%.40q is not a verdict", opinion.Stance)
	case !m.AwaitsOpinion():
		return fmt.Errorf("mission %s awaits no reviewer", m.ID)
	}
	m.Reviews = append(m.Reviews, run)
	b.count(run, at)
	if !waits {
		m.followOpinion(opinion, at)
	}
	return nil
}

// followOpinion makes the mission ready, or sends it back. An objection stays as a doubt for as
// long as the head does.
func (m *Mission) followOpinion(opinion Opinion, at entries.Stamp) {
	sentBack := m.sentBackByReviewer()
	evidence := m.CurrentEvidence()
	evidence.Opinion, evidence.Doubts = &opinion, slices.Clone(evidence.Doubts)
	m.Lost = 0
	if opinion.Stance != Accepts {
		message := "the reviewer " + opinion.Stance.Phrase() + ": " +
			cmp.Or(opinion.Reasons, "no reason given")
		evidence.Doubts = append(evidence.Doubts, Doubt{Kind: reviewersDoubt, Message: message})
	} else if opinion.Clears {
		clearable := func(d Doubt) bool { return d.Kind == clearableDoubt }
		evidence.Cleared = append(evidence.Cleared, list.Filter(evidence.Doubts, clearable)...)
		evidence.Doubts = slices.DeleteFunc(evidence.Doubts, clearable)
	}
	if opinion.Stance == SendsBack && sentBack < maxSendBacks && m.WorkersOwn() {
		m.challenge("the reviewer objects", at)
	} else {
		m.advance(at)
	}
}

func (m *Mission) sentBackByReviewer() (times int) {
	for _, e := range m.Evidence {
		if e.Revision == m.Revision && e.Opinion != nil && e.Opinion.Stance == SendsBack {
			times++
		}
	}
	return times
}

// WorkersOwn reports whether a worker made the head, and no person has moved the branch since.
func (m *Mission) WorkersOwn() bool {
	return slices.ContainsFunc(m.Attempts, func(a Attempt) bool { return a.Head == m.Head })
}
