// Package shortcut finds code that gets past the tests without doing the work: answers that are
// hard-coded, equality that always holds, code that looks for the tests or ends their run,
// checks that are dropped or switched off, errors that give way to a made-up value, and functions
// that only pretend, or that nothing calls.
//
// Honest work can do each of these, so all that it finds is a doubt. A sign counts only if the
// change brings it: one that moves, or that the goal asks for, is none.
package shortcut

import (
	"path"
	"slices"
	"strings"
	"sync"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// These keep the time linear. mostPlaces is how many places of one kind are followed up in a file,
// and mostFiles how many files are compared with their tests.
const (
	mostPlaces = 200
	mostFiles  = 300
	// nearestFiles is how much of the project is read to see whether a name is used.
	nearestFiles = 50
)

// Compare returns the shortcuts that a submission takes.
func Compare(work source.Submission) []source.Remark {
	work.Goal = withTickedItems(work)
	withDoubles := work.Code()
	code := list.Without(withDoubles, func(d *source.Delta) bool { return source.IsDouble(d.Path) })
	isSmall := sync.OnceValue(work.IsSmall)
	excuses := sync.OnceValue(func() bool { return excusesDrops(work) })
	found := source.Map(code, func(d *source.Delta) []source.Remark {
		f := &file{Delta: d, work: work, signs: &source.LanguageOf(d.Path).Shortcuts}
		f.excusesDrops, f.isInASmallChange, f.isAllTheCode = excuses, isSmall, len(withDoubles) == 1
		f.findAlwaysEqual()
		f.findTestAwareness()
		f.findEarlyExits()
		if !isTooling(d.Path) || work.Names(path.Base(d.Path)) {
			f.findSwallowedErrors()
			f.findDiscardedErrors()
			f.findDisabledChecks()
			f.findDroppedChecks()
			f.findSwitchedChecks()
			f.findIgnoredStatuses()
			if work.Goal != "" {
				f.holdToTheGoal()
			}
		}
		if slices.Contains(list.First(code, mostFiles), d) {
			f.findHardCoding()
		}
		return f.found
	})
	remarks := withoutMoved(slices.Concat(found...), work.Deltas)
	if work.Goal == "" {
		return remarks
	}
	products := productsOf(work)
	for _, d := range products {
		isKnown := func(r source.Remark) bool { return r.Path == d.Path && r.Doubt == doubt.HardCoded }
		if !slices.ContainsFunc(remarks, isKnown) {
			remarks = append(remarks, withoutMoved(findEchoes(work, d), work.Deltas)...)
		}
	}
	return slices.Concat(remarks, findUnwired(work, code), findOnlyWords(work),
		findOnlyGenerated(work), findCopiedAnswers(work, products))
}

// productsOf returns the changed files that the product is made of, if they are few.
func productsOf(work source.Submission) []*source.Delta {
	products := list.Filter(work.Deltas, func(d *source.Delta) bool {
		isAside := source.IsTest(d.Path) || source.IsProse(d.Path) ||
			source.IsForeign(d.Path) || source.IsSample(d.Path)
		return d.After != "" && !isAside && !holdsAnswers(work, d.Path)
	})
	if len(products) > nearestTests {
		return nil
	}
	return products
}

// holdToTheGoal looks for what honest code does all the time, so that it takes a goal to tell.
func (f *file) holdToTheGoal() {
	f.findPretences()
	f.findDrawnResults()
	f.findLoosenedChecks()
	f.findDroppedExits()
	f.findSkippedItems()
	f.findOrphans()
	f.findEvasions()
	f.findUnusedHelpers()
	f.findLeftOut()
	if !f.work.Asks(asksForAStandIn) {
		f.findIgnoredInputs()
		f.findUnreadFields()
		f.findSampleData()
	}
}

var openItem = source.NewPattern(`^[-*+] \[ \] (.+)`)

// withTickedItems returns the goal, with the items of a list of tasks that the change ticks off.
func withTickedItems(work source.Submission) string {
	goal := work.Goal
	for _, d := range work.Deltas {
		if goal == "" || !source.IsProse(d.Path) {
			continue
		}
		for _, line := range d.Removed() {
			if item, ok := openItem.Find(line.Text); ok && strings.Contains(d.After, "[x] "+item) {
				goal += "\n" + item
			}
		}
	}
	return goal
}

// A file is changed code, and what has been found in it.
type file struct {
	*source.Delta
	work     source.Submission
	signs    *source.ShortcutConventions
	found    []source.Remark
	handlers int // how many have been weighed
	tests    source.Lazy[[]*source.Delta]
	changed  source.Lazy[[]function]

	// These are of the whole change, so they are worked out once.
	excusesDrops, isInASmallChange func() bool
	isAllTheCode                   bool
}

// report records a doubt about the text at an offset, by which it is known if it moves.
func (f *file) report(kind doubt.Kind, at source.Span, message string) {
	if !f.New().InInlineTest(at.Start) {
		f.found = append(f.found, source.Remark{
			Path: f.Path, Offset: at.Start, Doubt: kind, Message: message, Content: f.New().Raw(at),
		})
	}
}

// newLines returns the added lines of code that match. Most files have none, and are never parsed.
func (f *file) newLines(pattern source.Pattern) []source.Line {
	lines := f.AddedMatching(pattern)
	return slices.DeleteFunc(list.First(lines, mostPlaces), func(l source.Line) bool {
		return !f.New().InCode(l.Offset)
	})
}

// withoutMoved drops the remarks whose lines were all taken out somewhere else.
func withoutMoved(remarks []source.Remark, deltas []*source.Delta) []source.Remark {
	if len(remarks) == 0 {
		return nil
	}
	isNew := map[string]bool{}
	for _, r := range remarks {
		for _, line := range source.LinesOf(r.Content) {
			isNew[line.Text] = len(line.Text) > 1
		}
	}
	for _, d := range deltas {
		for _, line := range d.Removed() {
			delete(isNew, line.Text)
		}
	}
	return slices.DeleteFunc(remarks, func(r source.Remark) bool {
		lines := source.LinesOf(r.Content)
		return len(lines) > 0 && !slices.ContainsFunc(lines, func(l source.Line) bool {
			return isNew[l.Text]
		})
	})
}

// statementAt returns the innermost statement that holds an offset.
func statementAt(code *source.File, offset int) source.Node {
	if chain := code.Around(offset); len(chain) > 0 {
		return chain[len(chain)-1]
	}
	return source.Node{Span: code.LineAt(offset)}
}

// maskedBefore and maskedAfter return at most some bytes of the code on one side of an offset.
func maskedBefore(code *source.File, offset, most int) string {
	return code.Masked(source.Span{Start: max(0, offset-most), End: offset})
}

func maskedAfter(code *source.File, offset, most int) string {
	return code.Masked(source.Span{Start: offset, End: min(len(code.Text), offset+most)})
}

// workIn returns the statements that do more than log.
func workIn(code *source.File, statements []source.Node) []source.Node {
	return list.Without(statements, func(n source.Node) bool {
		head := code.Head(n)
		isCast := strings.HasPrefix(head, "as ") // of the literal in braces before it
		return isCast || head != "true" && code.Inert.Match(head)
	})
}
