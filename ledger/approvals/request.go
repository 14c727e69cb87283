package approvals

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/internal/ids"
	"git-uap/ledger/mission"
	"git-uap/policies/guard/rule"
)

const idLength = 12

func refOf(id mission.RequestID) string { return requestRefs + string(id) }

func idOf(ref string) (mission.RequestID, bool) {
	id, ok := strings.CutPrefix(ref, requestRefs)
	return mission.RequestID(id), ok && ids.Valid(id, idLength)
}

// Status is where a request stands.
type Status string

// The statuses. Only the first two are open.
const (
	Pending  Status = "pending"
	Approved Status = "approved" // with an action left to spend
	Spent    Status = "spent"
	Denied   Status = "denied"
	Revoked  Status = "revoked" // or withdrawn by its requester
	Expired  Status = "expired"
	Lapsed   Status = "lapsed" // the authority behind it has ended
)

// Open reports whether anything can still come of a request.
func (s Status) Open() bool { return s == Pending || s == Approved }

// Request is what a chain adds up to.
type Request struct {
	ID mission.RequestID `json:"id"`
	// Status is as of the moment that the request was read, and Why says it in words.
	Status Status `json:"status"`
	Why    string `json:"why"`

	// Actions holds one action, or the several of a set.
	Actions []Action `json:"actions"`
	// Requester has only a key if it was not enrolled.
	Requester ledger.Principal `json:"requested_by"`
	Mission   mission.ID       `json:"mission,omitempty"`
	Shared    bool             `json:"shared"`
	Asked     time.Time        `json:"asked"`
	// Expires is zero for a mission's request.
	Expires time.Time `json:"expires,omitzero"`

	Decision   *Decision `json:"decision,omitempty"`
	Revocation *Decision `json:"revocation,omitempty"`
	Spends     []Spend   `json:"spends,omitempty"`

	// Origin is no part of the chain. [Book.Pending] sets it; for others there is [Book.OriginOf].
	Origin
	// Awaited says that an agent on this machine is waiting for the decision right now.
	Awaited bool `json:"-"`

	// Root is the chain's first commit, and Tip its last.
	Root git.Hash `json:"root"`
	Tip  git.Hash `json:"tip"`
	// Keeper is the key of the person in whose clone an unshared request was made.
	Keeper sign.PublicKey `json:"keeper,omitempty"`
}

// Decision is an approval, a denial or a revocation.
type Decision struct {
	Approved bool             `json:"approved"`
	By       ledger.Principal `json:"by"`
	As       Standing         `json:"as"`
	// Term is the [ledger.Lead.Since] of a lead that decided.
	Term int `json:"term,omitempty"`
	// Attester names the runner that signed on By's word, and Via where that was given: on a
	// forge, or on a [ledger.Phone].
	Attester string    `json:"attester,omitempty"`
	Via      string    `json:"via,omitempty"`
	Time     time.Time `json:"time"`
	// Until is when a grant ends. It is zero for a mission's.
	Until   time.Time `json:"until,omitzero"`
	Message string    `json:"message,omitempty"`
	// Override marks the approval of an action that a classifier stopped.
	Override bool `json:"override,omitempty"`
}

// Spend records that one action was let through.
type Spend struct {
	// Action is an index of [Request.Actions].
	Action int       `json:"action"`
	Time   time.Time `json:"time"`
	// Claim names the attempt that a mission's grant went into.
	Claim mission.ClaimID `json:"claim,omitempty"`
}

// Commands returns the text of each action, after its tool's name if it has one.
func (r Request) Commands() []string {
	return list.Map(r.Actions, func(a Action) string {
		if a.Tool == "" {
			return a.Command
		}
		return a.Tool + " " + a.Command
	})
}

// Rule returns the rule of the gravest action.
func (r Request) Rule() rule.Name { return r.Gravest().Rule }

// HumanOnly reports whether only a person's own key can decide the request.
func (r Request) HumanOnly() bool { return r.Gravest().HumanOnly }

// Gravest returns the first human-only action, or else the first.
func (r Request) Gravest() Action {
	return r.Actions[max(0, slices.IndexFunc(r.Actions,
		func(a Action) bool { return a.HumanOnly }))]
}

// Deadline returns when the request or its grant ends, or zero for never.
func (r Request) Deadline() time.Time {
	if r.Decision != nil {
		return r.Decision.Until
	}
	return r.Expires
}

func (r Request) spent(action int) bool {
	return slices.ContainsFunc(r.Spends, func(s Spend) bool { return s.Action == action })
}

// unspent returns the index of an action like the given one that has not run, or -1.
func (r Request) unspent(like Action) int {
	for i, action := range r.Actions {
		if action.same(like) && !r.spent(i) {
			return i
		}
	}
	return -1
}

// statusAt is the one definition of whether a request can be decided or spent.
func (r Request) statusAt(now time.Time, authority ledger.Authority) (Status, string) {
	decision := r.Decision
	deadline := r.Deadline()
	overdue := !deadline.IsZero() && !now.Before(deadline)
	switch {
	case r.Revocation != nil && r.Revocation.As == AsRequester:
		return Revoked, r.Revocation.describe("withdrawn")
	case r.Revocation != nil:
		return Revoked, r.Revocation.describe("revoked")
	case decision != nil && !decision.Approved:
		return Denied, decision.describe("denied")
	case len(r.Spends) == len(r.Actions):
		return Spent, decision.describe("approved") + ", and spent"
	case overdue && decision == nil:
		return Expired, "not decided in time"
	case overdue:
		return Expired, decision.describe("approved") + ", but not spent in time"
	case r.Mission == "" && r.Requester.Name != "" && !authority.Still(r.Requester):
		return Lapsed, fmt.Sprintf("made by %s, who has been removed", r.Requester.Name)
	case decision == nil:
		return Pending, "waiting for a decision"
	case !decision.stands(now, authority):
		return Lapsed, decision.describe("approved") + ", whose authority has ended"
	}
	return Approved, decision.describe("approved")
}

func (d *Decision) describe(verb string) string {
	words := verb + " by " + d.By.DisplayName()
	if d.As == AsLead {
		words += " (the lead)"
	}
	if d.Via == ledger.Phone {
		words += " (from a phone)"
	}
	if d.Message != "" {
		words += ": " + d.Message
	}
	return words
}

// lastChange returns the time of the newest valid entry.
func (r Request) lastChange() time.Time {
	switch {
	case r.Revocation != nil:
		return r.Revocation.Time
	case len(r.Spends) > 0:
		return r.Spends[len(r.Spends)-1].Time
	case r.Decision != nil:
		return r.Decision.Time
	}
	return r.Asked
}
