package secret

import "strings"

// The bounds on following a text's variables.
const (
	mostValues      = 32      // of one variable
	deepestVariable = 4       // as in A=value; B=$A; C=$B
	mostExpanded    = 1 << 20 // bytes, in all
)

// passedValues returns the credentials that show once a text's variables are filled in, as in
// `PW=value; mysql -p"$PW"`, at the places where they are written. It goes by words and not by the
// shell's grammar, since the line may be in a string, as for ssh or in a tool's JSON.
func passedValues(text string) (matches []Match) {
	if len(text) > longestParsed || !strings.Contains(text, "$") {
		return nil
	}
	values, most := assignmentsIn(text)
	// Which of a variable's values a use gets is not known, so each has a round.
	room := mostExpanded
	for round := 0; round < most && room > 0; round++ {
		e := expansion{source: text, values: values, round: round, room: room}
		e.add(span{0, len(text)}, 0, "")
		e.text, room = string(e.filled), e.room
		for _, m := range append(reading{text: e.text}.scan(), labelledValues(e.text)...) {
			for _, part := range e.original(m.private, m.End) {
				matches = append(matches, spanning(part.from, text[part.from:part.to]))
			}
		}
	}
	return matches
}

// A use is $NAME, ${NAME} or ${NAME:-fallback}.
type use struct {
	span
	name     string
	fallback span
}

// usesIn returns those in a part of a text, in order.
func usesIn(text string, part span) (uses []use) {
	for at := part.from; at < part.to; at++ {
		if text[at] == '$' {
			if u := useAt(text[:part.to], at); u.name != "" {
				uses, at = append(uses, u), u.to-1
			}
		}
	}
	return uses
}

// useAt returns one with no name if the dollar sign at an offset starts none.
func useAt(text string, at int) use {
	rest, braced := strings.CutPrefix(text[at+len("$"):], "{")
	name := runOf(rest, "_")
	end := len(text) - len(rest) + len(name)
	if !braced {
		return use{span: span{at, end}, name: name}
	}
	operand := runOf(text[end:], wordSigns)
	fallback := strings.TrimLeft(operand, ":-=")
	if end += len(operand); !strings.HasPrefix(text[end:], "}") {
		return use{}
	}
	if strings.IndexAny(strings.TrimPrefix(operand, ":"), "-=") != 0 {
		fallback = "" // another operator
	}
	return use{span{at, end + len("}")}, name, span{end - len(fallback), end}}
}

// assignmentsIn returns the values of the variables that a text uses, and the most that one has.
func assignmentsIn(text string) (values map[string][]span, most int) {
	values = map[string][]span{}
	add := func(name string, value span) {
		if value.from < value.to && len(values[name]) < mostValues {
			values[name] = append(values[name], value)
			most = max(most, len(values[name]))
		}
	}
	used := map[string]bool{}
	for _, u := range usesIn(text, span{0, len(text)}) {
		used[u.name] = true
		add(u.name, u.fallback)
	}
	quoted := phrases{text: text}
	for at := 0; at < len(text); at++ {
		name := runOf(text[at:], "_")
		if strings.HasSuffix(text[:at], `\`) && !used[name] && name != "" {
			name, at = name[1:], at+1 // after JSON's \n
		}
		at += len(name)
		for _, operator := range []string{"=$(echo ", "=", " <<< ", " <<<"} { // the last for read
			if used[name] && strings.HasPrefix(text[at:], operator) {
				add(name, valueAt(&quoted, at+len(operator)))
				break
			}
		}
	}
	return values, most
}

// valueAt returns the word or the string that starts at an offset, without its quotes.
func valueAt(quoted *phrases, at int) span {
	text := quoted.text[:min(len(quoted.text), at+longestToken)]
	for _, quote := range []string{`"`, `'`, `\"`, `$'`} {
		if strings.HasPrefix(text[at:], quote) {
			at += len(quote)
			break
		}
	}
	end := at
	for end < len(text) {
		switch c := text[end]; {
		case c == '$' && useAt(text, end).name != "":
			end = useAt(text, end).to
		case c == '\\' && end+1 < len(text) && strings.IndexByte(" $&;|<>()!#", text[end+1]) >= 0:
			end += len(`\ `)
		case isAlphanumeric(c) || c >= 0x80 || strings.IndexByte(wordSigns, c) >= 0:
			end++
		default:
			return span{at, max(end, quoted.end(at))}
		}
	}
	return span{at, end}
}

// expansion is a reading of a text with values in place of its variables.
type expansion struct {
	reading
	source string
	values map[string][]span
	round  int
	filled []byte
	room   int
}

// add appends a part of the source. In a value, the signs of blanks become plain, so that it is one
// word wherever it is put.
func (e *expansion) add(part span, depth int, blanks string) {
	for _, u := range usesIn(e.source, part) {
		values := e.values[u.name]
		if len(values) == 0 || depth == deepestVariable || e.room <= 0 {
			continue
		}
		value := values[min(e.round, len(values)-1)]
		if value.from <= u.from && u.to <= value.to { // as in A=$A:more
			continue
		}
		e.copy(span{part.from, u.from}, blanks)
		signs := "\"'`\\;&|<>(),[]"
		if e.source[value.from] != '-' { // flags are several words
			signs += " \t"
		}
		if e.source[value.from-1] == '\'' {
			signs += "${}"
		}
		e.add(value, depth+1, signs)
		part.from = u.to
	}
	e.copy(part, blanks)
}

func (e *expansion) copy(part span, blanks string) {
	if part.from == part.to {
		return
	}
	e.starts, e.pieces = append(e.starts, len(e.filled)), append(e.pieces, part)
	for _, c := range []byte(e.source[part.from:part.to]) {
		if strings.IndexByte(blanks, c) >= 0 {
			c = '_'
		}
		e.filled = append(e.filled, c)
	}
	e.room -= part.to - part.from
}
