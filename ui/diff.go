package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/reviewdiff"
)

// DiffLine is a line of a file's change, as the terminal and the page both show it.
type DiffLine struct {
	Op     gitdiff.LineOp
	Number int // in the new file, or in the old one if it is deleted
	// The line is escaped, and in three parts. Changed is empty unless it is an edit of another
	// line.
	Before, Changed, After string
	// Skips says that unchanged lines are left out above it.
	Skips  bool
	Doubts []mission.Doubt
}

// Text is the whole line.
func (l DiffLine) Text() string { return l.Before + l.Changed + l.After }

// diffLines returns a file's lines, each with the doubts that point at it.
func diffLines(file reviewdiff.File, doubts []mission.Doubt) []DiffLine {
	doubted := map[int][]mission.Doubt{}
	for _, doubt := range doubts {
		if doubt.Path == file.Path() {
			doubted[doubt.Line] = append(doubted[doubt.Line], doubt)
		}
	}
	var lines []DiffLine
	ending := lineEnding(file)
	for i, hunk := range file.TextFragments {
		start, oldNumber, newNumber := len(lines), int(hunk.OldPosition), int(hunk.NewPosition)
		for _, raw := range hunk.Lines {
			escaped := expandTabs(text.Block(strings.TrimSuffix(strings.TrimSuffix(raw.Line, "\n"),
				ending)))
			line := DiffLine{Op: raw.Op, Number: oldNumber, Before: escaped}
			if raw.Old() {
				oldNumber++
			}
			if raw.New() {
				line.Number, line.Doubts = newNumber, doubted[newNumber]
				newNumber++
			}
			line.Skips = i > 0 && len(lines) == start
			lines = append(lines, line)
		}
	}
	markEdits(lines)
	return lines
}

// lineEnding is the carriage return that all of a file's lines end in, and so is not worth showing.
func lineEnding(file reviewdiff.File) string {
	bare := func(l gitdiff.Line) bool { return !l.NoEOL() && !strings.HasSuffix(l.Line, "\r\n") }
	for _, hunk := range file.TextFragments {
		if slices.ContainsFunc(hunk.Lines, bare) {
			return ""
		}
	}
	return "\r"
}

// markEdits pairs the lines that were replaced one for one, and finds the words that differ.
func markEdits(lines []DiffLine) {
	run := func(op gitdiff.LineOp) []DiffLine {
		end := 0
		for end < len(lines) && lines[end].Op == op {
			end++
		}
		taken := lines[:end]
		lines = lines[end:]
		return taken
	}
	for len(lines) > 0 {
		run(gitdiff.OpContext)
		if deleted, added := run(gitdiff.OpDelete), run(gitdiff.OpAdd); len(deleted) == len(added) {
			for i := range deleted {
				markEdit(&deleted[i], &added[i])
			}
		}
	}
}

func markEdit(deleted, added *DiffLine) {
	a, b := []rune(deleted.Before), []rune(added.Before)
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	shorter, start, end := min(len(a), len(b)), 0, 0
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start > 0 && inWord(a[start-1]) {
		start--
	}
	for end < shorter-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	for end > 0 && inWord(a[len(a)-end]) {
		end--
	}
	kept := len(strings.TrimSpace(string(a[:start]))) + end
	if 3*kept < len(strings.TrimSpace(added.Before)) { // it was rewritten, and not edited
		return
	}
	for line, runes := range map[*DiffLine][]rune{deleted: a, added: b} {
		line.Before, line.After = string(runes[:start]), string(runes[len(runes)-end:])
		line.Changed = string(runes[start : len(runes)-end])
	}
}

// fateOf says what happened to a file besides the change to its lines, or is empty.
func fateOf(file reviewdiff.File) string {
	var facts []string
	switch {
	case file.IsNew:
		facts = append(facts, "new")
	case file.IsDelete:
		facts = append(facts, "deleted")
	case file.IsRename:
		facts = append(facts, "was "+text.Line(file.OldName))
	}
	kinds := map[uint32]string{0o100755: "executable", 0o120000: "link", 0o160000: "submodule"}
	if kind := kinds[uint32(file.NewMode)]; kind != "" {
		facts = append(facts, kind)
	} else if file.NewMode != 0 && !file.IsNew {
		facts = append(facts, "no longer executable")
	}
	if file.IsBinary {
		facts = append(facts, "binary")
	}
	return strings.Join(facts, ", ")
}

// TooLarge is what a person is told of a patch that was cut.
const TooLarge = "This change is too large to show whole. `git uap mission diff` has all of it."

func (s *Sheet) counts(files ...reviewdiff.File) string {
	added, deleted := 0, 0
	for _, file := range files {
		added, deleted = added+file.Added, deleted+file.Deleted
	}
	var counts []string
	if added > 0 {
		counts = append(counts, s.paint(Green, fmt.Sprint("+", added)))
	}
	if deleted > 0 {
		counts = append(counts, s.paint(Red, fmt.Sprint("-", deleted)))
	}
	return strings.Join(counts, " ")
}

// listFiles adds the first files of a patch to the section, to give its shape at a glance.
func (s *Sheet) listFiles(p reviewdiff.Patch) {
	const most, longest = 8, 48
	files, column := p.Files(), 0
	shown := list.First(files, most)
	for _, file := range shown {
		column = min(longest, s.room(labelWidth+16),
			max(column, ansi.StringWidth(text.Line(file.Path()))))
	}
	for _, file := range shown {
		label := s.paint(Faint, Pad(" "+s.label, labelWidth+2))
		s.add(label + Fit(text.Line(file.Path()), column) + "  " + s.counts(file))
		s.label = ""
	}
	if len(files) > most {
		s.say(Faint, "", fmt.Sprint("and ", len(files)-most, " more"))
	}
	if p.Cut {
		s.say(Yellow, "!", TooLarge)
	} else if len(files) == 0 {
		s.say(Faint, "", "none changed")
	}
}

var partTitles = [...]string{"Code", "Tests"}

const sinceNote = " since your note"

// diff adds a patch: its code, and then its tests.
func (s *Sheet) diff(p reviewdiff.Patch, heading string, doubts []mission.Doubt) {
	for i, files := range [][]reviewdiff.File{p.Code, p.Tests} {
		if len(files) == 0 {
			continue
		}
		s.gap()
		title := s.paint(Bold, partTitles[i]+heading)
		mark := Mark{Line: len(s.Lines), Test: i == 1}
		s.rule("━", title, strings.TrimSpace(text.Count(len(files), "file")+" "+s.counts(files...)))
		for n, file := range files {
			if n > 0 {
				s.gap()
				mark.Line = len(s.Lines)
			}
			mark.Title = text.Line(file.Path())
			s.Marks = append(s.Marks, mark)
			s.file(file, doubts)
		}
	}
}

func (s *Sheet) file(file reviewdiff.File, doubts []mission.Doubt) {
	name := s.paint(Cyan, text.Line(file.Path()))
	if fate := fateOf(file); fate != "" {
		name += s.paint(Faint, " ("+fate+")")
	}
	s.rule("─", name, s.counts(file))
	lines, digits := diffLines(file, doubts), 3
	for _, line := range lines {
		digits = max(digits, len(strconv.Itoa(line.Number)))
	}
	indent := strings.Repeat(" ", digits+1)
	for _, line := range lines {
		if line.Skips {
			s.add(indent[1:] + s.paint(Faint, "⋮"))
		}
		s.diffLine(line, digits)
		for _, doubt := range line.Doubts {
			words := ansi.Wrap(text.Line(doubt.Message), s.room(digits+5), "")
			for part := range strings.SplitSeq(words, "\n") {
				s.add(indent + " " + s.paint(Yellow, "! "+part))
			}
		}
	}
}

var lineStyles = map[gitdiff.LineOp]Style{gitdiff.OpAdd: Green, gitdiff.OpDelete: Red}

func (s *Sheet) diffLine(line DiffLine, digits int) {
	style, sign := lineStyles[line.Op], line.Op.String()
	parts := s.split(line.Text(), digits+4)
	gutter := s.paint(Faint, fmt.Sprintf(" %*d ", digits, line.Number))
	if len(parts) == 1 && line.Changed != "" {
		changed := s.paint(style+";"+Reverse, line.Changed)
		s.add(gutter + s.paint(style, sign+" "+line.Before) + changed + s.paint(style, line.After))
		return
	}
	for _, part := range parts {
		s.add(gutter + s.paint(style, sign+" "+part))
		gutter = strings.Repeat(" ", digits) + s.paint(Faint, "↪ ")
	}
}
