package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Fact is a labelled part of what is known of an item. The review and the page tell the same ones.
type Fact struct {
	Label string
	Lines []FactLine
}

// FactLine is a statement, not yet escaped, behind a sign that says what kind it is.
type FactLine struct {
	Style      Style
	Sign, Text string
}

type facts []Fact

func (f *facts) add(label string, style Style, sign string, statements ...string) {
	for _, statement := range statements {
		if strings.TrimSpace(statement) == "" {
			continue
		}
		if len(*f) == 0 || (*f)[len(*f)-1].Label != label {
			*f = append(*f, Fact{Label: label})
		}
		last := &(*f)[len(*f)-1]
		last.Lines = append(last.Lines, FactLine{style, sign, strings.TrimSpace(statement)})
	}
}

// factsOf returns what is known of an item, apart from a request's own card. The heading
// above them has so many columns for the title.
func factsOf(item Item, headingRoom int) []Fact {
	var f facts
	switch item.Kind {
	case QuestionItem:
		f.add("Question", Yellow, quoted, item.Mission.Question)
	case FailedItem, PausedItem, ProposedItem:
		f.add("Why", Yellow, "!", besideProof(item.Reason, item.Mission))
		f.add("Log", Faint, quoted, crashLog(item.Mission))
	case StuckItem:
		f.add("Why", Red, "!", item.Reason)
		if item.Halted == nil {
			f.add("To do", Plain, "", item.Hint)
		} else {
			f.halt(item.Halted)
		}
	case RequestItem:
		f.asker(item.Asker)
	case ReadyItem:
	}
	if item.Mission == nil {
		return f
	}
	f.mission(item.Mission, item.Awaited, headingRoom)
	return f
}

// besideProof leaves out the end of a reason, if that is what the mission's proof says.
func besideProof(reason string, m *mission.Mission) string {
	if evidence := m.CurrentEvidence(); evidence != nil && evidence.Setback() != nil {
		return strings.TrimSuffix(reason, ": "+evidence.Setback().Reason)
	}
	return reason
}

// halt adds what the latest worker to die said, since the cause is likely the same for all.
func (f *facts) halt(halted []*mission.Mission) {
	crashed := list.Filter(halted, func(m *mission.Mission) bool { return crashLog(m) != "" })
	if len(crashed) > 0 {
		f.add("Log", Faint, quoted, crashLog(slices.MaxFunc(crashed, func(a, b *mission.Mission) int {
			return a.LastAttempt().Ended.Compare(b.LastAttempt().Ended)
		})))
	}
	f.add("To do", Plain, "", "Mend the cause, and then resume them.")
	f.add("Paused", Faint, "‖", list.Map(halted, (*mission.Mission).Title)...)
}

// crashLog is the end of what a mission's worker printed, if that failed in the latest attempt.
func crashLog(m *mission.Mission) string {
	if last := m.LastAttempt(); last != nil && last.Ending == mission.WorkerFailed {
		return lastLines(last.Tail, storyTail)
	}
	return ""
}

// asker adds what a request is meant to serve.
func (f *facts) asker(m *mission.Mission) {
	if m == nil {
		return
	}
	f.add("Mission", Plain, "", m.Goal)
	if last := m.LastAttempt(); last != nil {
		f.add("Worker", Faint, quoted, last.Summary)
	}
}

// mission adds what was asked of one, what was shown, and what that took.
func (f *facts) mission(m *mission.Mission, awaited []*mission.Mission, headingRoom int) {
	f.add("Doubts", Yellow, "!", list.Map(m.Doubts(), mission.Doubt.String)...)
	for _, cleared := range status.ScrutinyOf(m).Cleared {
		f.add("Cleared", Faint, "·", "by the reviewer: "+cleared.String())
	}
	f.proof(m)
	if waive := waiveCommand(m); waive != "" {
		f.add("Waiver", Plain, "", "To accept what the gate blocks, run this, and send it back "+
			"with no note:", waive)
	}
	f.add("Earlier", Red, "✗", m.EarlierBlocks()...)
	f.add("Goal", Plain, "", pastHeading(m.Terms, headingRoom))
	f.add("Accept", Plain, "", m.Accept)
	f.add("Scope", Plain, "", strings.Join(m.Scope, ", "))
	for _, lower := range list.Without(awaited, (*mission.Mission).Dropped) {
		const after = "It lands only after “%s”, which %s."
		f.add("After", Plain, "", fmt.Sprintf(after, lower.Title(), lower.State().Phrase()))
	}
	for _, note := range m.Notes {
		f.add("Notes", Faint, quoted, note.Question)
		f.add("Notes", Cyan, "›", note.By+": "+note.Text)
	}
	f.add("Worker", Faint, quoted, lastWords(m))
	f.add("Cost", Plain, "", effort(m))
}

// lastWords is what the worker said of its work, or else why it left none.
func lastWords(m *mission.Mission) string {
	if last := m.LastAttempt(); m.Head == "" && last != nil {
		return last.Summary
	}
	return m.Summary()
}

// pastHeading leaves out a goal's first line, if the heading has room to show all of it.
func pastHeading(terms mission.Terms, room int) string {
	if ansi.StringWidth(text.Line(terms.Title())) > room {
		return terms.Goal
	}
	_, rest, _ := strings.Cut(strings.TrimSpace(terms.Goal), "\n")
	return rest
}

func (f *facts) proof(m *mission.Mission) {
	evidence := m.CurrentEvidence()
	switch {
	case evidence == nil:
		f.add("Checks", Faint, "$", m.Checks...)
		if m.Setback != nil {
			f.add("Setback", Red, "✗", m.Setback.Reason)
		}
		return
	case !evidence.Passed:
		f.add("Proof", Red, "✗", evidence.Reason)
		f.add("Proof", Faint, quoted, lastLines(evidence.Tail, storyTail))
	case m.NoCheck:
		f.add("Proof", Yellow, "·", "it has no check, so only the gate has judged it")
	default:
		for _, check := range m.Checks {
			f.add("Proof", Green, "✓", "passes "+check)
		}
	}
	for _, finding := range evidence.Findings {
		f.add("Proof", Red, "✗", "the gate blocks "+finding.String())
	}
	if evidence.Proof.Proven {
		f.add("Proof", Green, "✓", evidence.Proof.Summary)
	} else {
		f.add("Proof", Yellow, "·", evidence.Proof.Summary)
	}
	f.add("Proof", Faint, "·", evidence.Proof.Notes...)
	if opinion := evidence.Opinion; opinion != nil && opinion.Stance == mission.Accepts {
		f.add("Reviewer", Faint, quoted, "Accepts it. "+opinion.Reasons)
	}
}

func lastLines(s string, most int) string {
	lines := strings.Split(strings.TrimSpace(s), "\n")
	return strings.Join(lines[max(0, len(lines)-most):], "\n")
}

// worked is how long a mission's workers took.
func worked(m *mission.Mission) (total time.Duration) {
	for _, attempt := range m.Attempts {
		total += attempt.Elapsed
	}
	return total
}

func effort(m *mission.Mission) string {
	if len(m.Attempts) == 0 {
		return ""
	}
	took := text.Count(len(m.Attempts), "attempt") + " in " + text.Span(worked(m))
	if m.Stage == mission.Failed && 0 < m.Failures && m.Failures < len(m.Attempts) {
		took += fmt.Sprintf(", %d of them counted as failed", m.Failures)
	}
	parts := []string{m.Spend().String(), took}
	for _, attempt := range m.Attempts {
		parts = list.AppendNew(parts, attempt.Usage.Model)
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · ")
}
