package strictshell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	// tests say something about the machine, and do nothing else.
	tests = []string{"test", "[", "[[", "which", "type", "hash"}
	// searches exit 1 for "none" or "they differ", and with more for an error.
	searches = []string{"grep", "egrep", "fgrep", "rg", "pgrep", "diff", "cmp"}
	// leavers end the list that they are in.
	leavers = []string{"exit", "return", "break", "continue", "false"}
	// chores prepare or tidy up, and so are not what a check is about.
	chores = []string{".", "source", "export", "unset", "set", "rm", "mkdir", "cp", "mv", "ln"}
)

// words returns the arguments of a simple command. One that is not literal is "".
func words(s *syntax.Stmt) (all []string) {
	switch cmd := s.Cmd.(type) {
	case *syntax.CallExpr:
		for _, arg := range cmd.Args {
			all = append(all, arg.Lit())
		}
	case *syntax.DeclClause:
		all = []string{cmd.Variant.Value}
	case *syntax.TestClause:
		all = []string{"[["}
	}
	return all
}

func program(s *syntax.Stmt) string {
	if all := words(s); len(all) > 0 {
		return path.Base(all[0])
	}
	return ""
}

func begins(s *syntax.Stmt, first ...string) bool {
	all := words(s)
	return len(all) >= len(first) && slices.Equal(all[:len(first)], first)
}

func hasFlag(word, letters string) bool {
	return !strings.HasPrefix(word, "--") && strings.ContainsAny(word, letters)
}

func isTest(s *syntax.Stmt) bool {
	if cmd, ok := s.Cmd.(*syntax.BinaryCmd); ok {
		return isTest(cmd.X) && isTest(cmd.Y)
	}
	return slices.Contains(tests, program(s)) || begins(s, "command", "-v")
}

// isQuestion reports whether a status of 1 is an answer, and not a failure.
func isQuestion(s *syntax.Stmt) bool {
	if cmd, ok := s.Cmd.(*syntax.BinaryCmd); ok && cmd.Op == syntax.AndStmt {
		return isQuestion(cmd.X)
	} else if ok {
		return isQuestion(cmd.Y)
	}
	return isTest(s) || slices.Contains(searches, program(s)) || begins(s, "git", "grep")
}

// isGuard reports whether `a && b` means "if a, then b", and not that both must pass:
// b leaves, as in `grep -q TODO notes && exit 1`, or is a chore, as in `[ -f .env ] && . ./.env`.
func isGuard(s *syntax.Stmt) bool {
	cmd, ok := s.Cmd.(*syntax.BinaryCmd)
	if !ok || cmd.Op != syntax.AndStmt || s.Negated {
		return false
	}
	call, isCall := cmd.Y.Cmd.(*syntax.CallExpr)
	isChore := isCall && len(call.Args) == 0 || slices.Contains(chores, program(cmd.Y))
	return leavesBy(cmd.Y) != "" || isChore && isTest(cmd.X)
}

// isBranch reports whether a chain is `a && exit 1 || b`, whose left side is a condition.
func isBranch(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.OrStmt && isGuard(cmd.X) }

// leavesBy returns the command with which a statement always leaves its list, or "".
func leavesBy(s *syntax.Stmt) string {
	if block, ok := s.Cmd.(*syntax.Block); ok && len(block.Stmts) > 0 {
		return leavesBy(block.Stmts[len(block.Stmts)-1])
	}
	if name := program(s); slices.Contains(leavers, name) {
		return name
	}
	return ""
}

func onlyShows(s *syntax.Stmt) bool {
	return slices.Contains([]string{"tee", "cat", "head", "tail"}, program(s))
}

// follows reports whether a stage is `tail -f`, which ends only by losing its reader.
func follows(s *syntax.Stmt) bool {
	isFollow := func(word string) bool {
		isShort := strings.HasPrefix(word, "-") && hasFlag(word, "fF")
		return isShort || strings.HasPrefix(word, "--follow")
	}
	return slices.Contains(words(s), "tail") && slices.ContainsFunc(words(s), isFollow)
}

// examinesStatus reports whether a statement tests or keeps `$?`. Printing it is neither.
func examinesStatus(s *syntax.Stmt) bool {
	var first syntax.Node
	switch cmd := s.Cmd.(type) {
	case *syntax.BinaryCmd:
		return examinesStatus(cmd.X)
	case *syntax.IfClause:
		return len(cmd.Cond) > 0 && examinesStatus(cmd.Cond[0])
	case *syntax.CaseClause:
		first = cmd.Word
	case *syntax.CallExpr, *syntax.DeclClause, *syntax.TestClause, *syntax.ArithmCmd:
		first = cmd
	}
	if first == nil || program(s) == "echo" || program(s) == "printf" {
		return false
	}
	found := false
	syntax.Walk(first, func(node syntax.Node) bool {
		if expansion, ok := node.(*syntax.ParamExp); ok && expansion.Param != nil {
			found = found || expansion.Param.Value == "?"
		}
		_, isInner := node.(*syntax.Stmt)
		return !isInner
	})
	return found
}

func isBareWait(call *syntax.CallExpr) bool {
	return len(call.Args) == 1 && len(call.Assigns) == 0 && call.Args[0].Lit() == "wait"
}

// awaitsAll reports whether a script leaves its background commands to a bare `wait`.
// One that kills any, or waits for one by name, looks after them itself.
func awaitsAll(file *syntax.File) bool {
	bare, managed := false, false
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			name := call.Args[0].Lit()
			bare = bare || isBareWait(call)
			waitsForOne := name == "wait" && !isBareWait(call)
			managed = managed || waitsForOne || strings.HasSuffix(name, "kill")
		}
		return true
	})
	return bare && !managed
}
