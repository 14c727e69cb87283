package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

func (w *walker) call(s *scope, call *syntax.CallExpr, stdin string) string {
	c := Command{
		Text: s.written(call), Dir: s.dir, Stdin: stdin, Loads: w.loading, Captured: w.capturing,
		Stray: s.stray.folder(), Step: &Step{ranIn: w.stretch}, walker: w, scope: s,
	}
	if len(s.stages) > 0 && s.stages[0].Cmd == call {
		c.stages = s.stages
	}
	w.loading = c.Loads || len(call.Args) > 2 && call.Args[0].Lit() == "env"
	c.Args = w.fields(s, call.Args)
	w.loading = c.Loads
	for _, assign := range call.Assigns {
		name, values := w.assignment(s, assign, c.Text)
		if len(c.Args) == 0 {
			s.assign(name, values...)
		} else {
			c.Env = append(c.Env, name+"="+join(values))
		}
	}
	if len(c.Args) == 0 || w.err != nil || s.hasLeft() {
		w.forgetStatus()
		return ""
	}
	if f := s.function(c.Args[0]); f != nil {
		return w.invoke(s, f, c)
	}
	for onlyRunsTheRest(c.Args) {
		c.Args = c.Args[1:]
	}
	output := w.changeShell(s, c) + w.observe(c)
	if s.exact && c.Args[0] == "exec" && len(c.Args) > 1 {
		s.left = exits
	}
	tests := []string{"test", "[", "grep", "command", "which", "type"}
	c.Step.tests = slices.Contains(tests, c.Args[0])
	w.last, w.status = c.Step, s.settle(c.Args)
	return output
}

func onlyRunsTheRest(args []string) bool {
	isPrefix := args[0] == "builtin" || args[0] == "command"
	return isPrefix && len(args) > 1 && !strings.HasPrefix(args[1], "-")
}

// literalWords returns the words of a simple command that expands nothing, or else nil,
// and whether its output goes to a file.
func literalWords(stmt *syntax.Stmt) (words []string, diverted bool) {
	diverted = slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool {
		return r.Op != syntax.RdrIn && (r.N == nil || r.N.Value != "2")
	})
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok {
		return nil, diverted
	}
	syntax.Walk(call, func(node syntax.Node) bool {
		switch node.(type) {
		case nil, *syntax.CallExpr, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		default:
			ok = false
		}
		return ok
	})
	if ok {
		words, _ = expand.Fields(nil, call.Args...) // with nothing to expand there is no fault
	}
	return words, diverted
}

func (w *walker) observe(c Command) string {
	if len(c.Args) > maxWords {
		w.fail(errTooWide)
	}
	// A command's text and input are looked through, at a small part of the cost of expanding them.
	if !w.spend((len(c.Text) + len(c.Stdin)) / 8) {
		return ""
	}
	if !Evident(c.Args[0]) {
		w.remarkOnCode(c.Text, c.Args[0])
	}
	return w.observer.Run(c)
}

func (w *walker) assignment(
	s *scope, assign *syntax.Assign, text string,
) (name string, values []string) {
	if assign.Name != nil {
		name = assign.Name.Value
	}
	switch {
	case assign.Array != nil:
		for _, element := range assign.Array.Elems {
			if element.Value != nil {
				values = append(values, w.fields(s, []*syntax.Word{element.Value})...)
			}
		}
		if assign.Append {
			values = slices.Concat(s.lookup(name), values)
		}
	case assign.Index != nil:
		w.inside(s, assign.Index)
		values = slices.Concat(s.lookup(name), []string{w.text(s, assign.Value)})
	case assign.Append:
		values = []string{join(s.lookup(name)) + w.text(s, assign.Value)}
	default:
		values = []string{w.text(s, assign.Value)}
	}
	value := join(values)
	w.spend(len(value) + 16*len(values))
	w.observer.Set(Assignment{Text: text, Name: name, Value: value})
	return name, values
}

// declare is export, local, declare and their kin.
func (w *walker) declare(s *scope, clause *syntax.DeclClause) {
	text := s.written(clause)
	exports := clause.Variant.Value == "export"
	local := w.shadowed != nil && !exports && clause.Variant.Value != "readonly"
	unexports := false
	for _, arg := range clause.Args {
		var name string
		var values []string
		switch {
		case arg.Name == nil: // a flag, or NAME=value out of an expansion
			word := w.loaded(s, arg.Value)
			exports = exports || word == "-x"
			takesExportOff := word == "+x" || word == "-n" && exports
			unexports = unexports || takesExportOff
			local = local && word != "-g"
			key, value, assigns := strings.Cut(word, "=")
			if !assigns {
				continue
			}
			name, values = key, []string{value}
			w.observer.Set(Assignment{Text: text, Name: key, Value: value})
		case arg.Naked && s.exact && !local:
			v, _ := s.find(arg.Name.Value)
			v.values, v.exported = s.lookup(arg.Name.Value), v.exported || exports
			s.set(arg.Name.Value, v) // with its choices
			continue
		case arg.Naked:
			name, values = arg.Name.Value, s.lookup(arg.Name.Value)
		default:
			name, values = w.assignment(s, arg, text)
		}
		if _, hidden := w.shadowed[name]; local && !hidden {
			outer, _ := s.find(name)
			w.shadowed[name] = variable{values: s.lookup(name), exported: outer.exported}
		}
		if unexports {
			w.observer.Set(Assignment{Text: text, Name: name})
		} else if exports && s.own {
			w.observer.Set(Assignment{Text: text, Name: name, Value: join(values), Lasts: true})
		}
		s.assign(name, values...)
		if exports {
			s.set(name, variable{values: values, exported: !unexports})
		}
	}
}

// listsVariables reports whether a declaration names nothing, and so prints the environment.
func listsVariables(clause *syntax.DeclClause) bool {
	return clause.Variant.Value != "local" &&
		!slices.ContainsFunc(clause.Args, func(arg *syntax.Assign) bool {
			return arg.Name != nil || arg.Value == nil || strings.Trim(arg.Value.Lit(), "px") != "-"
		})
}

// loaded expands a word whose text becomes variables, as in export $(cat .env).
func (w *walker) loaded(s *scope, word *syntax.Word) string {
	defer func(outer bool) { w.loading = outer }(w.loading)
	w.loading = true
	return w.text(s, word)
}
