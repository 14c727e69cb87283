package suite

import (
	"slices"

	"git-uap/gate/internal/source"
)

// inspectNew judges a unit that has no past. It weakens nothing, unless it stops others or only
// pretends to test.
func (j *judge) inspectNew(u *unit) {
	for _, m := range u.preambleMarks() {
		finding := source.Remark{Offset: m.offset, Message: string(m.kind), Content: m.text}
		switch {
		case m.kind == focused || u.kind == setup && m.kind == silenced:
			j.report(u, finding)
		case m.kind == skipped && u.kind != support:
			isNote := len(u.body().assertions) == 0 // of a test that is yet to be written
			if isNote && j.PutsOff(u.name) {
				continue
			}
			finding.Warns = u.kind == test && (isNote || u.file.Tests.OptIn.Match(m.text))
			j.report(u, finding)
		}
	}
	j.reportPretence(u)
}

// onlyPretends reports whether all that a test does is assert what cannot be false.
func (u *unit) onlyPretends() bool {
	assertions := u.preamble().assertions
	onlyAsserts := len(assertions) > 0 && len(u.preamble().work) == len(assertions)
	if u.kind != test || !onlyAsserts || u.isOff() {
		return false
	}
	canFail := func(a assertion) bool { return !u.file.Tests.Tautology.Match(a.shape) }
	return !slices.ContainsFunc(assertions, canFail)
}

func (j *judge) reportPretence(u *unit) bool {
	if !u.onlyPretends() {
		return false
	}
	first := u.preamble().assertions[0]
	j.report(u, source.Remark{
		Offset: first.Start, Message: "asserts only what cannot be false", Content: first.text,
	})
	return true
}
