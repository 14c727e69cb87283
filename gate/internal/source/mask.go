package source

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/internal/text"
)

// filler stands in the masked text for each byte inside a string.
const filler = '\x01'

// A masker blanks comments and fills strings. Offsets stay as they are.
type masker struct {
	*Syntax
	text     string
	out      []byte
	comments []Span
	heredocs []string // the terminators of those that start on the next line
}

func mask(code string, syntax *Syntax) (masked string, comments []Span) {
	m := masker{Syntax: syntax, text: code, out: []byte(code)}
	notable := m.notableBytes()
	for at := 0; at < len(code); {
		if notable[code[at]] {
			at = m.consume(at)
		} else {
			at++
		}
	}
	return text.Borrow(m.out), m.comments
}

func (m *masker) notableBytes() (notable [256]bool) {
	notable[m.LineComment[0]] = true
	for _, c := range m.BlockComments {
		notable[c.Open[0]] = true
	}
	for _, q := range m.Quotes {
		notable[q.Mark[0]] = true
	}
	notable['/'] = notable['/'] || m.Regexps
	notable['\''] = notable['\''] || m.RustLiterals
	notable['<'] = m.PHPHeredocs
	for _, c := range []byte("<%\n") {
		notable[c] = notable[c] || m.RubyLiterals
	}
	return notable
}

// consume masks whatever starts at an offset, and returns the offset after it.
func (m *masker) consume(at int) int {
	rest := m.text[at:]
	if strings.HasPrefix(rest, m.LineComment) {
		return m.comment(at, m.lineEnd(at))
	}
	for _, c := range m.BlockComments {
		startsLine := at == 0 || m.text[at-1] == '\n'
		if strings.HasPrefix(rest, c.Open) && (startsLine || !c.StartsLine) {
			_, after, _ := strings.Cut(rest[len(c.Open):], c.Close)
			return m.comment(at, len(m.text)-len(after))
		}
	}
	if end := m.specialLiteral(at); end > at {
		return end
	}
	if end := m.quotedEnd(at, 0); end > at {
		return m.literal(at, end)
	}
	return at + 1
}

func (m *masker) lineEnd(at int) int {
	if i := strings.IndexByte(m.text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(m.text)
}

func (m *masker) comment(start, end int) int {
	m.comments = append(m.comments, Span{start, end})
	for i := start; i < end; i++ {
		if m.out[i] != '\n' {
			m.out[i] = ' '
		}
	}
	return end
}

// literal gives every kind of string the same look: double quotes around filler.
func (m *masker) literal(start, end int) int {
	for i := start; i < end; i++ {
		m.out[i] = filler
	}
	m.out[start], m.out[end-1] = '"', '"'
	return end
}

// deepestEmbedding bounds strings within code within strings.
const deepestEmbedding = 4

// quotedEnd returns the end of the string that opens at an offset, or that offset if none does.
// A string that is not closed ends with its line, as an apostrophe in markup must.
func (m *masker) quotedEnd(at, depth int) int {
	for k := range m.Quotes {
		q := &m.Quotes[k]
		if !q.opensAt(m.text, at) {
			continue
		}
		mark, embeds := q.Mark[0], cmp.Or(q.Embeds, q.Mark)[0]
		for i := at + len(q.Mark); i < len(m.text); i++ {
			switch c := m.text[i]; {
			case c != mark && c != embeds && c != '\\' && c != '\n':
			case c == '\\' && !q.Raw:
				i++
			case q.After != nil && strings.HasPrefix(m.text[i:], q.Mark+q.Mark):
				i++
			case strings.HasPrefix(m.text[i:], q.Mark):
				return i + len(q.Mark)
			case c == '\n' && !q.Multiline:
				return i
			case depth < deepestEmbedding && q.embedsAt(m.text, i):
				i = m.embeddedEnd(i+len(q.Embeds), depth+1)
			}
		}
		return len(m.text)
	}
	return at
}

func (q *Quote) opensAt(text string, at int) bool {
	if !strings.HasPrefix(text[at:], q.Mark) {
		return false
	}
	follows := func(prefix string) bool { return strings.HasSuffix(text[:at], prefix) }
	return q.After == nil || slices.ContainsFunc(q.After, follows)
}

func (q *Quote) embedsAt(text string, at int) bool {
	return q.Embeds != "" && strings.HasPrefix(text[at:], q.Embeds)
}

// embeddedEnd returns the offset of the brace that closes code within a string.
func (m *masker) embeddedEnd(at, depth int) int {
	for open := 1; at < len(m.text); at++ {
		switch m.text[at] {
		case '{':
			open++
		case '}':
			open--
			if open == 0 {
				return at
			}
		case '/':
			at = max(at, m.regexpEnd(at)-1)
		default:
			at = max(at, m.quotedEnd(at, depth)-1)
		}
	}
	return at
}
