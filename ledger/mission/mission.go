// Package mission holds missions: what a person asked of an agent, the attempts at it, the evidence
// that it is done, and the entries of the ledger that move it from one state to the next.
//
// A mission is proposed, and a person's signature on its [Terms] makes it pending. Attempts offer
// a head, and [Evidence] on that head makes it ready or sends it back. The merge queue delivers it.
// The rules read no clock and no repository: all that they know is in the entry and its stamp.
package mission

import (
	"slices"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/internal/entries"
)

// State is where a mission stands.
type State string

// The states of a mission.
const (
	Proposed  State = "proposed"  // no person has signed its terms
	Pending   State = "pending"   // a tick will start its next job
	Running   State = "running"   // a worker or its checks are at work
	Waiting   State = "waiting"   // its worker asked for an approval
	Blocked   State = "blocked"   // its worker asked a question
	Ready     State = "ready"     // its head passed the checks and the gate
	Queued    State = "queued"    // its head is in the merge queue
	Delivered State = "delivered" // its work is in the base
	Paused    State = "paused"
	Failed    State = "failed" // a budget is spent
	Cancelled State = "cancelled"
	Reverted  State = "reverted" // it was delivered, and its work was taken out again
)

// DoneAlready is no state of the ledger or of JSON: see [Mission.Shown].
const DoneAlready State = "done already"

// DoneReason starts the reason of a cancellation that closes a mission as done. The ledger has no
// other mark for that.
const DoneReason = "it was done already"

// Phrase completes "The mission ...".
func (s State) Phrase() string {
	if s == Failed {
		return "has failed"
	}
	return "is " + string(s)
}

// Closed reports whether no more work is done on a mission in this state.
func (s State) Closed() bool { return s == Delivered || s == Cancelled || s == Reverted }

// Terms is what a person's signature freezes.
type Terms struct {
	Goal   string   `json:"goal"`
	Accept string   `json:"accept,omitempty"`
	Checks []string `json:"checks,omitempty"`
	// NoCheck says that Checks is empty on purpose.
	NoCheck bool     `json:"no_check,omitempty"`
	Scope   []string `json:"scope,omitempty"`
	After   []ID     `json:"after,omitempty"` // missions that it builds on, and lands after
}

// Mission is a piece of work for an agent, with all that has happened to it.
type Mission struct {
	ID     ID  `json:"id"`
	Number int `json:"number"` // in the order of creation, from 1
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
	Stage State     `json:"stage"`
	Since time.Time `json:"since"`          // when Stage last changed
	Note  string    `json:"note,omitempty"` // why it failed or was dropped
	Pause *Hold     `json:"pause,omitempty"`
	Claim ClaimID   `json:"claim,omitempty"`
	// Withheld says that a person took it out of the queue, so only a person puts it back.
	Withheld bool `json:"withheld,omitempty"`
	// Requeue says that its own change is as it was queued, with the doubts in AcceptedDoubts.
	Requeue        bool   `json:"requeue,omitempty"`
	AcceptedDoubts string `json:"accepted_doubts,omitempty"`

	// Head is the tip of its branch. With Offered set the next job checks it, and otherwise works
	// on it.
	Head    git.Hash `json:"head,omitempty"`
	Offered bool     `json:"offered,omitempty"`
	// Fresh says that the next attempt starts over from the base.
	Fresh bool `json:"fresh,omitempty"`
	// WorkedAt is the revision under which Head was last offered.
	WorkedAt int         `json:"worked_at,omitempty"`
	Landed   git.Hash    `json:"landed,omitempty"`
	Requests []RequestID `json:"requests,omitempty"` // raised by the last attempt
	Setback  *Setback    `json:"setback,omitempty"`
	Question string      `json:"question,omitempty"` // while it is blocked
	Notes    []Note      `json:"notes,omitempty"`
	// Unused are those of Requests whose grants the last attempt left over for the next.
	Unused []RequestID `json:"unused,omitempty"`

	Footing
	// Shaken says that its footing must be found anew: a person moved its branch, or work that it
	// was built on has been reverted.
	Shaken bool `json:"shaken,omitempty"`
	// Brought is what its delivery changed. From is empty if that is not known.
	Brought Span `json:"brought,omitzero"`
	// Revert is the last mission that was made to revert this one, and has Reverts set.
	Revert  ID        `json:"revert,omitempty"`
	Reverts *Reversal `json:"reverts,omitempty"`

	Spent
	Attempts []Attempt  `json:"attempts,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"`
	Reviews  []Attempt  `json:"reviews,omitempty"` // the runs of its reviewer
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

// HoldBy is the hold of whoever signed an entry.
func HoldBy(at entries.Stamp, reason string) *Hold {
	return &Hold{By: at.By, Reason: reason, Since: at.Time, ByTick: at.Runner}
}

// Setback is what went wrong last, for the next worker to read.
type Setback struct {
	Reason string `json:"reason"`
	Detail string `json:"detail,omitempty"`
	// Behind says that the trouble shows only together with a newer base.
	Behind bool `json:"behind,omitempty"`
	// Conflicted says that the head holds conflicts, in the files that Detail lists.
	Conflicted bool `json:"conflicted,omitempty"`
}

// Note is what a person told a mission's workers, or answered one that asked.
type Note struct {
	By       string    `json:"by"`
	Time     time.Time `json:"time"`
	Question string    `json:"question,omitempty"`
	Text     string    `json:"text"`
	// Head and Revision are the work and the terms as they then stood.
	Head     git.Hash `json:"head,omitempty"`
	Revision int      `json:"revision"`
	Attempt  int      `json:"attempt"` // how many attempts came before it
}

// BranchPrefix and its id name a mission's branch.
const BranchPrefix = "uap/"

// Branch is where the mission's work is kept, without refs/heads/.
func (m *Mission) Branch() string { return BranchPrefix + string(m.ID) }

// Closed reports whether no more work is to be done on the mission.
func (m *Mission) Closed() bool { return m.Stage.Closed() }

// Dropped reports whether the mission is closed with its work out of the base.
func (m *Mission) Dropped() bool { return m.Stage == Cancelled || m.Stage == Reverted }

// State is the mission's stage, unless it is paused or has a job running.
func (m *Mission) State() State {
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

// Shown is the state for a person to read, which tells work that was done from dropped work.
func (m *Mission) Shown() State {
	if m.Stage == Cancelled && strings.HasPrefix(m.Note, DoneReason) {
		return DoneAlready
	}
	return m.State()
}

// DeleteCommand returns the command that deletes a cancelled mission's branch, which is on a remote
// or else in this clone, or "" if it has none. No tick does that: it is the only copy of the work.
func (m *Mission) DeleteCommand(remote string) string {
	switch {
	case m.Stage != Cancelled || m.Head == "":
		return ""
	case remote == "":
		return "git branch -D " + m.Branch()
	}
	return "git push " + text.Quote(remote) + " --delete " + m.Branch()
}

// Title is the first line of the goal, as it reads in a list or in the subject of a commit.
func (t Terms) Title() string {
	title, _, _ := strings.Cut(strings.TrimSpace(t.Goal), "\n")
	return text.Unmarked(strings.TrimSpace(title))
}

// CurrentEvidence returns the latest if it is of the head and the terms as they stand, or nil.
func (m *Mission) CurrentEvidence() *Evidence {
	if len(m.Evidence) == 0 {
		return nil
	}
	if last := &m.Evidence[len(m.Evidence)-1]; last.Head == m.Head && last.Revision == m.Revision {
		return last
	}
	return nil
}

// LastAttempt returns the latest attempt, or nil.
func (m *Mission) LastAttempt() *Attempt {
	if len(m.Attempts) == 0 {
		return nil
	}
	return &m.Attempts[len(m.Attempts)-1]
}

// Summary returns what the last worker to offer work said of it, or "".
func (m *Mission) Summary() string {
	for _, attempt := range slices.Backward(m.Attempts) {
		if attempt.Ending == Finished {
			return attempt.Summary
		}
	}
	return ""
}

// Passed reports whether the head has passed its checks and the gate, and has not landed yet.
func (m *Mission) Passed() bool { return m.Stage == Ready || m.Stage == Queued }

// Enter moves the mission to a stage.
func (m *Mission) Enter(stage State, at entries.Stamp) {
	m.Stage = stage
	m.Since = at.Time
	m.Note, m.Question = "", ""
}

// SendBack makes the mission's next job an attempt that knows of the setback.
func (m *Mission) SendBack(setback Setback, at entries.Stamp) {
	m.Offered = false
	m.Setback = &setback
	m.Enter(Pending, at)
}

// Refuse says that the mission's state does not allow an act, such as "paused".
func (m *Mission) Refuse(act string) error {
	state := m.Shown()
	if act == string(state) {
		return problem.Refusef("mission %s %s already", m.ID, state.Phrase())
	}
	next := "show " + m.ID
	if state == Failed {
		next = "retry " + m.ID
	} else if state == Delivered && act == string(Cancelled) {
		next = "revert " + m.ID + " -m WHY"
	}
	return problem.Refusef("mission %s %s, so it cannot be %s", m.ID, state.Phrase(), act).
		Hint("git uap mission %s", next)
}
