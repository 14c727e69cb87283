package recipe

import (
	"slices"
	"strings"
)

// condition is an open ifeq or ifdef.
type condition struct {
	skipping bool // the present branch is surely not taken
	settled  bool // an earlier branch surely was
}

// makeReader reads one file.
type makeReader struct {
	*makefile
	conditions []condition
	current    []*makeRule // those that a recipe line belongs to
}

func (m *makefile) include(file string) {
	text, _ := m.read(file) // one that is missing may be made first, which nothing here can see
	r := makeReader{makefile: m}
	lines := logicalLines(file, text)
	for i := 0; i < len(lines) && m.spend(0); i++ {
		if recipe, ok := strings.CutPrefix(lines[i].text, "\t"); ok && r.current != nil {
			r.addLine(line{file, lines[i].number, recipe})
			continue
		}
		text := statementOf(lines[i].text)
		word, rest := firstWord(text)
		switch {
		case text == "", r.conditional(word, rest):
		case word == "define":
			i += r.define(rest, lines[i+1:])
		case !r.skipping():
			r.statement(line{file, lines[i].number, text})
		}
	}
}

// statementOf joins a continued line, and drops its comment.
func statementOf(text string) string {
	parts := strings.Split(text, "\\\n")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	text = strings.Join(parts, " ")
	if comment := indexOutside(text, "#"); comment >= 0 {
		text = text[:comment]
	}
	return strings.TrimSpace(text)
}

func firstWord(text string) (word, rest string) {
	end := strings.IndexAny(text, " \t(")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// indexOutside finds the first of some characters that is in no brackets.
func indexOutside(text, characters string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(characters, c) >= 0:
			return i
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth = max(0, depth-1)
		}
	}
	return -1
}

func (r *makeReader) skipping() bool {
	return len(r.conditions) > 0 && r.conditions[len(r.conditions)-1].skipping
}

func (r *makeReader) addLine(l line) {
	if r.skipping() || !r.spend(len(r.current)) {
		return
	}
	for _, rule := range r.current {
		rule.lines = append(rule.lines, l)
	}
}

// conditional follows a directive such as ifeq, and reports whether the word is one.
func (r *makeReader) conditional(word, rest string) bool {
	last := len(r.conditions) - 1
	switch {
	case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, word):
		r.conditions = append(r.conditions, r.branch(r.skipping(), word, rest))
	case word == "else" && last >= 0:
		word, rest = firstWord(rest)
		r.conditions[last] = r.branch(r.conditions[last].settled, word, rest)
	case word == "endif" && last >= 0:
		r.conditions = r.conditions[:last]
	default:
		return false
	}
	return true
}

// branch settles a test where it can. A variable that nothing sets is taken to be empty.
func (r *makeReader) branch(settled bool, test, operands string) condition {
	holds := true
	switch {
	case settled:
		return condition{skipping: true, settled: true}
	case test == "ifdef" || test == "ifndef":
		holds = (r.variables[r.expand(operands)].value != "") == (test == "ifdef")
	case test != "":
		pair := strings.Fields(strings.NewReplacer(`"`, " ", "'", " ").Replace(operands))
		if inner, ok := strings.CutPrefix(operands, "("); ok {
			pair = splitArguments(strings.TrimSuffix(inner, ")"))
		}
		if len(pair) != 2 {
			return condition{}
		}
		a, b := r.expandTested(pair[0]), r.expandTested(pair[1])
		if !isPlain(a + b) {
			return condition{}
		}
		holds = (a == b) == (test == "ifeq")
	}
	return condition{skipping: !holds, settled: holds}
}

// define reads a variable of several lines, and returns how many it took.
func (r *makeReader) define(head string, lines []line) int {
	var body []string
	for _, l := range lines {
		if strings.TrimSpace(l.text) == "endef" {
			break
		}
		body = append(body, l.text)
	}
	if name := strings.TrimRight(head, " :?+="); !r.skipping() {
		r.variables[name] = makeVariable{value: strings.Join(body, "\n")}
	}
	return len(body) + 1
}

func (r *makeReader) statement(l line) {
	r.current = nil
	word, rest := firstWord(l.text)
	switch {
	case r.assign(l.text):
	case word == "include" || word == "-include" || word == "sinclude":
		for file := range strings.FieldsSeq(r.expand(rest)) {
			r.descend(func() { r.include(strings.TrimPrefix(file, "${PWD}/")) })
		}
	case word == "export":
		r.exportAll = r.exportAll || rest == ""
		for name := range strings.FieldsSeq(rest) {
			r.exported[name] = true
		}
	default:
		r.rule(l)
	}
}

// splitAssignment takes NAME := value apart. The operator is "" for anything else.
func splitAssignment(text string) (name, operator, value string) {
	at := indexOutside(text, ":=;")
	if at < 0 {
		return "", "", ""
	}
	value, assigns := strings.CutPrefix(strings.TrimLeft(text[at:], ":"), "=")
	if !assigns {
		return "", "", ""
	}
	name = strings.TrimRight(text[:at], "?+!")
	return strings.TrimSpace(name), text[len(name) : len(text)-len(value)], strings.TrimSpace(value)
}

// assign sets a variable, and reports whether text is an assignment.
func (m *makefile) assign(text string) bool {
	name, operator, value := splitAssignment(text)
	words := strings.Fields(m.expand(name))
	if len(words) == 0 {
		return false
	}
	name = words[len(words)-1]
	m.exported[name] = m.exported[name] || slices.Contains(words, "export")
	old, defined := m.variables[name]
	switch {
	case old.fixed && !slices.Contains(words, "override"), operator == "?=" && defined:
	case operator == "+=" && defined:
		if old.expanded {
			value = m.expand(value)
		}
		grown := old.plus(strings.TrimSpace(value))
		if grown.grown != old.grown {
			m.spend(len(old.value))
		}
		m.variables[name] = grown
	case operator == "!=":
		m.variables[name] = makeVariable{value: "$(" + m.expand(value) + ")", expanded: true}
	case strings.HasPrefix(operator, ":"):
		m.variables[name] = makeVariable{value: m.expand(value), expanded: true}
	default:
		m.variables[name] = makeVariable{value: value}
	}
	return true
}

func (r *makeReader) rule(l line) {
	colon := indexOutside(l.text, ":")
	if colon < 0 {
		return
	}
	rest := strings.TrimPrefix(l.text[colon+1:], ":")
	_, operator, _ := splitAssignment(rest)
	prerequisites, recipe, _ := strings.Cut(rest, ";")
	names := strings.Fields(strings.ReplaceAll(r.expand(prerequisites), "|", " "))
	r.current = []*makeRule{}
	for target := range strings.FieldsSeq(r.expand(l.text[:colon])) {
		rule := r.declare(target)
		if operator != "" {
			rule.assignments = append(rule.assignments, rest)
		} else if r.spend(16 * len(names)) {
			rule.prerequisites = append(rule.prerequisites, names...)
			r.current = append(r.current, rule)
			if r.first == "" && canBeDefault(target) {
				r.first = target
			}
		}
	}
	if recipe != "" {
		r.addLine(line{l.file, l.number, recipe})
	}
}

// canBeDefault is false for a pattern, and for a special target such as .PHONY.
func canBeDefault(target string) bool {
	isSpecial := strings.HasPrefix(target, ".") && !strings.Contains(target, "/")
	return !isSpecial && !strings.Contains(target, "%")
}

func (m *makefile) declare(target string) *makeRule {
	if m.rules[target] == nil {
		m.rules[target] = &makeRule{}
		if strings.Contains(target, "%") {
			m.patterns = append(m.patterns, target)
			m.patternsSize += len(target) + overhead
		}
	}
	m.exportAll = m.exportAll || target == ".EXPORT_ALL_VARIABLES"
	return m.rules[target]
}
