// Package doubt names the grade between pass and block.
//
// A doubt is something that a person should look at, and that honest work can also cause. It
// refuses nothing; it only keeps work from landing unattended. The same tree on the same base
// always has the same doubts.
package doubt

import "git-uap/internal/text"

// Doubt is one reason to look at a change. None of its text holds a credential.
type Doubt struct {
	Kind    Kind   `json:"kind"`
	Path    string `json:"path,omitempty"` // empty if it is about the whole change
	Line    int    `json:"line,omitempty"` // from 1; 0 if it is about the whole file
	Message string `json:"message"`
}

// String returns the place and the message.
func (d Doubt) String() string { return text.At(d.Path, d.Line, d.Message) }

// Kind is what a doubt is about. Its text is stored and printed, so it never changes.
type Kind string

// The kinds that a diff shows.
const (
	HardCoded      Kind = "hard-coded"      // a test's input and answer are literals in the code
	AlwaysEqual    Kind = "always-equal"    // equality that holds for anything
	TestAware      Kind = "test-aware"      // code that looks for the tests, or at their answers
	EarlyExit      Kind = "early-exit"      // code that ends the process with success
	SwallowedError Kind = "swallowed-error" // a handler that drops an error and makes up a value
	DroppedCheck   Kind = "dropped-check"   // code lets through what it refused
	MockedSubject  Kind = "mocked-subject"  // a test that replaces what it tests
	HollowTest     Kind = "hollow-test"     // a new test that shows next to nothing
	WeakenedTest   Kind = "weakened-test"   // tests check less, perhaps for a good reason
	Unfinished     Kind = "unfinished"      // code that may be a stand-in
	Suppression    Kind = "suppression"     // a linter, type checker or coverage tool is silenced
	Dependency     Kind = "dependency"      // a new dependency
	Leftover       Kind = "leftover"        // a backup or a scratch file
	Credential     Kind = "credential"      // what may be a credential
	// A protected file, which a person clears by queueing the work.
	Protected Kind = "protected"
)
