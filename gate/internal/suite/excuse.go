package suite

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// An excuse is what the rest of the change says for a piece of a test that is gone.
type excuse int

const (
	noExcuse  excuse = iota
	plausible        // worth a warning
	excused
)

// absorbed is the share of a lost piece's words that other tests must gain to have taken it in.
const absorbed = 0.8

// excuseFor judges the loss of a test, or of a piece of one.
func (j *judge) excuseFor(old *unit, lost source.Span) excuse {
	inCode := j.excuseInCode(old, lost)
	if inCode == excused {
		return excused
	}
	if isCommentedOut(old, lost) {
		return noExcuse
	}
	return max(inCode, j.excuseInTests(old, lost))
}

// excuseInCode asks whether the change removes something that the lost piece spoke of.
func (j *judge) excuseInCode(old *unit, lost source.Span) excuse {
	words := old.file.wordsIn(lost)
	for word := range words {
		if newName, renamed := j.code().renamed[word]; renamed && len(j.gainers()[newName]) == 0 {
			continue // it is still there, and no test took it up
		}
		if j.code().lacks(word) && !old.othersStillUse(word) {
			return excused
		}
	}
	// A behaviour can go while its function stays. Then the code drops the terms that set this test
	// apart.
	signs := 0
	for part := range partsOfAll(words) {
		if j.code().parts[part] > 0 && old.file.isRare(part) {
			signs++
			if old.nameParts()[part] || lost != old.node.Whole() {
				signs++
			}
		}
	}
	if signs >= 2 {
		return plausible
	}
	return noExcuse
}

// goesWithItsCode reports whether the statements that led up to a lost assertion are gone too,
// and used something that the change removes, as when a whole subtest goes with its method.
func (j *judge) goesWithItsCode(p pair, lost source.Span) bool {
	kept := map[string]bool{}
	for _, statement := range p.new.body().work {
		kept[p.new.file.Plain(statement)] = true
	}
	isAssertion := map[int]bool{}
	for _, a := range p.old.body().assertions {
		isAssertion[a.Start] = true
	}
	for _, statement := range slices.Backward(p.old.body().work) {
		isKept := kept[p.old.file.Plain(statement)]
		line := source.Span{Start: statement.Start, End: p.old.file.LineAt(statement.End).End}
		switch {
		case statement.Start >= lost.Start:
		case isKept && isAssertion[statement.Start] && p.new.stillHasAll(p.old, statement):
			return false
		case !isKept && j.excuseInCode(p.old, line) == excused:
			return true
		}
	}
	return false
}

// stillHasAll reports whether a unit has a statement of its past as often as it did.
func (u *unit) stillHasAll(old *unit, statement source.Span) bool {
	text := old.file.Plain(statement)
	return strings.Count(u.content(), text) >= strings.Count(old.content(), text)
}

// excuseInTests asks whether other tests took the lost piece in, as when several become one table.
func (j *judge) excuseInTests(old *unit, lost source.Span) excuse {
	var words weighedWords
	if lost == old.node.Whole() {
		words = old.weighedBody()
	} else {
		words = old.file.weigh(old.file.wordsIn(lost))
	}
	kept := max(words.tellingShare(old.file.change.addedWords()), j.bestShareElsewhere(words))
	switch {
	case kept >= absorbed:
		return excused
	case kept >= alike || lost == old.node.Whole() && isSuperseded(old):
		return plausible
	}
	return noExcuse
}

// isSuperseded reports whether the file has a new test on the same subject, which asserts about as
// much.
func isSuperseded(old *unit) bool {
	name := old.nameParts()
	news := old.file.change.news
	return slices.ContainsFunc(list.First(news, mostCompared), func(u *unit) bool {
		if !u.fresh || u.kind != test || 2*u.strongAssertions() < max(1, old.strongAssertions()) {
			return false
		}
		common := 0
		for part := range u.nameParts() {
			if name[part] {
				common++
			}
		}
		namedAlike := common >= 2 && 2*common >= len(name)
		wordedAlike := len(old.bodyWords()) >= 8 &&
			old.weighedBody().tellingShare(u.words()) >= alike/2
		return (namedAlike || wordedAlike) && !u.isOff()
	})
}

// othersStillUse reports whether the tests that remain in a unit's file still use a word.
// If they do, what the word names is still there, and its mention excuses nothing.
func (u *unit) othersStillUse(word string) bool {
	return u.file.change.after.wordUse()[word] > 0
}

func isCommentedOut(old *unit, lost source.Span) bool {
	if lost == old.node.Whole() {
		lost = old.node.Span
	}
	first := ""
	for line := range strings.Lines(old.file.Raw(lost)) {
		first = strings.Trim(line, "#,; \t\r\n")
		if len(first) >= 4 { // longer than an opening bracket
			break
		}
	}
	return first != "" && old.file.change.hiddenLines()[first] > 0
}

func (j *judge) bestShareElsewhere(words weighedWords) float64 {
	best := 0.0
	seen := map[*changedFile]bool{}
	for _, word := range words {
		if users := j.gainers()[word.text]; len(users) <= mostCandidates {
			for _, f := range users {
				if !seen[f] {
					seen[f], best = true, max(best, words.tellingShare(f.addedWords()))
				}
			}
		}
	}
	return best
}
