package plan

import (
	"maps"
	"path"
	"time"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

// Snapshot is everything that a plan rests on, as one look found it.
type Snapshot struct {
	Now   time.Time
	State ledger.State
	Self  ledger.Principal

	Policy     policies.Policy
	PolicyText string
	// Untested says that the policy which counts would land changes without the checks that the
	// checkout's sets.
	Untested status.Wait
	// Unconfined says why this machine may start no job.
	Unconfined status.Wait
	Shift      status.Shift
	Host       status.Host

	Remote   string // empty while the ledger is local
	Base     Base
	Branches map[string]git.Hash // without refs/heads/, on the remote if there is one
	History  git.History

	Requests map[mission.RequestID]approvals.Request // those that open missions raised
	Pulls    map[int]forge.Pull
	// ViaForge says that pull requests land through the forge, one at a time.
	ViaForge bool
}

// Base is the branch that changes land on.
type Base struct {
	Branch    string
	Tip, Tree git.Hash
}

// Local is what one tick knows that no other could see.
type Local struct {
	Jobs   int // how many more it may start
	Trials int // the most trials at once, on all machines together
	// Seats limits the jobs by kind too, unless it is nil.
	Seats *Seats

	Alive   map[mission.ClaimID]bool       // the claims whose jobs are known to be going
	Alone   map[queue.ChangeID]bool        // to be landed one by one
	Refused map[queue.ChangeID]status.Wait // to be passed over
	// Unmovable says why the branches of these missions cannot be moved.
	Unmovable map[mission.ID]status.Wait
	// NoWorkers lets only checks and trials start.
	NoWorkers bool
	// Stalled says why nothing can land, and Unproposed why a mission has no pull request.
	Stalled, Unproposed status.Wait
}

// clone copies what the planner changes.
func (l Local) clone() Local {
	refused := map[queue.ChangeID]status.Wait{}
	maps.Copy(refused, l.Refused)
	if l.Refused = refused; l.Seats != nil {
		l.Seats = new(*l.Seats)
	}
	return l
}

// Seats is how many jobs can start on machines that are set aside for each kind.
type Seats struct{ Agents, Checks int }

// take uses up a seat for a job, if one is free.
func (s *Seats) take(job ledger.JobKind) bool {
	if s == nil {
		return true
	}
	free := &s.Checks
	if job.RunsAgent() {
		free = &s.Agents
	}
	*free--
	return *free >= 0
}

// BaseName is the base as people type it in this clone.
func (snap *Snapshot) BaseName() string { return path.Join(snap.Remote, snap.Base.Branch) }

// Work is the missions and the queue.
func (snap *Snapshot) Work() *ledger.Work { return &snap.State.Work }

// Outlook is what they wait for.
func (snap *Snapshot) Outlook() *status.Outlook {
	return status.NewOutlook(&snap.State, snap.Policy.Missions, snap.Requests, snap.Now).
		During(snap.Shift).On(snap.Host)
}

// TipOf returns where the source of a change points now.
func (snap *Snapshot) TipOf(change queue.Enqueue) git.Hash {
	if change.Branch == "" {
		return snap.Pulls[change.Pull].Head
	}
	return snap.Branches[change.Branch]
}

// ApproverOf returns the writer who approved a pull request at exactly this head, or "".
func (snap *Snapshot) ApproverOf(pull int, head git.Hash) string {
	if snap.Pulls[pull].Head != head {
		return ""
	}
	return snap.Pulls[pull].Approver
}
