package source

import (
	"regexp/syntax"
	"slices"

	"git-uap/internal/list"
)

// A filter is what every match of an expression has, for each of its alternatives. Testing that
// first spares most expressions from being compiled and most statements from being searched, which
// saves over a third of the gate's time.
type filter []alternative

type alternative struct {
	first, last *edge       // nil unless a match must reach that end of the text
	needs       [][]literal // a match holds one literal of each list; the most telling list is first
}

func newFilter(source string) filter {
	re, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		panic(err) // the expressions are embedded, and a test loads each one
	}
	if re.Op == syntax.OpAlternate {
		return list.Map(re.Sub, newAlternative)
	}
	return filter{newAlternative(re)}
}

func newAlternative(re *syntax.Regexp) alternative {
	var a alternative
	needs := neededLiterals(re)
	slices.SortStableFunc(needs, func(a, b []string) int { return shortest(b) - shortest(a) })
	for _, texts := range needs {
		a.needs = append(a.needs, list.Map(texts, newLiteral))
	}
	if re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText {
		a.first = edgeOf(re, syntax.OpEndText)
	}
	if re.Op == syntax.OpConcat && re.Sub[len(re.Sub)-1].Op == syntax.OpEndText {
		a.last = edgeOf(re, syntax.OpBeginText)
	}
	return a
}

func (f filter) admits(s *Sketch) bool {
	for i := range f {
		if a := &f[i]; a.fitsEdges(s.text) && s.holdsOneOfEach(a.needs) {
			return true
		}
	}
	return false
}

func (a *alternative) fitsEdges(text string) bool {
	return text == "" || a.first.allows(text[0]) && a.last.allows(text[len(text)-1])
}

// telling returns a few literals, of which every match holds one. Each alternative must need one.
func (f filter) telling() []literal {
	var literals []literal
	for _, a := range f {
		literals = append(literals, a.needs[0]...)
	}
	return literals
}

// An edge has the bytes that can stand at one end of a match.
type edge [256]bool

func (e *edge) allows(c byte) bool { return e == nil || e[c] }

// edgeOf reads an expression from one end, towards the start or the end of the text. It returns nil
// if a match can be empty where the text is not.
func edgeOf(re *syntax.Regexp, towards syntax.Op) *edge {
	e := new(edge)
	if optional := e.add(re, towards); optional {
		return nil
	}
	return e
}

// add reports whether re can match nothing at all, so that what comes next may be at the edge.
func (e *edge) add(re *syntax.Regexp, towards syntax.Op) (optional bool) {
	subs, runes := re.Sub, re.Rune
	if towards == syntax.OpBeginText && (re.Op == syntax.OpConcat || re.Op == syntax.OpLiteral) {
		subs, runes = list.Newest(subs, len(subs)), list.Newest(runes, 1)
	}
	switch re.Op {
	case towards: // only an empty text ends before its first byte
	case syntax.OpLiteral:
		e.allow(runes[0], runes[0])
		if re.Flags&syntax.FoldCase != 0 {
			e.allow(0, 0xff)
		}
	case syntax.OpCharClass:
		for span := range slices.Chunk(runes, 2) {
			e.allow(span[0], span[1])
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		e.allow(0, 0xff)
	case syntax.OpConcat:
		return !slices.ContainsFunc(subs, func(sub *syntax.Regexp) bool {
			return !e.add(sub, towards)
		})
	default:
		optional = re.Op != syntax.OpAlternate && re.Op != syntax.OpCapture &&
			re.Op != syntax.OpPlus
		for _, sub := range subs {
			optional = e.add(sub, towards) || optional
		}
	}
	return optional
}

// allow takes a range of runes. Beyond ASCII, one stands for any byte.
func (e *edge) allow(from, to rune) {
	for c := min(from, 0x80); c <= 0xff && (c <= to || to >= 0x80); c++ {
		e[c] = true
	}
}
