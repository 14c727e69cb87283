package plan

import (
	"errors"
	"fmt"
	"slices"

	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan/batching"
	"git-uap/orchestrator/status"
)

// aloneAfter is how many lost jobs make a change go by itself, so that one which kills its runner
// parks no other.
const aloneAfter = 2

// unreadableChange is an error that concerns one change, and must not stall the others.
type unreadableChange struct {
	id queue.ChangeID
	error
}

// planQueue sets the landing that is due, or else returns the trials that are wanted.
func (p *planner) planQueue() []ledger.Claim {
	q := &p.work.Queue
	for p.err == nil {
		switch {
		case q.Freeze != nil:
			return p.holdQueue(status.Frozen(q.Freeze))
		case q.Intent != nil:
			return p.holdQueue(status.Wait{Reason: "a landing is under way"})
		}
		changes, orphaned := p.queueEntries()
		if orphaned {
			continue
		}
		decision, err := batching.Plan(p.queueInput(changes))
		if bad, ok := errors.AsType[unreadableChange](err); ok {
			p.passOver(q.Find(bad.id), bad.error)
			continue
		}
		if !p.ok(err) || p.takeOut(decision) {
			continue
		}
		if decision.Land == nil {
			return p.trialsFor(decision)
		}
		if p.local.Stalled.Holds() {
			p.troubles[status.HeldLanding] = p.local.Stalled
			return p.holdQueue(p.local.Stalled)
		}
		p.out.Landing = p.landingOf(decision.Land)
		break
	}
	return nil
}

func (p *planner) holdQueue(wait status.Wait) []ledger.Claim {
	for _, change := range p.work.Queue.Changes {
		p.out.Waits.Changes[change.ID] = wait
	}
	return nil
}

// queueEntries describes the queue to its planner. If a change is stacked on one that
// was thrown out, and so would carry that one's work in, it ejects it and reports true.
func (p *planner) queueEntries() (changes []batching.Queued, orphaned bool) {
	q := &p.work.Queue
	byHead := make(map[git.Hash]*queue.Change, len(q.Changes))
	for _, change := range slices.Concat(q.Left, q.Changes) {
		switch change.Exit {
		case queue.Landed, queue.Merged, queue.Replaced, queue.Outdated:
			// Nothing was found against its commits.
			delete(byHead, change.Head)
		default:
			byHead[change.Head] = change
		}
	}
	below := p.snap.History.NearestBelow(func(commit git.Hash) bool {
		return byHead[commit] != nil
	})
	changes = make([]batching.Queued, 0, len(q.Changes))
	for _, change := range q.Changes {
		entry := status.QueueEntry(change)
		m := p.work.Missions[change.Mission]
		for _, head := range below(change.Head) {
			switch lower := byHead[head]; {
			case lower.Exit == "":
				entry.On = append(entry.On, lower.ID)
			case m != nil && m.Stacked(): // it is held, and will follow
			case lower.Exited > change.Entered:
				const format = "it is stacked on %s, which left the queue: %s"
				p.eject(change, queue.Blocked, fmt.Sprintf(format, lower.Name(), lower.Reason), "")
				return nil, true
			}
		}
		if m != nil {
			entry.Checks = m.Checks
			entry.Priority = max(entry.Priority, m.Priority)
		}
		mayBeRefused := p.local.Alone[change.ID] || p.snap.Pulls[change.Pull].Alone
		entry.Alone = change.Lost >= aloneAfter || mayBeRefused || p.lacksChecks(change)
		if wait := p.holdOn(change); wait.Holds() {
			entry.Held = true
			p.out.Waits.Changes[change.ID] = wait
		}
		changes = append(changes, entry)
	}
	return changes, false
}

func (p *planner) queueInput(changes []batching.Queued) batching.Input {
	q := &p.work.Queue
	in := batching.Input{
		Now: p.snap.Now, Changes: changes, Batch: p.batchSize(), Jobs: p.local.Trials,
		OneByOne: p.snap.ViaForge, Merge: p.mergeChange,
		Base: batching.Candidate{
			Commit: p.snap.Base.Tip, Tree: p.snap.Base.Tree, Checks: p.snap.Policy.Queue.Checks,
		},
	}
	for _, t := range q.Trials {
		in.Trials = append(in.Trials, batching.Trial{
			ID: t.Claim, Tree: t.Tree, Onto: t.Onto, Changes: t.Changes, Checks: t.Checks,
			Passed: t.Passed, Failed: t.Failed, Ended: t.Ended,
		})
	}
	in.Trials = append(in.Trials, runningTrials(p.work)...)
	return in
}

func runningTrials(work *ledger.Work) []batching.Trial {
	var trials []batching.Trial
	for _, id := range list.Keys(work.Claims) {
		if c := work.Claims[id]; c.Job == ledger.TrialJob {
			trials = append(trials, batching.Trial{
				ID: id, Tree: c.Tree, Onto: c.Onto, Changes: c.Changes, Checks: c.Checks,
				Running: true,
			})
		}
	}
	return trials
}

func (p *planner) batchSize() int {
	exits := map[queue.Exit]int{}
	for _, change := range p.work.Queue.Left {
		exits[change.Exit]++
	}
	failed := exits[queue.ChecksFailed]
	return batching.BatchSize(failed, failed+exits[queue.Landed], int(p.snap.Policy.Queue.Batch))
}

func (p *planner) gateReport(change *queue.Change) (gate.Report, error) {
	facts := FactsFor(p.snap.State, change.Head, p.snap.History)
	facts.Reviewer = p.snap.ApproverOf(change.Pull, change.Head)
	return p.git.Judge(facts, p.snap.Base.Tip, change.Head)
}

func (p *planner) mergeChange(onto git.Hash, id queue.ChangeID) (batching.Merged, error) {
	change := p.work.Queue.Find(id)
	report, err := p.gateReport(change)
	if err != nil {
		return batching.Merged{}, unreadableChange{id, err}
	}
	if len(report.Blocking()) > 0 {
		return batching.Merged{Refused: true}, nil
	}
	result, err := p.git.Merge(onto, change.Head)
	if err != nil {
		return batching.Merged{}, unreadableChange{id, err}
	}
	return batching.Merged{
		Commit: result.Commit, Tree: result.Tree, Conflicts: result.Conflicts,
	}, nil
}

func (p *planner) trialsFor(decision batching.Choice) []ledger.Claim {
	for _, id := range decision.Abandon {
		p.record(ledger.DropClaim{Claim: id, Reason: "its answer no longer matters"})
	}
	for id, wait := range decision.Waits {
		p.out.Waits.Changes[id] = status.Wait{Reason: p.explain(wait)}
	}
	// What is being tested may mend the base, and then nobody need be told.
	_, isTold := p.work.Troubles[string(status.RedBase)]
	mayMend := len(decision.Test) > 0 || len(runningTrials(p.work)) > 0
	if trial, red := p.work.Queue.Trial(decision.Red); red && (isTold || !mayMend) {
		p.troubles[status.RedBase] = status.Wait{
			Reason: p.snap.Base.Branch +
				" is red by itself, so no change is blamed: " + trial.Reason,
			Hint: "queue a fix; if the cause lay outside the repository, " +
				"`git uap queue thaw` tests again",
		}
	}
	return list.Map(decision.Test, func(c batching.Candidate) ledger.Claim {
		return ledger.Claim{
			Job: ledger.TrialJob, Commit: c.Commit, Tree: c.Tree, Checks: c.Checks,
			Changes: c.Changes, Onto: p.snap.Base.Tree,
		}
	})
}

func (p *planner) landingOf(passed *batching.Landing) *Landing {
	last := passed.Line[len(passed.Line)-1]
	l := &Landing{Landing: queue.Landing{
		Branch: p.snap.Base.Branch, From: p.snap.Base.Tip, Tested: last.Tree, Trial: passed.Trial,
		Checks: last.Checks,
	}}
	for i, id := range last.Changes {
		l.Changes = append(l.Changes, p.arrivalOf(p.work.Queue.Find(id)))
		l.Trees = append(l.Trees, passed.Line[i].Tree)
	}
	return l
}

// arrivalOf gathers the grounds on which a change lands, for an audit to find.
func (p *planner) arrivalOf(change *queue.Change) queue.Arrival {
	arrival := queue.Arrival{Enqueue: change.Enqueue, QueuedBy: change.By}
	if m := p.work.Missions[change.Mission]; m != nil {
		arrival.CriteriaBy, arrival.Revision = m.ConfirmedBy, m.Revision
	}
	report, err := p.gateReport(change)
	p.ok(err)
	for _, f := range report.Findings {
		if f.Waiver != nil {
			consent := queue.Consent{
				Finding: Objection(f), By: f.Waiver.By, Reason: text.Clip(f.Waiver.Reason, 200),
			}
			arrival.Waived = append(arrival.Waived, consent)
		}
	}
	return arrival
}
