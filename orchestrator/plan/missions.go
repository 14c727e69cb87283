package plan

import (
	"cmp"
	"fmt"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

const (
	// AtOnce is too short a life for a worker to have tried anything.
	AtOnce = 30 * time.Second
	// haltAfter is how many missions' workers must die at once before the fault is taken to be the
	// worker's.
	haltAfter = 3
	// maxReview is how many bytes of a review the ledger keeps.
	maxReview = 8 << 10
)

// followMissions records what people did to missions' branches and pull requests, and queues those
// that policy lets go.
func (p *planner) followMissions() {
	for _, m := range p.missions {
		if m.Closed() || m.Stage == mission.Proposed || p.mayBeLanding(m) {
			continue
		}
		pull, tip := p.snap.Pulls[m.Pull], p.snap.Branches[m.Branch()]
		if p.snap.History.InBase(tip) {
			tip = ""
		}
		switch {
		case p.snap.History.InBase(m.Head):
			p.record(mission.Deliver{Mission: m.ID, Commit: m.Head})
		case p.snap.History.InBase(pull.Merged):
			p.record(mission.Deliver{Mission: m.ID, Commit: pull.Merged})
		case m.Claim != "" || pull.Merged != "":
			// Its job must end first, or the merge show in the base.
		case tip == "" && metItsChecks(m) && p.squashOf(m.Head) != "": // squashed, then deleted
			p.record(mission.Deliver{Mission: m.ID, Commit: p.squashOf(m.Head)})
		case tip != m.Head:
			p.record(mission.Move{Mission: m.ID, Head: tip})
		case !m.Passed():
		case pull.Rework != nil && pull.Rework.ID > m.Review && pull.Head == m.Head:
			p.record(mission.Rework{
				Mission: m.ID, Review: pull.Rework.ID, Reviewer: pull.Rework.By,
				Text: secret.Excerpt(pull.Rework.Text, maxReview),
			})
		case m.State() == mission.Ready && status.QueuesItself(m, p.snap.Policy.Missions):
			p.record(queue.ChangeOf(m))
		}
	}
}

func (p *planner) mayBeLanding(m *mission.Mission) bool {
	if m.Stage != mission.Queued {
		return false
	}
	q := &p.work.Queue
	return q.Intent != nil || p.withForge(q.From(queue.Enqueue{Branch: m.Branch()}))
}

// deliverSquashed finds the idle missions that a person squashed or rebased onto the base.
// The queue finds those that it holds.
func (p *planner) deliverSquashed() {
	for _, m := range p.missions {
		if !metItsChecks(m) || m.Stage == mission.Queued || m.Claim != "" {
			continue
		}
		if commit := p.squashOf(m.Head); commit != "" {
			p.record(mission.Deliver{Mission: m.ID, Commit: commit})
			p.out.Replan = true
		}
	}
}

// metItsChecks includes a mission that failed only at the gate. Any other's work may be in the
// base by chance, or in part, without its goal being reached.
func metItsChecks(m *mission.Mission) bool {
	evidence := m.CurrentEvidence()
	failedAtGate := m.Stage == mission.Failed && evidence != nil && evidence.Passed
	return m.Passed() || failedAtGate
}

// squashOf returns a commit of the base that holds all that head changes, or "".
func (p *planner) squashOf(head git.Hash) git.Hash {
	if !p.snap.History.Present[head] || p.snap.History.BuiltOn(head, p.snap.Base.Tip) {
		return ""
	}
	// It fails for a head that a rewritten base has left unrelated.
	commit, _ := p.git.SquashOf(p.snap.Base.Tip, head)
	return commit
}

// enforceBudgets gives up on missions that have spent theirs, and pauses all when the worker itself
// seems broken.
func (p *planner) enforceBudgets() {
	work := p.work
	var needWorker []mission.ID
	for _, m := range p.missions {
		switch m.State() {
		case mission.Running:
			justStarted := p.snap.Now.Sub(work.Claims[m.Claim].Started) < AtOnce
			if justStarted && !m.Offered {
				needWorker = append(needWorker, m.ID)
			}
		case mission.Pending, mission.Waiting:
			why := cmp.Or(p.revertTrouble(m), spentBudget(m, p.snap.Policy.Missions))
			if why != "" {
				p.record(mission.Fail{Mission: m.ID, Reason: why})
			} else if !m.Offered {
				needWorker = append(needWorker, m.ID)
			}
		default:
		}
	}
	if len(work.DiedAtOnce) >= haltAfter && len(needWorker) > 0 {
		last := work.Missions[work.DiedAtOnce[len(work.DiedAtOnce)-1]]
		reason := fmt.Sprintf("the workers of %d missions in a row died at once; in mission %s, %s",
			len(work.DiedAtOnce), last.ID, lastTrouble(last))
		p.record(mission.Halt{Missions: needWorker, Reason: reason})
	}
}

// spentBudget returns why a mission may have no further job, or "".
func spentBudget(m *mission.Mission, policy policies.Missions) string {
	switch {
	case m.Lost >= status.MaxLost:
		return fmt.Sprintf("%d of its jobs in a row were lost", m.Lost)
	case m.Offered:
		return ""
	case m.Failures >= int(policy.Attempts):
		return text.Count(m.Failures, "attempt") + " failed: " + lastTrouble(m)
	case m.Continuations > int(policy.Continuations):
		return "it is unfinished, and has no continuation left: " + lastTrouble(m)
	}
	return ""
}

func lastTrouble(m *mission.Mission) string {
	last := m.LastAttempt()
	if last != nil && (last.Ending != mission.Finished || m.Setback == nil) {
		return last.Reason
	}
	if m.Setback != nil {
		return m.Setback.Reason
	}
	return ""
}
