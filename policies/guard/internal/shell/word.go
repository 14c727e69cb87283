package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

func join(values []string) string { return strings.Join(values, " ") }

// fieldList gathers the fields that words expand to.
type fieldList struct {
	done    []string
	current strings.Builder
	started bool
	whole   bool // as in an assignment, where nothing is split
}

func (f *fieldList) add(text string) {
	f.current.WriteString(text)
	f.started = true
}

func (f *fieldList) end() {
	if f.started {
		f.done = append(f.done, f.current.String())
	}
	f.current.Reset()
	f.started = false
}

// split adds the value of an unquoted expansion, which breaks at white space.
func (f *fieldList) split(text string) {
	for !f.whole {
		i := strings.IndexAny(text, " \t\n")
		if i < 0 {
			break
		}
		if i > 0 {
			f.add(text[:i])
		}
		f.end()
		text = text[i+1:]
	}
	if text != "" {
		f.add(text)
	}
}

// fields expands words into arguments. The library's own expansion will not do here: it needs every
// value, skips the substitutions in an operand that it does not take, and does not read zsh.
func (w *walker) fields(s *scope, words []*syntax.Word) []string {
	var list fieldList
	for _, word := range words {
		braced := syntax.Word{Parts: word.Parts}
		if !syntax.SplitBraces(&braced) {
			w.word(s, word.Parts, &list)
			continue
		}
		w.braces(nil, braced.Parts, func(parts []syntax.WordPart) { w.word(s, parts, &list) })
	}
	return list.done
}

// text expands a word into one string.
func (w *walker) text(s *scope, word *syntax.Word) string {
	if word == nil {
		return ""
	}
	list := fieldList{whole: true}
	w.word(s, word.Parts, &list)
	return join(list.done)
}

// braces yields each choice of a word's braces. A sequence yields only its ends, however long it
// is.
func (w *walker) braces(chosen, rest []syntax.WordPart, yield func([]syntax.WordPart)) {
	if !w.spend(fieldCost * (1 + len(chosen) + len(rest))) {
		return
	}
	for i, part := range rest {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			continue
		}
		choices := brace.Elems
		if brace.Sequence {
			choices = choices[:2]
		}
		for _, choice := range choices {
			if w.err == nil {
				w.braces(slices.Concat(chosen, rest[:i]), slices.Concat(choice.Parts, rest[i+1:]),
					yield)
			}
		}
		return
	}
	yield(slices.Concat(chosen, rest))
}

func (w *walker) word(s *scope, parts []syntax.WordPart, list *fieldList) {
	before := len(list.done)
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text := part.Value
			if !list.started {
				text = s.tilde(text)
			}
			list.add(unquote(text))
		case *syntax.SglQuoted:
			text, _ := expand.Literal(nil, wordOf(part)) // quoted text has no fault to report
			list.add(text)
		case *syntax.DblQuoted:
			w.quoted(s, part, list)
		default:
			list.split(join(w.values(s, part)))
		}
	}
	list.end()
	for _, field := range list.done[before:] {
		w.spend(fieldCost + len(field))
	}
}

func (w *walker) quoted(s *scope, quoted *syntax.DblQuoted, list *fieldList) {
	if len(quoted.Parts) == 0 {
		list.add("")
	}
	for _, part := range quoted.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			list.add(unescape(lit.Value, "$`\"\\"))
			continue
		}
		for i, value := range w.values(s, part) {
			if i > 0 {
				list.end()
			}
			list.add(value)
		}
	}
}

// values returns what an expansion stands for: one value, or those of an array.
func (w *walker) values(s *scope, part syntax.WordPart) []string {
	if w.err != nil {
		return nil
	}
	values := []string{Hole}
	switch part := part.(type) {
	case *syntax.ParamExp:
		values = w.parameter(s, part)
	case *syntax.CmdSubst:
		outer := w.capturing
		w.capturing = true
		values[0] = strings.TrimRight(w.list(s.fork(), part.Stmts, ""), "\n")
		w.capturing = outer
		if values[0] == "" {
			values[0] = Hole
		}
		if !Evident(values[0]) {
			w.observer.Note(s.written(part), Opaque)
		}
	case *syntax.ProcSubst:
		values[0] = w.pipeFile(w.list(s.fork(), part.Stmts, ""))
	case *syntax.ArithmExp:
		values[0] = w.arithmetic(s, part)
	case *syntax.ExtGlob:
		values[0] = "*" + Some
		if strings.ContainsAny(part.Pattern.Value, "$`") {
			// The parser leaves a pattern's substitutions as text.
			w.eval(s.fork(), source{text: `: "` + part.Pattern.Value + `"`}, "")
		}
	default:
		w.inside(s, part)
	}
	for _, value := range values {
		if !w.spend(fieldCost + len(value)) {
			return nil
		}
	}
	return values
}

func (s *scope) tilde(text string) string {
	if !strings.HasPrefix(text, "~") {
		return text
	}
	user, _, _ := strings.Cut(text[1:], "/")
	home, rest := join(s.lookup("HOME")), text[1+len(user):]
	switch user {
	case "":
		return home + rest
	case "+":
		return s.dir + rest
	case "-":
		return join(s.lookup("OLDPWD")) + rest
	case path.Base(home):
		return home + rest
	case "root":
		return "/root" + rest
	}
	return "/home/" + user + rest
}

// unquote removes the backslashes of an unquoted word. A Windows path keeps them, since
// whatever is given one reads it that way.
func unquote(text string) string {
	if len(text) > 2 && text[1] == ':' && text[2] == '\\' {
		return text
	}
	return unescape(text, "")
}

// unescape removes each backslash that comes before one of special, or before anything if that is
// empty.
func unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		escapes := text[i] == '\\' && i+1 < len(text)
		if escapes && (special == "" || strings.IndexByte(special, text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
