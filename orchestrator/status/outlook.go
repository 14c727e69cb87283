// Package status is the one read model: what each mission and change waits for, what needs a
// person, what a tick did, and how each commit came to be on the base.
//
// The terminal, the page, the forge and the planner all ask here, so people are told the very
// reasons that a tick goes by. Nothing in this package records anything.
package status

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/policies"
)

const (
	// MaxLost is how many jobs in a row may vanish before a person must look.
	MaxLost = 5
	// maxBackoff bounds the doubling.
	maxBackoff = time.Hour
)

// Outlook says what missions and queued changes wait for, as far as the ledger shows it.
type Outlook struct {
	work     *ledger.Work
	format   chain.Format
	policy   policies.Missions
	requests map[mission.RequestID]approvals.Request
	now      time.Time
	shift    Shift
	host     Host

	queued      map[mission.ID]Wait
	bearing     map[mission.ID]bool
	workerNames []string

	workers int
	// committed is the workers' time today, with each running one counted at its full timeout.
	committed time.Duration
	promised  float64 // US dollars, to the running workers
}

// NewOutlook returns the outlook at a moment, given the requests that open missions raised.
func NewOutlook(
	state *ledger.State, policy policies.Missions,
	requests map[mission.RequestID]approvals.Request, now time.Time,
) *Outlook {
	work := &state.Work
	o := &Outlook{
		work: work, format: state.Format, policy: policy, requests: requests, now: now,
		queued: map[mission.ID]Wait{}, bearing: map[mission.ID]bool{},
		committed: work.WorkedOn(now),
	}
	for _, change := range queuedChanges(work) {
		o.queued[change.Mission] = change.Wait
	}
	for _, claim := range work.Claims {
		if claim.Job.RunsAgent() {
			o.countWorker(claim.CostCap)
		}
	}
	return o
}

// During makes this the outlook of one run.
func (o *Outlook) During(shift Shift) *Outlook {
	o.shift = shift
	return o
}

// On makes this the outlook of a project whose ticks a host may run.
func (o *Outlook) On(host Host) *Outlook {
	o.host = host
	return o
}

// Of returns what a mission waits for. A closed one waits for nothing.
func (o *Outlook) Of(m *mission.Mission) Wait { return o.host.reword(o.waitOf(m)) }

func (o *Outlook) waitOf(m *mission.Mission) Wait {
	trouble, unconfined := o.work.Troubles[string(NoConfinement)]
	switch wait := o.Obstacle(m); {
	case wait.Holds() || m.Closed():
		return wait
	case unconfined:
		return troubled(trouble)
	case o.Reviews(m):
		return AwaitsTick("the next tick starts its reviewer")
	case m.Offered:
		return AwaitsTick("the next tick checks its work")
	case m.NeedsRevert():
		return AwaitsTick("the next tick makes the revert, and lands it through the queue")
	case m.Stage == mission.Waiting:
		return AwaitsTick("its request is decided, and the next tick starts its worker")
	}
	return AwaitsTick("the next tick starts its worker")
}

// Obstacle returns what keeps a tick from starting an open mission's next job.
func (o *Outlook) Obstacle(m *mission.Mission) Wait {
	switch m.State() {
	case mission.Proposed:
		reason := m.ProposedBy + " proposed it, and no person has confirmed it"
		return Wait{For: ForConfirmation, Reason: reason, Hint: missionCommand("confirm", m.ID)}
	case mission.Paused:
		return paused(m)
	case mission.Failed:
		return Wait{For: ForRetry, Reason: m.Note, Hint: missionCommand("retry", m.ID)}
	case mission.Blocked:
		hint := missionCommand("retry", m.ID) + " -m ANSWER"
		return Wait{For: ForAnswer, Reason: "its worker asks: " + text.Flat(m.Question), Hint: hint}
	case mission.Running:
		return o.running(o.work.Claims[m.Claim])
	case mission.Ready:
		if wait := o.footingHold(m); wait.Holds() {
			return wait
		}
		if QueuesItself(m, o.policy) {
			return AwaitsTick("the next tick queues it")
		}
		return awaitsQueueing(m)
	case mission.Queued:
		return o.queued[m.ID]
	case mission.Pending, mission.Waiting:
		if o.Reviews(m) {
			return cmp.Or(o.footingHold(m), o.allowance(), o.limitOn(WorkerName(o.policy.Reviewer)))
		}
		if m.Offered || m.NeedsRevert() { // that takes no worker
			return o.footingHold(m)
		}
		return cmp.Or(o.undecided(m), o.Dependency(m), o.allowance(), o.backoff(m), o.capacity())
	case mission.Delivered, mission.Cancelled, mission.Reverted:
	}
	return Wait{}
}

// QueuesItself reports whether a tick queues a mission once it is ready.
func QueuesItself(m *mission.Mission, policy policies.Missions) bool {
	auto := policy.Merge == policies.MergeAuto && len(m.Doubts()) == 0
	return !m.Withheld && (auto || m.MayRequeue())
}

// Reviews reports whether a mission's next job is its reviewer's. If the policy has lost its
// reviewer meanwhile, the work is checked again without one.
func (o *Outlook) Reviews(m *mission.Mission) bool {
	return m.AwaitsOpinion() && o.policy.Reviewer != ""
}

func (o *Outlook) running(claim ledger.Claim) Wait {
	agents := map[ledger.JobKind]string{
		ledger.AttemptJob: "its worker", ledger.ReviewJob: "its reviewer",
	}
	job := cmp.Or(agents[claim.Job], "its checks")
	return Wait{
		Reason: fmt.Sprintf("%s started %s %s ago", claim.Runner, job,
			text.Span(o.now.Sub(claim.Started))),
	}
}

func (o *Outlook) undecided(m *mission.Mission) Wait {
	for _, id := range m.Requests {
		request, known := o.requests[id]
		if !known {
			return Wait{
				Reason: "this clone does not have its request " + string(id), Hint: "git uap sync",
			}
		}
		if request.Status == approvals.Pending {
			commands := text.Clip(strings.Join(request.Commands(), "; "), 200)
			return Wait{
				For: ForApproval, Reason: "its worker asks to run: " + commands, Brief: commands,
				Hint: "git uap approve " + string(id),
			}
		}
	}
	return Wait{}
}

// backoff follows only a crash. An attempt that was stopped, or that asked, goes on at once.
func (o *Outlook) backoff(m *mission.Mission) Wait {
	last := m.LastAttempt()
	if m.Stalls == 0 || last.Ending != mission.WorkerFailed {
		return Wait{}
	}
	pause := doubled(time.Duration(o.policy.Backoff), m.Stalls, maxBackoff)
	until := last.Ended.Add(pause)
	left := until.Sub(o.now)
	if pause == 0 || left <= 0 { // another machine's clock may be ahead
		return Wait{}
	}
	reason := "backing off for " + text.Span(left) + " more, after " + last.Reason
	return Wait{For: ForBackoff, Reason: reason, Hint: missionCommand("retry", m.ID), Until: until}
}
