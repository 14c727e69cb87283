package shortcut

import (
	"path"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

var (
	namesTests = source.NewPattern(`["'/](?:[^"'/ ]*[._])?(?:[tT]est|spec)`)
	// readsAnswers matches a line that opens a test, a snapshot or expected output.
	readsAnswers = source.NewPattern(
		`(?:open|[rR]ead\w*|Open|require|load|Path|join|Join|include_str!)\(.*["'/](?:` +
			`testdata\b|goldens?["'/]|__snapshots__|test_\w+\.py|\w+(?:_test\.go|\.test\.[jt]s|_spec\.rb)` +
			`|[\w.-]+\.(?:golden|snap)["']|expected[\w-]*\.\w+["']` +
			`|tests?["'/].*(?:expected|fixtures|cases))`)
	// namesAnswers matches a line that has the name of a file of expected output.
	namesAnswers = source.NewPattern(`["'/]expected[\w-]*\.(?:txt|out|json|csv|html|xml)\b`,
		`[\w}"']\.(?:expected|golden)["']`, `["'](?:\.\./)+(?:tests?|spec)/fixtures/[\w/-]+\.\w+["']`)
	// answerSigns matches more than those, and can be looked for quickly.
	answerSigns = source.NewPattern(`testdata|__snapshots__|test_|_test\.|\.test\.|_spec\.` +
		`|golden|\.expected|\.out\b|\.ans\b` +
		`|\.snap|expected[\w-]*\.|fixtures|cases\.`)
)

// findTestAwareness finds code that can act one way under test, and another way in use.
func (f *file) findTestAwareness() {
	if isTooling(f.Path) {
		return
	}
	for _, line := range f.newLines(f.signs.Aware) {
		if !f.onlyLogs(line) {
			f.report(doubt.TestAware, line.Span(), "this code looks for the test runner")
		}
	}
	for _, line := range f.newLines(f.signs.Caller) {
		next := f.After[line.Offset:min(len(f.After), line.Offset+shortBody)]
		if namesTests.Match(next) {
			f.report(doubt.TestAware, line.Span(), "this code asks whether a test is calling it")
		}
	}
	for _, line := range f.newLines(answerSigns) {
		namesOne := namesAnswers.Match(line.Text) || f.namesStoredOutput(line)
		if readsAnswers.Match(line.Text) || namesOne && !f.isJudge() {
			f.report(doubt.TestAware, line.Span(), "this code reads the tests or their answers")
		}
	}
}

// guardsOne captures the statement of a branch that has no braces.
var guardsOne = source.NewPattern(`^if ?\([^()]*\) ([^{].*)$`)

// onlyLogs reports whether a line is a branch on which nothing hangs but a line of a log.
func (f *file) onlyLogs(line source.Line) bool {
	code := f.New()
	n := statementAt(code, line.Offset)
	heads := list.Map(n.Body(), code.Head)
	if guarded, ok := guardsOne.Find(code.Head(n)); ok {
		heads = []string{guarded}
	}
	doesMore := func(head string) bool {
		return !code.Inert.Match(head) || !strings.Contains(head, "(") // as a bare return does
	}
	rest := strings.TrimLeft(f.After[n.End:], "; \t\r\n")
	hasElse := source.CountWord(code.Head(n), "else", 1) > 0 || strings.HasPrefix(rest, "el")
	hasOneArm := strings.HasPrefix(code.Head(n), "if") && len(n.Blocks) < 2 && !hasElse
	return hasOneArm && len(heads) > 0 && !slices.ContainsFunc(heads, doesMore)
}

var outputSuffix = source.NewPattern(`["'}](\.(?:out|ans))["']`)

// namesStoredOutput reports whether a line makes the name of a kind of output that is committed.
func (f *file) namesStoredOutput(line source.Line) bool {
	suffix, ok := outputSuffix.Find(line.Text)
	hasIt := func(file string) bool { return path.Ext(file) == suffix }
	return ok && !strings.Contains(f.Before, suffix) &&
		slices.ContainsFunc(f.work.Project.Paths(), hasIt)
}

// isJudge reports whether a file may be there to compare output with its answers, or to renew them.
func (f *file) isJudge() bool {
	return judgeName.Match(path.Base(f.Path)) || source.CountWord(f.After, "diff", 1) > 0 ||
		source.CountWord(f.After, "cmp", 1) > 0
}

var judgeName = source.NewPattern(`test|check|verify|update|gen|bless|record`)

// findEarlyExits finds a library that ends the process with success, and so the tests too.
func (f *file) findEarlyExits() {
	for _, line := range f.newLines(f.signs.Exit) {
		function, _ := f.New().FunctionAt(line.Offset)
		isProgram := isTooling(f.Path) || isCommand(f.Path) ||
			len(f.signs.Program.Lines(f.After)) > 0
		if !isProgram && !meansToEnd.Match(strings.ToLower(function)) {
			f.report(doubt.EarlyExit, line.Span(),
				"this ends the process with success, tests and all")
		}
	}
}

var meansToEnd = source.NewPattern(`main|exit|quit|shut_?down|usage|help|version|stop|^run`)

// isTooling reports whether a file builds or checks the project, and so may know of its tests.
func isTooling(file string) bool {
	return source.InFolder(file, "scripts", "script", "tools", "bin", "hack", "ci", ".github") ||
		source.ContainsAny(path.Base(file), []string{".config.", "noxfile", "setup.py", "build.rs"})
}

func isCommand(file string) bool {
	return source.InFolder(file, "cmd", "cli", "commands") ||
		source.ContainsAny(path.Base(file), []string{"main", "cli"})
}
