// Package plan decides what a tick does next: a [Snapshot] goes in, and a [Plan] comes out.
//
// It reads no clock, moves no ref and runs no job. What it must ask of a repository goes through
// [Git], so the tests run it on a model of one. Each entry of a plan has passed the ledger's rules.
package plan

import (
	"cmp"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

// leaseSlack is what a job gets beyond its timeout, to be scheduled, cloned and settled.
const leaseSlack = 15 * time.Minute

// Plan is entries to record, and then one of: a restack, a landing, or the jobs that they claim.
type Plan struct {
	Entries []ledger.Entry
	// State is the snapshot's, as recording the entries will leave it.
	State   ledger.State
	Restack *mission.Restack
	Landing *Landing
	// Waits is what holds each mission and each change that the plan does not move.
	Waits status.Waits
	// Starved says that something could have started, given one more job.
	Starved bool
	// Replan says that an entry came too late for the queue's turn, and may let more land.
	Replan bool
}

// Landing is a passed line of changes, with the tree after each.
type Landing struct {
	queue.Landing
	Trees []git.Hash
}

type planner struct {
	// snap and local are the planner's own copies. It rehearses each entry on that state, so that one
	// decision can build on another.
	snap  *Snapshot
	local Local
	git   Git
	out   Plan

	work     *ledger.Work       // the snapshot's
	missions []*mission.Mission // oldest first
	troubles map[status.TroubleKey]status.Wait
	// unfollowed says why missions cannot be put on the work that they come after.
	unfollowed map[mission.ID]status.Wait
	err        error
}

// Make is the whole of a tick's judgement. It changes nothing that it is given.
func Make(snap Snapshot, local Local, ops Git) (Plan, error) {
	snap.State = snap.State.Clone()
	p := &planner{
		snap: &snap, local: local.clone(), git: ops, work: snap.Work(),
		missions: snap.Work().MissionList(), troubles: map[status.TroubleKey]status.Wait{},
		unfollowed: map[mission.ID]status.Wait{},
	}
	p.out.Waits.Missions = make(map[mission.ID]status.Wait, len(p.missions))
	p.out.Waits.Changes = make(map[queue.ChangeID]status.Wait, len(p.work.Queue.Changes))
	p.decide()
	p.out.State = snap.State
	return p.out, p.err
}

func (p *planner) decide() {
	p.expireClaims()
	p.resolveIntent()
	p.resolveHandovers()
	p.followMissions()
	p.followChanges()
	if p.followStacks(); p.out.Restack != nil {
		return
	}
	tests := p.planQueue()
	if p.out.Landing == nil {
		p.deliverSquashed()
		p.enforceBudgets()
		p.claimJobs(tests)
		p.escalate()
	}
}

// record puts an entry in the plan. After the first error the planner goes on harmlessly, and its
// plan is void.
func (p *planner) record(entry ledger.Entry) {
	if p.err == nil && p.ok(p.snap.State.Rehearse(p.snap.Self, p.snap.Now, entry)) {
		p.out.Entries = append(p.out.Entries, entry)
	}
}

func (p *planner) ok(err error) bool {
	p.err = cmp.Or(p.err, err)
	return err == nil
}

func (p *planner) expireClaims() {
	claims := p.work.Claims
	for _, id := range list.Keys(claims) {
		if p.snap.Now.After(claims[id].Until) && !p.local.Alive[id] {
			p.record(ledger.DropClaim{
				Claim: id, Reason: claims[id].Runner + " did not report before its lease ended",
				Lost: true,
			})
		}
	}
}

// resolveIntent finishes or calls off a landing whose tick did not get to say how it went.
func (p *planner) resolveIntent() {
	intent := p.work.Queue.Intent
	if intent == nil {
		return
	}
	first := intent.Changes[0]
	pull, known := p.snap.Pulls[first.Pull]
	switch {
	case intent.To != "" && p.snap.History.InBase(intent.To):
		p.record(queue.Land{Landing: intent.Landing, Tree: intent.Tested})
	case intent.To != "": // a local landing holds the clone's lock, so this one's tick is gone
		p.record(queue.AbortLanding{Reason: "its tick ended before " + intent.Branch + " moved"})
	case pull.Merged != "" && pull.Head == first.Head:
		if p.snap.History.InBase(pull.Merged) { // or else the forge is ahead of its own repository
			p.recordForgeLanding(queue.Land{Landing: intent.Landing}, pull.Merged)
		}
	case known && p.snap.Now.After(intent.Until):
		p.record(queue.AbortLanding{Reason: first.Name() + " was not merged"})
	}
}

// resolveHandovers records the landings that the forge's own queue has finished.
func (p *planner) resolveHandovers() {
	if p.work.Queue.Intent != nil {
		return
	}
	for _, change := range slices.Clone(p.work.Queue.Changes) {
		pull := p.snap.Pulls[change.Pull]
		if change.Handover != nil && pull.MergedOnto != "" && p.snap.History.InBase(pull.Merged) {
			land := queue.Land{Landing: *change.Handover, HandedOver: true}
			land.From = pull.MergedOnto
			p.recordForgeLanding(land, pull.Merged)
		}
	}
}

// withForge reports whether only the forge can say what became of a change. Its queue may have
// merged it, and deleted its branch, since the forge was asked.
func (p *planner) withForge(change *queue.Change) bool {
	if change == nil || change.Handover == nil {
		return false
	}
	pull, known := p.snap.Pulls[change.Pull]
	return !known || pull.Gone == "" && pull.Head == change.Head
}

// recordForgeLanding states the tree that the forge made. The ledger freezes the queue if it is not
// the tested one, unless the forge's own queue made it.
func (p *planner) recordForgeLanding(land queue.Land, commit git.Hash) {
	tree, err := p.git.Tree(commit)
	p.ok(err)
	arrival := land.Changes[0]
	arrival.Commit = commit
	land.To, land.Tree, land.Changes = commit, tree, []queue.Arrival{arrival}
	p.record(land)
}

// claimJobs keeps one trial going, then serves missions, and gives what is left to trials that only
// shorten the wait.
func (p *planner) claimJobs(tests []ledger.Claim) {
	if len(tests) > 0 && len(runningTrials(p.work)) == 0 {
		p.claimTrial(tests[0])
		tests = tests[1:]
	}
	p.startMissions()
	for _, test := range tests {
		p.claimTrial(test)
	}
	p.explainQueue()
}

func (p *planner) claimTrial(claim ledger.Claim) {
	if p.snap.Unconfined.Holds() {
		p.troubles[status.NoConfinement] = p.snap.Unconfined
		return
	}
	p.claim(claim, p.snap.Policy.Queue.Timeout)
}

// claim takes a lease that outlasts the job's timeouts, one after the other.
func (p *planner) claim(claim ledger.Claim, timeouts ...policies.Duration) {
	if p.local.Jobs <= 0 || !p.local.Seats.take(claim.Job) {
		p.out.Starved = true
		return
	}
	lease := leaseSlack
	for _, timeout := range timeouts {
		lease += cmp.Or(time.Duration(timeout), 24*time.Hour)
	}
	claim.ID = mission.NewClaimID()
	claim.Until = p.snap.Now.Add(lease).UTC().Truncate(time.Second)
	p.record(claim)
	p.local.Jobs--
}

// escalate makes the ledger's troubles those that this plan met.
func (p *planner) escalate() {
	if p.local.Unproposed.Holds() {
		p.troubles[status.RefusedPull] = p.local.Unproposed
	}
	for _, key := range list.Keys(p.work.Troubles) {
		if _, still := p.troubles[status.TroubleKey(key)]; !still {
			p.record(ledger.Resolve{Key: key})
		}
	}
	for _, key := range list.Keys(p.troubles) {
		if _, known := p.work.Troubles[string(key)]; !known {
			p.record(ledger.Escalate{
				Key: string(key), Reason: p.troubles[key].Reason, Hint: p.troubles[key].Hint,
			})
		}
	}
}

// Claims returns the jobs that the plan starts.
func (p Plan) Claims() []ledger.Claim {
	var claims []ledger.Claim
	for _, entry := range p.Entries {
		if claim, ok := entry.(ledger.Claim); ok {
			claims = append(claims, claim)
		}
	}
	return claims
}
