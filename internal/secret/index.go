package secret

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
)

// A matcher reports the credential whose opening stands at text[at:].
type matcher func(text string, at int, opening string) (Match, bool)

// An opening is text with which a credential, or the name of one, can start.
type opening struct {
	prefix string  // at least three bytes
	match  matcher // nil for a provider's form
	form   uint8   // in forms
	next   uint8   // in the same slot
}

// index finds openings by their first three bytes. Every hook call builds it, so it is small and
// flat.
type index struct {
	slots    [1 << slotBits]uint8
	openings [256]opening // the first is unused, so that 0 can mean none
}

const slotBits = 14

// slotOf hashes the low three bytes of a window.
func slotOf(window uint32) uint32 {
	const scatter = 0x9e3779b1
	return window << 8 * scatter >> (32 - slotBits)
}

// startOf returns the first three bytes of a text as a window.
func startOf(text string) uint32 {
	return uint32(text[0])<<16 | uint32(text[1])<<8 | uint32(text[2])
}

var openingIndex = sync.OnceValue(func() *index {
	ix := new(index)
	clear(ix.slots[:]) // a fresh page that is first read and then written faults twice
	all := ix.openings[:1]
	add := func(o opening, prefixes ...string) {
		for _, o.prefix = range prefixes {
			all = append(all, o)
		}
	}
	for i, f := range forms {
		for prefix := range strings.SplitSeq(f.prefixes, " ") {
			add(opening{form: uint8(i)}, prefix)
		}
	}
	add(opening{match: matchPrivateKey}, privateKeyOpening)
	add(opening{match: matchURL}, "://")
	add(opening{match: matchParameter},
		"?password=", "&password=", ";password=", ";Password=", ";Pwd=")
	add(opening{match: matchJWT}, "eyJ")
	add(opening{match: matchNamed}, "key", "Key", "KEY", "secret", "Secret", "SECRET",
		"token", "Token", "TOKEN", "password", "Password", "PASSWORD", "Bearer ",
		"-u ", "--user ")

	for i, o := range slices.Backward(all[1:]) {
		slot := &ix.slots[slotOf(startOf(o.prefix))]
		ix.openings[i+1].next, *slot = *slot, uint8(i+1)
	}
	return ix
})

// scan returns all that has the form of a credential.
// It goes on within a match that is not certain, where a provider's form may yet stand.
func (r reading) scan() []Match {
	var matches []Match
	ix := openingIndex()
	for at := 0; ; at++ {
		skipped, first := ix.seek(r.text[at:])
		if first == 0 {
			return matches
		}
		at += skipped
		if m, ok := ix.matchAt(first, r, at); ok {
			matches = append(matches, m)
			if m.Confidence == Certain {
				at = max(at, m.End-1)
			}
		}
	}
}

// seek returns the first offset whose slot has an opening, and that opening, or 0 if there is none.
func (ix *index) seek(text string) (at int, first uint8) {
	slot := func(window uint64) uint8 { return ix.slots[slotOf(uint32(window))] }
	for ; at+8 <= len(text); at += 6 { // most text has none, and is passed six offsets at a time
		w := binary.BigEndian.Uint64([]byte(text[at : at+8]))
		if slot(w>>40)|slot(w>>32)|slot(w>>24)|slot(w>>16)|slot(w>>8)|slot(w) != 0 {
			break
		}
	}
	for ; at+3 <= len(text); at++ {
		if first := ix.slots[slotOf(startOf(text[at:]))]; first != 0 {
			return at, first
		}
	}
	return 0, 0
}

// matchAt tries the openings of a slot, in the order in which they were added.
func (ix *index) matchAt(first uint8, r reading, at int) (m Match, ok bool) {
	text := r.text
	for i := first; i != 0 && !ok; i = ix.openings[i].next {
		switch o := &ix.openings[i]; {
		case !strings.HasPrefix(text[at:], o.prefix):
		case o.match != nil:
			m, ok = o.match(text, at, o.prefix)
		case startsWord(text, at) || r.followsEscape(at):
			m, ok = matchToken(int(o.form), o.prefix, text, at)
		}
	}
	return m, ok
}

// startsWord allows for the escapes that come before a word in a quoted string or a URL.
func startsWord(text string, at int) bool {
	if at == 0 || !isAlphanumeric(text[at]) || !isAlphanumeric(text[at-1]) {
		return true
	}
	afterBackslash := at >= 2 && text[at-2] == '\\'
	afterPercent := at >= 3 && text[at-3] == '%'
	return afterBackslash || afterPercent
}

func isAlphanumeric(c byte) bool { return characterClass(c) != '-' }

// characterClass returns one of the class's members.
func characterClass(c byte) byte {
	switch {
	case '0' <= c && c <= '9':
		return '0'
	case 'a' <= c && c <= 'z':
		return 'a'
	case 'A' <= c && c <= 'Z':
		return 'A'
	}
	return '-'
}

// runOf returns the letters, digits and given signs that text starts with.
func runOf(text, signs string) string {
	end := 0
	for end < len(text) && (isAlphanumeric(text[end]) || strings.IndexByte(signs, text[end]) >= 0) {
		end++
	}
	return text[:end]
}
