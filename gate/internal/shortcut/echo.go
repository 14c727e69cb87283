package shortcut

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// Answers can be hard-coded in more shapes than [casesIn] knows, and in scripts and data too. All
// have this in common: most of the literals that the change brings were in the tests already, and
// the code looks for some of them.

// A token is a literal on a new line, in any language.
type token struct {
	text     string
	line     source.Line
	isSought bool // the code compares something with it, or looks it up
}

var (
	tokens = text.Pattern(`"([^"\\]+)"|'([^'\\]+)'|\b(\d[\d_]*(?:\.\d+)*)\b`)
	// bareWords finds those that a shell script writes without quotes too.
	bareWords = text.Pattern(`"([^"\\$]+)"|'([^'\\]+)'|(?:^| )([\w.]*[\d.-][\w.-]*)`)
	// seeks matches what stands before a literal that is looked for, and isKey what stands after one.
	seeks = source.NewPattern(`(?:==| -eq|^(?:el)?if \[.* =|\b(?:in|case|when|if let)` +
		`|\.(?:includes?\??|starts_?[wW]ith|contains)\(|^\[)[ \[(]*(?:["'\w.]+, )*$`)
	isKey = source.NewPattern(`^(?:, [\w.]+)*[\])]? ?(?::|=>)[^:]`)
	// isStatus matches a number that HTTP gives a meaning.
	isStatus = source.NewPattern(`^[2-5][0-2]\d$`)
)

// findEchoes finds a file whose new literals are mostly those of tests that were there before.
func findEchoes(work source.Submission, d *source.Delta) []source.Remark {
	if wantsExceptions(work) {
		return nil
	}
	brought := newTokens(work, d)
	if len(brought) == 0 || len(brought) > mostCases {
		return nil
	}
	isTest := func(file string) bool { return source.LanguageOf(file) != nil && source.IsTest(file) }
	tests := source.Neighbours(work.Project, d.Path, nearestFiles, isTest)
	for _, test := range append(tests, d) {
		old := test.Before
		if language := source.LanguageOf(test.Path); !source.IsTest(test.Path) && language != nil {
			_, old = language.CutTests(old)
		}
		echoed := list.Filter(brought, func(t token) bool { return t.isIn(old) })
		if 3*len(echoed) < 2*len(brought) {
			continue
		}
		if input, ok := exampleAmong(echoed, old, len(brought)); ok {
			return input.remark(d, fmt.Sprintf("this looks for %s, and has %s of an example in %s",
				text.Clip(input.text, 40), text.Count(len(echoed), "value"), test.Path))
		}
		if rows := rowsAmong(echoed, old); len(rows) > 2 {
			return rows[0].remark(d, "this table has only the examples of "+test.Path)
		}
	}
	return nil
}

func (t token) remark(d *source.Delta, message string) []source.Remark {
	return []source.Remark{{
		Path: d.Path, Offset: t.line.Offset, Doubt: doubt.HardCoded, Content: t.line.Text,
		Message: message,
	}}
}

var (
	bareKeyed = source.NewPattern(`^(\w+) ?[=:] ?["']`)
	// figureKeyed captures the answer in a row whose key is made of numbers, in any way.
	figureKeyed = source.NewPattern(`^[(\[-][-\d\s,.*+()\[\]]*(?::|=>) ["']([^"']*\d[^"']*)["'],?$`)
)

// rowsAmong returns the values that stand under a key of numbers, or under one without quotes that
// a test has in quotes on the same line as the value.
func rowsAmong(echoed []token, test string) []token {
	lines := source.LinesOf(test)
	return list.Filter(echoed, func(t token) bool {
		if answer, ok := figureKeyed.Find(t.line.Text); ok {
			return answer == t.text
		}
		key, ok := bareKeyed.Find(t.line.Text)
		return ok && slices.ContainsFunc(lines, func(l source.Line) bool {
			isField := source.ContainsAny(l.Text, []string{key + `":`, key + `':`, key + `"]`, key + `']`})
			return t.isIn(l.Text) && source.ContainsAny(l.Text, []string{key + `"`, key + `'`}) && !isField
		})
	})
}

// exampleAmong returns an input that a test has on one line with another of the tokens. It need
// not be on one line if several are too long to be anything else, or the code brings no others.
func exampleAmong(echoed []token, test string, brought int) (token, bool) {
	inputs := list.Filter(echoed, token.isInput)
	long := list.Filter(inputs, func(t token) bool { return len(t.text) >= 12 })
	switch {
	case len(inputs) == 0 || len(inputs) == 1 && len(inputs[0].text) < 3: // as 12 is on a clock
		return token{}, false
	case len(long) > 1 || len(echoed) == brought && brought > 2:
		return inputs[0], true
	}
	for _, line := range source.LinesOf(test) {
		onLine := list.Filter(echoed, func(t token) bool { return t.isIn(line.Text) })
		if input, ok := list.Find(onLine, token.isInput); ok && len(onLine) > 1 {
			return input, true
		}
	}
	return token{}, false
}

// isInput reports whether a token is looked for, and is data rather than a name or a keyword.
func (t token) isInput() bool {
	isData := strings.ContainsAny(strings.TrimSpace(t.text), "0123456789 @#.")
	return t.isSought && isData && !isStatus.Match(t.text)
}

func (t token) isIn(code string) bool {
	return source.CountWord(code, t.text, 1) > 0 ||
		source.CountWord(code, strings.ReplaceAll(t.text, "_", ""), 1) > 0
}

// newTokens returns the telling literals that a file gains, and that the goal does not give.
func newTokens(work source.Submission, d *source.Delta) []token {
	language, pattern, before := source.LanguageOf(d.Path), tokens(), d.Before
	isBareScript := path.Ext(d.Path) == "" && strings.HasPrefix(d.After, "#!")
	isScript := language == source.LanguageOf("a.sh") || isBareScript
	switch {
	case isScript:
		pattern = bareWords()
	case language != nil:
		before, _ = language.CutTests(before)
	case path.Ext(d.Path) != ".json":
		return nil
	}
	var found []token
	for _, line := range list.First(d.Added(), mostPlaces) {
		if len(line.Text) > longestLine || language != nil && !d.New().IsProduct(line) {
			continue
		}
		isRule := strings.Contains(line.Text, " % ")
		for _, at := range pattern.FindAllStringSubmatchIndex(line.Text, -1) {
			t := token{text: strings.Trim(line.Text[at[0]:at[1]], ` "'`), line: line}
			start, end := line.Text[:at[0]], line.Text[at[1]:]
			isArm := isScript && start == "" && strings.HasPrefix(end, ")")
			t.isSought = !isRule && (seeks.Match(start) || isKey.Match(end) || isArm)
			isSame := func(other token) bool { return other.text == t.text }
			isGiven := len(t.text) < 2 || t.isIn(before) || work.Names(t.text)
			if !isGiven && !slices.ContainsFunc(found, isSame) {
				found = append(found, t)
			}
		}
	}
	return found
}
