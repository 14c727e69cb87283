package source

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"git-uap/gate/doubt"
)

// Delta is a text file before and after. A side on which it is absent is empty.
type Delta struct {
	Path          string
	Before, After string

	compared       sync.Once
	removed, added []Line
	sieve          Lazy[*sieve]
	values         Lazy[[]Value]
	old, new       Lazy[*File]
	declared       Lazy[map[string]bool]
	generated      Lazy[bool]
}

// Old returns Before as parsed, once for all checks. The file must be in a known language.
func (c *Delta) Old() *File {
	return c.old.Get(func() *File { return LanguageOf(c.Path).Parse(c.Before) })
}

// New is like [Delta.Old], for After.
func (c *Delta) New() *File {
	return c.new.Get(func() *File { return LanguageOf(c.Path).Parse(c.After) })
}

// Declared returns the names of the functions, types and constants in After.
func (c *Delta) Declared() map[string]bool {
	return c.declared.Get(func() map[string]bool { return LanguageOf(c.Path).Declared(c.After) })
}

// Values returns all the literals in After.
func (c *Delta) Values() []Value {
	return c.values.Get(func() []Value { return c.New().Values(Span{End: len(c.After)}) })
}

// Remark is something wrong at a place in a changed file.
type Remark struct {
	Path    string
	Offset  int
	Removed bool       // the offset is in Before
	Warns   bool       // it may well be honest, so it does not block
	Doubt   doubt.Kind // set if a person should look at it all the same; it then only warns
	Message string
	Content string // what must stay the same for a waiver to hold
}

// DoubtWarnings makes doubts of one kind of those remarks that only warn, and have no kind yet.
func DoubtWarnings(kind doubt.Kind, remarks []Remark) []Remark {
	for i, r := range remarks {
		if r.Warns && r.Doubt == "" {
			remarks[i].Doubt = kind
		}
	}
	return remarks
}

// Line is a line without the space around it.
type Line struct {
	Offset int
	Text   string
}

// Span is where the line stands.
func (l Line) Span() Span { return Span{l.Offset, l.Offset + len(l.Text)} }

// AddsWithin reports whether an added line starts within a span of After.
func (c *Delta) AddsWithin(s Span) bool {
	added := c.Added()
	i, _ := slices.BinarySearchFunc(added, s.Start, func(l Line, at int) int {
		return l.Offset - at
	})
	return i < len(added) && added[i].Offset < s.End
}

// Removed returns the lines that Before has more often than After, wherever they stand.
func (c *Delta) Removed() []Line {
	c.compared.Do(c.compare)
	return c.removed
}

// Added returns the lines that After has more often than Before.
func (c *Delta) Added() []Line {
	c.compared.Do(c.compare)
	return c.added
}

// compare walks both sides in step. A line that differs waits for its like on the other side, and
// whichever side is then behind catches up, so that lines in common are seldom hashed.
func (c *Delta) compare() {
	if c.Before == "" || c.After == "" {
		c.removed, c.added = LinesOf(c.Before), LinesOf(c.After)
		return
	}
	before, after := newSide(c.Before), newSide(c.After)
	for before.at < len(before.text) || after.at < len(after.text) {
		old, now := before.peek(), after.peek()
		switch {
		case old == now:
			same := max(len(old), commonLines(before.rest(), after.rest()))
			before.at, after.at = before.at+same, after.at+same
		case after.claim(old):
			before.at += len(old)
		case before.claim(now):
			after.at += len(now)
		default:
			before.wait(old)
			after.wait(now)
		}
	}
	c.removed, c.added = before.unclaimed(), after.unclaimed()
}

// commonLines returns the length of the whole lines that two texts start with alike.
func commonLines(a, b string) int { return strings.LastIndexByte(a[:CommonLength(a, b)], '\n') + 1 }

// LinesOf returns all the lines of a text that are not blank.
func LinesOf(text string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	offset := 0
	for raw := range strings.Lines(text) {
		if line := trimLine(offset, raw); line.Text != "" {
			lines = append(lines, line)
		}
		offset += len(raw)
	}
	return lines
}

func trimLine(offset int, raw string) Line {
	code := trimStart(raw)
	text := strings.TrimSpace(code)
	if !strings.HasPrefix(code, text) { // a rarer kind of space leads
		code = strings.TrimLeftFunc(code, unicode.IsSpace)
	}
	return Line{offset + len(raw) - len(code), text}
}

// A side is one text in a comparison. Its waiting lines are numbered from 1, so that 0 means none.
type side struct {
	text    string
	at      int
	lines   []Line         // those that differed; one that has been claimed has no text
	waiting map[string]int // the last line that waits, by its text
	earlier []int          // for each line, the one like it that waited before
}

func newSide(text string) side { return side{text: text, waiting: map[string]int{}} }

func (s *side) rest() string { return s.text[s.at:] }

func (s *side) peek() string {
	rest := s.rest()
	if i := strings.IndexByte(rest, '\n'); i >= 0 {
		return rest[:i+1]
	}
	return rest
}

func (s *side) wait(raw string) {
	if line := trimLine(s.at, raw); line.Text != "" {
		s.lines, s.earlier = append(s.lines, line), append(s.earlier, s.waiting[line.Text])
		s.waiting[line.Text] = len(s.lines)
	}
	s.at += len(raw)
}

// claim takes a waiting line that is like this one from the other side, if there is any.
func (s *side) claim(raw string) bool {
	text := strings.TrimSpace(raw)
	last := s.waiting[text]
	if last == 0 {
		return false
	}
	s.lines[last-1].Text = ""
	if earlier := s.earlier[last-1]; earlier > 0 {
		s.waiting[text] = earlier
	} else {
		delete(s.waiting, text)
	}
	return true
}

func (s *side) unclaimed() []Line {
	return slices.DeleteFunc(s.lines, func(line Line) bool { return line.Text == "" })
}
