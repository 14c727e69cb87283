package strictshell

import (
	"fmt"

	"mvdan.cc/sh/v3/syntax"
)

// position is what the place of a statement says about its status.
type position struct {
	// final says that its status is that of the script, a function or a subshell.
	final bool
	// loop is the variable for the status of the loop that it is in, or "".
	loop string
	// captured says that its output is a substitution's, and so an answer of "none" is no failure.
	captured bool
}

func (p position) asFinal(final bool) position {
	p.final = final
	return p
}

// list runs each statement only if those before it passed. A failure falls through the rest.
func (r *rewriter) list(list []*syntax.Stmt, at position) {
	grouped := false
	for i, s := range list {
		last := i == len(list)-1
		if i > 0 && !grouped {
			r.insert(outerStart(s), "uap_ok && { ")
			grouped = true
		}
		r.followOptions(s)
		r.member(s, at.asFinal(at.final && last))
		staysInGroup := !last && (r.lax || examinesStatus(list[i+1]))
		switch {
		case staysInGroup && !grouped: // the first statement, which nothing guards
			r.insert(outerStart(list[i+1]), "{ ")
			grouped = true
		case staysInGroup || !grouped:
		case s.Background:
			r.insert(s.Semicolon.Offset()+1, " };")
			grouped = false
		default:
			r.insert(end(s), "; }")
			grouped = false
		}
	}
}

// member rewrites a statement of a list.
func (r *rewriter) member(s *syntax.Stmt, at position) {
	switch {
	case s.Background && r.awaitsAll:
		r.statement(s, position{final: true})
		r.insert(s.Semicolon.Offset()+1, ` uap_pids="$uap_pids$! ";`)
	case s.Background: // nobody asks for its status, and `$!` must stay what it was
	case isGuard(s) && !at.final && !r.lax:
		r.guard(s, at)
	default:
		r.statement(s, at)
	}
}

// guard makes `a && exit 1` the `if` that it means. A loop of `a && break` fails if a never passes.
func (r *rewriter) guard(s *syntax.Stmt, at position) {
	and := s.Cmd.(*syntax.BinaryCmd)
	passed, failed := "", ""
	if at.loop != "" && leavesBy(and.Y) == "break" && !isQuestion(and.X) {
		passed, failed = at.loop+"=0;", "; else "+at.loop+"=$?"
	}
	r.insert(outerStart(s), "if ")
	r.condition(and.X)
	r.replace(and.OpPos.Offset(), and.OpPos.Offset()+2, "; then "+passed)
	r.statement(and.Y, at)
	r.insert(end(s), "%s; fi", failed)
}

func (r *rewriter) statement(s *syntax.Stmt, at position) {
	if s.Negated {
		r.condition(s)
		return
	}
	if stages := stagesOf(s); len(stages) > 1 {
		r.pipeline(s, stages, at)
		return
	}
	if substitutions := r.substitutionsOf(s); len(substitutions) > 0 {
		defer r.watch(s, substitutions)()
	}
	switch cmd := s.Cmd.(type) {
	case *syntax.CallExpr:
		if r.awaitsAll && isBareWait(cmd) {
			r.insert(cmd.Pos().Offset(), "uap_")
		}
	case *syntax.BinaryCmd:
		r.chain(s, cmd, at)
	case *syntax.Block:
		r.list(cmd.Stmts, at)
	case *syntax.Subshell:
		r.apart(cmd.Stmts, at.captured)
	case *syntax.FuncDecl:
		r.apart([]*syntax.Stmt{cmd.Body}, false)
	case *syntax.IfClause:
		for clause := cmd; clause != nil; clause = clause.Else {
			r.condition(clause.Cond...)
			r.list(clause.Then, at)
		}
	case *syntax.CaseClause:
		for _, item := range cmd.Items {
			r.list(item.Stmts, at)
		}
	case *syntax.ForClause:
		r.loop(s, cmd.Do, at)
	case *syntax.WhileClause:
		r.loop(s, cmd.Do, at)
	}
}

// chain rewrites `a && b` and `a || b`.
func (r *rewriter) chain(s *syntax.Stmt, cmd *syntax.BinaryCmd, at position) {
	if isGuard(s) || isBranch(cmd) {
		r.condition(cmd.X)
	} else {
		r.statement(cmd.X, at.asFinal(true))
	}
	r.statement(cmd.Y, at)
}

// apart rewrites a list whose options and loops are its own.
func (r *rewriter) apart(list []*syntax.Stmt, captured bool) {
	lax := r.lax
	r.list(list, position{final: true, captured: captured})
	r.lax = lax
}

// loop ends a loop at the first round that fails, with that round's status.
func (r *rewriter) loop(s *syntax.Stmt, body []*syntax.Stmt, at position) {
	if r.lax || len(body) == 0 {
		r.list(body, at)
		return
	}
	status := r.variable()
	r.insert(start(s), "{ %s=0; ", status)
	r.list(body, position{loop: status, captured: at.captured})
	check := fmt.Sprintf("uap_ok || { %s=$?; break; }", status)
	if last := body[len(body)-1]; last.Background {
		r.insert(last.Semicolon.Offset()+1, " %s;", check)
	} else {
		r.insert(end(last), "; %s", check)
	}
	r.insert(end(s), `; uap_or "$%s" $?; }`, status)
}

// condition leaves a question as it was asked, since a stricter answer could make the script pass.
// But a pipeline that only shows a command's output, as `tests | tee log` does, asks about that.
func (r *rewriter) condition(list ...*syntax.Stmt) {
	for _, s := range list {
		stages := stagesOf(s)
		if len(stages) > 1 && !s.Background && onlyShows(stages[len(stages)-1]) {
			r.pipeline(s, stages, position{})
		} else if cmd, ok := s.Cmd.(*syntax.BinaryCmd); ok && len(stages) == 1 {
			r.condition(cmd.X, cmd.Y)
		}
	}
}

// followOptions notes `set +e` and `set -e`, and drops pipefail, which would end dash.
func (r *rewriter) followOptions(s *syntax.Stmt) {
	if program(s) != "set" {
		return
	}
	args := s.Cmd.(*syntax.CallExpr).Args
	for i := 1; i < len(args); i++ {
		flags, option := args[i].Lit(), ""
		isOption := len(flags) >= 2 && (flags[0] == '-' || flags[0] == '+')
		if !isOption || flags == "--" {
			return
		}
		if flags[len(flags)-1] == 'o' && i+1 < len(args) {
			i++
			option = args[i].Lit()
		}
		if option == "errexit" || hasFlag(flags, "e") {
			r.lax = flags[0] == '+'
		}
		if option == "pipefail" {
			// Any option will do in its place, if it changes nothing in a script.
			r.replace(args[i].Pos().Offset(), args[i].End().Offset(), "ignoreeof")
		}
	}
}
