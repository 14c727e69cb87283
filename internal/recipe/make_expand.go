package recipe

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// expand turns make's text into a shell's.
func (m *makefile) expand(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "$")
		out.WriteString(before)
		if !found || rest == "" || !m.spend(len(before)) {
			return out.String()
		}
		reference := rest[:1]
		text = rest[1:]
		if reference == "(" || reference == "{" {
			end := indexOutside(text, ")}")
			if end < 0 {
				return out.String() + Unknown
			}
			reference, text = text[:end], text[end+1:]
		}
		m.descend(func() {
			value := m.reference(reference)
			m.spend(len(reference) + len(value))
			out.WriteString(value)
		})
	}
}

// expandTested expands the operand of a test, in which a variable that nothing sets is empty.
func (m *makefile) expandTested(text string) string {
	defer func(outer bool) { m.testing = outer }(m.testing)
	m.testing = true
	return strings.TrimSpace(m.expand(text))
}

// reference expands what is between the brackets of $(...).
func (m *makefile) reference(text string) string {
	if text == "$" {
		return "$"
	}
	if at := indexOutside(text, " \t"); at > 0 {
		return m.function(text[:at], strings.TrimSpace(text[at:]))
	}
	name, substitution, _ := strings.Cut(m.expand(text), ":")
	from, to, substitutes := strings.Cut(substitution, "=")
	switch {
	case !substitutes:
		return m.value(name)
	case strings.Contains(from, "%"):
		return m.replacePattern(from, to, m.value(name))
	}
	return m.replacePattern("%"+from, "%"+to, m.value(name))
}

func (m *makefile) value(name string) string {
	switch v, defined := m.variables[name]; {
	case defined && v.expanded:
		return v.value
	case defined:
		m.skim(len(v.value))
		return m.expand(v.value)
	case name == "MAKE":
		return strings.TrimSpace("make " + text.Command(m.settings))
	case name == "RM":
		return "rm -f"
	case name == "CC":
		return "cc"
	case name == "CURDIR", name == "PWD":
		return "${PWD}"
	case name == "MAKEFILE_LIST":
		return path.Base(m.File)
	case name == "@D":
		return path.Dir(m.variables["@"].value)
	case m.testing, name == "DESTDIR":
		return ""
	case isName(name):
		return "${" + name + "}"
	}
	return Unknown
}

func splitArguments(text string) []string {
	var arguments []string
	for at := indexOutside(text, ","); at >= 0; at = indexOutside(text, ",") {
		arguments, text = append(arguments, text[:at]), text[at+1:]
	}
	return append(arguments, text)
}

// function expands the functions that choose or repeat text, and hands the others on.
func (m *makefile) function(name, text string) string {
	raw := append(splitArguments(text), "", "")
	switch name {
	case "shell":
		return "$(" + m.expand(text) + ")"
	case "info", "warning", "error", "eval":
		return ""
	case "if":
		if m.expandTested(raw[0]) != "" {
			return m.expand(raw[1])
		}
		return m.expand(raw[2])
	case "or":
		if first := m.expandTested(raw[0]); first != "" {
			return first
		}
		return m.expand(raw[1])
	case "foreach":
		return m.eachWord(m.expand(raw[1]), func(word string) string {
			defer m.bind(strings.TrimSpace(raw[0]), word)()
			m.spend(len(raw[0]) + len(raw[2]))
			return m.expand(raw[2])
		})
	}
	args := list.Map(raw, m.expand)
	if name == "call" {
		for i, argument := range args {
			defer m.bind(strconv.Itoa(i), argument)()
		}
		return m.value(strings.TrimSpace(args[0]))
	}
	return m.textFunction(name, args)
}

// bind sets a variable, and returns what undoes that.
func (m *makefile) bind(name, value string) func() {
	outer, defined := m.variables[name]
	m.variables[name] = makeVariable{value: value, expanded: true}
	m.spend(len(value))
	return func() {
		if m.variables[name] = outer; !defined {
			delete(m.variables, name)
		}
	}
}

func (m *makefile) textFunction(name string, args []string) string {
	words := strings.Fields(args[0])
	switch name {
	case "strip", "sort", "wildcard", "abspath", "realpath":
		return strings.Join(words, " ")
	case "subst":
		if !m.spend(strings.Count(args[2], args[0]) * len(args[1])) {
			return ""
		}
		return strings.ReplaceAll(args[2], args[0], args[1])
	case "patsubst":
		return m.replacePattern(strings.TrimSpace(args[0]), strings.TrimSpace(args[1]), args[2])
	case "addprefix":
		return m.replacePattern("%", args[0]+"%", args[1])
	case "addsuffix":
		return m.replacePattern("%", "%"+args[0], args[1])
	case "dir":
		return m.eachWord(args[0], func(word string) string { return path.Dir(word) + "/" })
	case "notdir":
		return m.eachWord(args[0], path.Base)
	case "firstword":
		return strings.Join(words[:min(1, len(words))], "")
	case "lastword":
		return strings.Join(words[max(0, len(words)-1):], "")
	case "filter", "filter-out":
		return m.filter(args[0], args[1], name == "filter")
	}
	return Unknown
}

func (m *makefile) filter(wanted, text string, keep bool) string {
	if !isPlain(text) {
		return text
	}
	patterns := strings.Fields(wanted)
	return m.eachWord(text, func(word string) string {
		m.skim(len(wanted) + overhead*len(patterns))
		fits := func(pattern string) bool { _, ok := stemOf(pattern, word); return ok }
		if slices.ContainsFunc(patterns, fits) != keep {
			return ""
		}
		return word
	})
}

func (m *makefile) replacePattern(from, to, text string) string {
	if strings.Contains(text, "$(") {
		return Unknown // the words of a substitution's command are not those of its output
	}
	return m.eachWord(text, func(word string) string {
		m.skim(len(from))
		if stem, fits := stemOf(from, word); fits {
			return strings.Replace(to, "%", stem, 1)
		}
		return word
	})
}

func (m *makefile) eachWord(text string, change func(string) string) string {
	words := strings.Fields(text)
	if strings.Contains(text, "$(") {
		words = []string{Unknown}
	}
	for i, word := range words {
		if words[i] = change(word); !m.count(len(words[i]) + 1) {
			return ""
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}
