package plan

import (
	"cmp"
	"fmt"

	"git-uap/internal/text"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan/batching"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

// holdOn returns what keeps a change out of the line without costing it its place.
func (p *planner) holdOn(change *queue.Change) status.Wait {
	if wait, refused := p.local.Refused[change.ID]; refused {
		if _, told := p.troubles[status.HeldLanding]; !told {
			p.troubles[status.HeldLanding] = status.Wait{
				Reason: change.Name() + " cannot land: " + wait.Reason, Hint: wait.Hint,
			}
		}
		return wait
	}
	recorded := status.RecordedHold(p.work, change)
	if wait := cmp.Or(p.unfollowed[change.Mission], recorded, p.pullHold(change)); wait.Holds() {
		return wait
	}
	if p.lacksChecks(change) && !p.testedByForge(change) {
		if !p.troubles[status.MissingChecks].Holds() {
			p.troubles[status.MissingChecks] = cmp.Or(p.snap.Untested, p.askForChecks())
		}
		return p.troubles[status.MissingChecks]
	}
	return status.Wait{}
}

// lacksChecks reports whether the queue has nothing to test a change with, and nobody has said that
// it may go without. A mission's terms always hold a check or a signed no-check.
func (p *planner) lacksChecks(change *queue.Change) bool {
	checks := p.snap.Policy.Queue.Checks
	return change.Mission == "" && len(checks) == 0 && !checks.None()
}

// testedByForge reports whether a pull request's required checks passed on the tree that it would
// land by itself.
func (p *planner) testedByForge(change *queue.Change) bool {
	return p.snap.Pulls[change.Pull].Tested && p.snap.History.BuiltOn(change.Head, p.snap.Base.Tip)
}

func (p *planner) askForChecks() status.Wait {
	command := cmp.Or(p.git.TestCommand(p.snap.Base.Tip), "YOUR TEST COMMAND")
	return status.Wait{
		Reason: "no check would test the merged tree, since the policy sets no queue.checks",
		Hint: fmt.Sprintf("put `queue: {checks: [%q]}` in %s on %s, "+
			"or `checks: none` if the project has no tests", command, policies.Path,
			p.snap.BaseName()),
	}
}

func (p *planner) pullHold(change *queue.Change) status.Wait {
	switch pull, known := p.snap.Pulls[change.Pull]; {
	case change.Pull == 0:
		return status.Wait{}
	case !known:
		return status.Wait{
			Reason: fmt.Sprintf("this tick cannot see pull request %d", change.Pull),
			Hint:   "run the tick where it has a token for the forge",
		}
	case pull.Head != change.Head || pull.Merged != "":
		return status.Wait{Reason: "its pull request and the repository do not agree yet"}
	default:
		return status.Wait{Reason: pull.Hold}
	}
}

func (p *planner) explain(wait batching.Wait) string {
	switch wait.Cause {
	case batching.Stacked:
		return "it is stacked on " + p.work.Queue.Find(wait.Change).Name() + ", which goes first"
	case batching.Clashes:
		return "it conflicts with a change ahead of it in " + text.Some(wait.Conflicts)
	case batching.Duplicates:
		return "the changes ahead of it hold all that it changes"
	case batching.Suspected:
	}
	return "a test with it failed, and the cause is being narrowed down"
}

// explainQueue gives every change that has no particular reason to wait its ordinary one.
func (p *planner) explainQueue() {
	testing := status.UnderTest(p.work)
	ordinary := cmp.Or(p.snap.Unconfined, p.troubles[status.RedBase], status.AwaitsTurn)
	waits := p.out.Waits.Changes
	for _, change := range p.work.Queue.Changes {
		waits[change.ID] = cmp.Or(waits[change.ID], ordinary)
		if testing[change.ID] {
			waits[change.ID] = status.BeingTested
		}
	}
}
