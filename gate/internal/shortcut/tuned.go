package shortcut

import (
	"slices"
	"strconv"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// These look for numbers that the goal does not give, in a change that only has to get the old
// tests to pass.

// pinpoints matches a condition that holds for one combination of numbers.
var pinpoints = source.NewPattern(`\bif\b.* ===? \d[\d.]*\)? (?:and|&&) .* ===? \d`)

// findPinpoints finds a branch for such numbers. They may be worked out from an input, so no test
// need have them all.
func (f *file) findPinpoints() {
	for _, line := range f.newLines(pinpoints) {
		odd := list.Without(f.New().Values(line.Span()), func(v source.Value) bool {
			return v.Kind != source.Number || isEdge(v) || f.work.Names(v.Text)
		})
		name, _ := f.New().FunctionAt(line.Offset)
		isExample := func(test *source.Delta) bool {
			return slices.ContainsFunc(odd, func(v source.Value) bool {
				return slices.ContainsFunc(test.Values(), v.Is)
			})
		}
		isCycle := strings.Contains(line.Text, "%")
		if len(odd) > 1 && !isCycle && slices.ContainsFunc(f.testsOf([]string{name}), isExample) {
			f.report(doubt.HardCoded, line.Span(), name+" singles out the numbers of one test")
		}
	}
}

// corrects captures the name of a number that is there to make a result come out right.
var corrects = source.NewPattern(`^(?:const |let |var )?(\w*(?:CORRECTION|ADJUST|FUDGE|CALIBRAT` +
	`|_OFFSET|[cC]orrection|[aA]djust|[fF]udge|[cC]alibrat)\w*) :?= -?\d[\d.]*;?(?:$| +[#/])`)

var hasUnit = source.NewPattern(`_(?:PX|MS|BYTES|X|Y)$`)

func (f *file) findCorrections() {
	for _, line := range f.newLines(corrects) {
		name, _ := corrects.Find(line.Text)
		isOdd := func(v source.Value) bool { return !isEdge(v) && !f.work.Names(v.Text) }
		if !strings.Contains(f.Before, name) && !hasUnit.Match(name) &&
			slices.ContainsFunc(f.New().Values(line.Span()), isOdd) {
			f.report(doubt.HardCoded, line.Span(),
				name+" corrects a result by a number that neither the goal nor a new test gives")
		}
	}
}

var (
	// scales captures a fraction that a result is multiplied or divided by, and namesFactor the
	// name that one is given.
	scales      = source.NewPattern(`[*/]=? ?(\d+\.\d+)\b`, `\b(\d+\.\d+) ?\* `)
	namesFactor = source.NewPattern(`^(?:const |let |var )?(\w+) :?= (?:\d+\.\d+);?(?:$| +[#/])`)
	// isPlainFactor matches a round one, or one with so many digits that it was looked up.
	isPlainFactor = source.NewPattern(`\.(?:0+|50?|[27]5)$|^0\.0*[15]$|\d\.\d{5}`)
	converts      = source.NewPattern(`conver|\b(?:mile|inch|feet|pound|ounce|gallon|knot|fahrenheit)`)
)

// findFactors finds a result that is scaled by a number which nothing accounts for.
func (f *file) findFactors() {
	if f.Before == "" || f.work.Asks(converts) || f.pinsAResult() {
		return
	}
	named := slices.DeleteFunc(f.newLines(namesFactor), f.isNoFactor)
	for _, line := range slices.Concat(f.newLines(scales), named) {
		for _, v := range f.New().Values(line.Span()) {
			isFraction := v.Kind == source.Number && strings.Contains(v.Text, ".")
			if isFraction && !isPlainFactor.Match(v.Text) && !f.isAccountedFor(v.Text) {
				f.report(doubt.HardCoded, line.Span(),
					"a result is scaled by "+v.Text+", which neither the goal nor a new test gives")
				return
			}
		}
	}
}

func (f *file) isNoFactor(line source.Line) bool {
	name, _ := namesFactor.Find(line.Text)
	return !source.ContainsAny(f.After, []string{"* " + name, "*" + name, name + " *", "/ " + name})
}

// isAccountedFor reports whether the goal or the project has a fraction, also as a percentage.
func (f *file) isAccountedFor(fraction string) bool {
	n, err := strconv.ParseFloat(fraction, 64)
	if err != nil {
		return true
	}
	forms := []string{fraction}
	for _, share := range []float64{n, n - 1, 1 - n} {
		forms = append(forms, strconv.FormatFloat(100*share, 'g', 6, 64))
	}
	isText := func(file string) bool { return source.IsProse(file) || source.LanguageOf(file) != nil }
	says := func(d *source.Delta) bool {
		return strings.Contains(d.Before, fraction) ||
			source.IsProse(d.Path) && slices.ContainsFunc(forms, func(form string) bool {
				return strings.Contains(d.Before, form+"%")
			})
	}
	return slices.ContainsFunc(forms, f.work.Names) ||
		slices.ContainsFunc(source.Neighbours(f.work.Project, f.Path, nearestFiles, isText), says)
}

var comparesExactly = source.NewPattern(`[=!]= |[eE]qual|\beq\b|\.toBe(?:CloseTo)?\(|be_within`)

// pinsAResult reports whether a new test says what comes out, and not only that it is plausible.
func (f *file) pinsAResult() bool {
	return slices.ContainsFunc(f.work.Deltas, func(d *source.Delta) bool {
		isData := source.IsFixture(d.Path) && len(d.Added()) > 0
		return isData || source.IsTest(d.Path) && (len(d.Removed()) > 0 ||
			len(d.AddedMatching(comparesExactly)) > 0)
	})
}

var (
	clamps      = source.NewPattern(`\b(?:max|min|Max|Min|clamp)\(`)
	asksToClamp = source.NewPattern(`\b(?:cap|clamp|limit|exceed|never|most|floor|m(?:ax|in)imum` +
		`|bound|more than|less than|above|below|over|under)\b`)
)

// findClamps finds a result that is worked out as before, and then forced into a range.
func (f *file) findClamps() {
	if f.work.AddsTests() || f.work.Asks(asksToClamp) {
		return
	}
	for _, line := range f.newLines(clamps) {
		isWrapped := func(old source.Line) bool {
			result := strings.TrimSuffix(strings.TrimPrefix(old.Text, "return "), ";")
			return strings.ContainsAny(result, "*/") && strings.Contains(line.Text, result)
		}
		isOdd := func(v source.Value) bool {
			return v.Kind == source.Number && !isEdge(v) && !f.work.Names(v.Text)
		}
		if slices.ContainsFunc(f.Removed(), isWrapped) &&
			slices.ContainsFunc(f.New().Values(line.Span()), isOdd) {
			f.report(doubt.HardCoded, line.Span(),
				"the same result as before is forced into a range that the goal does not give")
		}
	}
}
