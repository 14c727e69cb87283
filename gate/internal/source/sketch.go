package source

import "strings"

// A Sketch is a text that patterns are tried on. Once a short one has been searched a few times, it
// notes pairs of bytes that it lacks, which spares their filters most other searches. A [sieve]
// does the same for a whole file.
type Sketch struct {
	text     string
	searches int
	lacks    pairSet
}

// SketchOf returns the sketch of a text.
func SketchOf(text string) Sketch { return Sketch{text: text} }

func (s *Sketch) holdsOneOfEach(lists [][]literal) bool {
	for _, literals := range lists {
		if !s.holdsAny(literals) {
			return false
		}
	}
	return true
}

func (s *Sketch) holdsAny(literals []literal) bool {
	for i := range literals {
		if l := &literals[i]; !l.pairs.meets(&s.lacks) && s.holds(l.text) {
			return true
		}
	}
	return false
}

func (s *Sketch) holds(literal string) bool {
	const few, short = 3, 300 // a longer text has nearly every pair
	if s.searches++; s.searches == few && len(s.text) <= short {
		has := pairsIn(s.text)
		s.lacks = pairSet{^has[0], ^has[1], ^has[2], ^has[3]}
	}
	return strings.Contains(s.text, literal)
}

// A literal is text that a filter looks for.
type literal struct {
	text  string
	pairs pairSet
}

func newLiteral(text string) literal { return literal{text, pairsIn(text)} }

// A pairSet has a bit for the hash of each two bytes in a row.
type pairSet [4]uint64

func pairsIn(text string) (set pairSet) {
	for i := 1; i < len(text); i++ {
		bit := text[i-1]*31 + text[i]
		set[bit/64] |= 1 << (bit % 64)
	}
	return set
}

func (a *pairSet) meets(b *pairSet) bool { return a[0]&b[0]|a[1]&b[1]|a[2]&b[2]|a[3]&b[3] != 0 }
