package recipe

import (
	"maps"
	"slices"
	"strings"

	"git-uap/internal/list"
)

// makefile is what a makefile and those that it includes have said so far.
type makefile struct {
	plan
	variables map[string]makeVariable
	exported  map[string]bool
	exportAll bool
	settings  []string // from the command line, which a nested make inherits
	testing   bool     // an operand of a test is being expanded

	rules        map[string]*makeRule
	patterns     []string // the targets with a %
	patternsSize int      // of them all, which are tried for each target
	first        string   // the default goal
	made         map[string]bool
}

type makeVariable struct {
	value string
	// expanded is set once value is shell text, and fixed if the command line gave it.
	expanded, fixed bool
	// grown starts with value, once += has been used, so that the next need not copy it.
	grown *strings.Builder
}

// plus returns the variable with more words at its end.
func (v makeVariable) plus(words string) makeVariable {
	if v.grown == nil || v.grown.Len() != len(v.value) { // a target's own copy may have grown it
		v.grown = new(strings.Builder)
		v.grown.WriteString(v.value)
	}
	if v.value != "" && words != "" {
		v.grown.WriteByte(' ')
	}
	v.grown.WriteString(words)
	v.value = v.grown.String()
	return v
}

type makeRule struct {
	prerequisites []string
	assignments   []string // that hold for this target
	lines         []line
}

// Make returns the steps of the targets among Args, or else of the default goal.
// Every prerequisite is taken to be out of date.
func Make(call Call) ([]Step, error) {
	m := &makefile{
		plan: plan{Call: call}, variables: map[string]makeVariable{}, exported: map[string]bool{},
		rules: map[string]*makeRule{}, made: map[string]bool{},
	}
	for _, pair := range call.Env {
		name, value, _ := strings.Cut(pair, "=")
		m.variables[name], m.exported[name] = makeVariable{value: value}, true
	}
	var goals []string
	for _, arg := range call.Args {
		if name, value, sets := strings.Cut(arg, "="); sets {
			m.variables[name], m.exported[name] = makeVariable{value: value, fixed: true}, true
			m.settings = append(m.settings, arg)
		} else {
			goals = append(goals, arg)
		}
	}
	m.variables["MAKECMDGOALS"] = makeVariable{value: strings.Join(goals, " ")}
	m.include(call.File)
	if len(goals) == 0 {
		goals = []string{m.first}
		if goal, set := m.variables[".DEFAULT_GOAL"]; set {
			goals = strings.Fields(m.expand(goal.value))
		}
		m.byDefault = strings.Join(goals, " ")
	}
	for _, goal := range goals {
		if !m.make(goal) {
			m.fail(ErrNoTask)
		}
	}
	return m.steps, m.err
}

// make adds the steps of a target, and reports whether there is a rule for it.
func (m *makefile) make(target string) bool {
	rule, stem := m.ruleFor(target)
	if rule == nil || m.made[target] {
		return rule != nil
	}
	m.made[target] = true
	if len(rule.assignments) > 0 && m.spend(64*len(m.variables)) {
		defer func(outer map[string]makeVariable) { m.variables = outer }(m.variables)
		m.variables = maps.Clone(m.variables)
		for _, assignment := range rule.assignments {
			if m.spend(len(assignment)) {
				m.assign(assignment)
			}
		}
	}
	for _, prerequisite := range rule.prerequisites {
		if m.skim(len(prerequisite)) {
			m.descend(func() { m.make(prerequisite) })
		}
	}
	if m.exhausted() {
		return true
	}
	all := strings.Join(rule.prerequisites, " ")
	first, _, _ := strings.Cut(all, " ")
	automatic := map[string]string{"@": target, "*": stem, "<": first, "^": all, "?": all}
	for name, value := range automatic {
		m.variables[name] = makeVariable{value: value, expanded: true}
	}
	m.addRecipe(rule.lines)
	return true
}

// ruleFor returns a target's own rule, with the recipe of a pattern if it has none.
func (m *makefile) ruleFor(target string) (rule *makeRule, stem string) {
	own := m.rules[target]
	hasRecipe := own != nil && len(own.lines) > 0
	if hasRecipe || !m.skim(m.patternsSize) {
		return own, ""
	}
	for _, pattern := range m.patterns {
		stem, fits := stemOf(pattern, target)
		// A pattern that fits anything would be its own prerequisite without end.
		if general := m.rules[pattern]; fits && (pattern != "%" || m.depth == 0) {
			fitted := makeRule{lines: general.lines, assignments: general.assignments}
			for _, name := range general.prerequisites {
				if !m.spend(len(name) + len(pattern) + len(stem)) {
					break
				}
				name = strings.Replace(name, "%", stem, 1)
				if _, again := stemOf(pattern, name); !again || m.rules[name] != nil {
					fitted.prerequisites = append(fitted.prerequisites, name)
				}
			}
			if own != nil {
				fitted.prerequisites = append(fitted.prerequisites, own.prerequisites...)
			}
			return &fitted, stem
		}
	}
	return own, ""
}

func stemOf(pattern, word string) (string, bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == word
	}
	rest, begins := strings.CutPrefix(word, prefix)
	stem, ends := strings.CutSuffix(rest, suffix)
	return stem, begins && ends
}

// addRecipe gives each line a shell of its own, unless the file says .ONESHELL.
func (m *makefile) addRecipe(lines []line) {
	if len(lines) == 0 {
		return
	}
	env := m.environment()
	var steps []Step
	for _, l := range lines {
		if m.exhausted() {
			break
		}
		for _, script := range logicalLines("", m.expand(l.text)) { // a variable may hold several
			text := strings.TrimLeft(script.text, "@-+ \t")
			step := Step{File: l.file, Line: l.number, Script: text, Env: env}
			step.MayFail = strings.Contains(strings.TrimSuffix(script.text, text), "-")
			steps = append(steps, step)
		}
	}
	if m.rules[".ONESHELL"] != nil && len(steps) > 0 {
		scripts := list.Map(steps, func(step Step) string { return step.Script })
		steps[0].Script, steps = strings.Join(scripts, "\n"), steps[:1]
	}
	for _, step := range steps {
		m.add(step)
	}
}

func (m *makefile) environment() []string {
	var env []string
	if !m.spend(len(m.variables)) {
		return nil
	}
	for name := range m.variables {
		if exported := m.exportAll || m.exported[name]; !exported || !isName(name) {
			continue
		}
		pair := name + "=" + m.value(name)
		if !m.skim(len(pair)) {
			return nil
		}
		env = append(env, pair)
	}
	slices.Sort(env)
	return env
}
