package source

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// A filter is what every match of an expression has. It is far quicker to test than the expression.
type filter struct {
	anchored bool
	first    [256]bool  // the bytes that an anchored match can start with
	needs    [][]string // a match holds one literal of each list; the most telling list is first
}

func newFilter(source string) *filter {
	re, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		panic(err) // the expressions are embedded, and a test loads each one
	}
	f := &filter{needs: neededLiterals(re)}
	slices.SortStableFunc(f.needs, func(a, b []string) int { return shortest(b) - shortest(a) })
	if re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText {
		f.anchored = !f.addFirstBytes(re)
	}
	return f
}

func (f *filter) admits(p *Probe) bool {
	if f.anchored && (p.text == "" || !f.first[p.text[0]]) {
		return false
	}
	for _, literals := range f.needs {
		if !p.containsAny(literals) {
			return false
		}
	}
	return true
}

// Probe is a text that is ready to be tried on many patterns.
type Probe struct {
	text  string
	pairs [16]uint64 // a bit for each pair of bytes in it, hashed
}

// NewProbe reads the text once.
func NewProbe(text string) Probe {
	p := Probe{text: text}
	for i := 1; i < len(text); i++ {
		bit := pairBit(text[i-1], text[i])
		p.pairs[bit/64] |= 1 << (bit % 64)
	}
	return p
}

func pairBit(a, b byte) uint { return (uint(a)*37 + uint(b)) % 1024 }

func (p *Probe) hasPair(a, b byte) bool {
	return p.pairs[pairBit(a, b)/64]&(1<<(pairBit(a, b)%64)) != 0
}

func (p *Probe) containsAny(literals []string) bool {
	for _, s := range literals {
		if n := len(s); (n < 2 || p.hasPair(s[0], s[1]) && p.hasPair(s[n-2], s[n-1])) && strings.Contains(p.text, s) {
			return true
		}
	}
	return false
}

// addFirstBytes reports whether re can match nothing at all, so that what follows it may come first.
func (f *filter) addFirstBytes(re *syntax.Regexp) (optional bool) {
	allow := func(from, to rune) {
		for c := min(from, 0x80); c <= 0xff && (c <= to || to >= 0x80); c++ { // beyond ASCII, any byte may lead
			f.first[c] = true
		}
	}
	switch re.Op {
	case syntax.OpLiteral:
		allow(re.Rune[0], re.Rune[0])
		if re.Flags&syntax.FoldCase != 0 {
			allow(0, 0xff)
		}
	case syntax.OpCharClass:
		for span := range slices.Chunk(re.Rune, 2) {
			allow(span[0], span[1])
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		allow(0, 0xff)
	case syntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !f.addFirstBytes(sub) })
	default:
		optional = re.Op != syntax.OpAlternate && re.Op != syntax.OpCapture && re.Op != syntax.OpPlus
		for _, sub := range re.Sub {
			optional = f.addFirstBytes(sub) || optional
		}
	}
	return optional
}

func neededLiterals(re *syntax.Regexp) [][]string {
	var needs [][]string
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase == 0 {
			return [][]string{{string(re.Rune)}}
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat:
		for _, sub := range re.Sub {
			needs = append(needs, neededLiterals(sub)...)
		}
	case syntax.OpAlternate:
		var union []string
		for _, sub := range re.Sub {
			lists := neededLiterals(sub)
			if lists == nil {
				return nil
			}
			union = append(union, slices.MaxFunc(lists, func(a, b []string) int { return shortest(a) - shortest(b) })...)
		}
		return [][]string{union}
	}
	return needs
}

func shortest(literals []string) int {
	return len(slices.MinFunc(literals, func(a, b string) int { return len(a) - len(b) }))
}
