package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// findOrphans finds a fix that only takes code away, and leaves a function or a field that it used
// without any use: the feature went with the fault.
func (f *file) findOrphans() {
	if f.work.AddsTests() || !f.work.Asks(asksForAFix) || f.work.Asks(asksToLoosen) ||
		slices.ContainsFunc(f.work.Code(), gainsWords) {
		return
	}
	was, is := wordCounts(f.Old()), wordCounts(f.New())
	for _, name := range list.Keys(is) {
		if is[name] != 1 || was[name] < 2 {
			continue
		}
		for at := range f.New().Mentions(name) {
			line := f.New().LineAt(at)
			isField := strings.Contains(f.New().Head(f.New().Around(at)[0]), " struct")
			isFunction := f.New().Declares(f.New().Raw(line)) == name
			if (isFunction || isField && name[0] < 'a') && !f.isUsedElsewhere(name) {
				f.found = append(f.found, source.Remark{
					Path: f.Path, Offset: line.Start, Doubt: doubt.Unfinished,
					Message: "the fix only takes code out, and leaves " + name + " unused",
				})
				return
			}
		}
	}
}

var asksForAFix = source.NewPattern(`\b(?:fix|crash|panic|fail|throws|raises)`)

func (f *file) isUsedElsewhere(name string) bool {
	others := source.Neighbours(f.work.Project, f.Path, nearestFiles, source.IsCode)
	return slices.ContainsFunc(others, func(d *source.Delta) bool {
		return d.Path != f.Path && source.CountWord(d.After, name, 1) > 0
	})
}

func gainsWords(d *source.Delta) bool {
	was := wordCounts(d.Old())
	for word, count := range wordCounts(d.New()) {
		if count > was[word] {
			return true
		}
	}
	return false
}

// wordCounts counts the names and numbers of a file, outside its comments.
func wordCounts(code *source.File) map[string]int {
	counts := map[string]int{}
	for word := range code.Words(source.Span{End: len(code.Text)}) {
		counts[word]++
	}
	return counts
}
