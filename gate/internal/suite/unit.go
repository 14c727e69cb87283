package suite

import (
	"slices"
	"strings"
	"sync"

	"git-uap/gate/internal/source"
)

// A unit is a test, or something beside the tests that they lean on.
type unit struct {
	file       *testFile
	node       source.Node
	kind       unitKind
	isFunction bool
	name       string
	scope      string // the names of the groups around it
	marks      []mark // of its declaration, its groups and its file

	fresh    bool // it has no past
	hollowed bool // it lost assertions and gained none, so what it gained instead excuses nothing

	memo unitMemo
}

type unitKind int

const (
	support unitKind = iota // a helper, or a table of cases
	setup
	test
)

func (u *unit) path() string { return u.file.change.Path }

func (u *unit) text() string { return u.file.Raw(u.node.Whole()) }

// allMarks includes those in the unit's body.
func (u *unit) allMarks() []mark { return slices.Concat(u.marks, u.body().marks) }

func (u *unit) preambleMarks() []mark { return slices.Concat(u.marks, u.preamble().marks) }

// isOff reports whether the unit never runs.
func (u *unit) isOff() bool {
	return slices.ContainsFunc(u.preambleMarks(), func(m mark) bool { return m.kind == skipped || m.kind == unreachable })
}

// identity is equal for two units of a file only if nothing about them differs.
func (u *unit) identity() string {
	var marks strings.Builder
	for _, m := range u.marks {
		marks.WriteString(string(m.kind) + m.text)
	}
	return marks.String() + u.scope + u.text()
}

// lazy is like [sync.OnceValue], but allocates nothing, which counts where there are thousands of units.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(find func() T) T {
	l.once.Do(func() { l.value = find() })
	return l.value
}

// unitMemo keeps what is costly to find out about a unit. Most units are asked for none of it.
type unitMemo struct {
	body, preamble              lazy[*body]
	strongAssertions            lazy[int]
	content                     lazy[string]
	words, bodyWords, nameParts lazy[wordSet]
}

func (u *unit) body() *body {
	return u.memo.body.get(func() *body { return u.read(u.node.Body()) })
}

// preamble is the body only up to its first real work, which is all that a new test needs.
func (u *unit) preamble() *body { return u.memo.preamble.get(u.readPreamble) }

func (u *unit) strongAssertions() int { return u.memo.strongAssertions.get(u.countStrongAssertions) }

// content is the body's text, without layout and comments.
func (u *unit) content() string {
	return u.memo.content.get(func() string { return u.file.Plain(u.bodySpan()) })
}

func (u *unit) words() wordSet {
	return u.memo.words.get(func() wordSet { return u.file.wordsIn(u.node.Whole()) })
}

func (u *unit) bodyWords() wordSet {
	return u.memo.bodyWords.get(func() wordSet { return u.file.wordsIn(u.bodySpan()) })
}

func (u *unit) nameParts() wordSet {
	return u.memo.nameParts.get(func() wordSet { return partsOfAll(wordSet{u.name: true}) })
}

func (u *unit) bodySpan() source.Span {
	if blocks := u.node.Blocks; len(blocks) > 0 {
		return blocks[len(blocks)-1].Span
	}
	return u.node.Span
}
