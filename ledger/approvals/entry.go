package approvals

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/policies/guard/rule"
)

// entry is one commit of a request's chain. Its fields are its JSON.
type entry interface {
	kind() string
	subject(Request) string
	// apply checks everything, and only then changes the request.
	apply(*Request, stamp) error
}

// kinds holds an empty entry of every kind that a request's chain has.
var kinds = []entry{request{}, approve{}, deny{}, revoke{}, withdraw{}, spend{}}

func decodeEntry(format chain.Format, envelope chain.Envelope) (entry, error) {
	i := slices.IndexFunc(kinds, func(e entry) bool { return e.kind() == envelope.Kind })
	if i < 0 {
		return nil, fmt.Errorf("a request's chain has no entry of kind %.40q", envelope.Kind)
	}
	return chain.Unwrap(format, envelope, kinds[i])
}

// request starts a chain.
type request struct {
	Actions []Action       `json:"actions"`
	Mission mission.ID     `json:"mission,omitempty"`
	Shared  bool           `json:"shared,omitempty"`
	Keeper  sign.PublicKey `json:"keeper,omitempty"`
	Expires time.Time      `json:"expires,omitzero"`
	// Round tells this request from earlier ones for the same actions.
	Round string `json:"round"`
}

func (request) kind() string { return "request" }
func (request) subject(r Request) string {
	return fmt.Sprintf("Request %s: %s", r.ID, strings.Join(r.Commands(), "; "))
}

// id leaves out whatever two racing hooks could see differently.
func (e request) id(requester sign.PublicKey) mission.RequestID {
	fields := []string{string(requester), string(e.Mission), strconv.FormatBool(e.Shared), e.Round}
	for _, action := range e.Actions {
		fields = append(fields, action.Tool, action.Digest, action.Folder)
	}
	return mission.RequestID(digest(strings.Join(fields, "\x00"))[:idLength])
}

func (e request) apply(r *Request, at stamp) error {
	switch ofMission := e.Mission != ""; {
	case len(e.Actions) == 0 || len(e.Actions) > MaxActions:
		return problem.Newf("a request holds 1 to %d commands, and this has %d", MaxActions,
			len(e.Actions))
	case e.id(at.key) != r.ID:
		return problem.Newf("its content does not give the id %s", r.ID)
	case at.word.Given():
		return problem.Refusef("nobody can request on another's word")
	case ofMission && !runsMissions(at.principal()):
		return problem.Refusef("only a runner records a mission's request, and %s is none",
			at.principal().DisplayName()).
			Hint("an owner enrols this machine's runner with the command that `git uap " +
				"init` prints")
	case ofMission && !e.Shared:
		return problem.Newf("a mission's request is shared")
	case ofMission && !e.Expires.IsZero():
		return problem.Newf("a mission's request has no deadline")
	case !ofMission && !e.Expires.After(at.time):
		return problem.Newf("the request would have no time to wait").
			Hint("give approvals.wait a longer time in the policy")
	case e.Shared && e.Keeper != "":
		return problem.Newf("a shared request has no keeper")
	}
	for _, action := range e.Actions {
		if err := action.check(); err != nil {
			return err
		}
	}
	r.Actions = e.Actions
	r.Mission = e.Mission
	r.Shared = e.Shared
	r.Keeper = e.Keeper
	r.Requester = at.principal()
	r.Asked = at.time
	r.Expires = e.Expires
	return nil
}

// grounds is what a decision says of itself, so that it can be read without a fold. The fold checks
// it.
type grounds struct {
	As   Standing  `json:"as"`
	Rule rule.Name `json:"rule"`
}

func (g grounds) decide(r Request, at stamp) (Decision, error) {
	if err := r.need(Pending, at); err != nil {
		return Decision{}, err
	}
	decision, err := r.decider(at)
	switch {
	case err != nil:
	case g.As != decision.As:
		err = problem.Newf("it misstates its signer's standing")
	case g.Rule != r.Rule():
		err = problem.Newf("it misstates the request's rule")
	}
	return decision, err
}

type approve struct {
	grounds
	Until    time.Time `json:"until,omitzero"`
	Override bool      `json:"override,omitempty"`
}

func (approve) kind() string { return "approve" }
func (approve) subject(r Request) string {
	return fmt.Sprintf("Approve %s: %s", r.ID, strings.Join(r.Commands(), "; "))
}

func (e approve) apply(r *Request, at stamp) error {
	decision, err := e.decide(*r, at)
	switch {
	case err != nil:
		return err
	case r.Mission == "" && !e.Until.After(at.time):
		return problem.Newf("the grant would have no time to be spent").
			Hint("give approvals.grant a longer time in the policy")
	case e.Override != r.classified():
		return problem.Newf("it misstates whether it overrides a classifier")
	}
	decision.Approved = true
	decision.Until = e.Until
	decision.Override = e.Override
	r.Decision = &decision
	if requester, enrolled := at.authority.ByKey(r.Requester.Key); enrolled {
		r.Requester = requester // enrolled while it waited, so that a removal ends this grant too
	}
	return nil
}

func (r Request) classified() bool {
	return slices.ContainsFunc(r.Actions, func(a Action) bool { return a.Classifier != "" })
}

type deny struct {
	grounds
	Message string `json:"message,omitempty"`
}

func (deny) kind() string             { return "deny" }
func (deny) subject(r Request) string { return "Deny " + string(r.ID) }

func (e deny) apply(r *Request, at stamp) error {
	decision, err := e.decide(*r, at)
	if err != nil {
		return err
	}
	decision.Message = e.Message
	r.Decision = &decision
	return nil
}

// revoke ends what is left of a grant.
type revoke struct {
	Message string `json:"message,omitempty"`
}

func (revoke) kind() string             { return "revoke" }
func (revoke) subject(r Request) string { return "Revoke " + string(r.ID) }

func (e revoke) apply(r *Request, at stamp) error {
	if err := r.need(Approved, at); err != nil {
		return err
	}
	revocation, err := r.decider(at)
	if err != nil {
		return err
	}
	if revocation.As == AsLead && r.Decision.As != AsLead {
		return problem.Refusef("the lead cannot revoke what a person approved").
			Hint("a person runs `git uap revoke %s`", r.ID)
	}
	revocation.Message = e.Message
	r.Revocation = &revocation
	return nil
}

// withdraw closes a request that its requester no longer needs.
type withdraw struct {
	Message string `json:"message,omitempty"`
}

func (withdraw) kind() string             { return "withdraw" }
func (withdraw) subject(r Request) string { return "Withdraw " + string(r.ID) }

func (e withdraw) apply(r *Request, at stamp) error {
	if status, why := r.statusAt(at.time, at.authority); !status.Open() {
		return r.tooLate(why)
	}
	if !r.actsForRequester(at) {
		return problem.Refusef("only its requester can withdraw request %s", r.ID)
	}
	r.Revocation = &Decision{By: at.principal(), As: AsRequester, Time: at.time, Message: e.Message}
	return nil
}

// spend uses up one action of a grant.
type spend struct {
	Action int             `json:"action"`
	Claim  mission.ClaimID `json:"claim,omitempty"`
}

func (spend) kind() string { return "spend" }
func (e spend) subject(r Request) string {
	return fmt.Sprintf("Spend %s: %s", r.ID, r.Commands()[e.Action])
}

func (e spend) apply(r *Request, at stamp) error {
	if err := r.need(Approved, at); err != nil {
		return err
	}
	switch {
	case !r.actsForRequester(at):
		return problem.Refusef("the grant %s is not for %s", r.ID, at.principal().DisplayName())
	case e.Action < 0 || e.Action >= len(r.Actions):
		return problem.Refusef("the grant %s has no action %d", r.ID, e.Action)
	case r.spent(e.Action):
		return problem.Refusef("action %d of the grant %s is spent already", e.Action, r.ID)
	case r.Mission != "" && e.Claim == "":
		return problem.Newf("it spends a mission's grant, and names no claim")
	case r.Mission == "" && e.Claim != "":
		return problem.Newf("it names a claim, and the grant is no mission's")
	}
	r.Spends = append(slices.Clip(r.Spends), Spend{Action: e.Action, Time: at.time, Claim: e.Claim})
	return nil
}

// need refuses an entry that comes when the request has another status than wanted.
func (r Request) need(wanted Status, at stamp) error {
	switch status, why := r.statusAt(at.time, at.authority); status {
	case wanted:
		return nil
	case Pending:
		return problem.Refusef("request %s has not been approved", r.ID).
			Hint("close it with `git uap deny %s`", r.ID)
	case Approved:
		return problem.Refusef("request %s was already %s", r.ID, why).
			Hint("take that back with `git uap revoke %s`", r.ID)
	default:
		return r.tooLate(why)
	}
}

func (r Request) tooLate(why string) error {
	closed := problem.Refusef("request %s is closed: it was %s", r.ID, why)
	if r.Mission != "" && len(r.Spends) > 0 { // it may still be on its way to the next attempt
		return closed.Hint("if its worker has not used the grant yet, `git uap mission retry %s` "+
			"takes it back", r.Mission)
	}
	return closed.Hint("when the agent tries again it makes a new request; see `git uap inbox`")
}
