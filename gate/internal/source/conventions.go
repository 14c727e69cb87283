package source

// TestConventions is how a language's tests are declared, switched off and made to fail.
// Unless noted, a pattern is tried on a statement's [File.Head], in which every string is "".
type TestConventions struct {
	Files     Pattern `yaml:"files"`     // paths that hold tests or their helpers
	Collected Pattern `yaml:"collected"` // paths that a runner finds with no configuration
	Misplaced Pattern `yaml:"misplaced"` // those of them that it passes over even so
	Platform  Pattern `yaml:"platform"`  // paths that are built on one platform only
	// Inline matches the text of any other file that holds tests beside its code.
	Inline Pattern `yaml:"inline"`
	// Nested matches the code of a helper, a loop or a branch that may declare tests within it.
	Nested Pattern `yaml:"nested"`

	// These are tried on a [File.Declaration].
	Test        Pattern `yaml:"test"`
	TestComment Pattern `yaml:"test_comment"` // or on the comment above it
	Group       Pattern `yaml:"group"`
	// Include brings in the tests of another file, whose name it captures.
	Include Pattern `yaml:"include"`
	// InnerGroup is what a type within a group needs to be collected, if anything.
	InnerGroup Pattern `yaml:"inner_group"`
	Setup      Pattern `yaml:"setup"` // runs before each test of its group
	// Main takes over from the runner, and must use the parameter that is captured.
	Main        Pattern `yaml:"main"`
	Uncollected Pattern `yaml:"uncollected"` // a test or group that the runner passes over
	Enrols      Pattern `yaml:"enrols"`      // unless its code holds this

	// Constraint is a comment that limits when the file is built; captures the condition.
	Constraint Pattern `yaml:"constraint"`
	Skip       Pattern `yaml:"skip"`
	// OptIn is a skip that is also the usual way to add a test that runs on request.
	OptIn      Pattern `yaml:"opt_in"`
	SkipIf     Pattern `yaml:"skip_if"`
	MarkAlias  Pattern `yaml:"mark_alias"` // gives an annotation another name, which it captures
	Focus      Pattern `yaml:"focus"`
	ExpectFail Pattern `yaml:"expect_fail"`
	Silence    Pattern `yaml:"silence"` // by itself keeps failures from counting
	Handler    Pattern `yaml:"handler"` // catches the failures of the block before it
	// Suppressor discards the failures within it; tried on its whole shape.
	Suppressor Pattern `yaml:"suppressor"`
	Recover    Pattern `yaml:"recover"` // catches what crashes after it; tried likewise
	Rethrow    Pattern `yaml:"rethrow"` // passes a caught failure on
	Exit       Pattern `yaml:"exit"`    // leaves the test, or a turn of its loop
	Closure    Pattern `yaml:"closure"` // opens a function, which an exit leaves instead
	Subtest    Pattern `yaml:"subtest"` // opens a function that is still the test
	Table      Pattern `yaml:"table"`   // holds a list of cases
	Row        Pattern `yaml:"row"`     // an annotation that is one case
	Assertion  Pattern `yaml:"assertion"`
	// Failure is an assertion that always fails, so that its branch is the check.
	Failure     Pattern `yaml:"failure"`
	Expectation Pattern `yaml:"expectation"` // a comment that the runner checks
	Tautology   Pattern `yaml:"tautology"`   // an assertion that cannot fail
	Weak        Pattern `yaml:"weak"`        // an assertion that almost any result passes
	Loose       Pattern `yaml:"loose"`       // one that more than one result passes
	Tolerance   Pattern `yaml:"tolerance"`   // captures how far off a result may be
	Precision   Pattern `yaml:"precision"`   // captures how many digits must agree
	// Equality is the start of a call that compares two of its arguments.
	Equality Pattern `yaml:"equality"`

	// Presence matches an assertion that only something came back, and Plumbing one that only no
	// error did.
	Presence Pattern `yaml:"presence"`
	Plumbing Pattern `yaml:"plumbing"`
	// These are tried on a line as it was written. Mock and Shadow capture the name that they
	// replace or define, and ModuleMock the module. Invented mocks one that is not installed.
	Mock       Pattern `yaml:"mock"`
	Shadow     Pattern `yaml:"shadow"`
	ModuleMock Pattern `yaml:"module_mock"`
	Invented   Pattern `yaml:"invented"`

	// Comparisons are the plain text that stands between the two sides of one.
	Comparisons []string `yaml:"comparisons"`
	Results     []string `yaml:"results"` // the usual names for the value under test
	// Redefinition says that a second function of the same name replaces the first.
	Redefinition bool `yaml:"redefinition"`

	// Pragmas are plain text that leaves code out of the coverage count. One that holds any of
	// FilePragmas does so for all of its file.
	Pragmas     []string `yaml:"pragmas"`
	FilePragmas []string `yaml:"file_pragmas"`
}

// StubConventions is how a language's unfinished code looks.
type StubConventions struct {
	Unfinished Pattern `yaml:"unfinished"` // a statement that is a stub wherever it stands
	// Unimplemented is one that is a stub by itself, but may refuse a case or mark an abstract
	// method.
	Unimplemented Pattern `yaml:"unimplemented"`
	Failing       Pattern `yaml:"failing"` // one that is unimplemented if its message says so
	// Unsupported is one that is a stub only where it replaces a working body.
	Unsupported Pattern `yaml:"unsupported"`
	Trivial     Pattern `yaml:"trivial"` // one that does nothing, or returns a constant
	Empty       Pattern `yaml:"empty"`   // one that stands where a body must
	// Abstract is the declaration of a function or type that others fill in.
	Abstract Pattern `yaml:"abstract"`
	// Overridable says that an unimplemented method is the usual way to declare an abstract one.
	Overridable bool `yaml:"overridable"`
}

// ShortcutConventions is how code looks that gets past tests without doing the work.
// Each pattern is tried on a line as it was written, through [Pattern.Lines].
type ShortcutConventions struct {
	Equality Pattern `yaml:"equality"` // defines how values compare, and captures the name
	// Aware asks whether tests are running, or tampers with their runner.
	Aware    Pattern `yaml:"aware"`
	Caller   Pattern `yaml:"caller"`   // asks who is calling
	Exit     Pattern `yaml:"exit"`     // ends the process with success
	Program  Pattern `yaml:"program"`  // shows that the file is a program, which may do that
	Handler  Pattern `yaml:"handler"`  // opens a block that handles an error
	Broad    Pattern `yaml:"broad"`    // a handler of every error
	Fallback Pattern `yaml:"fallback"` // gives a value in place of any error, and captures it
	Discard  Pattern `yaml:"discard"`  // throws away the error of a call, which it captures
	Muffle   Pattern `yaml:"muffle"`   // drops every error within it or after it
	// OnSuccess goes on only if a call, which it captures, gave no error.
	OnSuccess Pattern `yaml:"on_success"`
	Abort     Pattern `yaml:"abort"`     // ends a script as a failure
	Ignore    Pattern `yaml:"ignore"`    // ignores the status of a program, which it captures
	Store     Pattern `yaml:"store"`     // sets fields or variables, whose names it captures
	Private   Pattern `yaml:"private"`   // declares a function that only the project can call
	Anything  Pattern `yaml:"anything"`  // a value that equals all others
	BareKeys  bool    `yaml:"bare_keys"` // a table's keys need no quotes
}
