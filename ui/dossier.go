package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/problem"
	"git-uap/orchestrator/reviewdiff"
)

// Dossier is an item with all that a person needs to decide it.
type Dossier struct {
	Item
	// Work is nil while it is being read, and if there is none or Fault says why not.
	Work  *reviewdiff.Diff
	Fault error
}

// Revised reports whether the work has a part that is new since the person's note.
func (d Dossier) Revised() bool { return d.Work != nil && d.Work.SinceNote != nil }

// longestHeading is how much of a title is printed, or put on the page.
const longestHeading = 200

// Print gives what the screen shows, and the commands that stand for its keys.
func (d Dossier) Print(p *Printer) {
	s := p.NewSheet(p.Width())
	badge, style := d.Badge()
	s.rule("═", p.Paint(Bold, Clipped(d.Title, longestHeading)),
		strings.TrimSpace(p.Paint(style, badge)+" "+d.ID()))
	d.lay(p, s, factsOf(d.Item, longestHeading), false)
	if d.Revised() {
		s.diff(d.Work.Whole, ", all of it", d.Mission.Doubts())
	}
	s.gap()
	s.section("Next")
	for _, choice := range d.Commands() {
		s.say(Plain, "", Pad(choice.Label, 11)+choice.Command)
	}
	s.gap()
	s.Print(p)
}

// Lay puts the facts on a sheet, the gravest first, and then the diff. Of revised work that is the
// part since the note, unless whole is set.
func (d Dossier) Lay(p *Printer, s *Sheet, whole bool) {
	const margins = 3 // of the screen's bar, which has the title beside the badge
	badge, _ := d.Badge()
	d.lay(p, s, factsOf(d.Item, s.room(ansi.StringWidth(badge)+margins)), whole)
}

func (d Dossier) lay(p *Printer, s *Sheet, facts []Fact, whole bool) {
	if d.Request != nil {
		s.card(p.Sprint(d.Request))
		s.gap()
	}
	for _, fact := range facts {
		s.section(fact.Label)
		for _, line := range fact.Lines {
			s.say(line.Style, line.Sign, line.Text)
		}
	}
	s.section("Files")
	switch {
	case d.Fault != nil:
		s.say(Red, "✗", problem.Explain(d.Fault))
	case d.Work == nil:
	case d.Revised() && !whole:
		s.section("Revised")
		s.listFiles(*d.Work.SinceNote)
		s.diff(*d.Work.SinceNote, sinceNote, d.Mission.Doubts())
	default:
		s.listFiles(d.Work.Whole)
		s.diff(d.Work.Whole, "", d.Mission.Doubts())
	}
}

// card adds a request. What wraps gets a margin, so that it cannot pass for a field.
func (s *Sheet) card(printed string) {
	for line := range strings.SplitSeq(strings.TrimRight(expandTabs(printed), "\n"), "\n") {
		margin := " "
		for part := range strings.SplitSeq(ansi.Wrap(line, s.room(6), ""), "\n") {
			s.add(margin + part)
			margin = "   ↪ "
		}
	}
}
