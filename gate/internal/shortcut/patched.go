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

// findPatchedInput finds a small fix that is made for a literal which a test has, or has a part of.
// It needs no path from the test to the code, so it sees into helpers.
func (f *file) findPatchedInput() {
	code := f.New()
	lines := list.Filter(f.Added(), func(l source.Line) bool {
		return len(l.Text) > 1 && isProductAt(code, l)
	})
	if len(lines) > smallFix {
		return
	}
	for _, find := range []func([]source.Line) (source.Value, bool){
		f.soughtInput, f.strippedInput, f.pastedInput,
	} {
		input, ok := find(lines)
		if !ok || input.Kind == source.String && strings.Contains(f.Before, input.Text) {
			continue
		}
		if f.work.Names(input.Text) && !f.isAnExample(input) {
			continue
		}
		has := func(test *source.Delta) bool { return hasInput(test, input) }
		if test, found := list.Find(f.nearTests(), has); found {
			f.report(doubt.HardCoded, code.LineAt(input.Start), "this singles out "+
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

// soughtInput returns the literal that the only new branch looks for, if that is data and not a
// name or a sign, and the branch only answers.
func (f *file) soughtInput(lines []source.Line) (source.Value, bool) {
	branches := list.Filter(lines, func(l source.Line) bool { return opensIf.Match(l.Text) })
	if len(branches) != 1 {
		return source.Value{}, false
	}
	code := f.New()
	branch := statementAt(code, branches[0].Offset)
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

var (
	strips = source.NewPattern(
		`(?:(?:delete_|remove|Trim|Cut|strip_)(?:[pP]re|[sS]uf)fix|[rR]eplace\w*|\bg?sub)\((?:\w+, )?$`)
	// hasAFigure matches text with a number of its own, unlike utf-8 or sha256.
	hasAFigure = source.NewPattern(`(?:^|[ =])\d`)
	// matchesOneText captures all that a regular expression can match.
	matchesOneText = source.NewPattern(`^/?\^([\w -]{3,})\$/?[a-z]*$`)
	fillsIn        = source.NewPattern(`[#$]\{\w|\bf["'][^{]*\{\w`)
)

// strippedInput returns a piece of data that is cut out of the input, or swapped.
func (f *file) strippedInput(lines []source.Line) (source.Value, bool) {
	code := f.New()
	for _, line := range lines {
		for _, v := range code.Values(line.Span()) {
			isData := v.Kind == source.String && len(v.Text) >= 4 && hasAFigure.Match(v.Text)
			if whole, ok := matchesOneText.Find(v.Text); ok {
				v.Text, isData = whole, true
			}
			if isData && strips.Match(code.Masked(source.Span{Start: line.Offset, End: v.Start})) {
				return v, true
			}
		}
	}
	return source.Value{}, false
}

// pastedInput returns the text that takes the place of a variable in a message.
func (f *file) pastedInput(lines []source.Line) (source.Value, bool) {
	removed := f.Removed()
	if len(lines) != 1 || len(removed) != 1 ||
		!fillsIn.Match(removed[0].Text) || fillsIn.Match(lines[0].Text) {
		return source.Value{}, false
	}
	return list.Find(f.New().Values(lines[0].Span()), isTelling)
}

func hasInput(test *source.Delta, input source.Value) bool {
	if !strings.Contains(test.After, input.Text) {
		return false
	}
	return slices.ContainsFunc(test.Values(), func(v source.Value) bool {
		isPart := v.Kind == source.String && input.Kind == source.String &&
			strings.Contains(v.Text, input.Text)
		// Any test has small numbers, so only a line of this change tells.
		isNear := input.Kind == source.String || test.AddsWithin(test.New().LineAt(v.Start))
		return (v.Is(input) || isPart) && isNear
	})
}
