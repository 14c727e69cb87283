package source

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

// Pattern is a list of regular expressions, any of which may match. An expression is compiled and
// run only on text that passes its [filter], which few do.
type Pattern struct{ expressions []*expression }

type expression struct {
	source string

	filtering, compiling sync.Once
	madeFilter           filter
	madeRegexp           *regexp.Regexp
}

// NewPattern returns the pattern of some expressions, in which a mistake is a bug.
func NewPattern(expressions ...string) Pattern {
	var p Pattern
	for _, source := range expressions {
		p.expressions = append(p.expressions, &expression{source: source})
	}
	return p
}

// UnmarshalYAML adds one expression or a list of them to those that p has.
func (p *Pattern) UnmarshalYAML(node *yaml.Node) error {
	items := node.Content
	if node.Kind == yaml.ScalarNode {
		items = []*yaml.Node{node}
	}
	p.expressions = slices.Clip(p.expressions) // another language may have them too
	for _, item := range items {
		p.expressions = append(p.expressions, &expression{source: item.Value})
	}
	return nil
}

// constant is what <const> stands for in an expression: a literal, or arithmetic on literals.
const constant = `(?:!?(?:true|True|false|False)|None|nil|null|undefined|""|\[\]|-?\d[\d. +*-]*)`

func (e *expression) expanded() string {
	return widenWords(strings.ReplaceAll(e.source, "<const>", constant))
}

func (e *expression) filter() filter {
	e.filtering.Do(func() { e.madeFilter = newFilter(e.expanded()) })
	return e.madeFilter
}

func (e *expression) compiled() *regexp.Regexp {
	e.compiling.Do(func() { e.madeRegexp = regexp.MustCompile(e.expanded()) })
	return e.madeRegexp
}

// widenWords lets \w match beyond ASCII, as names of files and functions do.
func widenWords(source string) string {
	const word = `\w\x{80}-\x{10FFFF}`
	var out strings.Builder
	for inClass := false; source != ""; {
		token := source[:1]
		if token == `\` {
			token = source[:2]
		}
		source = source[len(token):]
		switch {
		case token == "[" || token == "]":
			inClass = token == "["
		case token == `\w` && inClass:
			token = word
		case token == `\w`:
			token = "[" + word + "]"
		}
		out.WriteString(token)
	}
	return out.String()
}

// Empty reports whether p matches nothing.
func (p Pattern) Empty() bool { return len(p.expressions) == 0 }

// Prepare makes the filters of some patterns ahead of their first use.
func Prepare(patterns ...Pattern) {
	for _, p := range patterns {
		for _, e := range p.expressions {
			e.filter()
		}
	}
}

// Compile is like [Prepare], for patterns whose filters will surely admit something.
func Compile(patterns ...Pattern) {
	Prepare(patterns...)
	for _, p := range patterns {
		for _, e := range p.expressions {
			e.compiled()
		}
	}
}

// Match reports whether any expression matches.
func (p Pattern) Match(text string) bool { return p.MatchSketch(&Sketch{text: text}) }

// MatchSketch is like [Pattern.Match], and quicker for a text that many patterns are tried on.
func (p Pattern) MatchSketch(s *Sketch) bool {
	for _, e := range p.expressions {
		if e.matches(s) {
			return true
		}
	}
	return false
}

func (e *expression) matches(s *Sketch) bool {
	return e.filter().admits(s) && e.compiled().MatchString(s.text)
}

// Find returns the first group of the first expression that matches, or its whole match if it has
// no group.
func (p Pattern) Find(text string) (string, bool) {
	sketch := SketchOf(text)
	for _, e := range p.expressions {
		if !e.filter().admits(&sketch) {
			continue
		}
		if groups := e.compiled().FindStringSubmatch(text); groups != nil {
			return groups[min(1, len(groups)-1)], true
		}
	}
	return "", false
}

// FindAll returns the text of the groups in every match.
func (p Pattern) FindAll(text string) []string {
	var found []string
	for _, e := range p.expressions {
		if e.filter().admits(&Sketch{text: text}) {
			for _, groups := range e.compiled().FindAllStringSubmatch(text, -1) {
				found = append(found, strings.Join(groups[1:], ""))
			}
		}
	}
	return found
}

// Lines returns the lines of a text that match, in order. It tries only those that hold a literal
// which a match needs, so every expression must have one.
func (p Pattern) Lines(text string) []Line {
	return p.lines(text, func(string) bool { return true })
}

func (p Pattern) lines(text string, mayHold func(literal string) bool) []Line {
	var lines []Line
	for _, e := range p.expressions {
		for _, literal := range e.filter().telling() {
			for at, goesOn := 0, mayHold(literal.text); goesOn; {
				i := strings.Index(text[at:], literal.text)
				if i < 0 {
					break
				}
				line := lineAround(text, at+i)
				if e.matches(&Sketch{text: line.Text}) {
					lines = append(lines, line)
				}
				at = max(at+i+len(literal.text), line.Span().End)
			}
		}
	}
	slices.SortFunc(lines, func(a, b Line) int { return a.Offset - b.Offset })
	return slices.Compact(lines)
}

// lineAround returns the line that holds an offset. It cuts a very long one short.
func lineAround(text string, offset int) Line {
	from := max(0, offset-longestView)
	from += strings.LastIndexByte(text[from:offset], '\n') + 1
	rest, _, _ := strings.Cut(text[offset:min(len(text), offset+longestView)], "\n")
	line := trimStart(text[from : offset+len(rest)])
	return Line{offset + len(rest) - len(line), trimEnd(line)}
}
