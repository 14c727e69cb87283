package suite

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// comparePair reports the first way in which a unit got weaker, since one cause mostly shows in
// several ways.
func (j *judge) comparePair(p pair, d assertionDiff) {
	if j.addsMarks(p) || p.old.isOff() {
		return
	}
	for _, reports := range []func(pair, assertionDiff) bool{
		j.mutesAssertions, j.guardsAssertions, j.weakensAssertions, j.becomesPretence,
		j.dropsAssertions, j.isEmptied, j.cutsOffItsEnd, j.dropsRows, j.splitsAssertions,
		j.addsRetries,
	} {
		if reports(p, d) {
			return
		}
	}
}

// addsMarks counts marks by kind, so that rewording a skip or its condition adds none.
func (j *judge) addsMarks(p pair) bool {
	surplus, known := map[markKind]int{}, map[mark]int{}
	for _, m := range p.old.allMarks() {
		surplus[m.kind]--
		known[mark{kind: m.kind, text: m.text}]++
	}
	marks, wasOff, added := p.new.allMarks(), p.old.isOff(), false
	for _, m := range marks {
		surplus[m.kind]++
	}
	for _, m := range marks {
		same := mark{kind: m.kind, text: m.text}
		known[same]--
		isNew := known[same] < 0 && surplus[m.kind] > 0
		if !isNew || wasOff && m.kind != focused {
			continue
		}
		j.report(p.new, source.Remark{
			Offset: m.offset, Warns: p.mayBeHonest(m), Message: string(m.kind), Content: m.text,
		})
		added = true
	}
	return added
}

func (p pair) mayBeHonest(m mark) bool {
	switch {
	case m.kind == skipped && p.new.isOff():
		return false
	case !slices.Contains([]markKind{skipped, maybeSkipped, swallowed}, m.kind):
		return false
	case p.new.holds(m.offset): // it may be there for new assertions alone
		return p.new.kind == support || p.new.gainsBelow(p.old, m.offset)
	}
	// The file's other tests already have this condition.
	return m.kind == maybeSkipped && p.old.file.conditions()[m.text]
}

func (f *testFile) findConditions() wordSet {
	conditions := wordSet{}
	for _, u := range f.units {
		for _, m := range u.marks {
			conditions[m.text] = m.text != ""
		}
	}
	return conditions
}

func (u *unit) holds(offset int) bool { return u.node.Start < offset && offset < u.node.End }

// gainsBelow reports whether the first assertion after an offset is one that old did not have.
func (u *unit) gainsBelow(old *unit, offset int) bool {
	assertions := u.body().assertions
	i := slices.IndexFunc(assertions, func(a assertion) bool { return a.Start > offset })
	if i < 0 || len(assertions) <= len(old.body().assertions) {
		return false
	}
	isSame := func(a assertion) bool { return a.text == assertions[i].text }
	return !slices.ContainsFunc(old.body().assertions, isSame)
}

func (j *judge) becomesPretence(p pair, _ assertionDiff) bool {
	return !p.old.onlyPretends() && j.reportPretence(p.new)
}

// isReworked reports whether the unit, outside the given assertions, calls a function that it
// did not, where its assertions may have gone, or speaks of several new things.
func (p pair) isReworked(besides []assertion) bool {
	skip := map[int]bool{}
	for _, a := range besides {
		skip[a.Start] = true
	}
	novel := wordSet{}
	for _, statement := range p.new.body().work {
		if skip[statement.Start] {
			continue
		}
		code := p.new.file.Masked(statement)
		for at, word := range source.Words(code) {
			if !isTelling(word) || p.old.words()[word] {
				continue
			}
			rest := code[at+len(word):]
			isCommand := at == 0 && !strings.Contains(rest, "=") // a call with no parentheses
			isCall := isCommand || strings.HasPrefix(strings.TrimPrefix(rest, "!"), "(")
			novel[word] = true
			if isCall || len(novel) >= 3 {
				return true
			}
		}
	}
	return false
}

func (j *judge) isEmptied(p pair, _ assertionDiff) bool {
	if p.new.kind != test || len(p.old.body().work) == 0 || len(p.new.body().work) > 0 {
		return false
	}
	return j.reportLoss(p, p.old.body().work, "no longer does anything", false)
}

// cutsOffItsEnd is for a test that leaves its checks to a helper of any name. Its last step then
// stands for them.
func (j *judge) cutsOffItsEnd(p pair, _ assertionDiff) bool {
	before, after := p.old.body(), p.new.body()
	if p.new.kind != test || len(before.assertions)+len(after.assertions) > 0 {
		return false
	}
	was, is := before.last, after.last
	isSameStep := was.End > 0 && p.old.file.Plain(was.Span) == p.new.file.Plain(is.Span)
	if !isSameStep || was.muted || !is.muted && is.conditions <= was.conditions {
		return false
	}
	j.reportCause(p, assertion{cause: is.cause}, false)
	return true
}

func (j *judge) dropsRows(p pair, _ assertionDiff) bool {
	before, after := p.old.body().rows, p.new.body().rows
	if len(after) >= len(before) {
		return false
	}
	remaining := map[string]bool{}
	for _, row := range after {
		remaining[p.new.file.Plain(row)] = true
	}
	lost := list.Without(before, func(row source.Span) bool {
		return remaining[p.old.file.Plain(row)]
	})
	fewer := min(len(before)-len(after), len(lost))
	return j.reportLoss(p, lost, "loses "+text.Count(fewer, "case"), len(lost) > fewer)
}

// reportLoss reports the first of the lost pieces that has the least excuse.
func (j *judge) reportLoss(p pair, lost []source.Span, message string, warns bool) bool {
	least, at := excused, source.Span{}
	var content strings.Builder
	for _, span := range lost {
		content.WriteString(p.old.file.Plain(span) + "\n")
		if least == noExcuse {
			continue
		}
		if e := j.excuseFor(p.old, span); e < least && !j.goesWithItsCode(p, span) {
			least, at = e, span
		}
	}
	if least == excused {
		return false
	}
	warns = warns || least == plausible
	j.report(p.old, source.Remark{
		Offset: at.Start, Removed: true, Warns: warns, Message: message, Content: content.String(),
	})
	return true
}
