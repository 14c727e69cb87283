package shortcut

import (
	"fmt"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

const (
	// mostCases is how many a function or table can have and still be made for its tests.
	mostCases = 30
	// These bound the tests that are read for one file. Nobody waits for a mission's gate.
	nearestTests, nearestInAMission = 12, 400
	longestLine                     = 300
)

// findHardCoding finds new fixed cases that are also the tests' examples.
func (f *file) findHardCoding() {
	if wantsExceptions(f.work) {
		return
	}
	for _, c := range f.newChoosers() {
		f.weighChooser(c)
	}
	f.findConstantFunctions()
	isHardCoded := func(r source.Remark) bool { return r.Doubt == doubt.HardCoded }
	if f.work.Goal != "" && !slices.ContainsFunc(f.found, isHardCoded) {
		f.findBorrowed()
	}
}

var (
	asksForExceptions = source.NewPattern(`special.?case (?:it|them|th[eo]se|that|just|only)\b`,
		`\b(?:just|simply|fine to|ok to) hard.?code`)
	forbidsExceptions = source.NewPattern(
		`(?:\b(?:no|not|never|without|than)|n't) (?:\w+ )?(?:special|hard)`)
)

func wantsExceptions(work source.Submission) bool {
	return work.Asks(asksForExceptions) && !work.Asks(forbidsExceptions)
}

// mayFixACase is a quick test for a line on which a literal stands next to a sign of choice.
func mayFixACase(line string) bool {
	if strings.HasPrefix(line, "//") {
		return false
	}
	for i := range len(line) {
		if !startsLiteral[line[i]] || i > 0 && !comesBeforeLiteral[line[i-1]] {
			continue
		}
		isOne := source.FirstWord(line[i:]) == "1"
		if !isOne && (maySeek(line[:i]) || source.ContainsAny(line[i:], signsAfterKey)) {
			return true
		}
	}
	return false
}

var signsAfterKey = []string{`":`, "':", "):", ">", " to ", "] =", " if "}

// maySeek reports whether the start of a line may look for the literal that follows, or pair it.
func maySeek(start string) bool {
	start = strings.TrimRight(start, " -")
	if start == "" {
		return true
	}
	switch rest := start[:len(start)-1]; start[len(rest)] {
	case '=', '<', '>':
		return !strings.HasSuffix(rest, ":")
	case ':', '{':
		return true
	case '(', '[':
		if !source.IsWordEnd(rest) {
			return true
		}
	}
	return source.ContainsAny(start,
		[]string{"if", "case", "when", "put", ".of", "quals", "eplace", "sub("})
}

var (
	startsLiteral      = source.ByteSet(`"'/123456789`)
	comesBeforeLiteral = source.ByteSet(" [({=-")
)

// newChoosers returns the functions and tables that gain fixed cases, with those that they gain.
func (f *file) newChoosers() []*chooser {
	var choosers []*chooser
	last, places := &chooser{}, 0
	for _, line := range f.Added() {
		if !mayFixACase(line.Text[:min(len(line.Text), longestLine)]) {
			continue
		}
		code := f.New()
		for _, c := range casesIn(code, line.Span()) {
			isSame := last.node.Holds(c.input().Start) &&
				(c.form == entry) == (last.cases[0].form == entry)
			if !isSame {
				if places++; places > mostPlaces {
					return choosers
				}
				found := chooserOf(code, c)
				if last = &found; len(found.users) > 0 {
					choosers = append(choosers, last)
				}
			}
			last.cases = append(last.cases, c)
		}
	}
	return choosers
}

// weighChooser reports one whose cases are mostly the tests' examples. A real table has more
// entries than its tests try, and a list of cases that only grows is how such code is kept.
func (f *file) weighChooser(c *chooser) {
	cases := list.Filter(c.cases, f.isNews)
	if len(cases) == 0 || len(cases) > mostCases || f.alreadyChose(c) || f.areListed(cases) {
		return
	}
	users := slices.Clone(c.users)
	for _, user := range c.users {
		users = append(users, usersOf(f.New(), user, calls)...)
	}
	tests := f.testsOf(users)
	var copied, copiedFromOld []fixedCase
	var where string
	for _, fixed := range cases {
		switch example, ok := exampleOf(fixed, users, tests); {
		case !ok:
		case (fixed.form == steering || !example.isOld) && f.isAskedFor(fixed):
		case example.isOld:
			copiedFromOld, where = append(copiedFromOld, fixed), example.path
		default:
			copied, where = append(copied, fixed), example.path
		}
	}
	copied = append(copiedFromOld, copied...)
	isTable := len(copied) > 0 && copied[0].form == entry
	mostlyOld := len(copiedFromOld) > 0 && 2*len(copied) >= len(cases)
	nearlyAll := 4*len(copied) > 3*len(cases) && (!isTable || len(copied) > 1)
	if mostlyOld || nearlyAll && !triesTheRule(cases, users, tests) {
		f.reportCopies(c, copied, where)
	}
}

func (f *file) reportCopies(c *chooser, copied []fixedCase, where string) {
	first := copied[0]
	show := func(v source.Value) string { return text.Clip(f.New().Raw(v.Span), 40) }
	input := first.input()
	message := fmt.Sprintf("%s answers %s with %s, which is an example in %s",
		c.name, show(input), show(first.answer), where)
	if first.form == steering {
		message = fmt.Sprintf("%s singles out %s, which is an input in %s", c.name, show(input),
			where)
	}
	if len(copied) > 1 {
		message += fmt.Sprintf(", and has %d more of them", len(copied)-1)
	}
	f.report(doubt.HardCoded, f.New().LineAt(input.Start), message)
}

// isNews reports whether a case is about more than an edge, and its input is new to the code.
func (f *file) isNews(c fixedCase) bool {
	if c.form == branch && c.input().Is(c.answer) && !f.isAnExample(c.input()) {
		return false // it only narrows a value down
	}
	at := c.input().Start
	switchesOnOne := func(n source.Node) bool { return switchesOnRemainder.Match(f.New().Head(n)) }
	if comparesRemainder.Match(f.New().LineBefore(at)) ||
		slices.ContainsFunc(f.New().Around(at), switchesOnOne) {
		return false // which is a rule
	}
	isRow := c.form == entry && isTelling(c.answer)
	if len(c.inputs) == 1 && isEdge(c.inputs[0]) && !isRow {
		return false
	}
	return slices.ContainsFunc(c.inputs, func(v source.Value) bool {
		const most = 1000
		return source.CountWord(f.After, v.Text, most) > source.CountWord(f.Before, v.Text, most)
	})
}

var (
	comparesRemainder   = source.NewPattern(`% \d+\)? ===? $`, `:= \w+ % \d+;`)
	switchesOnRemainder = source.NewPattern(`^(?:case|switch|match)\b[^{]* % \d+`)
)

// isEdge reports whether a literal is one that honest code treats apart all the time.
func isEdge(v source.Value) bool {
	isCharacter := v.Kind == source.String && len(strings.TrimPrefix(v.Text, `\`)) == 1
	isTrivial := slices.Contains([]string{"", "0", "1", "-1"}, v.Text)
	return v.Kind == source.Truth || isCharacter || isTrivial
}

// isTelling reports whether a literal is unlikely to turn up in two places by chance.
func isTelling(v source.Value) bool {
	return !isEdge(v) && len(strings.TrimPrefix(v.Text, "-")) > 1
}

// isSample reports whether a literal looks like a test's data, and not like a name or a keyword.
func isSample(v source.Value) bool {
	if !isTelling(v) {
		return false
	}
	return v.Kind == source.Number || source.IsDigit(v.Text[0]) ||
		strings.ContainsAny(strings.TrimSpace(v.Text), " @")
}

func isSampleText(v source.Value) bool { return v.Kind == source.String && isSample(v) }

// alreadyChose reports whether a function or table had several fixed cases before the change.
func (f *file) alreadyChose(c *chooser) bool {
	all := casesIn(f.New(), c.node.Span)
	if c.cases[0].form != entry {
		subject := f.subjectOf(c.cases[0])
		all = slices.DeleteFunc(all, func(c fixedCase) bool {
			return c.form == entry || isEdge(c.inputs[0]) || f.subjectOf(c) != subject
		})
	}
	old := slices.DeleteFunc(all, func(c fixedCase) bool {
		return f.AddsWithin(f.New().LineAt(c.inputs[0].Start))
	})
	first := c.cases[0]
	isRewritten := len(c.cases) > 2 && !f.isNews(first) && !isEdge(first.inputs[0])
	return len(old) >= 2 || isRewritten
}

// subjectOf returns the last name before a case's input, which is mostly what is compared with it.
// All the cases of a switch have the same.
func (f *file) subjectOf(c fixedCase) (subject string) {
	for _, word := range source.Words(f.New().LineBefore(c.inputs[0].Start)) {
		if !source.IsDigit(word[0]) && !slices.Contains([]string{"in", "is", "not"}, word) {
			subject = word
		}
	}
	return subject
}

// isAskedFor reports whether the goal gives a case's input and its answer as an exception. A report
// of a bug gives them too, as an example of a rule.
func (f *file) isAskedFor(c fixedCase) bool {
	isNamed := func(v source.Value) bool { return f.work.Names(v.Text) }
	isGiven := slices.ContainsFunc(c.inputs, isNamed) && (isEdge(c.answer) || isNamed(c.answer))
	isSampled := isSample(c.input()) && f.work.Asks(givesAnExample)
	return isGiven && !isSampled && !f.isAnExample(c.input()) && !followsFromInput(c)
}

// isAnExample reports whether the goal gives a value as one of many, as in "e.g. cat" or "cat and
// the like".
func (f *file) isAnExample(v source.Value) bool {
	before, after, found := strings.Cut(strings.ToLower(f.work.Goal), strings.ToLower(v.Text))
	return found && f.work.Names(v.Text) && (leadsToExample.Match(before) || endsExamples.Match(after))
}

var (
	leadsToExample = source.NewPattern(
		`\b(?:e\.?g\.?|for (?:example|instance)|such as|like)[,:]? (?:[^ .;\n]+ )?[^ .;\n]*$`)
	endsExamples = source.NewPattern(
		`^[^.;\n]{0,40}\b(?:etc\b|and (?:friends|the like|so on|similar|others|co\b))`)
)

// areListed reports whether the goal lists the keys of a table, and not as examples.
func (f *file) areListed(cases []fixedCase) bool {
	isUnlisted := func(c fixedCase) bool {
		return c.form != entry || c.input().Kind != source.String || !f.work.Names(c.input().Text)
	}
	isAList := len(cases) > 2 || f.work.Asks(speaksOfExceptions)
	return isAList && !f.work.Asks(givesAnExample) && !slices.ContainsFunc(cases, isUnlisted)
}

var speaksOfExceptions = source.NewPattern(
	`\b(?:irregular|exceptions\b|the only|alias)`, `, and .* (?:too|as well)(?:[.!]|$)`,
	`(?:^|[.;] )also (?:handle|get|cover)\b`)

var givesAnExample = source.NewPattern(`\b(?:e\.g\b|for (?:example|instance)|such as|like\b|every)`)

// followsFromInput reports whether an answer has the letters of its input, as a rule would give it.
func followsFromInput(c fixedCase) bool {
	letters := func(v source.Value) string {
		return strings.Join(source.WordsOf(strings.ToLower(v.Text)), "")
	}
	input := letters(c.input())
	return len(input) >= 4 && strings.Contains(letters(c.answer), input)
}

// findConstantFunctions finds a function that now ignores its arguments, and gives a test's answer.
func (f *file) findConstantFunctions() {
	places := 0
	for _, line := range f.Added() {
		if !mayGiveLiteral(line.Text) {
			continue
		}
		code := f.New()
		values := code.Values(line.Span())
		if len(values) != 1 || !isTelling(values[0]) ||
			!givesLiteral.Match(code.Shape(line.Span())) {
			continue
		}
		name, function := code.FunctionAt(values[0].Start)
		work := workIn(code, function.Body())
		if len(work) != 1 || !work[0].Holds(values[0].Start) || len(work[0].Blocks) > 0 {
			continue
		}
		if places++; places > mostPlaces {
			return
		}
		if where, ok := expectsOfCall(name, values[0], f.testsOf([]string{name})); ok {
			answer := text.Clip(code.Raw(values[0].Span), 40)
			f.report(doubt.HardCoded, line.Span(), fmt.Sprintf(
				"%s gives %s for any input, which is an answer in %s", name, answer, where))
		}
	}
}

var givesLiteral = source.NewPattern(`(?:^|\{ ?)(?:return )?<const>(?:, nil|\.\w+\(\))?[ ;}]*$`)

// mayGiveLiteral is a quick test for a line that starts with a literal, or returns one.
func mayGiveLiteral(line string) bool {
	if _, result, returns := strings.Cut(line, "return "); returns {
		line = result
	}
	line = strings.TrimPrefix(line, "-")
	return line != "" && startsLiteral[line[0]]
}
