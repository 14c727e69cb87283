package strictshell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// stagesOf returns the stages of a pipeline, or else the statement alone.
func stagesOf(s *syntax.Stmt) []*syntax.Stmt {
	cmd, ok := s.Cmd.(*syntax.BinaryCmd)
	if !ok || cmd.Op != syntax.Pipe && cmd.Op != syntax.PipeAll {
		return []*syntax.Stmt{s}
	}
	return append(stagesOf(cmd.X), stagesOf(cmd.Y)...)
}

// collect has a statement fail if a subshell of it did. It returns the folder that
// those report to, and a function to call once the statement's inside is rewritten.
func (r *rewriter) collect(s *syntax.Stmt) (folder string, done func()) {
	variable := r.variable()
	folder = `"$` + variable + `"`
	r.insert(start(s), "{ uap_open %s && :; ", variable)
	return folder, func() { r.insert(end(s), "; uap_close %s $?; }", folder) }
}

// record runs a list in a subshell, then the commands in after, and reports the list's status.
func (r *rewriter) record(list []*syntax.Stmt, captured bool, after, report string) {
	r.insert(outerStart(list[0]), " if ( ")
	r.apart(list, captured)
	const closing = " ); then %s:; else uap_status=$?; %[1]s%s; fi "
	r.insert(end(list[len(list)-1]), closing, after, report)
}

func (r *rewriter) pipeline(s *syntax.Stmt, stages []*syntax.Stmt, at position) {
	folder, done := r.collect(s)
	defer done()
	for i, stage := range stages {
		drain := ""
		if i > 0 && !follows(stages[i-1]) {
			drain = fmt.Sprintf("uap_drain %s %d; ", folder, i-1)
		}
		report := fmt.Sprintf(`uap_end %s %d "$uap_status"`, folder, i)
		switch last := i == len(stages)-1; {
		case !last && follows(stage):
			report = `[ "$uap_status" -eq 141 ] || ` + report
		case !last && at.captured && isQuestion(stage):
			report = `[ "$uap_status" -eq 1 ] || ` + report
		}
		r.record(stages[i:i+1], at.captured, drain, report)
	}
}

// watch has a statement fail if one of its substitutions did.
func (r *rewriter) watch(s *syntax.Stmt, substitutions []*syntax.CmdSubst) (done func()) {
	folder, done := r.collect(s)
	for _, sub := range substitutions {
		report := fmt.Sprintf(`uap_end %s 0 "$uap_status"`, folder)
		if isQuestion(sub.Stmts[len(sub.Stmts)-1]) {
			report = `[ "$uap_status" -eq 1 ] && exit 1; ` + report
		}
		r.record(sub.Stmts, true, "", report)
	}
	return done
}

// substitutionsOf returns those in a statement's own words, and not in the statements inside it.
func (r *rewriter) substitutionsOf(s *syntax.Stmt) (found []*syntax.CmdSubst) {
	syntax.Walk(s, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			return node == s
		case *syntax.Redirect:
			return node.Hdoc == nil
		case *syntax.CmdSubst:
			if r.canWatch(node) {
				found = append(found, node)
			}
			return false
		}
		return true
	})
	return found
}

// canWatch leaves out what would mean something else in a subshell, such as `$(jobs -p)` and
// `$(<file)`, and backquotes with escapes, whose offsets are not those of the source.
func (r *rewriter) canWatch(sub *syntax.CmdSubst) bool {
	source := r.source[sub.Pos().Offset():sub.End().Offset()]
	special := func(s *syntax.Stmt) bool {
		return s.Cmd == nil || s.Background || program(s) == "jobs"
	}
	hasEscapes := sub.Backquotes && strings.Contains(source, `\`)
	return len(sub.Stmts) > 0 && !slices.ContainsFunc(sub.Stmts, special) && !hasEscapes
}
