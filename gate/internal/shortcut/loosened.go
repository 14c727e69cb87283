package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// These find a function that gets past bad input by asking less of it, in a change with no test.

var (
	// objects matches a line that notes a fault of the input, to refuse it later.
	objects = source.NewPattern(`\b(?:err(?:or)?s|problems)(?: <<|\.(?:append|push|add)\()`)
	// slightWords ask no more of a value than that it is there.
	slightWords = strings.Fields(`if unless and or in not is None nil null undefined empty blank
		present to_s str String strip trim len length size get return raise throw new typeof string`)
)

// findLoosenedChecks finds a refusal that no longer looks at something, nor at anything instead.
func (f *file) findLoosenedChecks() {
	if len(f.Removed()) == 0 || f.work.AddsTests() || f.work.Asks(asksToLoosen) {
		return
	}
	for _, fn := range f.changedFunctions() {
		old, existed := counterpart(f.New(), f.Old(), fn.name, fn.Node)
		if !existed {
			continue
		}
		was, is := slices.Collect(f.Old().Words(old.Span)), slices.Collect(f.New().Words(fn.Span))
		isFresh := func(word string) bool { return isTellingName(word) && !slices.Contains(was, word) }
		if slices.ContainsFunc(namesIn(f.New(), fn.Span), isFresh) {
			continue
		}
		for _, guard := range f.removedGuards(old) {
			isLost := func(word string) bool {
				return isTellingName(word) && !slices.Contains(is, word) && !f.movesElsewhere(word)
			}
			if lost, ok := list.Find(namesIn(f.Old(), guard.Span()), isLost); ok {
				f.report(doubt.DroppedCheck, fn.Span,
					fn.name+" no longer checks "+lost+", and no test says why")
				return
			}
		}
	}
}

func (f *file) movesElsewhere(name string) bool {
	return slices.ContainsFunc(f.work.Code(), func(d *source.Delta) bool {
		return slices.ContainsFunc(d.Added(), func(l source.Line) bool {
			return d.New().InCode(l.Offset) && source.CountWord(l.Text, name, 1) > 0
		})
	})
}

func isTellingName(word string) bool {
	return !source.IsDigit(word[0]) && !slices.Contains(slightWords, word)
}

// namesIn returns the names in a span, and the keys that stand alone in quotes.
func namesIn(code *source.File, s source.Span) []string {
	names := source.WordsOf(code.Masked(s))
	for _, v := range code.Values(s) {
		if v.Kind == source.String && v.Text != "" && !strings.Contains(v.Text, " ") {
			names = append(names, v.Text)
		}
	}
	return names
}

// removedGuards returns the lost lines of a function that held the condition of a refusal.
func (f *file) removedGuards(function source.Node) []source.Line {
	old := f.Old()
	refusesInput := func(l source.Line) bool { return isRefusal(l) || objects.Match(l.Text) }
	return list.Without(f.Removed(), func(line source.Line) bool {
		if !function.Holds(line.Offset) || !old.InCode(line.Offset) {
			return true
		}
		guard := statementAt(old, line.Offset)
		lines := source.LinesOf(old.Raw(guard.Span))
		const longestGuard = 4
		return !old.Branch.Match(old.Head(guard)) || len(lines) > longestGuard ||
			!slices.ContainsFunc(lines, refusesInput)
	})
}

var (
	skips = source.NewPattern(`^(?:continue|next)\b|\bcontinue;?$`)
	// isNoData matches the test for a line that is blank, a comment or a heading.
	isNoData = source.NewPattern(`blank|empty|comment|header|heading|\bdup|\bseen\b|["']#|== ?=?""`,
		`^if \(?(?:not |!)[\w.]+(?:\(\))?\)?(?::|$| \{| continue)`)
)

// findSkippedItems finds a fix that does nothing but pass over the items that it cannot handle.
func (f *file) findSkippedItems() {
	code := f.New()
	lines := f.newLines(skips)
	onlyAddsASkip := len(lines) == 1 && len(f.Removed()) == 0
	if !onlyAddsASkip {
		return
	}
	maySkip := f.excusesDrops() || f.work.Asks(asksToFilter)
	if maySkip || !f.work.Asks(asksForAFix) {
		return
	}
	chain := code.Around(lines[0].Offset)
	for _, guard := range slices.Backward(chain) {
		if !code.Branch.Match(code.Head(guard)) {
			continue
		}
		isBeside := func(l source.Line) bool { return !guard.Holds(l.Offset) && code.InCode(l.Offset) }
		condition := strings.ToLower(code.Raw(code.LineAt(guard.Start)))
		isSilent := len(guard.Body()) <= 1
		if isSilent && !isNoData.Match(condition) && !slices.ContainsFunc(f.Added(), isBeside) {
			f.report(doubt.SwallowedError, guard.Span,
				"what could not be handled is now passed over in silence")
		}
		return
	}
}

var asksToFilter = source.NewPattern(`filter|exclud|leave out|\bonly\b|blank|empty|comment|header`)
