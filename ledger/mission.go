package ledger

import (
	"slices"
	"strings"
	"time"

	"git-uap/internal/problem"
)

// MissionState is where a mission stands.
type MissionState string

// The states of a mission.
const (
	Proposed  MissionState = "proposed"  // no person has signed its terms
	Pending   MissionState = "pending"   // a tick will start its next job
	Running   MissionState = "running"   // a worker or its acceptance commands are at work
	Waiting   MissionState = "waiting"   // its worker asked for an approval
	Ready     MissionState = "ready"     // its head passed the acceptance commands and the gate
	Queued    MissionState = "queued"    // its head is in the merge queue
	Delivered MissionState = "delivered" // its work is in the base
	Paused    MissionState = "paused"
	Failed    MissionState = "failed" // a budget is spent
	Cancelled MissionState = "cancelled"
)

// Phrase completes "The mission ...".
func (s MissionState) Phrase() string {
	if s == Failed {
		return "has failed"
	}
	return "is " + string(s)
}

// Terms is what a person's signature freezes.
type Terms struct {
	Goal   string   `json:"goal"`
	Accept string   `json:"accept,omitempty"`
	Checks []string `json:"checks,omitempty"`
	// NoCheck says that Checks is empty on purpose.
	NoCheck bool        `json:"no_check,omitempty"`
	Scope   []string    `json:"scope,omitempty"`
	After   []MissionID `json:"after,omitempty"` // missions that must be delivered first
}

// Mission is a piece of work for an agent, with all that has happened to it.
type Mission struct {
	ID     MissionID `json:"id"`
	Number int       `json:"number"` // in the order of creation, from 1
	Terms
	Revision    int       `json:"revision"` // of the terms, from 1
	Priority    int       `json:"priority"`
	Created     time.Time `json:"created"`
	ProposedBy  string    `json:"proposed_by"`
	ConfirmedBy string    `json:"confirmed_by,omitempty"` // who signed this revision
	Issue       int       `json:"issue,omitempty"`
	Pull        int       `json:"pull,omitempty"`
	Review      int64     `json:"review,omitempty"` // the last review that sent it back

	// Stage is never Paused or Running: see [Mission.State].
	Stage MissionState `json:"stage"`
	Since time.Time    `json:"since"`          // when Stage last changed
	Note  string       `json:"note,omitempty"` // why it failed or was cancelled
	Pause *Hold        `json:"pause,omitempty"`
	Claim ClaimID      `json:"claim,omitempty"`
	// Withheld says that a person took it out of the queue, so only a person puts it back.
	Withheld bool `json:"withheld,omitempty"`

	// Head is the tip of its branch. With Offered set the next job checks it, and otherwise works on it.
	Head    Hash `json:"head,omitempty"`
	Offered bool `json:"offered,omitempty"`
	// Fresh says that the next attempt starts over from the base.
	Fresh bool `json:"fresh,omitempty"`
	// WorkedAt is the revision under which Head was last offered.
	WorkedAt int         `json:"worked_at,omitempty"`
	Landed   Hash        `json:"landed,omitempty"`
	Requests []RequestID `json:"requests,omitempty"` // raised by the last attempt
	Setback  *Setback    `json:"setback,omitempty"`

	Spent
	Attempts []Attempt  `json:"attempts,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"`
}

// Spent is how much of its budgets a mission has used since a person last gave it new ones.
type Spent struct {
	Failures      int `json:"failures"`
	Continuations int `json:"continuations"`
	Lost          int `json:"lost"`   // jobs in a row that never reported
	Stalls        int `json:"stalls"` // attempts in a row that crashed or changed nothing
}

// Hold is who paused a mission or froze the queue, and why.
type Hold struct {
	By     string    `json:"by"`
	Reason string    `json:"reason,omitempty"`
	Since  time.Time `json:"since"`
	// ByTick says that no person chose it, so one must be told.
	ByTick bool `json:"by_tick,omitempty"`
}

func holdBy(at stamp, reason string) *Hold {
	return &Hold{By: at.Actor.Name, Reason: reason, Since: at.Time, ByTick: at.Actor.Role == Runner}
}

// Setback is what went wrong last, for the next worker to read.
type Setback struct {
	Reason string `json:"reason"`
	Detail string `json:"detail,omitempty"`
	// Behind says that the trouble shows only together with a newer base.
	Behind bool `json:"behind,omitempty"`
}

const missionBranches = "uap/"

// Branch is where the mission's work is kept, without refs/heads/.
func (m *Mission) Branch() string { return missionBranches + string(m.ID) }

// Closed reports whether nothing more can happen to the mission.
func (m *Mission) Closed() bool { return m.Stage == Delivered || m.Stage == Cancelled }

// State is the mission's stage, unless it is paused or has a job running.
func (m *Mission) State() MissionState {
	switch {
	case m.Closed():
		return m.Stage
	case m.Pause != nil:
		return Paused
	case m.Claim != "":
		return Running
	}
	return m.Stage
}

// Title is the first line of the goal.
func (t Terms) Title() string {
	title, _, _ := strings.Cut(strings.TrimSpace(t.Goal), "\n")
	return strings.TrimSpace(title)
}

// Verdict returns the latest evidence if it is of the head and the terms as they stand, or else nil.
func (m *Mission) Verdict() *Evidence {
	if len(m.Evidence) == 0 {
		return nil
	}
	if last := &m.Evidence[len(m.Evidence)-1]; last.Head == m.Head && last.Revision == m.Revision {
		return last
	}
	return nil
}

func (m *Mission) enter(stage MissionState, at stamp) {
	m.Stage = stage
	m.Since = at.Time
	m.Note = ""
}

// sendBack makes the mission's next job an attempt that knows of the setback.
func (m *Mission) sendBack(setback Setback, at stamp) {
	m.Offered = false
	m.Setback = &setback
	m.enter(Pending, at)
}

// missionIn returns a mission that is at one of the stages, or at any open one if none is given.
func (w *Work) missionIn(id MissionID, act string, stages ...MissionState) (*Mission, error) {
	m, err := w.mission(id)
	if err != nil {
		return nil, err
	}
	if m.Closed() || len(stages) > 0 && !slices.Contains(stages, m.Stage) {
		return nil, m.refuse(act)
	}
	return m, nil
}

func (m *Mission) refuse(act string) error {
	state := m.State()
	next := "show"
	if act == string(state) {
		return problem.Refusef("mission %s %s already", m.ID, state.Phrase())
	}
	if state == Failed {
		next = "retry"
	}
	return problem.Refusef("mission %s %s, so it cannot be %s", m.ID, state.Phrase(), act).Hint("git uap mission %s %s", next, m.ID)
}

// idleMission is missionIn for one that has no job out.
func (w *Work) idleMission(id MissionID, act string, stages ...MissionState) (*Mission, error) {
	m, err := w.missionIn(id, act, stages...)
	if err == nil && m.Claim != "" {
		return nil, m.refuse(act)
	}
	return m, err
}
