package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan/batching"
	"git-uap/orchestrator/status"
)

// followChanges takes out the changes that are no longer on offer as they were queued.
func (p *planner) followChanges() {
	if p.work.Queue.Intent != nil {
		return
	}
	for _, change := range slices.Clone(p.work.Queue.Changes) {
		pull, known := p.snap.Pulls[change.Pull]
		switch tip := p.snap.TipOf(change.Enqueue); {
		case p.withForge(change):
		case pull.HandedOver && p.snap.History.InBase(pull.Merged):
			p.dropMerged(change, "the forge's own queue merged it")
		case p.snap.History.InBase(change.Head) || p.snap.History.InBase(pull.Merged):
			p.dropMerged(change, "it was merged by hand")
		case pull.Merged != "" || change.Branch == "" && !known: // it is held until more is known
		case tip == "":
			p.eject(change, queue.Outdated, status.BranchDeleted, "")
		case tip != change.Head:
			moved := fmt.Sprintf("its branch moved from %s to %s after it was queued",
				change.Head.Short(), tip.Short())
			p.eject(change, queue.Outdated, moved, "")
		case pull.Gone != "":
			p.eject(change, queue.Outdated, pull.Gone, "")
		case pull.Failed != "" && pull.Head == change.Head:
			p.eject(change, queue.ChecksFailed, pull.Failed, "")
		}
	}
}

// passOver holds a change that cannot be judged or merged, unless it never could be.
func (p *planner) passOver(change *queue.Change, cause error) {
	// If this fails too, cause is what to tell.
	if unrelated, _ := p.git.Unrelated(p.snap.Base.Tip, change.Head); unrelated {
		p.eject(change, queue.Conflicted,
			"it has no history in common with "+p.snap.Base.Branch, "")
		return
	}
	p.local.Refused[change.ID] = status.Wait{
		Reason: cause.Error(),
		Hint:   cmp.Or(problem.HintOf(cause), status.QueueCommand("remove", change.Name())),
	}
}

func (p *planner) eject(change *queue.Change, exit queue.Exit, reason, detail string) {
	p.record(queue.Eject{
		Change: change.ID, Name: change.Name(), Exit: exit, Reason: reason, Detail: detail,
	})
}

func (p *planner) dropMerged(change *queue.Change, reason string) {
	if change.Mission != "" {
		p.record(mission.Deliver{Mission: change.Mission, Commit: p.snap.Base.Tip})
		return
	}
	p.eject(change, queue.Merged, reason, "")
}

// takeOut removes the changes that a decision is done with, and reports whether there were any.
func (p *planner) takeOut(decision batching.Choice) bool {
	q := &p.work.Queue
	for _, ejection := range decision.Eject {
		change := q.Find(ejection.Change)
		trial, failed := q.Trial(ejection.Trial)
		switch {
		case failed:
			p.eject(change, queue.ChecksFailed,
				"merged with "+p.snap.Base.Branch+", it failed twice: "+trial.Reason,
				status.OutputOf(trial.Claim))
		case len(ejection.Conflicts) > 0 && p.squashOf(change.Head) != "":
			p.dropMerged(change, "it was merged by hand")
		case len(ejection.Conflicts) > 0:
			p.eject(change, queue.Conflicted,
				"it conflicts with "+p.snap.Base.Branch+" in "+text.Some(ejection.Conflicts), "")
		default:
			p.ejectBlocked(change)
		}
	}
	for _, id := range decision.Present {
		p.dropMerged(q.Find(id), p.snap.Base.Branch+" already holds all that it changes")
	}
	return len(decision.Eject)+len(decision.Present) > 0
}

func (p *planner) ejectBlocked(change *queue.Change) {
	report, err := p.gateReport(change)
	if !p.ok(err) {
		return
	}
	found := list.Map(Objections(report.Blocking()), mission.Objection.String)
	p.eject(change, queue.Blocked, "the gate blocks "+found[0], strings.Join(found[1:], "\n"))
}
