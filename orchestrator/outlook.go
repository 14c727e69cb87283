package orchestrator

import (
	"fmt"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

const (
	// maxLost is how many jobs in a row may vanish before a person must look.
	maxLost = 5
	// maxBackoff bounds the doubling.
	maxBackoff = time.Hour
)

// Wait is why something is not moving, and the command that moves it.
type Wait struct {
	Reason string `json:"reason"`
	Hint   string `json:"hint,omitempty"`
}

func waitOn(err error) Wait { return Wait{err.Error(), problem.HintOf(err)} }

// Outlook says what each mission waits for. The planner starts exactly those that wait for nothing but a tick.
type Outlook struct {
	work     *ledger.Work
	policy   policies.Missions
	requests map[approvals.ID]approvals.Request
	now      time.Time

	queued  map[ledger.MissionID]Wait
	workers int
	// committed is the workers' time today, with each running one counted at its full timeout.
	committed time.Duration
}

// Look returns the outlook of a state, from what this clone has.
func Look(repo *git.Repo, l *ledger.Ledger, policy policies.Policy, state ledger.State) (*Outlook, error) {
	requests, err := readRequests(approvals.In(repo, l, policy), &state.Work)
	return newOutlook(&state.Work, policy.Missions, requests, l.Now()), err
}

func newOutlook(work *ledger.Work, policy policies.Missions, requests map[approvals.ID]approvals.Request, now time.Time) *Outlook {
	o := &Outlook{work: work, policy: policy, requests: requests, now: now, committed: work.WorkedOn(now), queued: map[ledger.MissionID]Wait{}}
	for _, place := range places(work) {
		o.queued[place.Mission] = place.Wait
	}
	for _, claim := range work.Claims {
		if claim.Job == ledger.AttemptJob {
			o.addWorker()
		}
	}
	return o
}

func (o *Outlook) addWorker() {
	o.workers++
	o.committed += time.Duration(o.policy.Timeout)
}

const tickHint = "git uap tick --until-idle"

// Of returns what a mission waits for. A closed one waits for nothing.
func (o *Outlook) Of(m *ledger.Mission) Wait {
	if wait, held := o.obstacle(m); held {
		return wait
	}
	switch {
	case m.Offered:
		return Wait{"the next tick checks its work", tickHint}
	case m.Stage == ledger.Waiting:
		return Wait{"its request is decided, and the next tick starts its worker", tickHint}
	}
	return Wait{"the next tick starts its worker", tickHint}
}

// obstacle returns what keeps a tick from starting the mission's next job.
func (o *Outlook) obstacle(m *ledger.Mission) (Wait, bool) {
	command := func(verb string) string { return "git uap mission " + verb + " " + string(m.ID) }
	switch m.State() {
	case ledger.Delivered, ledger.Cancelled:
		return Wait{}, true
	case ledger.Proposed:
		return Wait{m.ProposedBy + " proposed it, and no person has confirmed it", command("confirm")}, true
	case ledger.Paused:
		return Wait{holdReason("paused", m.Pause), command("resume")}, true
	case ledger.Failed:
		return Wait{m.Note, command("retry")}, true
	case ledger.Running:
		claim := o.work.Claims[m.Claim]
		job := map[ledger.JobKind]string{ledger.AttemptJob: "its worker", ledger.EvidenceJob: "its checks"}[claim.Job]
		return Wait{Reason: fmt.Sprintf("%s started %s %s ago", claim.Runner, job, text.Span(o.now.Sub(claim.Started)))}, true
	case ledger.Ready:
		if o.policy.Merge == policies.MergeAuto && !m.Withheld {
			return Wait{"the next tick queues it", tickHint}, true
		}
		return Wait{"its work passed, and waits for a person to queue it", "git uap queue add " + string(m.ID)}, true
	case ledger.Queued:
		return o.queued[m.ID], true
	case ledger.Pending, ledger.Waiting:
	}
	if m.Offered {
		return Wait{}, false
	}
	for _, find := range []func(*ledger.Mission) Wait{o.undecided, o.dependency, o.backoff, o.capacity} {
		if wait := find(m); wait.Reason != "" {
			return wait, true
		}
	}
	return Wait{}, false
}

func holdReason(verb string, hold *ledger.Hold) string {
	if hold.ByTick {
		return verb + ", because " + hold.Reason
	}
	return strings.TrimSuffix(verb+" by "+hold.By+": "+hold.Reason, ": ")
}

func (o *Outlook) undecided(m *ledger.Mission) Wait {
	for _, id := range m.Requests {
		request, known := o.requests[id]
		if !known {
			return Wait{"this clone does not have its request " + string(id), "git uap sync"}
		}
		if request.Status == approvals.Pending {
			return Wait{"its worker asks to run: " + text.Clip(strings.Join(request.Commands(), "; "), 200), "git uap approve " + string(id)}
		}
	}
	return Wait{}
}

func (o *Outlook) dependency(m *ledger.Mission) Wait {
	for _, id := range m.After {
		switch earlier := o.work.Missions[id]; {
		case earlier == nil || earlier.Stage == ledger.Delivered:
		case earlier.Stage == ledger.Cancelled:
			return Wait{"it comes after mission " + string(id) + ", which was cancelled", "git uap mission replan " + string(m.ID) + " --after ''"}
		default:
			return Wait{"it comes after mission " + string(id) + ", which " + earlier.State().Phrase(), "git uap mission show " + string(id)}
		}
	}
	return Wait{}
}

func (o *Outlook) backoff(m *ledger.Mission) Wait {
	if m.Stalls == 0 {
		return Wait{}
	}
	last, first := m.Attempts[len(m.Attempts)-1], time.Duration(o.policy.Backoff)
	pause := first
	for i := 1; i < m.Stalls && pause < maxBackoff; i++ {
		pause = min(2*pause, maxBackoff)
	}
	if left := last.Ended.Add(pause).Sub(o.now); left > 0 && pause > 0 {
		return Wait{fmt.Sprintf("backing off for %s more, after %s", text.Span(left), last.Reason), "git uap mission retry " + string(m.ID)}
	}
	return Wait{}
}

func (o *Outlook) capacity(*ledger.Mission) Wait {
	limit := time.Duration(o.policy.MinutesPerDay) * time.Minute
	switch {
	case o.policy.Worker == "":
		return noWorker
	case limit > 0 && o.committed >= limit:
		return Wait{fmt.Sprintf("today's %s of workers' time are used or promised", text.Count(int(o.policy.MinutesPerDay), "minute")),
			"wait for midnight UTC, or raise missions.minutes_per_day in " + policies.Path}
	case o.workers >= int(o.policy.Parallel):
		return Wait{Reason: fmt.Sprintf("missions.parallel allows %s at once", text.Count(int(o.policy.Parallel), "worker"))}
	}
	return Wait{}
}

var noWorker = Wait{"the policy names no worker", "set missions.worker in " + policies.Path + " to claude, codex, gemini or a command"}

// exhausted returns why a mission may have no further job, or "".
func (o *Outlook) exhausted(m *ledger.Mission) string {
	switch {
	case m.Lost >= maxLost:
		return fmt.Sprintf("%d of its jobs in a row were lost", m.Lost)
	case m.Offered:
		return ""
	case m.Failures >= int(o.policy.Attempts):
		return text.Count(m.Failures, "attempt") + " failed: " + lastTrouble(m)
	case m.Continuations > int(o.policy.Continuations):
		return "it is unfinished, and has no continuation left: " + lastTrouble(m)
	}
	return ""
}

func lastTrouble(m *ledger.Mission) string {
	if last := lastAttempt(m); last != nil && (last.Ending != ledger.Finished || m.Setback == nil) {
		return last.Reason
	}
	if m.Setback != nil {
		return m.Setback.Reason
	}
	return ""
}

func lastAttempt(m *ledger.Mission) *ledger.Attempt {
	if len(m.Attempts) == 0 {
		return nil
	}
	return &m.Attempts[len(m.Attempts)-1]
}
