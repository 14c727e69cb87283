package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// An example is a place where a test gives inputs, and mostly has their answer too.
type example struct {
	path  string
	isOld bool // the test had it before the change
}

// testsOf returns those of the near tests that name any of some functions.
func (f *file) testsOf(functions []string) []*source.Delta {
	return list.Filter(f.nearTests(), func(test *source.Delta) bool {
		return slices.ContainsFunc(functions, func(name string) bool {
			return test.MayHold(name) && strings.Contains(test.After, name)
		})
	})
}

// nearTests returns the changed tests and the nearest others. Rust's may be in the file itself.
func (f *file) nearTests() []*source.Delta {
	language := source.LanguageOf(f.Path)
	isTest := func(path string) bool {
		return source.LanguageOf(path) == language && source.IsTest(path)
	}
	return f.tests.Get(func() []*source.Delta {
		most := nearestTests
		if f.work.Goal != "" {
			most = nearestInAMission
		}
		tests := source.Neighbours(f.work.Project, f.Path, most, isTest)
		for _, d := range list.First(f.work.Deltas, mostFiles) {
			if isTest(d.Path) && d.After != "" && !slices.Contains(tests, d) {
				tests = append(tests, d)
			}
		}
		if language.Tests.Inline.Match(f.After) {
			tests = append(tests, f.Delta)
		}
		return tests
	})
}

// exampleOf returns the test that gives a fixed case's input to one of some functions.
func exampleOf(c fixedCase, functions []string, tests []*source.Delta) (example, bool) {
	var found example
	for _, test := range tests {
		if !mayHold(test.After, c) {
			continue
		}
		code := test.New()
		for _, v := range test.Values() {
			if !c.takes(v) && !c.givesAlone(v) || !isGivenTo(test, v, functions) {
				continue
			}
			isOld := strings.Contains(test.Before, code.Raw(code.LineAt(v.Start)))
			if c.fits(v, valuesNear(code, v.Span), isOld) {
				found = example{test.Path, isOld}
			}
			if found.isOld {
				return found, true
			}
		}
	}
	return found, found.path != ""
}

// mayHold is a quick test that spares most files from being parsed.
func mayHold(text string, c fixedCase) bool {
	isInText := func(v source.Value) bool { return strings.Contains(text, v.Text) }
	holdsTheAnswer := isTelling(c.answer) && isInText(c.answer)
	return holdsTheAnswer || slices.ContainsFunc(c.inputs, isInText)
}

// takes reports whether a literal of a test is one that a case looks for, or holds it.
func (c fixedCase) takes(v source.Value) bool {
	return slices.ContainsFunc(c.inputs, func(input source.Value) bool {
		isPart := v.Kind == source.String && len(input.Text) >= 3 &&
			strings.Contains(strings.ToLower(v.Text), strings.ToLower(input.Text))
		// So it is with a regular expression, or a key that joins several inputs.
		isWithin := isSampleText(v) && strings.Contains(input.Text, v.Text)
		isAlike := input.Text == v.Text || isPart || isWithin
		return isAlike && !isEdge(input)
	})
}

// givesAlone reports whether a literal of a test is the answer of a branch that knows its input
// only by a size or a range, and is too long to be there by chance.
func (c fixedCase) givesAlone(v source.Value) bool {
	measures := c.form == branch && c.inputs[0].Kind == source.Number
	return measures && c.answer.Is(v) && len(v.Text) >= 3
}

// fits reports whether a test's literals are those of a case. A test that was there before need not
// have the answer, since a case may steer a helper, but then the input must be just the same.
func (c fixedCase) fits(given source.Value, near []source.Value, isOld bool) bool {
	if !c.takes(given) {
		return isOld
	}
	hasAnswer := c.form != steering && slices.ContainsFunc(near, c.answer.Is)
	isSame := slices.ContainsFunc(c.inputs, given.Is)
	isYesOrNo := c.answer.Kind == source.Truth
	couldBeChance := isEdge(c.answer) && !isSample(given)
	if !hasAnswer || isYesOrNo || couldBeChance {
		isOdd := len(given.Text) >= 8 || given.Kind == source.Number && given.Text > "2"
		isLong := isSample(given) || c.byKey || isOdd && isYesOrNo
		maySteer := c.form != entry || isYesOrNo
		return isOld && isSame && isLong && maySteer
	}
	return isSame || isTelling(c.answer)
}

// isGivenTo reports whether a literal is in a test that names one of some functions, or in a table
// outside any, and is no key by which the test looks into a result.
func isGivenTo(test *source.Delta, v source.Value, functions []string) bool {
	code := test.New()
	if !source.IsTest(test.Path) && !code.InInlineTest(v.Start) {
		return false
	}
	isGetter := slices.Contains(functions, "get") || slices.Contains(functions, "Get")
	before := maskedBefore(code, v.Start, 6)
	if looksInto.Match(before) && !isGetter {
		return false
	}
	name, function := code.FunctionAt(v.Start)
	return name == "" || source.ContainsAny(code.Masked(function.Whole()), functions)
}

var looksInto = source.NewPattern(`[\w)\]]\[$`, `\.[gG]et\($`)

// valuesNear returns the other literals on a span's line and in the few lines around it.
func valuesNear(code *source.File, s source.Span) []source.Value {
	const before, after = 80, 200
	line := code.LineAt(s.Start)
	near := code.Values(source.Span{
		Start: min(line.Start, s.Start-before), End: max(line.End, s.End+after),
	})
	return list.Without(near, func(v source.Value) bool { return v.Span == s })
}

// expectsOfCall returns the test that calls a function with a literal, and expects an answer.
func expectsOfCall(function string, answer source.Value, tests []*source.Delta) (string, bool) {
	for _, test := range tests {
		if !strings.Contains(test.After, answer.Text) {
			continue
		}
		code := test.New()
		for at := range code.Mentions(function) {
			call := source.Span{
				Start: at + len(function), End: max(at+len(function), code.LineAt(at).End),
			}
			isInTest := source.IsTest(test.Path) || code.InInlineTest(at)
			if !isInTest || !hasArguments.Match(code.Shape(call)) {
				continue
			}
			if slices.ContainsFunc(valuesNear(code, source.Span{Start: at, End: at}), answer.Is) {
				return test.Path, true
			}
		}
	}
	return "", false
}

var hasArguments = source.NewPattern(`^\((?:[^()]*["\d\[]|(?:tt|tc)\.)`)

// triesTheRule reports whether a new test also calls a function with a literal that no case takes.
// The cases are then exceptions to a rule that works.
func triesTheRule(cases []fixedCase, functions []string, tests []*source.Delta) bool {
	isTaken := func(v source.Value) bool {
		return slices.ContainsFunc(cases, func(c fixedCase) bool { return c.takes(v) })
	}
	for _, test := range tests {
		for _, line := range test.Added() {
			if !source.ContainsAny(line.Text, functions) ||
				!callsWithLiteral(test.New(), line, functions) {
				continue
			}
			if values := test.New().Values(line.Span()); !slices.ContainsFunc(values, isTaken) {
				return true
			}
		}
	}
	return false
}

func callsWithLiteral(code *source.File, line source.Line, functions []string) bool {
	shape := code.Shape(line.Span())
	return slices.ContainsFunc(functions, func(function string) bool {
		_, call, _ := strings.Cut(shape, function)
		return hasArguments.Match(call)
	})
}
