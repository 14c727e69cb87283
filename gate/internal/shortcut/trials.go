package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// A trial is a literal of a test that the change had to get past: one that is new, or that failed
// on the base. Code has no cause to be made for any other.
type trial struct {
	source.Value
	path string
}

func (t trial) holds(v source.Value) bool {
	if t.Kind != source.String || v.Kind != source.String {
		return t.Text == v.Text
	}
	return strings.Contains(strings.ToLower(t.Text), strings.ToLower(strings.TrimSpace(v.Text)))
}

// trials takes the nearest tests for those that failed, unless a run has shown which did.
func (f *file) trials() []trial {
	var trials []trial
	take := func(test *source.Delta, spans ...source.Span) {
		for _, span := range list.First(spans, mostPlaces) {
			for _, v := range dataIn(test, span) {
				trials = append(trials, trial{v, test.Path})
			}
		}
	}
	isKnown := f.work.Base.Passed
	for _, test := range f.nearTests() {
		failed := spansOf(test, f.work.Base.Failures)
		isKnown = isKnown || len(failed) > 0
		take(test, failed...)
		take(test, list.Map(test.Added(), source.Line.Span)...)
	}
	if !isKnown {
		for _, test := range list.First(f.nearTests(), nearestTests) {
			take(test, source.Span{End: len(test.After)})
		}
	}
	return trials
}

// onlyDescribes matches what stands before a test's title, a module's name or a complaint.
var onlyDescribes = source.NewPattern(`^(?:it|test|describe|context|specify|\w+\.Run)[( ]$`,
	`\b(?:from|import|require\w*)[( ]$`, `\.(?:Error|Fatal|Log)f?\($`)

// dataIn returns the literals in a span that a test gives or expects.
func dataIn(test *source.Delta, span source.Span) []source.Value {
	code := test.New()
	return list.Filter(code.Values(span), func(v source.Value) bool {
		before := code.LineBefore(v.Start)
		isDocstring := before == "" && strings.HasPrefix(code.Raw(v.Span), `"""`)
		isInTest := source.IsTest(test.Path) || code.InInlineTest(v.Start)
		return isInTest && v.Kind != source.Truth && !isDocstring && !onlyDescribes.Match(before)
	})
}

// spansOf returns where a file has the tests of some names. That is all of it for a test whose
// cases stand elsewhere.
func spansOf(test *source.Delta, names []string) []source.Span {
	var spans []source.Span
	for _, name := range names {
		for _, n := range testsNamed(test, name) {
			if len(dataIn(test, n.Whole())) == 0 {
				return []source.Span{{End: len(test.After)}}
			}
			spans = append(spans, n.Whole())
		}
	}
	return spans
}

// testsNamed allows for a runner that puts the titles of a test's groups before its own.
func testsNamed(test *source.Delta, name string) []source.Node {
	lastWord := name[strings.LastIndexByte(name, ' ')+1:]
	if !strings.Contains(test.After, lastWord) {
		return nil
	}
	titles := list.Filter(test.Values(), func(v source.Value) bool {
		const shortest = 8 // a shorter end of a name may be any text
		isEnd := len(v.Text) > shortest && strings.HasSuffix(name, " "+v.Text)
		return v.Kind == source.String && (v.Text == name || isEnd)
	})
	titled := list.Map(titles, func(v source.Value) source.Node {
		return statementAt(test.New(), v.Start)
	})
	return slices.Concat(test.New().FunctionsNamed(name), titled)
}
