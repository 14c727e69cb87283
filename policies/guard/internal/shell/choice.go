package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The limits on a file's variables that branches have set to different values.
const (
	maxChoices = 4 // of one variable
	maxChosen  = 3 // variables, in one command
)

// merge takes in forks of which just one has run. What they disagree on is no longer known,
// or, in a file, is one of a few values.
func (s *scope) merge(forks ...*scope) {
	gone := func(fork *scope) bool { return fork.left == exits || fork.left == returns && !s.exact }
	if forks = slices.DeleteFunc(forks, gone); len(forks) == 0 {
		s.left = exits
		return
	}
	first := forks[0]
	dir, left := first.dir, first.left
	changed := map[string]variable{}
	for _, fork := range forks {
		if fork.dir != dir {
			dir = Hole
		}
		left = min(left, fork.left)
		s.stray = cmp.Or(fork.stray, s.stray)
		for name := range fork.variables {
			changed[name] = s.agreed(name, forks)
		}
	}
	s.dir, s.left = dir, max(s.left, left)
	for name, v := range changed {
		s.set(name, v)
	}
	// A function that may not be defined must not hide the program of its name.
	if len(forks) == 1 {
		for name, f := range first.functions {
			s.define(name, f)
		}
	}
}

// agreed returns what can be said of a variable after any one of the forks.
func (s *scope) agreed(name string, forks []*scope) variable {
	var merged variable
	var all []string
	for _, fork := range forks {
		v, _ := fork.find(name)
		merged.exported = merged.exported || v.exported
		if v.choices == nil {
			v.choices = [][]string{fork.lookup(name)}
		}
		for _, values := range v.choices {
			same := func(other []string) bool { return slices.Equal(values, other) }
			if len(merged.choices) <= maxChoices && !slices.ContainsFunc(merged.choices, same) {
				merged.choices = append(merged.choices, values)
			}
			all = append(all, Derived(join(values)))
		}
	}
	merged.values = []string{Derived(join(all))}
	switch {
	case len(merged.choices) == 1:
		merged.values, merged.choices = merged.choices[0], nil
	case !s.exact, len(merged.choices) > maxChoices, name == params:
		merged.choices = nil
	}
	return merged
}

// forEachChoice walks a statement once for each value of a variable that it uses or tests, and
// reports whether there is one with several.
func (w *walker) forEachChoice(s *scope, stmt *syntax.Stmt, stdin string) (string, bool) {
	if !s.exact || w.chosen >= maxChosen {
		return "", false
	}
	name, v := s.firstChoice(stmt)
	if v.choices == nil {
		return "", false
	}
	w.chosen++
	defer func() { w.chosen-- }()
	var outputs []string
	var forks []*scope
	for _, values := range v.choices {
		fork := s.fork()
		fork.set(name, variable{values: values, exported: v.exported})
		w.conditionally(nil, func() { outputs = append(outputs, w.stmt(fork, stmt, stdin)) })
		forks = append(forks, fork)
	}
	s.merge(forks...)
	w.forgetStatus()
	if outputs = slices.Compact(outputs); len(outputs) == 1 {
		return outputs[0], true
	}
	return someOutput(strings.Join(outputs, "")), true
}

func (s *scope) firstChoice(stmt *syntax.Stmt) (name string, found variable) {
	var deciding syntax.Node = stmt
	switch command := stmt.Cmd.(type) {
	case *syntax.CallExpr, *syntax.DeclClause, *syntax.TestClause:
	case *syntax.CaseClause:
		deciding = command.Word
	case *syntax.IfClause:
		if len(command.Cond) == 0 {
			return "", variable{}
		}
		deciding = command.Cond[0]
	case *syntax.BinaryCmd:
		if isPipe(command.Op) {
			return "", variable{}
		}
		deciding = command.X
	default:
		return "", variable{}
	}
	syntax.Walk(deciding, func(node syntax.Node) bool {
		if p, ok := node.(*syntax.ParamExp); ok && p.Param != nil && found.choices == nil {
			if v, visible := s.find(p.Param.Value); visible {
				name, found = p.Param.Value, v
			}
		}
		return found.choices == nil
	})
	return name, found
}
