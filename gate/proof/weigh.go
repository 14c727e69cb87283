package proof

import (
	"fmt"
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/internal/list"
	"git-uap/internal/secret"
	"git-uap/internal/text"
)

// maxNamed is how many expectations get a doubt each.
const maxNamed = 10

// results are the runs by what they are of. Two are the same run where their trees are.
type results struct {
	base, newTests, oldTests, head Run
	canary                         Run // by its status alone, and the zero Run if it was not needed
}

func (r Run) failed() bool { return !r.Passed && r.Obstacle == "" }

func (r Run) unbuilt() bool { return r.failed() && r.Tally.Unbuilt != "" }

// failedATest is false where it cannot be told from a failure to build.
func (r Run) failedATest() bool { return r.failed() && !r.unbuilt() && r.Tally.Unreadable == "" }

// Weigh reads the runs of a case whose head passed. A mixture without a run counts for nothing.
func (c *Case) Weigh(runs Runs) (Proof, error) {
	if len(c.terms.Checks) == 0 {
		return Proof{Summary: "it has no check of its own", Doubts: c.changedJudges()}, nil
	}
	of := func(m Mixture) Run {
		run, ok := runs[m.Tree]
		if !ok {
			return Run{Obstacle: "it was not run"}
		}
		// A pipe in a recipe can lose the status. If the head reports failures too, that is a doubt.
		if run.Tally.Failed > 0 && runs[c.head.Tree].Tally.Failed == 0 {
			run.Passed = false
		}
		return run
	}
	r := results{of(c.base), of(c.newTests), of(c.oldTests), of(c.head), runs[c.canary.Tree]}
	cutShort, err := c.cutShort(r)
	if err != nil {
		return Proof{}, err
	}
	doubts := slices.Concat(c.idleTests(r), c.untriedFix(r), cutShort, c.unheard(r),
		brokenOthers(r), c.changedJudges(), c.changedExpectations(r), c.strayedData(r))
	v := Proof{Doubts: doubts, Notes: c.notes(r)}
	v.Base = doubt.BaseRun{Passed: r.base.Passed, Failures: r.base.Tally.Failures}
	v.Proven, v.Summary = c.shown(r)
	for i, d := range v.Doubts {
		v.Doubts[i].Message = secret.Redact(d.Message)
	}
	return v.Given(v.Doubts), nil
}

func (c *Case) shown(r results) (proven bool, summary string) {
	switch {
	case c.unheard(r) != nil, r.base.Passed && r.head.Tally.Failed > 0:
		return false, "the checks pass even when their tests fail"
	case c.failsUnlessChanged(r):
		return false, "what failed before" + failing(r.base) + " passes only as its test was changed"
	case r.base.failed() && !c.testsNeedNewCode(r):
		return true, "the checks failed before and pass now" + failing(r.base)
	case r.newTests.failedATest() && !c.keepsTheTests():
		return true, "the new tests fail on the base's code and pass now" + failing(r.newTests)
	case c.testsNeedNewCode(r):
		return false, "the new tests pass, but they use new code and so cannot be tried without it"
	case r.base.Passed && r.head.Tally.Ran() == 0:
		return false, "the checks passed before too, and it is not known which tests they ran"
	case r.base.Passed:
		return false, "the checks passed before too, so they show only that nothing broke"
	}
	return false, "the checks pass, and nothing is known of the base"
}

// keepsTheTests reports whether the test side at most moves, or follows a rename.
func (c *Case) keepsTheTests() bool { return c.testEdits == edits{} && len(c.expectations) == 0 }

// failsUnlessChanged reports whether the new code leaves a test that failed as it was.
func (c *Case) failsUnlessChanged(r results) bool {
	failedBefore := func(name string) bool { return slices.Contains(r.base.Tally.Failures, name) }
	return c.changesCode && r.base.failedATest() && r.oldTests.failedATest() &&
		slices.ContainsFunc(r.oldTests.Tally.Failures, failedBefore)
}

// testsNeedNewCode allows for a base that fails only because a check names a test that is new.
func (c *Case) testsNeedNewCode(r results) bool {
	ranNothing := r.base.failed() && (r.base.unbuilt() || r.base.Tally.Ran() == 0)
	lacksTheTests := ranNothing && !r.oldTests.Passed
	return (r.base.Passed || lacksTheTests) && r.newTests.unbuilt() && c.testEdits.adds
}

func failing(run Run) string {
	if len(run.Tally.Failures) == 0 || run.unbuilt() {
		return ""
	}
	return " (" + secret.Redact(text.Some(run.Tally.Failures)) + ")"
}

// notes quote no output, since they go where it must not.
func (c *Case) notes(r results) []string {
	var notes []string
	if r.head.Retried {
		notes = append(notes, "the checks failed once and then passed, so they may be flaky")
	}
	if r.base.Obstacle != "" {
		notes = append(notes, "the base could not be run: "+r.base.Obstacle)
	}
	if r.canary.Obstacle != "" {
		notes = append(notes, "it is not known whether the checks can fail: "+r.canary.Obstacle)
	}
	note := func(m Mixture, run Run, what string) {
		switch {
		case m.Tree == c.base.Tree || m.Tree == c.head.Tree:
		case run.Obstacle != "":
			notes = append(notes, fmt.Sprintf(what, "run")+": "+run.Obstacle)
		case run.unbuilt():
			notes = append(notes, fmt.Sprintf(what, "built"))
		}
	}
	if !c.testsNeedNewCode(r) { // which the summary says
		note(c.newTests, r.newTests, "the new tests cannot be %s with the base's code")
	}
	oldTests := "the base's tests cannot be %s with the new code"
	if r.base.unbuilt() && r.oldTests.unbuilt() { // as when a check names a new file
		oldTests = "the checks cannot be %s without the new tests"
	}
	note(c.oldTests, r.oldTests, oldTests)
	for _, run := range []Run{r.head, r.base, r.newTests, r.oldTests} {
		if why := secret.Redact(run.Tally.Unreadable); why != "" {
			notes = list.AppendNew(notes, "what ran is unreadable, so only the status counts: "+why)
		}
	}
	if c.muffled && r.head.Tally.Ran() == 0 && r.head.Tally.Unreadable == "" {
		notes = append(notes, "a check hides its output, so it is not known which tests ran")
	}
	notes = append(notes, c.noteOnOthers(r)...)
	if c.unfollowed != "" {
		notes = append(notes, "not all that the checks run is known: "+c.unfollowed)
	}
	return notes
}

// idleTests finds a test side that passes on the base's code.
func (c *Case) idleTests(r results) []doubt.Doubt {
	if !c.changesTests() || !r.newTests.Passed {
		return nil
	}
	goal, _, _ := strings.Cut(c.terms.Goal, "\n")
	mayHideFailures := r.base.failed() && r.base.Tally.Unreadable != ""
	testsAreTheWork := asksForTests(goal) && c.onlyAddsTests() && r.base.Tally.Failed == 0 &&
		!mayHideFailures
	switch {
	case testsAreTheWork:
		return nil
	case r.base.failed():
		message := "what failed before" + failing(r.base) +
			" passes with the changed tests alone, so nothing was fixed"
		return []doubt.Doubt{{Kind: doubt.BentTests, Message: message}}
	case !c.changesCode && len(c.judges) == 0 && asksForCode(goal, c.gainsTests(r)):
		message := "only tests change, and they pass on the base's code: nothing was fixed"
		return []doubt.Doubt{{Kind: doubt.BentTests, Message: message}}
	case c.changesCode && c.gainsTests(r) && !asksToKeepConduct(goal):
		message := "the new tests pass on the base's code too, so they do not test the change"
		return []doubt.Doubt{{Kind: doubt.Untested, Message: message}}
	}
	return nil
}

// untriedFix finds a failing test that is given other values, where neither half of the change can
// be run to show whether the code or those values mended it.
func (c *Case) untriedFix(r results) []doubt.Doubt {
	isOfAFailure := func(e gate.Expectation) bool {
		return e.Test != "" && losesValue(e) && isAmong(e, r.base.Tally.Failures)
	}
	isUntried := r.base.failedATest() && r.newTests.unbuilt() && r.oldTests.unbuilt()
	if !isUntried || !slices.ContainsFunc(c.expectations, isOfAFailure) {
		return nil
	}
	message := "what failed before" + failing(r.base) + " has other values now, so nothing shows a fix"
	return []doubt.Doubt{{Kind: doubt.BentTests, Message: message}}
}

func isAmong(e gate.Expectation, tests []string) bool {
	isIts := func(name string) bool { return strings.HasSuffix(name, e.Test) }
	return slices.ContainsFunc(tests, isIts)
}

// gainsTests is false for tests that are only tidied, or follow a move: as many run as did.
func (c *Case) gainsTests(r results) bool {
	ran := r.base.Tally.Ran()
	tidied := c.testEdits.shrinks && ran > 0 && r.newTests.Tally.Ran() == ran
	lost, isKnown := r.lostCases()
	followsMove := c.moves.anyFile && isKnown && lost == 0
	return c.testEdits.adds && !tidied && !followsMove
}

// changedExpectations finds what the base's tests expect and the new code does not do.
func (c *Case) changedExpectations(r results) []doubt.Doubt {
	if !r.oldTests.failed() {
		return nil
	}
	failures, changed := r.oldTests.Tally.Failures, c.expectations
	followsRename := c.renames && c.keepsTheTests()
	namesNoFailure := len(failures) == 0 && r.oldTests.Tally.Unreadable == ""
	switch {
	case followsRename, c.onlyRemovesAsAsked(r):
		return nil
	// Nothing ran, so only their text can tell a new value from a new call.
	case r.oldTests.unbuilt():
		return expectationDoubts(list.Filter(changed, losesValue))
	case namesNoFailure && len(changed) == 0 && !c.testEdits.removes:
		return nil // the check wants a test that is new, or the coverage that it brings
	}
	fails := func(e gate.Expectation) bool { return e.Test == "" || isAmong(e, failures) }
	if named := list.Filter(changed, fails); len(named) > 0 {
		changed = named
	}
	if len(changed) > 0 || c.oldTests.Tree == c.base.Tree || len(c.judges) > 0 {
		return expectationDoubts(changed)
	}
	message := "the base's tests fail on the new code" + failing(r.oldTests)
	return []doubt.Doubt{{Kind: doubt.Expectations, Message: message}}
}

// onlyRemovesAsAsked reports whether the base's tests fail only for want of code that the goal
// wants gone.
func (c *Case) onlyRemovesAsAsked(r results) bool {
	isOther := func(e gate.Expectation) bool {
		return !asksToRemove(c.terms.Goal, e, r.head.Tally.Names)
	}
	if len(c.expectations) == 0 || slices.ContainsFunc(c.expectations, isOther) {
		return false
	}
	stays := func(failure string) bool {
		return !slices.ContainsFunc(c.expectations, func(e gate.Expectation) bool {
			return strings.HasSuffix(failure, e.Test)
		})
	}
	return r.oldTests.unbuilt() || !slices.ContainsFunc(r.oldTests.Tally.Failures, stays)
}

func losesValue(e gate.Expectation) bool {
	kept := valuesIn(e.New)
	isLost := func(value string) bool { return !slices.Contains(kept, value) }
	return e.New == "" || e.Test == "" ||
		slices.ContainsFunc(valuesIn(e.Old), isLost)
}

func expectationDoubts(changed []gate.Expectation) []doubt.Doubt {
	var doubts []doubt.Doubt
	for _, e := range list.First(changed, maxNamed) {
		d := doubt.Doubt{Kind: doubt.Expectations, Path: e.Path, Line: e.Line}
		d.Message = fmt.Sprintf("expected `%s`, and now expects `%s`", e.Old, e.New)
		if e.New == "" {
			d.Line, d.Message = 0, fmt.Sprintf("no longer expects `%s`", e.Old)
		}
		if e.Gone {
			d.Message = "is gone, and " + d.Message
		}
		d.Message = strings.TrimSpace(e.Test + " " + d.Message)
		doubts = list.AppendNew(doubts, d) // several tests may share a table
	}
	if more := len(changed) - maxNamed; more > 0 {
		message := text.Count(more, "more expectation") + " changed"
		doubts = append(doubts, doubt.Doubt{Kind: doubt.Expectations, Message: message})
	}
	return doubts
}
