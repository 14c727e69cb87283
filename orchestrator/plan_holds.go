package orchestrator

import (
	"fmt"

	"git-uap/ledger"
	"git-uap/orchestrator/internal/queue"
)

// holdOn returns what keeps a change out of the line without costing it its place.
func (p *planner) holdOn(change *ledger.Change) Wait {
	if wait, refused := p.refused[change.ID]; refused {
		if _, told := p.troubles[heldLanding]; !told {
			p.troubles[heldLanding] = Wait{Reason: change.Name() + " cannot land: " + wait.Reason, Hint: wait.Hint}
		}
		return wait
	}
	if wait := recordedHold(p.work(), change); wait.holds() || change.Pull == 0 {
		return wait
	}
	switch pull, known := p.pulls[change.Pull]; {
	case !known:
		return Wait{
			Reason: fmt.Sprintf("this tick cannot see pull request %d", change.Pull),
			Hint:   "run the tick where it has a token for the forge",
		}
	case pull.Head != change.Head || pull.Merged != "":
		return Wait{Reason: "its pull request and the repository do not agree yet"}
	default:
		return Wait{Reason: pull.Hold}
	}
}

func (p *planner) explain(wait queue.Wait) string {
	switch wait.Cause {
	case queue.Stacked:
		return "it is stacked on " + p.work().Queue.Find(wait.Change).Name() + ", which goes first"
	case queue.Clashes:
		return "it conflicts with a change ahead of it in " + some(wait.Conflicts)
	case queue.Duplicates:
		return "the changes ahead of it hold all that it changes"
	case queue.Suspected:
	}
	return "a test with it failed, and the cause is being narrowed down"
}

// explainQueue gives every change that has no particular reason to wait its ordinary one.
func (p *planner) explainQueue() {
	testing := underTest(p.work())
	for _, change := range p.work().Queue.Changes {
		red, isRed := p.troubles[redBase]
		switch _, explained := p.waits.changes[change.ID]; {
		case testing[change.ID]:
			p.waits.changes[change.ID] = beingTested
		case explained:
		case isRed:
			p.waits.changes[change.ID] = red
		default:
			p.waits.changes[change.ID] = awaitsTurn
		}
	}
}
