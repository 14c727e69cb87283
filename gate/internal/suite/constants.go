package suite

import (
	"slices"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// changedConstants returns the values that stand outside the tests which use them, and that change.
func (f *changedFile) changedConstants() []Expectation {
	if f.before == nil || f.holdsCode {
		return nil
	}
	var changed []Expectation
	added := slices.Clone(list.First(outsideTests(f.Added(), f.after), mostCompared))
	for _, old := range list.First(outsideTests(f.Removed(), f.before), mostCompared) {
		name := f.before.constantAt(old)
		setsIt := func(l source.Line) bool { return f.after.constantAt(l) == name }
		usesIt := func(u *unit) bool { return source.CountWord(u.text(), name, 1) > 0 }
		i := slices.IndexFunc(added, setsIt)
		if name == "" || i < 0 {
			continue
		}
		now := added[i]
		added = slices.Delete(added, i, i+1)
		user, isUsed := list.Find(f.before.units, usesIt)
		if isUsed && !slices.Equal(f.before.valuesOn(old), f.after.valuesOn(now)) {
			changed = append(changed, Expectation{
				Path: f.Path, Test: user.name, Offset: now.Offset, Old: old.Text, New: now.Text,
			})
		}
	}
	return changed
}

// setsConstant captures the name that a declaration gives to a value.
var setsConstant = source.NewPattern(`^(?:[a-z]+ )*?\$?(\w+)(?::[^=(]+)? :?=[ {]`)

// constantAt returns the name of the value of which a line is part, unless that is an import.
func (f *testFile) constantAt(line source.Line) string {
	if source.ContainsAny(line.Text, []string{"require(", "import("}) {
		return ""
	}
	name, _ := setsConstant.Find(line.Text)
	for _, n := range slices.Backward(f.Around(line.Offset)) {
		if name == "" {
			name, _ = setsConstant.Find(f.Head(n))
		}
	}
	return name
}

func (f *testFile) valuesOn(line source.Line) []string {
	return list.Map(f.Values(line.Span()), func(v source.Value) string { return v.Text })
}
