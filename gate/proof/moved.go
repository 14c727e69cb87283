package proof

import (
	"fmt"
	"path"
	"slices"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// moving is which kinds of file a change moves, as far as its paths tell.
type moving struct {
	anyFile  bool // with the same content
	code     bool // or deletes it
	testSide bool // or deletes it
}

func movingOf(parts []gate.Part) moving {
	deletesCode := func(p gate.Part) bool { return p.Deleted && p.Side == gate.CodeSide }
	return moving{
		anyFile:  slices.ContainsFunc(parts, func(p gate.Part) bool { return p.MovedTo != "" }),
		code:     slices.ContainsFunc(parts, deletesCode),
		testSide: slices.ContainsFunc(parts, gate.Part.DeletesTestSide),
	}
}

// lostCases compares the tests and subtests of the base and the head, if both can be counted.
func (r results) lostCases() (lost int, isKnown bool) {
	was, is := r.base.Tally.Cases(), r.head.Tally.Cases()
	// A second run is less talkative.
	isAlike := r.base.Passed && !r.base.Retried && !r.head.Retried
	return was - is, isAlike && was > 0 && is > 0
}

// lostInAMove says that fewer cases run, though the change only moves them.
func (c *Case) lostInAMove(r results) string {
	takesNoneOut := c.testEdits.fewerTests == 0 && len(c.expectations) == 0
	if lost, isKnown := r.lostCases(); !isKnown || lost <= 0 || !c.moves.testSide || !takesNoneOut {
		return ""
	}
	return fmt.Sprintf("tests or their data move, and only %d of the base's %d tests and subtests run",
		r.head.Tally.Cases(), r.base.Tally.Cases())
}

// strayedData finds data for which no run speaks.
func (c *Case) strayedData(r results) []doubt.Doubt {
	// Code that has moved may not have found the old data, so only other code's pass speaks for it.
	if !r.oldTests.failed() && !c.moves.code && !c.renames {
		return nil
	}
	strays := c.strays
	if lost, isKnown := r.lostCases(); isKnown && lost <= 0 && !r.oldTests.failedATest() {
		strays = list.Filter(strays, func(s gate.Stray) bool { return s.OutOfReach })
	}
	strays = byFolder(strays)
	doubts := list.Map(list.First(strays, maxNamed), func(s gate.Stray) doubt.Doubt {
		message := "moved unchanged to " + s.To + ": check that the tests still read it there"
		if s.To == "" {
			message = "stayed behind when its tests moved: check that they still read it"
		}
		return doubt.Doubt{Kind: doubt.Expectations, Path: s.Path, Message: message}
	})
	if more := len(strays) - maxNamed; more > 0 {
		message := text.Count(more, "more move") + " of test data to check"
		doubts = append(doubts, doubt.Doubt{Kind: doubt.Expectations, Message: message})
	}
	return doubts
}

// byFolder makes one of the files that take the same way, as `testdata/*`.
func byFolder(strays []gate.Stray) []gate.Stray {
	wayOf := func(s gate.Stray) gate.Stray {
		way := gate.Stray{Path: path.Join(path.Dir(s.Path), "*")}
		if s.To != "" {
			way.To = path.Dir(s.To) + "/"
		}
		return way
	}
	keepsName := func(s gate.Stray) bool { return s.To == "" || path.Base(s.To) == path.Base(s.Path) }
	takers := map[gate.Stray]int{}
	for _, s := range list.Filter(strays, keepsName) {
		takers[wayOf(s)]++
	}
	var merged []gate.Stray
	isTold := map[gate.Stray]bool{}
	for _, s := range strays {
		if keepsName(s) && takers[wayOf(s)] > 1 {
			s = wayOf(s)
		}
		if !isTold[s] {
			merged, isTold[s] = append(merged, s), true
		}
	}
	return merged
}
