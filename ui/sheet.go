package ui

import (
	"cmp"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/text"
)

// Sheet is text laid out for one width. A screen scrolls through it, and a pipe gets it whole.
// Long lines are wrapped and never cut, so that nothing can hide past the edge.
type Sheet struct {
	Lines []string
	// Marks are where its files start, in order.
	Marks []Mark

	paint func(Style, string) string
	width int
	label string // waits for the first line of its section
}

// Mark is a place to jump to.
type Mark struct {
	Line  int
	Title string
	Test  bool
}

const (
	// labelWidth is the margin that names each section.
	labelWidth = 10
	// usualWidth is how far rules run where there is no edge.
	usualWidth = 80
	// widest is how long the lines of a list grow where there is no edge.
	widest = 120
	// narrowest keeps a little room for text on any terminal.
	narrowest = 8
)

// NewSheet returns an empty one. With a width of 0 nothing is wrapped.
func (p *Printer) NewSheet(width int) *Sheet { return &Sheet{paint: p.Paint, width: width} }

// Print writes it out.
func (s *Sheet) Print(p *Printer) { p.Printf("%s\n", strings.Join(s.Lines, "\n")) }

func (s *Sheet) add(line string) { s.Lines = append(s.Lines, line) }

// room is the width that is left beside a margin.
func (s *Sheet) room(margin int) int {
	return max(narrowest, cmp.Or(s.width, math.MaxInt32)-margin)
}

// section names the lines that follow, if any do.
func (s *Sheet) section(label string) { s.label = label }

// say adds someone's words to the section, behind a sign. The sign "│" marks a quotation, and is
// on each line of it.
func (s *Sheet) say(style Style, sign, words string) {
	if words = strings.TrimSpace(words); words == "" {
		return
	}
	words = expandTabs(text.Block(strings.ReplaceAll(words, "\r\n", "\n")))
	for line := range strings.SplitSeq(ansi.Wrap(words, s.room(labelWidth+3), ""), "\n") {
		label := s.paint(Faint, Pad(" "+s.label, labelWidth))
		s.add(strings.TrimRight(label+s.paint(style, cmp.Or(sign, " "))+" "+line, " "))
		if s.label = ""; sign != quoted {
			sign = ""
		}
	}
}

const quoted = "│"

// gap ends a section that had lines with an empty one.
func (s *Sheet) gap() {
	if last := len(s.Lines) - 1; last >= 0 && s.Lines[last] != "" {
		s.add("")
	}
}

// rule adds a line across the sheet, with words at each end.
func (s *Sheet) rule(stroke, left, right string) {
	width := cmp.Or(s.width, usualWidth)
	left, right = " "+left+" ", strings.TrimRight(" "+right, " ")+" "
	fill := max(0, width-ansi.StringWidth(left+right))
	line := left + s.paint(Faint, strings.Repeat(stroke, fill)) + right
	for part := range strings.SplitSeq(ansi.Hardwrap(line, s.room(0), true), "\n") {
		s.add(strings.TrimRight(part, " "))
	}
}

// Log adds a job's log, at the full width.
func (s *Sheet) Log(log string) {
	for line := range strings.Lines(log) {
		line = expandTabs(logLine(line))
		for _, part := range s.split(line, 2) {
			s.add(" " + s.paint(stepStyle(line), part))
		}
	}
}

// split cuts a line to fit beside a margin, wherever that falls.
func (s *Sheet) split(line string, margin int) []string {
	if len(line) <= s.room(margin) {
		return []string{line}
	}
	return strings.Split(ansi.Hardwrap(line, s.room(margin), true), "\n")
}

func expandTabs(s string) string { return strings.ReplaceAll(s, "\t", "    ") }

// Pad fills s up with spaces to a width on the screen.
func Pad(s string, width int) string {
	return s + strings.Repeat(" ", max(0, width-ansi.StringWidth(s)))
}

// Fit makes s just that wide, and marks where it was cut.
func Fit(s string, width int) string { return Pad(ansi.Truncate(s, max(0, width), "…"), width) }

// wrapped breaks escaped words into lines of a width, and cuts what takes more than most of them.
func wrapped(words string, width, most int) []string {
	width = max(narrowest, width)
	lines := strings.Split(ansi.Wrap(text.Clip(words, 2*most*width), width, ""), "\n")
	if len(lines) > most {
		lines = lines[:most]
		lines[most-1] = ansi.Truncate(lines[most-1], width-1, "") + "…"
	}
	return lines
}

// footnote hangs escaped words below a row of a list.
func (p *Printer) footnote(indent, width int, words string) []string {
	const most = 3
	lines, sign := wrapped(words, width-indent-2, most), "└ "
	for i, line := range lines {
		lines[i], sign = strings.Repeat(" ", indent)+p.Paint(Faint, sign+line), "  "
	}
	return lines
}
