package ledger

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/internal/ids"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// JobKind is what a claim is for.
type JobKind string

// The kinds of job.
const (
	AttemptJob  JobKind = "attempt"  // a worker, on a mission
	EvidenceJob JobKind = "evidence" // a mission's checks, on its head
	ReviewJob   JobKind = "review"   // a reviewer, on a mission's head
	TrialJob    JobKind = "trial"    // the checks, on a candidate of the queue or on the base
)

// RunsAgent reports whether the job needs the policy's secrets.
func (k JobKind) RunsAgent() bool { return k == AttemptJob || k == ReviewJob }

// Claim reserves a job before it starts. Only the result of an open claim can be recorded, and only
// once.
type Claim struct {
	ID  mission.ClaimID `json:"id"`
	Job JobKind         `json:"job"`
	// Until is when any tick may take the job for lost.
	Until  time.Time `json:"until"`
	Commit git.Hash  `json:"commit"`
	Tree   git.Hash  `json:"tree,omitempty"`
	Checks []string  `json:"checks,omitempty"`

	Mission  mission.ID `json:"mission,omitempty"`
	Revision int        `json:"revision,omitempty"`
	// The approved requests that an attempt may use.
	Grants []mission.RequestID `json:"grants,omitempty"`
	// Worker names who makes an attempt, and CostCap is the US dollars that are set aside for it.
	Worker  string  `json:"worker,omitempty" format:"2,optional"`
	CostCap float64 `json:"cost_cap_usd,omitempty" format:"2,optional"`
	// Fork is where the mission's own change starts, in a job that checks it.
	Fork git.Hash `json:"fork,omitempty" format:"2,optional"`

	// In a trial; none in one of the base itself.
	Changes []queue.ChangeID `json:"changes,omitempty"`
	Onto    git.Hash         `json:"onto,omitempty"` // the base's tree

	// The fold sets these from the stamp.
	Runner  string    `json:"runner,omitempty"`
	Started time.Time `json:"started,omitzero"`
}

func (c Claim) Subject() string {
	switch {
	case c.Job == AttemptJob:
		return "Start an attempt at mission " + string(c.Mission)
	case c.Job == EvidenceJob:
		return "Check mission " + string(c.Mission) + " at " + c.Commit.Short()
	case c.Job == ReviewJob:
		return "Review mission " + string(c.Mission) + " at " + c.Commit.Short()
	case len(c.Changes) == 0:
		return "Test the base in job " + string(c.ID)
	}
	return fmt.Sprintf("Test a batch of %d in job %s", len(c.Changes), c.ID)
}

func (c Claim) apply(s *State, at stamp) error {
	w := &s.Work
	_, taken := w.Claims[c.ID]
	if err := ids.CheckNew(c.ID, taken); err != nil {
		return err
	}
	if !c.Commit.Valid() {
		return errors.New("it does not name its commit in full")
	}
	if c.Job != AttemptJob && !c.Tree.Valid() {
		return errors.New("it does not name its tree in full")
	}
	take := c.takeMission
	if c.Job == TrialJob {
		take = c.takeChanges
	}
	if err := take(w, at); err != nil {
		return err
	}
	c.Runner = at.Actor.Name
	c.Started = at.Time
	entries.Put(&w.Claims, c.ID, c)
	return nil
}

func (c Claim) takeMission(w *Work, _ stamp) error {
	m, err := w.IdleMission(c.Mission, "started", mission.Pending, mission.Waiting)
	switch {
	case err != nil:
		return err
	case m.Pause != nil:
		return m.Refuse("started")
	case c.Revision != m.Revision:
		return errors.New("it is for other terms than the mission's")
	case (c.Job == EvidenceJob || c.Job == ReviewJob) && c.Commit != m.Head:
		return errors.New("it is not for the mission's head")
	case c.Job == EvidenceJob && !slices.Equal(c.Checks, m.Checks):
		return errors.New("it is for the mission's head, but not its checks")
	case c.Job == ReviewJob && !m.AwaitsOpinion():
		return fmt.Errorf("mission %s awaits no reviewer", m.ID)
	case c.Job != EvidenceJob && c.Job != AttemptJob && c.Job != ReviewJob:
		return fmt.Errorf("%.40q is not a kind of job", c.Job)
	}
	m.Claim, m.Unused = c.ID, nil // a job that never reports may have used them
	return nil
}

func (c Claim) takeChanges(w *Work, at stamp) error {
	if c.Mission != "" {
		return errors.New("a trial belongs to no mission")
	}
	return w.Queue.BeginTrial(c.Changes, at.Stamp)
}

// Wanted reports whether a claim's job should go on. One whose mission
// was paused, replanned or closed should stop, and hand in the work so far.
func (w Work) Wanted(id mission.ClaimID) bool {
	claim, open := w.Claims[id]
	if m := w.Missions[claim.Mission]; m != nil {
		return !m.Closed() && m.Pause == nil && m.Revision == claim.Revision
	}
	return open && claim.Job == TrialJob
}

func (w *Work) claim(id mission.ClaimID, jobs ...JobKind) (Claim, error) {
	claim, open := w.Claims[id]
	if !open {
		return claim, fmt.Errorf("no such job %.40q is open", id)
	}
	if !slices.Contains(jobs, claim.Job) {
		return claim, fmt.Errorf("job %s is of another kind: %s", id, claim.Job)
	}
	return claim, nil
}

// run returns the agent's run that an account of this claim tells of.
func (c Claim) run(account mission.Account, at stamp) mission.Attempt {
	return mission.Attempt{
		Account: account, Revision: c.Revision, Runner: c.Runner, Started: c.Started, Ended: at.Time,
	}
}

// release ends a claim, and returns its mission, if it has one.
func (w *Work) release(claim Claim) *mission.Mission {
	delete(w.Claims, claim.ID)
	m := w.Missions[claim.Mission]
	if m != nil {
		m.Claim = ""
	}
	return m
}

// DropClaim ends a job that has no result to record. It blames nobody.
type DropClaim struct {
	Claim  mission.ClaimID `json:"claim"`
	Reason string          `json:"reason"`
	// Lost says that the job vanished, which is counted in case it is the job that kills its
	// runner.
	Lost bool `json:"lost,omitempty"`
}

func (e DropClaim) Subject() string {
	return entries.Because("Drop job "+string(e.Claim), e.Reason)
}

func (e DropClaim) apply(s *State, at stamp) error {
	w := &s.Work
	claim, err := w.claim(e.Claim, AttemptJob, EvidenceJob, ReviewJob, TrialJob)
	if err != nil {
		return err
	}
	m := w.release(claim)
	if !e.Lost {
		return nil
	}
	if m != nil {
		m.Lost++
	}
	w.Queue.LoseTrial(claim.Changes, at.Stamp)
	return nil
}
