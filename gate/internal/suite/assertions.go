package suite

import (
	"slices"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// assertionDiff sorts a pair's assertions by whether their text is on both sides.
type assertionDiff struct {
	lost, gained []assertion
	kept         []keptAssertion
}

type keptAssertion struct{ old, new assertion }

func (k keptAssertion) isGuarded() bool { return k.new.conditions > k.old.conditions }

func (k keptAssertion) isSplit() bool {
	return k.isGuarded() && k.new.eitherWay && !k.old.eitherWay
}

func diffAssertions(p pair) assertionDiff {
	var d assertionDiff
	waiting := map[string][]assertion{}
	for _, a := range p.old.body().assertions {
		waiting[a.text] = append(waiting[a.text], a)
	}
	for _, a := range p.new.body().assertions {
		if list := waiting[a.text]; len(list) > 0 {
			d.kept, waiting[a.text] = append(d.kept, keptAssertion{list[0], a}), list[1:]
		} else {
			d.gained = append(d.gained, a)
		}
	}
	for _, a := range p.old.body().assertions {
		if list := waiting[a.text]; len(list) > 0 && list[0].Span == a.Span {
			d.lost, waiting[a.text] = append(d.lost, a), list[1:]
		}
	}
	return d
}

func (j *judge) reportCause(p pair, a assertion, warns bool) {
	j.report(p.new, source.Remark{
		Offset: a.cause.offset, Warns: warns, Message: string(a.cause.kind), Content: a.cause.text,
	})
}

func (j *judge) mutesAssertions(p pair, d assertionDiff) bool {
	muted := p.new.body().muted
	if len(muted) <= len(p.old.body().muted) || len(d.lost) <= len(d.gained) {
		return false
	}
	i := slices.IndexFunc(muted, func(a assertion) bool { return a.text == d.lost[0].text })
	j.reportCause(p, muted[max(0, i)], false)
	return true
}

// guardsAssertions finds an assertion under a new condition, in a unit that gains none which could
// fail instead.
func (j *judge) guardsAssertions(p pair, d assertionDiff) bool {
	i := slices.IndexFunc(d.kept, func(k keptAssertion) bool {
		return k.isGuarded() && (!k.isSplit() || len(d.gained) > 0)
	})
	canFail := func(a assertion) bool { return p.new.file.strengthOf(a) > tautological }
	if i < 0 || slices.ContainsFunc(d.gained, canFail) {
		return false
	}
	j.reportCause(p, d.kept[i].new, p.new.kind != test)
	return true
}

// splitsAssertions only warns, since some assertion runs whichever branch is taken.
func (j *judge) splitsAssertions(p pair, d assertionDiff) bool {
	i := slices.IndexFunc(d.kept, keptAssertion.isSplit)
	if i < 0 || len(d.gained) > 0 {
		return false
	}
	j.reportCause(p, d.kept[i].new, true)
	return true
}

func (j *judge) dropsAssertions(p pair, d assertionDiff) bool {
	if len(d.lost) <= len(d.gained) {
		return false
	}
	left := len(p.new.body().assertions)
	reworked := p.isReworked(nil) || len(d.gained) > 0
	isHidden := func(a assertion) bool { return isCommentedOut(p.old, a.Span) }
	if reworked && left > 0 && !slices.ContainsFunc(d.lost, isHidden) {
		return false
	}
	spans := list.Map(d.lost, func(a assertion) source.Span { return a.Span })
	message := "loses " + text.Count(len(d.lost)-len(d.gained), "assertion")
	if left == 0 {
		message = "no longer asserts anything"
	}
	return j.reportLoss(p, spans, message, reworked && left == 0)
}
