package orchestrator

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/policies"
)

// leaseSlack is what a job gets beyond its timeout, to be scheduled, cloned and settled.
const leaseSlack = 15 * time.Minute

// The keys of the troubles that a plan escalates.
const (
	redBase       = "red"
	heldLanding   = "landing"
	missingWorker = "worker"
	takenBranch   = "branch"
	refusedPull   = "pull"
)

// circumstances is what one tick knows that the world does not show.
type circumstances struct {
	jobs   int // how many more it may start
	trials int // the most trials at once, on all machines together

	alive map[ledger.ClaimID]bool // the claims whose jobs are known to be going
	// alone holds the changes of a batch whose landing was refused, and refused those refused by themselves.
	alone   map[ledger.ChangeID]bool
	refused map[ledger.ChangeID]Wait
	// stalled says why nothing can land, and unproposed why a mission has no pull request.
	stalled, unproposed Wait
}

// agenda is a plan: entries to record, and then either a landing or the jobs that they claim.
type agenda struct {
	entries []ledger.Entry
	landing *landing
	waits   waits
	// starved says that something could have started, given one more job.
	starved bool
}

// waits is what holds each mission and each change that a plan does not move.
type waits struct {
	missions map[ledger.MissionID]Wait
	changes  map[ledger.ChangeID]Wait
}

// landing is a passed line of changes, with the tree after each.
type landing struct {
	ledger.Landing
	trees []git.Hash
}

// planner works on its own world, which it keeps as the agenda so far would leave it.
type planner struct {
	*world
	circumstances
	agenda
	bench    workbench
	troubles map[string]Wait
	err      error
}

// decide is the whole of a tick's judgement. It changes nothing but w.
func decide(w *world, c circumstances, bench workbench) (agenda, error) {
	p := &planner{world: w, circumstances: c, bench: bench, troubles: map[string]Wait{}}
	p.waits = waits{map[ledger.MissionID]Wait{}, map[ledger.ChangeID]Wait{}}
	p.expireClaims()
	p.resolveIntent()
	p.followMissions()
	p.followChanges()
	tests := p.planQueue()
	if p.landing == nil {
		p.enforceBudgets()
		p.claimJobs(tests)
		p.escalate()
	}
	return p.agenda, p.err
}

// record puts an entry on the agenda. After the first error the planner goes on harmlessly, and its agenda is void.
func (p *planner) record(entry ledger.Entry) {
	if p.ok(p.err) && p.ok(p.state.Rehearse(p.self, p.now, entry)) {
		p.entries = append(p.entries, entry)
	}
}

func (p *planner) ok(err error) bool {
	p.err = cmp.Or(p.err, err)
	return err == nil
}

func (p *planner) expireClaims() {
	claims := p.work().Claims
	for _, id := range slices.Sorted(maps.Keys(claims)) {
		if p.now.After(claims[id].Until) && !p.alive[id] {
			p.record(ledger.DropClaim{Claim: id, Reason: claims[id].Runner + " did not report before its lease ended", Lost: true})
		}
	}
}

// resolveIntent finishes or calls off a landing whose tick did not get to say how it went.
func (p *planner) resolveIntent() {
	intent := p.work().Queue.Intent
	if intent == nil {
		return
	}
	first := intent.Changes[0]
	pull, known := p.pulls[first.Pull]
	switch {
	case intent.To != "" && p.history.inBase(intent.To):
		p.record(ledger.Land{Landing: intent.Landing, Tree: intent.Tested})
	case intent.To != "": // a local landing holds the clone's lock, so this one's tick is gone
		p.record(ledger.AbortLanding{Reason: "its tick ended before " + intent.Branch + " moved"})
	case pull.Merged != "" && pull.Head == first.Head:
		if p.history.inBase(pull.Merged) {
			tree, err := p.bench.tree(pull.Merged)
			p.ok(err)
			done := intent.Landing
			first.Commit = pull.Merged
			done.To, done.Changes = pull.Merged, []ledger.Arrival{first}
			p.record(ledger.Land{Landing: done, Tree: tree})
		}
	case known && p.now.After(intent.Until):
		p.record(ledger.AbortLanding{Reason: first.Name() + " was not merged"})
	}
}

// claimJobs keeps one trial going, then serves missions, and gives what is left to trials that only shorten the wait.
func (p *planner) claimJobs(tests []ledger.Claim) {
	testing := slices.ContainsFunc(slices.Collect(maps.Values(p.work().Claims)), func(c ledger.Claim) bool { return c.Job == ledger.TrialJob })
	if len(tests) > 0 && !testing {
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
	if p.jobs <= 0 {
		p.starved = true
		return
	}
	p.claim(claim, p.policy.Queue.Timeout)
}

func (p *planner) claim(claim ledger.Claim, timeout policies.Duration) {
	lease := cmp.Or(time.Duration(timeout), 24*time.Hour) + leaseSlack
	claim.ID = ledger.NewID[ledger.ClaimID]()
	claim.Until = p.now.Add(lease).UTC().Truncate(time.Second)
	p.record(claim)
	p.jobs--
}

// escalate makes the ledger's troubles those that this plan met.
func (p *planner) escalate() {
	if p.unproposed.Reason != "" {
		p.troubles[refusedPull] = p.unproposed
	}
	for _, key := range slices.Sorted(maps.Keys(p.work().Troubles)) {
		if _, still := p.troubles[key]; !still {
			p.record(ledger.Resolve{Key: key})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.troubles)) {
		if _, known := p.work().Troubles[key]; !known {
			p.record(ledger.Escalate{Key: key, Reason: p.troubles[key].Reason, Hint: p.troubles[key].Hint})
		}
	}
}
