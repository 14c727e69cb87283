package approvals

import (
	"testing"

	"git-uap/internal/git"
)

func TestARefusedSpendNamesItsOneFault(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	c.policy.Approvals.Share = true
	r := c.approved("owner", c.stopped(push("main")))
	check := func(e spend) error { return c.CheckPush([]git.Move{c.forge(r, c.ledgerTip(), "agent", e)}) }
	c.ok(check(spend{}))
	c.refused(check(spend{Action: 1}), "has no action 1")
	c.refused(check(spend{Action: -1}), "has no action -1")
	c.refused(check(spend{Claim: "1111111111"}), "the grant is no mission's")
}
