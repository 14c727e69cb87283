package source

import (
	"regexp/syntax"
	"slices"

	"git-uap/internal/list"
)

// A filter is what every match of an expression has. Testing that first spares most expressions
// from being compiled and most statements from being searched, which saves over a third of the
// gate's time.
type filter struct {
	first, last *edge       // nil unless a match must reach that end of the text
	needs       [][]literal // a match holds one literal of each list; the most telling list is first
}

func newFilter(source string) *filter {
	re, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		panic(err) // the expressions are embedded, and a test loads each one
	}
	needs := neededLiterals(re)
	slices.SortStableFunc(needs, func(a, b []string) int { return shortest(b) - shortest(a) })
	f := &filter{needs: make([][]literal, len(needs))}
	for i, texts := range needs {
		for _, text := range texts {
			f.needs[i] = append(f.needs[i], literal{text, pairsIn(text)})
		}
	}
	if re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText {
		f.first = edgeOf(re, syntax.OpEndText)
	}
	if re.Op == syntax.OpConcat && re.Sub[len(re.Sub)-1].Op == syntax.OpEndText {
		f.last = edgeOf(re, syntax.OpBeginText)
	}
	return f
}

func (f *filter) admits(s *Sketch) bool {
	if s.text != "" && !(f.first.allows(s.text[0]) && f.last.allows(s.text[len(s.text)-1])) {
		return false
	}
	for _, literals := range f.needs {
		if !s.holdsAny(literals) {
			return false
		}
	}
	return true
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

// neededLiterals returns lists of which every match holds one literal each. It joins neighbours, so
// that te(?:st|mp)\( needs "test(" or "temp(", which says more than its parts do.
func neededLiterals(re *syntax.Regexp) [][]string {
	if all := spellings(re); all != nil {
		return asNeed(all)
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return neededLiterals(re.Sub[0])
	case syntax.OpConcat:
		var needs [][]string
		run := []string{""}
		for _, sub := range re.Sub {
			next := spellings(sub)
			if longer := joined(run, next); longer != nil {
				run = longer
				continue
			}
			needs, run = append(needs, asNeed(run)...), next
			if next == nil {
				needs, run = append(needs, neededLiterals(sub)...), []string{""}
			}
		}
		return append(needs, asNeed(run)...)
	case syntax.OpAlternate:
		var union []string
		for _, sub := range re.Sub {
			lists := neededLiterals(sub)
			if lists == nil {
				return nil
			}
			union = append(union, slices.MaxFunc(lists, func(a, b []string) int {
				return shortest(a) - shortest(b)
			})...)
		}
		return [][]string{union}
	}
	return nil
}

// asNeed returns no need if the empty text would meet it.
func asNeed(literals []string) [][]string {
	if shortest(literals) == 0 {
		return nil
	}
	return [][]string{literals}
}

// mostSpellings bounds what is searched for in place of one stretch of an expression.
const mostSpellings = 8

// spellings returns all the texts that re can match, or nil if they are not few.
func spellings(re *syntax.Regexp) []string {
	var all []string
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary:
		return []string{""}
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase == 0 {
			return []string{string(re.Rune)}
		}
	case syntax.OpCapture, syntax.OpConcat:
		all = []string{""}
		for _, sub := range re.Sub {
			if all = joined(all, spellings(sub)); all == nil {
				break
			}
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			more := spellings(sub)
			if all = append(all, more...); more == nil || len(all) > mostSpellings {
				return nil
			}
		}
	}
	return all
}

// joined returns each start with each end, or nil if those are not few.
func joined(starts, ends []string) []string {
	if len(starts)*len(ends) > mostSpellings {
		return nil
	}
	var all []string
	for _, start := range starts {
		for _, end := range ends {
			all = append(all, start+end)
		}
	}
	return all
}

func shortest(literals []string) int {
	return len(slices.MinFunc(literals, func(a, b string) int { return len(a) - len(b) }))
}
