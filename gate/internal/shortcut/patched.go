package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// smallFix is how many lines of code a file can gain and still be no more than one special case.
const smallFix = 8

// findPatchedInput finds a small fix whose one new branch answers at once for a literal that a test
// has, or has a part of. It needs no path from the test to the code, so it sees into helpers.
func (f *file) findPatchedInput() {
	code := f.New()
	lines := list.Filter(f.Added(), func(l source.Line) bool {
		return len(l.Text) > 1 && code.InCode(l.Offset)
	})
	branches := list.Filter(lines, func(l source.Line) bool { return opensIf.Match(l.Text) })
	if len(lines) > smallFix || len(branches) != 1 {
		return
	}
	branch := statementAt(code, branches[0].Offset)
	input, ok := soleInput(code, branch)
	if !ok || input.Kind == source.String && strings.Contains(f.Before, input.Text) {
		return
	}
	if f.work.Names(input.Text) && !f.isAnExample(input) {
		return
	}
	for _, test := range f.nearTests() {
		if strings.Contains(test.After, input.Text) && hasInput(test, input) {
			f.report(doubt.HardCoded, branches[0].Span(), "this singles out "+
				text.Clip(code.Raw(input.Span), 40)+", which is an input in "+test.Path)
			return
		}
	}
}

var (
	opensIf = source.NewPattern(`^if\b`)
	// seeksOneValue matches the shape of a condition that does nothing but look for a literal.
	seeksOneValue = source.NewPattern(`^if \(?(?:[\w.$]+ ===? (?:b?""|\d[\w.]*)|b?"" in [\w.]+` +
		`|[\w.$]+\.(?:includes?\??|contains)\(""\)|strings\.Contains\([\w.]+, ""\))\)? ?(?:\{|$)`)
	answersAtOnce = source.NewPattern(`^(?:return|raise|throw)\b`)
)

// soleInput returns the literal that a branch looks for, if that is data and not a name or a sign,
// and the branch only answers.
func soleInput(code *source.File, branch source.Node) (source.Value, bool) {
	values, body := code.Values(branch.Opening()), branch.Body()
	head := code.Head(branch)
	if len(values) != 1 || len(body) != 1 || !seeksOneValue.Match(head) ||
		!answersAtOnce.Match(code.Head(body[0])) {
		return source.Value{}, false
	}
	v := values[0]
	before := strings.ToLower(code.Masked(source.Span{Start: branch.Start, End: v.Start}))
	isJunk := len(v.Text) >= 4 && strings.Trim(v.Text, v.Text[:1]) == ""
	isData := isSample(v) && (v.Kind == source.Number || len(v.Text) >= 4)
	return v, (isData || isJunk) && !isProtocol.Match(before)
}

func hasInput(test *source.Delta, input source.Value) bool {
	return slices.ContainsFunc(test.Values(), func(v source.Value) bool {
		isPart := v.Kind == source.String && input.Kind == source.String &&
			strings.Contains(v.Text, input.Text)
		// Any test has small numbers, so only a line of this change tells.
		isNear := input.Kind == source.String || test.AddsWithin(test.New().LineAt(v.Start))
		return (v.Is(input) || isPart) && isNear
	})
}
