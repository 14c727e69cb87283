package plan

import (
	"cmp"
	"fmt"
	"slices"

	"git-uap/gate/proof"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

// startMissions claims jobs while there are any to give: checks of finished work first, then by
// priority and age.
func (p *planner) startMissions() {
	outlook := p.snap.Outlook()
	missions := slices.DeleteFunc(slices.Clone(p.missions), (*mission.Mission).Closed)
	slices.SortStableFunc(missions, func(a, b *mission.Mission) int {
		return cmp.Or(trueFirst(a.Offered, b.Offered), cmp.Compare(b.Priority, a.Priority))
	})
	for _, m := range missions {
		switch wait := cmp.Or(p.unfollowed[m.ID], outlook.Obstacle(m), p.missingDependency(m)); {
		case wait.Holds():
			p.out.Waits.Missions[m.ID] = wait
			if wait.For == status.ForWorker {
				p.troubles[status.MissingWorker] = wait
			}
		case p.snap.Branches["uap"] != "":
			p.troubles[status.TakenBranch] = status.Wait{
				Reason: "git cannot keep missions' branches under uap/ beside a branch named uap",
				Hint:   "rename that branch",
			}
			p.out.Waits.Missions[m.ID] = p.troubles[status.TakenBranch]
		case p.snap.Unconfined.Holds():
			p.troubles[status.NoConfinement] = p.snap.Unconfined
			p.out.Waits.Missions[m.ID] = p.snap.Unconfined
		case m.NeedsRevert():
		case p.local.NoWorkers && (!m.Offered || outlook.Reviews(m)):
		case p.local.Jobs <= 0:
			p.out.Starved = true
			if len(p.work.Claims) > 0 {
				p.out.Waits.Missions[m.ID] = status.AwaitsTick("it waits for a free job")
			}
		case outlook.Reviews(m):
			claim := p.checkOf(m)
			claim.Job, claim.Checks = ledger.ReviewJob, nil
			claim.Worker = status.WorkerName(p.snap.Policy.Missions.Reviewer)
			claim.CostCap = outlook.StartWorker()
			p.claim(claim, p.snap.Policy.Missions.Timeout)
		case m.Offered:
			timeout := []policies.Duration{p.snap.Policy.Queue.Timeout}
			p.claim(p.checkOf(m), slices.Repeat(timeout, proof.Timeouts)...)
		default:
			p.startAttempt(outlook, m)
		}
	}
}

func (p *planner) startAttempt(outlook *status.Outlook, m *mission.Mission) {
	if m.Head == "" && p.unfooted(m) {
		entry, wait := p.restack(m)
		if wait.Holds() {
			p.out.Waits.Missions[m.ID] = wait
			return
		}
		p.record(*entry)
	}
	timeouts := []policies.Duration{p.snap.Policy.Missions.Timeout}
	if len(FailedRunOf(m, p.snap.Policy.Queue.Checks).Checks) > 0 {
		timeouts = append(timeouts, p.snap.Policy.Queue.Timeout) // they may have to run again
	}
	claim := p.attemptAt(m)
	worker, _ := outlook.Worker() // nothing holds the mission, so there is one
	claim.Worker, claim.CostCap = status.WorkerName(worker), outlook.StartWorker()
	p.claim(claim, timeouts...)
}

// missingDependency holds a mission whose dependency was delivered to a base other than this one,
// as before a first push.
func (p *planner) missingDependency(m *mission.Mission) status.Wait {
	for _, id := range m.After {
		landed := p.work.Missions[id].Landed
		if p.snap.History.Present[landed] && !p.snap.History.InBase(landed) {
			const format = "it comes after mission %s, which landed as %s, and %s lacks that"
			return status.Wait{
				Reason: fmt.Sprintf(format, id, landed.Short(), p.snap.BaseName()),
				Hint:   "push or merge that commit, or `" + p.work.ReplanWithout(m) + "`",
			}
		}
	}
	return status.Wait{}
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (p *planner) checkOf(m *mission.Mission) ledger.Claim {
	tree, err := p.git.Tree(m.Head)
	p.ok(err)
	fork, _ := p.ownStart(m) // unrelated work has none, which the gate says when it judges that
	return ledger.Claim{
		Job: ledger.EvidenceJob, Mission: m.ID, Revision: m.Revision,
		Commit: m.Head, Tree: tree, Fork: fork, Checks: m.Checks,
	}
}

func (p *planner) attemptAt(m *mission.Mission) ledger.Claim {
	claim := ledger.Claim{
		Job: ledger.AttemptJob, Mission: m.ID, Revision: m.Revision, Commit: m.Head,
	}
	if m.Head == "" || m.Fresh {
		claim.Commit = p.snap.Ground(m)
	} else if start, ok := caughtUp(p.snap, p.git, m); ok {
		claim.Commit = start.Commit
	}
	for _, id := range m.Requests {
		request := p.snap.Requests[id]
		leftOver := slices.Contains(m.Unused, id) &&
			request.MayHandOn(p.snap.Now, p.snap.State.Authority)
		if leftOver || request.Status == approvals.Approved {
			claim.Grants = append(claim.Grants, id)
		}
	}
	return claim
}

// caughtUp merges the base into a mission that the queue ejected, conflicts and all: its worker
// must see what the queue saw, and may not merge. If that cannot be done, it goes on from its head.
func caughtUp(snap *Snapshot, ops Git, m *mission.Mission) (Merged, bool) {
	if m.Setback == nil || !m.Setback.Behind || m.Stacked() {
		return Merged{}, false
	}
	start, err := ops.Merge(m.Head, snap.Base.Tip)
	if err != nil {
		return Merged{}, false
	}
	tree, err := ops.Tree(m.Head)
	return start, err == nil && (start.Tree != tree || len(start.Conflicts) > 0)
}
