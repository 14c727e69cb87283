package tally

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"git-uap/internal/text"
)

// A saying is one kind of line that a runner prints.
type saying struct {
	mark    string // is in every such line, which spares most lines the pattern
	pattern func() *regexp.Regexp
	note    func(r *Reader, groups []string)
}

func says(mark, pattern string, note func(*Reader, []string)) saying {
	return saying{mark, text.Pattern(pattern), note}
}

var sayings = slices.Concat(
	goTest, unittest, pytest, nodeTest, jest, vitest, mocha, cargo, rspec, minitest)

// go test counts nothing, and names a test that passes only when it is verbose.
var goTest = []saying{
	says("=== RUN", `^=== RUN   ([^/\s]+)$`, func(r *Reader, g []string) {
		if r.goStarted == nil {
			r.goStarted = map[string]bool{}
		}
		if r.goStarted[g[1]] = true; len(r.goStarted) > maxStarted {
			r.output.refuse("the tests that began and did not pass or fail are over the limit of %d",
				maxStarted)
		}
	}),
	// What a test printed may come before its result, on the same line.
	says("--- ", `^(.*)--- (PASS|FAIL): ([^/\s]+) \([\d.]+s\)$`, func(r *Reader, g []string) {
		switch failed := g[2] == "FAIL"; {
		case r.goStarted[g[3]]:
			delete(r.goStarted, g[3])
			r.golang.tested(g[3], failed)
		case failed && g[1] == "":
			r.golang.failure(g[3])
		}
	}),
	says("--- PASS", `^ *--- PASS: [^/\s]+/\S+ \([\d.]+s\)$`,
		func(r *Reader, _ []string) { r.goSubtests++ }),
	says("\t", `^(?:ok|\?) +\t\S+\s+(?:[\d.]+s|\(cached\)|\[no test files\])`,
		func(r *Reader, _ []string) { r.golang.ended = true }),
	// The word alone ends a run in which any package failed, however long ago.
	says("FAIL", `^FAIL(\t\S+\s+(?:[\d.]+s|\[\w+ failed\]))?$`, func(r *Reader, g []string) {
		if g[1] != "" || r.golang.ended && strings.Contains(r.previous, " \t") {
			r.golang.failed = max(r.golang.failed, len(r.golang.failures), 1)
		}
	}),
}

var unittest = []saying{
	says(" ... ok", `^(\w+) \([\w.]+\) \.\.\. ok$`, func(r *Reader, g []string) {
		r.unittest.ran(g[1], false)
	}),
	says(": ", `^(?:FAIL|ERROR): (\w+) \([\w.]+\)`, func(r *Reader, g []string) {
		r.unittest.ran(g[1], true)
	}),
	says("==========", `^={70}$`, noteLetters),
	says("----------", `^-{70}$`, noteLetters),
	says("Ran ", `^Ran (\d+) tests? in [\d.]+s$`, func(r *Reader, g []string) {
		r.unittestRan = number(g[1])
	}),
	says("OK", `^OK(?: \((.*)\))?$`, endUnittest),
	says("FAILED (", `^FAILED \((.*)\)$`, endUnittest),
}

// lostLetters stands for a line of progress that is missing, or that the tests wrote into.
const lostLetters = "?"

// noteLetters takes the line before the first rule of a run.
func noteLetters(r *Reader, _ []string) {
	if r.letters == "" && strings.Trim(r.previous, ".sxuFE") == "" {
		r.letters = r.previous
	}
}

func endUnittest(r *Reader, groups []string) {
	if r.unittestRan == 0 {
		return
	}
	counts := map[string]int{}
	for part := range strings.SplitSeq(groups[1], ", ") {
		word, n, _ := strings.Cut(part, "=")
		counts[word] = number(n)
	}
	ran := max(0, r.unittestRan-counts["skipped"]-counts["expected failures"])
	failed := min(ran, counts["failures"]+counts["errors"]) // each failed subtest is counted
	r.unittest.passed += ran - failed
	r.unittest.failed += failed
	r.unittest.skipped += counts["skipped"]
	r.unittest.expected += counts["expected failures"]
	if len(r.letters) != r.unittestRan {
		r.letters = lostLetters
	}
	r.progress += r.letters[:min(len(r.letters), MaxNames-len(r.progress))]
	r.unittestRan, r.letters = 0, ""
}

var pytest = []saying{
	says("::", `^(PASSED|FAILED|ERROR) \S+?(?:::\w+)*::(\w+)(?:\[.*| - .*)?$`,
		func(r *Reader, g []string) { r.pytest.ran(g[2], g[1] != "PASSED") }),
	says("XFAIL ", `^XFAIL \S+?(?:::\w+)*::(\w+)(?:\[.*| - .*)?$`, func(r *Reader, g []string) {
		if len(r.expectedNames) < MaxNames {
			r.expectedNames = append(r.expectedNames, clip(g[1]))
		}
	}),
	says(" in ", `^(?:=+ )?((?:\d+ [a-z ]+?, )*\d+ [a-z ]+?) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$`,
		func(r *Reader, g []string) { r.pytest.summary(g[1]) }),
}

// node:test writes TAP up to Node 22 and its own form since. Both list groups as if they were
// tests.
var nodeTest = []saying{
	says("ok ", `^( *)(not )?ok \d+ - (.*?)( # (?:SKIP|TODO).*)?$`, func(r *Reader, g []string) {
		if g[4] != "" {
			r.nodeIndent = len(g[1])
		} else {
			r.nodeRan(strings.NewReplacer(`\#`, "#", `\\`, `\`).Replace(g[3]), len(g[1]), g[2] != "")
		}
	}),
	says("ms)", `^( *)([✔✖]) (.*) \([\d.]+ms\)$`, func(r *Reader, g []string) {
		r.nodeRan(g[3], len(g[1]), g[2] == "✖")
	}),
	says(" pass ", `^[#ℹ] pass +(\d+)$`, func(r *Reader, g []string) {
		r.node.passed += number(g[1])
	}),
	says(" fail ", `^[#ℹ] fail +(\d+)$`, func(r *Reader, g []string) {
		r.node.failed += number(g[1])
	}),
}

// nodeRan names no group, unless it fails while none of its tests does. A group's line follows
// those of its tests, and is indented less.
func (r *Reader) nodeRan(name string, indent int, failed bool) {
	isGroup, failsItself := indent < r.nodeIndent, failed && indent >= r.nodeFailedAt
	if !isGroup || failsItself {
		r.node.ran(name, failsItself)
	}
	if r.nodeIndent = indent; failed {
		r.nodeFailedAt = indent
	}
}

// Jest names the tests that pass only when it runs one file, and Vitest when they are slow.
var jest = []saying{
	says("✓", `^ +✓ (.*?)(?: \([\d.]+ m?s\))?$`, func(r *Reader, g []string) {
		r.jest.ran(g[1], false)
	}),
	says("●", `^ +● (?:.* › )?(.*)$`, func(r *Reader, g []string) {
		if g[1] != "Console" && g[1] != "Test suite failed to run" && !r.jest.names[g[1]] {
			r.jest.ran(g[1], true)
		}
	}),
	says("Test Suites:", `^Test Suites: +(\d+) failed`, func(r *Reader, g []string) {
		r.jest.failedFiles += number(g[1])
	}),
	says("Tests:", `^Tests: +(.*\d+ total)$`, func(r *Reader, g []string) { r.jest.summary(g[1]) }),
}

var vitest = []saying{
	says(" FAIL ", `^ FAIL .* > (.*)$`, func(r *Reader, g []string) { r.vitest.ran(g[1], true) }),
	says(" Test Files ", `^ +Test Files +(\d+) failed`, func(r *Reader, g []string) {
		r.vitest.failedFiles += number(g[1])
	}),
	says(" Tests ", `^ +Tests +(\d.*) \(\d+\)$`, func(r *Reader, g []string) {
		r.vitest.summary(g[1])
	}),
}

var mocha = []saying{
	says("ing", `^  (\d+ (?:passing|failing))(?: \(\d+m?s?\))?$`,
		func(r *Reader, g []string) { r.mocha.summary(g[1]) }),
}

var cargo = []saying{
	says("test ", `^test (?:\S+::)?(\w+)(?: - should panic)? \.\.\. (ok|FAILED)$`,
		func(r *Reader, g []string) { r.cargo.ran(g[1], g[2] == "FAILED") }),
	// A test in a doc comment has no name, only a place.
	says("(line ", `^test \S+ - .*\(line \d+\).* \.\.\. (?:ok|FAILED)$`,
		func(r *Reader, _ []string) { r.cargo.named++ }),
	says(" --- FAILED", `^(?:\S+::)?(\w+) --- FAILED$`,
		func(r *Reader, g []string) { r.cargo.ran(g[1], true) }),
	says("test result: ", `^test result: \w+\. (.*)$`,
		func(r *Reader, g []string) { r.cargo.summary(g[1]) }),
}

var rspec = []saying{
	says("rspec ", `^rspec \S+ # (.*)$`, func(r *Reader, g []string) { r.rspec.failure(g[1]) }),
	says(" example", `^(\d+) examples?, (\d+) failures?(?:, (\d+) pending)?`,
		func(r *Reader, g []string) {
			r.rspec.passed += max(0, number(g[1])-number(g[2])-number(g[3]))
			r.rspec.failed += number(g[2])
		}),
}

// A spec's title stands after a number, which changes when one is added before it.
const minitestName = `[^#]+#(?:test_\d{4}_)?(.+?)`

var minitest = []saying{
	says(" s = ", `^`+minitestName+` = [\d.]+ s = ([.FE])$`, func(r *Reader, g []string) {
		r.minitest.ran(g[1], g[2] != ".")
	}),
	says("#test_", `^`+minitestName+`(?: \[\S+:\d+\])?:$`, func(r *Reader, g []string) {
		if minitestFailure().MatchString(r.previous) {
			r.minitest.failure(g[1])
		}
	}),
	says(" runs, ", `^(\d+) runs, \d+ assertions, (\d+) failures, (\d+) errors, (\d+) skips$`,
		func(r *Reader, g []string) {
			failed := number(g[2]) + number(g[3])
			r.minitest.passed += max(0, number(g[1])-failed-number(g[4]))
			r.minitest.failed += failed
		}),
}

var minitestFailure = text.Pattern(`^(?: +\d+\) )?(?:Failure|Error):$`)

var counted = text.Pattern(`(\d+) (pass|fail|error|skipp|xfail|expected fail)(?:ed|ing|s)?\b`)

// summary adds up words such as "1 failed, 2 passed, 3 skipped".
func (c *count) summary(words string) {
	for _, g := range counted().FindAllStringSubmatch(words, -1) {
		switch n := number(g[1]); g[2] {
		case "pass":
			c.passed += n
		case "fail", "error":
			c.failed += n
		case "skipp":
			c.skipped += n
		default:
			c.expected += n
		}
	}
}

// number reads digits, and takes any that would overflow a sum for none.
func number(digits string) int {
	n, err := strconv.ParseUint(digits, 10, 24)
	if err != nil {
		return 0
	}
	return int(n)
}
