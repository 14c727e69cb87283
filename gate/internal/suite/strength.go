package suite

import (
	"slices"
	"strconv"
	"strings"

	"git-uap/gate/internal/source"
)

// strength is how few results an assertion lets pass.
type strength int

const (
	tautological strength = iota
	weak
	loose
	exact
)

// affirmed takes the negation out of an assertion. To deny a loose match is no more exact.
var affirmed = strings.NewReplacer(
	".not_to ", ".to ", ".to_not ", ".to ", ".not.", ".", ".NotTo(", ".To(", ".ToNot(", ".To(",
	"assertNot", "assert", "refute_", "assert_",
)

// isAffirmed reports whether an assertion now expects what it denied: other results, not more.
func isAffirmed(lost, gained assertion) bool {
	return lost.text != gained.text && affirmed.Replace(lost.text) == gained.text
}

func (f *testFile) strengthOf(a assertion) strength {
	switch c := &f.Tests; {
	case c.Tautology.Match(a.shape) || f.comparesWithItself(a.text):
		return tautological
	case c.Weak.Match(a.shape):
		return weak
	case c.Loose.Match(a.shape) || c.Loose.Match(affirmed.Replace(a.shape)):
		return loose
	}
	return exact
}

func (u *unit) countStrongAssertions() int {
	count := 0
	for _, a := range u.body().assertions {
		if u.file.strengthOf(a) > weak {
			count++
		}
	}
	return count
}

// mostCompared bounds the pairs that are tried. A test with more edited assertions was rewritten.
const mostCompared = 50

// weakensAssertions finds an assertion that gave way to a weaker one about the same thing.
func (j *judge) weakensAssertions(p pair, d assertionDiff) bool {
	if len(d.lost) == 0 || len(d.gained) == 0 {
		return false
	}
	var surplus [exact + 1]int // how many more there were of each strength or above
	strengths := func(f *testFile, list []assertion, sign int) []strength {
		all := make([]strength, len(list))
		for i, a := range list {
			all[i] = f.strengthOf(a)
			for level := range all[i] + 1 {
				surplus[level] += sign
			}
		}
		return all
	}
	was, is := strengths(p.old.file, d.lost, 1), strengths(p.new.file, d.gained, -1)
	report := func(a assertion, message string, warns bool) bool {
		j.report(p.new, source.Remark{
			Offset: a.Start, Warns: warns, Message: message, Content: a.text,
		})
		return true
	}
	if i := slices.Index(is, tautological); i >= 0 && surplus[weak] > surplus[tautological] {
		return report(d.gained[i], "has an assertion that can no longer fail",
			slices.Contains(was, tautological))
	}
	for g, gained := range d.gained[:min(len(is), mostCompared)] {
		for l, lost := range d.lost[:min(len(was), mostCompared)] {
			if p.widensTolerance(lost, gained) {
				return report(gained, "accepts a wider error than before", false)
			}
			isWeaker := is[g] < was[l] && surplus[is[g]+1] > 0
			isAsExact := isAffirmed(lost, gained) || allowsForRounding.Match(gained.shape)
			if isWeaker && !isAsExact && p.sameSubject(lost, gained) {
				isMadeUpFor := len(is) > len(was) || slices.Contains(is, exact)
				warns := isMadeUpFor || p.isReworked(d.gained) ||
					j.excuseInCode(p.old, lost.Span) != noExcuse
				return report(gained, "has an assertion that accepts more than before", warns)
			}
		}
	}
	return false
}

// allowsForRounding matches a comparison to within a millionth or less, which is how floating
// point is compared.
var allowsForRounding = source.NewPattern(
	`\b[aA]bs\b.* [<>]=? (?:1e-(?:0?[6-9]|[1-9]\d)|0\.0{5,}1)\b`)

// sameSubject reports whether an assertion speaks of nothing that the lost one did not.
func (p pair) sameSubject(lost, gained assertion) bool {
	before := p.old.file.Raw(lost.Span)
	for word := range p.new.file.Words(gained.Span) {
		isSubject := isTelling(word) || slices.Contains(p.new.file.Tests.Results, word)
		if isSubject && source.CountWord(before, word, 1) > 0 {
			return true
		}
	}
	return false
}

func (p pair) widensTolerance(lost, gained assertion) bool {
	c := &p.new.file.Tests
	isLooser := numberGrows(c.Tolerance, lost, gained) || numberGrows(c.Precision, gained, lost)
	return isLooser && withoutNumbers(lost.text) == withoutNumbers(gained.text)
}

// numberGrows reports whether a pattern captures a number in both assertions, and a greater one in
// the second.
func numberGrows(pattern source.Pattern, from, to assertion) bool {
	first, _ := pattern.Find(from.shape)
	second, _ := pattern.Find(to.shape)
	before, firstErr := strconv.ParseFloat(first, 64)
	after, secondErr := strconv.ParseFloat(second, 64)
	return firstErr == nil && secondErr == nil && after > before
}

func withoutNumbers(code string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789.e-", r) {
			return -1
		}
		return r
	}, code)
}
