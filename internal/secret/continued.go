package secret

import (
	"bytes"
	"strings"
)

// continuations end a line that goes on, as a shell has them and as JSON spells them.
var continuations = []string{"\\\n", "\\\r\n", `\\\n`, `\\\r\n`}

// joinLines reads each continued line as one, with one space for the blanks around a break.
func joinLines(text string) reading {
	breaks := breaksIn(text)
	if len(breaks) == 0 {
		return reading{text: text}
	}
	var r reading
	var joined []byte
	keep := func(at int, piece string) {
		if piece != "" {
			r.starts = append(r.starts, len(joined))
			r.pieces = append(r.pieces, span{at, at + len(piece)})
			joined = append(joined, piece...)
		}
	}
	from := 0
	for _, cut := range breaks {
		words := strings.TrimRight(text[from:cut.from], " \t")
		keep(from, words)
		end := from + len(words)
		from = len(text) - len(unindented(text[cut.to:]))
		hasBlanks := end < cut.from || cut.to < from
		if hasBlanks && !bytes.HasSuffix(joined, []byte(" ")) {
			r.starts, r.pieces = append(r.starts, len(joined)), append(r.pieces, span{end, end})
			joined = append(joined, ' ') // it stands for nothing, so that a break is never hidden
		}
	}
	keep(from, text[from:])
	r.text = string(joined)
	return r
}

// breaksIn returns the continuations of a text. An escaped backslash is none, and neither is one
// that ends a comment: the next line is then a command, which must not be taken for a value.
func breaksIn(text string) (breaks []span) {
	for at, from := 0, 0; ; {
		skipped := strings.IndexByte(text[at:], '\\')
		if skipped < 0 {
			return breaks
		}
		at += skipped
		for _, c := range continuations {
			if !strings.HasPrefix(text[at:], c) {
				continue
			}
			if !endsInComment(text[from:at]) {
				breaks = append(breaks, span{at, at + len(c)})
			}
			from = at + len(c)
		}
		at = max(from, len(text)-len(strings.TrimLeft(text[at:], `\`)))
	}
}

func endsInComment(text string) bool {
	line := " " + text[strings.LastIndexByte(text, '\n')+1:]
	if at := strings.LastIndex(line, `\n`); at >= 0 {
		line = " " + line[at+len(`\n`):]
	}
	at := max(strings.LastIndex(line, " #"), strings.LastIndex(line, "\t#"))
	return at >= 0 && !isOpenAt(line[:at], `'`) && !isOpenAt(line[:at], `"`)
}

func unindented(line string) string {
	for strings.HasPrefix(line, `\t`) {
		line = line[len(`\t`):]
	}
	return strings.TrimLeft(line, " \t")
}

// continuedValues returns the credentials of a text, with its continued lines read as one.
func continuedValues(text string) (private []span) {
	r := joinLines(text)
	matches := append(labelledValues(r.text), passedValues(r.text)...)
	if r.starts != nil {
		matches = append(matches, r.scan()...)
	}
	for _, m := range matches {
		parts := r.original(m.private, m.End)
		for i, part := range parts {
			// Not every shell goes on after a carriage return, so a value does not either.
			if i > 0 && strings.Contains(text[parts[i-1].to:part.from], "\r") {
				break
			}
			if part.from < part.to {
				private = append(private, part)
			}
		}
	}
	return private
}
