package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const maxRounds = 64

// whileClause walks a loop once, or once for each of a few lines that it reads.
func (w *walker) whileClause(s *scope, clause *syntax.WhileClause, stdin string) string {
	var output strings.Builder
	if s.exact && w.overArguments(s, clause, stdin, &output) {
		return output.String()
	}
	rounds := []string{stdin}
	lines := strings.Count(stdin, "\n")
	if lines > 1 && lines <= maxRounds && startsWithRead(clause.Cond) {
		rounds = slices.Collect(strings.Lines(stdin))
	}
	for _, input := range rounds {
		output.WriteString(w.condition(s, clause.Cond, input))
		output.WriteString(w.anyRounds(s, clause.Do, input))
	}
	return output.String()
}

// overArguments unrolls a loop for as long as each round takes some of the script's arguments,
// and reports whether that brought it to its end.
func (w *walker) overArguments(
	s *scope, clause *syntax.WhileClause, stdin string, out *strings.Builder,
) bool {
	progress := func() string { return join(s.lookup(params)) + "\n" + join(s.lookup("OPTIND")) }
	for range maxRounds {
		before := progress()
		if w.condition(s, clause.Cond, stdin); !w.status.known || w.status.assumed {
			return false
		}
		if w.status.holds == clause.Until {
			return true
		}
		if out.WriteString(w.list(s, clause.Do, stdin)); s.endsLoop() {
			return true
		}
		if progress() == before {
			return false
		}
	}
	return false
}

// anyRounds walks a body that runs any number of times. Where conditions are settled it takes two
// rounds, since the first may change what they test.
func (w *walker) anyRounds(s *scope, body []*syntax.Stmt, stdin string) string {
	if s.exact {
		w.either(s, stdin, branch{body: body})
	}
	return w.either(s, stdin, branch{body: body})
}

func startsWithRead(stmts []*syntax.Stmt) bool {
	if len(stmts) == 0 {
		return false
	}
	call, ok := stmts[0].Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && call.Args[0].Lit() == "read"
}

func (w *walker) forClause(s *scope, clause *syntax.ForClause, stdin string) string {
	loop, ok := clause.Loop.(*syntax.WordIter)
	if !ok || loop.Name == nil { // zsh can loop over several names at once
		w.inside(s, clause.Loop)
		return w.anyRounds(s, clause.Do, stdin)
	}
	items := w.fields(s, loop.Items)
	if !loop.InPos.IsValid() {
		items = s.lookup(params)
	}
	if len(items) == 0 && !s.exact {
		items = []string{Hole}
	}
	var output strings.Builder
	for _, item := range items {
		s.assign(loop.Name.Value, item)
		if _, one := plain(item); s.exact && !one.known {
			output.WriteString(w.anyRounds(s, clause.Do, stdin))
		} else if output.WriteString(w.list(s, clause.Do, stdin)); s.endsLoop() {
			break
		}
	}
	return output.String()
}
