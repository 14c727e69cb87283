//go:build linux || darwin

package orchestrator

import (
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

func TestChecksInTheCheckoutAreNeverSkipped(t *testing.T) {
	t.Parallel()
	p := newProject(t, true, "ledger: ''")
	p.Write(policies.Path, "queue: {checks: 'test ! -f bad'}")
	p.enqueueNew("bad")
	run := func() status.Summary {
		tick := p.tick()
		tick.Policy.Queue.Checks = []string{"test ! -f bad"}
		summary, err := tick.DryRun(t.Context())
		p.must(err)
		return summary
	}
	run()
	expect.Contains(t, p.story(), "as it is in the checkout")
	expect.Contains(t, p.story(), "Start a test of bad")

	// Once the base's policy sets anything, it is the team's, and an edit can only hold landings up.
	p.commitOn("main", policies.Path, "queue: {batch: 4}")
	p.Write(policies.Path, "queue: {checks: 'test ! -f bad'}")
	expect.Contains(t, run().Queue[0].Wait.Reason, "the one on origin/main would land changes without them")
}
