package suite

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"git-uap/gate/internal/source"
)

// A changedFile holds tests, code, or as in Rust both. All that is costly about it is found on
// demand.
type changedFile struct {
	*source.Delta
	language      *source.Language
	before, after *testFile // nil if it holds no tests
	holdsCode     bool
	olds, news    []*unit // those that are not the same on both sides

	declared        source.Lazy[wordSet] // by the code near it
	remainingBodies func() map[string]unitKind
	addedWords      func() wordSet // those that its running tests and their helpers gained
	// How many more times each line stands within a comment or a string.
	hiddenLines func() map[string]int
}

func newChangedFile(change *source.Delta) *changedFile {
	f := &changedFile{Delta: change, language: source.LanguageOf(change.Path)}
	f.remainingBodies = sync.OnceValue(f.findRemainingBodies)
	f.addedWords = sync.OnceValue(f.findAddedWords)
	f.hiddenLines = sync.OnceValue(f.findHiddenLines)
	if source.IsFixture(change.Path) || source.IsVendored(change.Path) ||
		source.IsProse(change.Path) {
		return f
	}
	f.holdsCode = f.language == nil || !f.language.Tests.Files.Match(change.Path)
	if f.language == nil || f.language.Tests.Test.Empty() || change.IsGenerated() {
		return f
	}
	inline := f.language.Tests.Inline
	if !f.holdsCode || inline.Match(change.Before) || inline.Match(change.After) {
		roles := map[string]role{}
		f.before = outline(f, change.Old(), roles)
		f.after = outline(f, change.New(), roles)
		isCode := func(u *unit) bool {
			return f.holdsCode && u.kind != test && !strings.Contains(u.scope, "test")
		}
		f.before.units = slices.DeleteFunc(f.before.units, isCode)
		f.after.units = slices.DeleteFunc(f.after.units, isCode)
	}
	return f
}

// unitAt returns the unit that holds an offset, or nil.
func (f *testFile) unitAt(offset int) *unit {
	i, _ := slices.BinarySearchFunc(f.units, offset+1, func(u *unit, offset int) int {
		return u.node.Whole().Start - offset
	})
	if i == 0 || offset >= f.units[i-1].node.End {
		return nil
	}
	return f.units[i-1]
}

func (f *changedFile) findRemainingBodies() map[string]unitKind {
	bodies := map[string]unitKind{}
	for _, u := range f.after.units {
		key := u.scope + u.content()
		bodies[key] = max(bodies[key], u.kind)
	}
	return bodies
}

// matchInPlace sets aside the units that did not change, and reads the rest while files are still
// worked on in parallel.
func (f *changedFile) matchInPlace() {
	if f.before == nil {
		return
	}
	_, f.olds, f.news = matchBy((*unit).identity, f.before.units, slices.Clone(f.after.units))
	names := wordSet{}
	for _, u := range f.olds {
		names[u.name] = true
	}
	for _, u := range slices.Concat(f.olds, f.news) {
		u.preamble()
		if names[u.name] {
			u.body()
		}
	}
}

func (f *changedFile) findAddedWords() wordSet {
	words := wordSet{}
	if f.after == nil {
		return words
	}
	for _, u := range f.news {
		if u.fresh && !u.isDormant() {
			maps.Copy(words, u.words())
		}
	}
	dormant := map[*unit]bool{nil: f.holdsCode}
	for _, line := range f.Added() {
		u := f.after.unitAt(line.Offset)
		if _, known := dormant[u]; !known {
			dormant[u] = u.hollowed || u.isDormant()
		}
		span := source.Span{Start: line.Offset, End: line.Offset + len(line.Text)}
		if !dormant[u] {
			for word := range f.after.Words(span) {
				words[word] = true
			}
		}
	}
	return words
}

// isDormant reports whether a unit has no part in any test run: it is off, or a helper that its
// file never calls.
func (u *unit) isDormant() bool {
	if u.kind != support || !u.isFunction {
		return u.isOff()
	}
	return u.file.mentions()[u.name] < 2 && u.file.Tests.Collected.Match(u.path())
}

func (f *changedFile) findHiddenLines() map[string]int {
	lines := map[string]int{}
	for text := range f.after.hiddenLines() {
		lines[text]++
	}
	for text := range f.before.hiddenLines() {
		lines[text]--
	}
	return lines
}

// hiddenLines yields the lines that are wholly within a comment or a string, without a comment's
// markers.
func (f *testFile) hiddenLines() iter.Seq[string] {
	return func(yield func(string) bool) {
		offset := 0
		for line := range strings.Lines(f.Text) {
			text := strings.TrimRight(line, "\r\n")
			isHidden := strings.Trim(f.Masked(source.Span{Start: offset, End: offset + len(text)}),
				" \x01") == ""
			if isHidden && !yield(strings.TrimRight(strings.TrimLeft(text, "/#* \t"), ",;*/ ")) {
				return
			}
			offset += len(line)
		}
	}
}
