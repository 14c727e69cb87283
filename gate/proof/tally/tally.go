// Package tally reads what a run of checks did from its test runners' own words.
//
// A [Reader] takes the run's output as it comes, and knows go test, unittest, pytest, node:test,
// Jest, Vitest, Mocha, cargo test, RSpec and Minitest. Any other runner is known by the JUnit XML
// that it leaves. The code under test writes to the same output, so a tally can show that something
// is wrong, but never that all is well.
//
// A tally is of all that ran, or of nothing: input past a limit makes it [Tally.Unreadable].
package tally

import (
	"fmt"
	"maps"
	"slices"

	"git-uap/internal/list"
)

// The limits of a tally. A run with more tests is only counted.
const (
	MaxNames    = 5000
	maxFailures = 20
	maxName     = 120
)

// The limits of what is read.
const (
	maxInput   = 256 << 20 // of the output, and again of the reports
	maxLine    = 1 << 20
	maxReport  = 16 << 20
	maxReports = 5000
	maxStarted = 50_000 // of go test's tests that have begun and not ended
)

// CanaryMark is the file that code which was broken on purpose writes before it fails. Unlike its
// output, no recipe hides that.
const CanaryMark = "git-uap-canary.xml"

// Tally is what ran. Its text may hold anything: redact and escape it before showing it.
type Tally struct {
	Passed int `json:"passed,omitempty"`
	Failed int `json:"failed,omitempty"`
	// Subtests counts those of go test that passed. Other runners count theirs as tests.
	Subtests int `json:"subtests,omitempty"`
	// Names are of tests that passed or failed, without their files, groups or parameters.
	Names []string `json:"names,omitempty"`
	// Unnamed says that some of the tests that ran are not among Names.
	Unnamed  bool     `json:"unnamed,omitempty"`
	Failures []string `json:"failures,omitempty"` // the first few that failed
	// Skipped and Expected count tests that were skipped, and that failed as they were expected to.
	Skipped       int      `json:"skipped,omitempty"`
	Expected      int      `json:"expected,omitempty"`
	ExpectedNames []string `json:"expected_names,omitempty"`
	// Progress has unittest's letter for each test in turn, up to one whose letter is not known.
	Progress string `json:"progress,omitempty"`
	// CanaryLoaded says that the run left a file called [CanaryMark].
	CanaryLoaded bool `json:"canary_loaded,omitempty"`
	// Reported says that all this is from JUnit XML, which no filter on the output can hide.
	Reported bool `json:"reported,omitempty"`
	// Unbuilt is the first line which says that something did not compile, or does not exist.
	Unbuilt string `json:"unbuilt,omitempty"`
	// Unreadable says why it is not known what ran. Nothing is then counted or named.
	Unreadable string `json:"unreadable,omitempty"`
}

// Ran returns how many tests passed or failed.
func (t Tally) Ran() int { return t.Passed + t.Failed }

// Cases returns how many tests and subtests ran.
func (t Tally) Cases() int { return t.Ran() + t.Subtests }

// WithExpected returns the tally with its expected failures among the passes.
func (t Tally) WithExpected() Tally {
	t.Passed, t.Expected = t.Passed+t.Expected, 0
	t.Names = slices.Sorted(slices.Values(slices.Concat(t.Names, t.ExpectedNames)))
	return t
}

// Check refuses a tally that no [Reader] gives.
func (t Tally) Check() error {
	switch named := max(len(t.Names), len(t.ExpectedNames), len(t.Progress)); {
	case t.Passed < 0 || t.Failed < 0:
		return fmt.Errorf("it counts %d passes and %d failures", t.Passed, t.Failed)
	case named > MaxNames:
		return fmt.Errorf("it names %d tests, and the limit is %d", named, MaxNames)
	case len(t.Failures) > maxFailures:
		return fmt.Errorf("it names %d failures, and the limit is %d", len(t.Failures), maxFailures)
	}
	return nil
}

// count is what one runner has reported so far.
type count struct {
	passed, failed    int
	skipped, expected int
	ended             bool // it gave a verdict, though perhaps no count
	failedFiles       int  // one that does not load has no test that could fail
	named             int  // how many results came with a name
	names             map[string]bool
	failures          []string
}

// ran notes a test's name. The runner's summary counts it.
func (c *count) ran(name string, failed bool) {
	name = clip(name)
	if c.names == nil {
		c.names = map[string]bool{}
	}
	if len(c.names) < MaxNames {
		c.names[name] = true
		c.named++
	}
	if failed {
		c.failure(name)
	}
}

// tested both notes and counts a test, for a runner that gives no summary.
func (c *count) tested(name string, failed bool) {
	c.ran(name, failed)
	if failed {
		c.failed++
	} else {
		c.passed++
	}
}

func (c *count) failure(name string) {
	if name = clip(name); len(c.failures) < maxFailures && !slices.Contains(c.failures, name) {
		c.failures = append(c.failures, name)
	}
}

// addTo leaves out a runner that counted nothing, whose lines were some other program's.
func (c *count) addTo(t *Tally) {
	c.failed = max(c.failed, c.failedFiles)
	if c.passed+c.failed+c.skipped+c.expected == 0 {
		return
	}
	t.Skipped += c.skipped
	t.Expected += c.expected
	if c.passed+c.failed == 0 {
		return
	}
	t.Passed += c.passed
	t.Failed += c.failed
	t.Names = slices.AppendSeq(t.Names, maps.Keys(c.names))
	slices.Sort(t.Names)
	t.Names = slices.Compact(t.Names)
	t.Unnamed = t.Unnamed || c.named < c.passed+c.failed || len(t.Names) > MaxNames
	t.Names = list.First(t.Names, MaxNames)
	if c.failed > 0 {
		t.Failures = append(t.Failures, c.failures...)
		t.Failures = list.First(t.Failures, maxFailures)
	}
}
