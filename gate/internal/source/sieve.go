package source

// A sieve knows most of the literals that a text does not hold, so that one pass over the text
// spares a search for each of them. It has a bit for the hash of every four bytes in a row.
type sieve [1 << 16 / 64]uint64

func newSieve(text string) *sieve {
	var s sieve // on the stack: fresh memory that is read before it is written faults twice
	for ; len(text) >= 4; text = text[1:] {
		bit := sieveBit(text)
		s[bit/64] |= 1 << (bit % 64)
	}
	return new(s)
}

// sieveBit hashes the first four bytes of a text.
func sieveBit(text string) uint16 {
	window := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24
	return uint16(window * 2654435761 >> 16)
}

func (s *sieve) mayHold(literal string) bool {
	for ; len(literal) >= 4; literal = literal[1:] {
		if bit := sieveBit(literal); s[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

// MayHold is false for most literals that After does not hold, and true for all that it does.
func (c *Delta) MayHold(literal string) bool {
	return c.sieve.Get(func() *sieve { return newSieve(c.After) }).mayHold(literal)
}

// Matching returns the lines of After that match, as [Pattern.Lines] does.
func (c *Delta) Matching(p Pattern) []Line { return p.lines(c.After, c.MayHold) }

// AddedMatching returns those of the added lines that match.
func (c *Delta) AddedMatching(p Pattern) []Line {
	few := max(40, len(c.After)/200) // for which trying each is quicker than a pass over the text
	var lines []Line
	if len(c.Added()) <= few {
		for _, line := range c.Added() {
			if line.Text = line.Text[:min(len(line.Text), 2*longestView)]; p.Match(line.Text) {
				lines = append(lines, line)
			}
		}
		return lines
	}
	for _, line := range c.Matching(p) {
		if c.AddsWithin(line.Span()) {
			lines = append(lines, line)
		}
	}
	return lines
}
