package proof

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"git-uap/gate/doubt"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// A check fails if any of its own commands does, but a recipe or a script that it calls keeps the
// shell's rules. One that loses the tests' status passes whatever they find, so only their counts
// can speak for it.

// A lostStatus is a command that runs tests, and that cannot fail its check.
type lostStatus struct {
	file, command string
	endless       bool // the end of its output is cut off too
}

// hearing is what the text of some checks says of how their tests' results come out.
type hearing struct {
	muffled bool // some output is hidden or filtered
	lost    []lostStatus
	runners []string // those that are called by name
}

// origin is where some shell text comes from.
type origin struct {
	file    string // empty for a check's own text
	options string // the text that starts its shell
	mayFail bool   // its runner goes on whatever its status
}

// checkOptions is what a check's own shell amounts to.
const checkOptions = "set -e -o pipefail"

var (
	keepsPipes = text.Pattern(`(?m)^[^#\n]*(?:pipefail|PIPESTATUS)`)
	keepsLists = text.Pattern(`(?m)\$\?|errexit|(?:set|sh|SHELLFLAGS\W*) +-[a-z]*e`)
	// runner captures the name of one whose output is counted.
	runner = text.Pattern(`^(?:\S*python[\d.]* -m )?(?:\S*/)?` +
		`(go test|cargo test|node --test|unittest|pytest|jest|vitest|mocha|rspec)(?: |$)`)
	// testTask matches a command such as `npm run test:unit`, `make check` or `sh run_tests.sh`.
	testTask = text.Pattern(`^(?:\S*/)?(?:npm|pnpm|yarn|bun|deno|g?make|just|task|rake|mix|dotnet|` +
		`mvnw?|gradlew?|swift) (?:\S+ )*(?:test|check|spec)|^(?:\S*/)?(?:tox|phpunit|ctest|bats)\b|` +
		`^(?:\S*/|(?:\w*sh|python[\d.]*|node|ruby) (?:\S*/)?)[\w-]*(?:test|check)`)
	// onlyShows matches a command whose status says nothing of what it is given.
	onlyShows = text.Pattern(`^(?:tee|cat|head|tail|sed|sort|uniq|cut|tr|wc|echo|printf|true|:|rm` +
		`|exit 0|e?grep -\w*v\w*)(?: |$)`)
)

// noteLostStatus looks through a script. It leaves out what a substitution runs, since the script
// may go on to examine that.
func (t *trail) noteLostStatus(script *syntax.File, source string, from origin) {
	settings := from.options + "\n" + source
	lose := func(stmt *syntax.Stmt, endless bool) {
		if command := testCommand(stmt); command != "" {
			t.lost = append(t.lost, lostStatus{from.file, command, endless})
		}
	}
	for i, stmt := range script.Stmts {
		isOverruled := i < len(script.Stmts)-1 && !keepsLists().MatchString(settings) &&
			!slices.ContainsFunc(script.Stmts[i+1:], mayJudge)
		if from.mayFail || isOverruled {
			lose(stmt, false)
		}
	}
	syntax.Walk(script, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst:
			return false
		case *syntax.Stmt:
			if found := runner().FindStringSubmatch(commandOf(n)); found != nil {
				t.runners = list.AppendNew(t.runners, found[1])
			}
		case *syntax.BinaryCmd:
			if isPipe(n) && mayJudge(n.Y) {
				return false
			}
			if n.Op == syntax.OrStmt && !mayJudge(n.Y) || isPipe(n) && !keepsPipes().MatchString(settings) {
				lose(n.X, strings.HasPrefix(commandOf(n.Y), "head"))
			}
		}
		return true
	})
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

func mayJudge(stmt *syntax.Stmt) bool { return !onlyShows().MatchString(commandOf(stmt)) }

// commandOf returns the words of a simple command, or "" for any other statement.
func commandOf(stmt *syntax.Stmt) string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok {
		return ""
	}
	argv := wordsOf(call)
	for len(argv) > 0 && argv[0] != "go" && wrapper().MatchString(argv[0]) {
		argv = argv[1:]
	}
	return strings.Join(argv, " ")
}

// testCommand returns the command that runs tests at the end of a chain or the start of a pipeline.
func testCommand(stmt *syntax.Stmt) string {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.BinaryCmd:
		if cmd.Op == syntax.AndStmt {
			return testCommand(cmd.Y)
		} else if isPipe(cmd) {
			return testCommand(cmd.X)
		}
	case *syntax.Subshell:
		if last := len(cmd.Stmts) - 1; last >= 0 {
			return testCommand(cmd.Stmts[last])
		}
	}
	if command := commandOf(stmt); runner().MatchString(command) || testTask().MatchString(command) {
		return command
	}
	return ""
}

// unheard finds a pass for which neither the tests' status nor their counts speak.
func (c *Case) unheard(r results) []doubt.Doubt {
	// A check that failed by its status has another way to tell, as by searching its log.
	if len(c.lost) == 0 || r.canFail || r.head.Tally.Failed > 0 {
		return nil
	}
	// go test counts nothing, so that the start of its output looks like all of it.
	lost, isCut := list.Find(c.lost, func(l lostStatus) bool {
		return l.endless && slices.Contains(c.runners, "go test")
	})
	if !isCut {
		if r.head.Tally.Runners >= max(1, len(c.runners)) {
			return nil
		}
		lost = c.lost[0]
	}
	message := fmt.Sprintf("the status of `%s` is lost and its results do not show, so it may have "+
		"failed: make the check fail when it does", text.Clip(lost.command, 80))
	return []doubt.Doubt{{Kind: doubt.Unreadable, Path: lost.file, Message: message}}
}
