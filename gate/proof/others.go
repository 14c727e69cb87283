package proof

import (
	"slices"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/internal/list"
)

// A task often has a narrow check of its own. Work that passes it and breaks the rest of the suite
// would look proven until the queue ejects it, and so the project's own checks get a run too.

// mostRuns is how many runs a head gets besides its own.
const mostRuns = 3

// laterChecks returns those that will judge the change, and that are not its own.
func (t Terms) laterChecks() []string {
	isOwn := func(check string) bool { return slices.Contains(t.Checks, check) }
	return list.Without(t.OtherChecks, isOwn)
}

func (t Terms) wantsOthers() bool {
	return t.TryOthers && len(t.Checks) > 0 && len(t.laterChecks()) > 0
}

// makeRoomForOthers drops the run of the base's tests on the new code, if the head's is as good.
func (c *Case) makeRoomForOthers(change gate.Diff) error {
	if !c.terms.wantsOthers() || !c.onlyAddsTests() {
		return nil
	}
	isAsGood, err := change.OnlyExtendsTests()
	if isAsGood {
		c.oldTests = c.head
	}
	return err
}

// Others returns the checks to try on the head, and on the base too if they fail. There are none if
// the mixtures take all the runs.
func (c *Case) Others() []string {
	if !c.terms.wantsOthers() || len(c.Mixtures()) >= mostRuns {
		return nil
	}
	return c.terms.laterChecks()
}

// brokenOthers finds what the project's own checks pass on the base, and fail on the head.
func brokenOthers(r results) []doubt.Doubt {
	now, before := r.head.Others, r.base.Others
	if now == nil || before == nil || !now.failed() {
		return nil
	}
	broken := *now
	broken.Tally.Failures = list.Without(now.Tally.Failures, func(name string) bool {
		return slices.Contains(before.Tally.Failures, name)
	})
	// A red base has tests that other tasks are to mend. Only its whole list tells them from the rest.
	isListed := before.failedATest() && len(before.Tally.Failures) == before.Tally.Failed
	if !before.Passed && (!isListed || len(broken.Tally.Failures) == 0) {
		return nil
	}
	message := "its own checks pass, but it breaks the project's" + failing(broken)
	return []doubt.Doubt{{Kind: doubt.BreaksOthers, Message: message}}
}

// noteOnOthers says what is not known of the project's own checks.
func (c *Case) noteOnOthers(r results) []string {
	switch others := r.head.Others; {
	case len(c.terms.laterChecks()) == 0 || c.terms.Goal == "":
	case others == nil:
		return []string{"the project's own checks run only when it lands"}
	case others.Obstacle != "":
		return []string{"the project's own checks could not be run: " + others.Obstacle}
	case others.Passed:
	case r.base.Others == nil || r.base.Others.Obstacle != "":
		return []string{"the project's own checks fail, and could not be run without this change"}
	case brokenOthers(r) == nil:
		return []string{"the project's own checks fail, and not only with this change"}
	}
	return nil
}
