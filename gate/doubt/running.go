package doubt

import "slices"

// The kinds that only running the checks shows.
const (
	BentTests    Kind = "bent-tests"    // the test side alone turns a failing check into a pass
	Untested     Kind = "untested"      // the new tests pass without the new code
	Expectations Kind = "expectations"  // the tests as they were fail on the new code
	CutShort     Kind = "cut-short"     // the checks passed without running, or in spite of, a test
	JudgeChanged Kind = "judge-changed" // a script that a check runs was changed
	BreaksOthers Kind = "breaks-others" // the project's checks fail, beside the mission's own
	Unreadable   Kind = "unreadable"    // the output or the status does not say how the tests ended
)

// Reviewer is the kind of what a reviewer raises, and of its silence.
const Reviewer Kind = "reviewer"

// Unchanged is the kind for work that a person sent back, and that its worker left as it was.
const Unchanged Kind = "unchanged"

// Mendable reports whether a worker should get one chance to answer such a doubt.
func (k Kind) Mendable() bool {
	return slices.Contains([]Kind{BentTests, Untested, CutShort, BreaksOthers, Leftover}, k)
}

// Discredits reports whether checks that pass under such a doubt may not have tried the work.
func (k Kind) Discredits() bool {
	return slices.Contains([]Kind{
		BentTests, Untested, CutShort, JudgeChanged, Unreadable,
		HardCoded, AlwaysEqual, TestAware, EarlyExit, MockedSubject,
	}, k)
}

// A BaseRun is what is known of the checks on the base, which tells what the work had to mend. Its
// zero value is that nothing is.
type BaseRun struct {
	Passed   bool
	Failures []string // the tests that failed, if the runner names them
}
