package approvals

import (
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/policies/guard/rule"
)

// Standing is what entitled a key to decide.
type Standing string

// The standings.
const (
	AsOwner  Standing = "owner"
	AsMember Standing = "member"
	// Ran init in the clone of an unshared request, and is not enrolled.
	AsKeeper    Standing = "keeper"
	AsLead      Standing = "lead"
	AsRequester Standing = "requester" // may only withdraw
)

const needsPerson = "a person decides it with `git uap approve %s` or `git uap deny %[1]s`"

// stamp is what the rules know of an entry besides its content.
type stamp struct {
	key       sign.PublicKey
	word      chain.Attestation
	time      time.Time
	authority ledger.Authority
}

// principal returns the signer, with only its key if it is not enrolled.
func (at stamp) principal() ledger.Principal {
	signer, _ := at.authority.ByKey(at.key)
	signer.Key = at.key
	return signer
}

// decider returns who an entry's decision would be by, or why that key cannot decide r.
func (r Request) decider(at stamp) (Decision, error) {
	decision := Decision{By: at.principal(), Time: at.time}
	if at.word.Given() {
		person, err := r.attestedBy(at)
		if err != nil {
			return decision, err
		}
		via, words := means(at.word)
		if r.HumanOnly() {
			return decision, r.humanOnly(words, r.Rule())
		}
		decision.Attester, decision.Via = decision.By.DisplayName(), via
		decision.By = person
	}
	switch by, lead := decision.By, at.authority.Lead; {
	case by.Role.IsPerson():
		decision.As = Standing(by.Role)
	case at.word.Given() && by.Name != "":
		return decision, problem.Refusef("%s paired that phone, and is no person", by.Name)
	case lead.Holds(at.time) && lead.Key == by.Key:
		decision.As = AsLead
		decision.Term = lead.Since
		return decision, r.checkLead(at.authority)
	case lead != nil && lead.Key == by.Key:
		return decision, problem.Refusef("%s was the lead only until %s", by.Name,
			lead.Until.Format(time.RFC3339)).Hint(needsPerson, r.ID)
	case by.Name != "":
		return decision, problem.Refusef(
			"%s has the role %s and is not the lead, so it cannot decide requests",
			by.Name, by.Role).
			Hint(needsPerson, r.ID)
	case by.Key == r.Keeper && by.Key != r.Requester.Key:
		decision.As = AsKeeper
	default:
		_, notEnrolled := at.authority.Actor(by.Key)
		return decision, notEnrolled
	}
	return decision, nil
}

// attestedBy returns the person for whom the signer attests. A request that stays in its clone
// takes its keeper's phone without any enrolment, as it takes the keeper's key.
func (r Request) attestedBy(at stamp) (ledger.Principal, error) {
	onlyTapped := at.word.Pairing != nil && at.word.Login == ""
	if onlyTapped && at.key != r.Requester.Key {
		if person, err := at.word.Pairing.Person(at.key); err == nil && person == r.Keeper {
			return stamp{key: person, authority: at.authority}.principal(), nil
		}
	}
	return at.authority.ActorFor(at.key, at.word)
}

// means returns how a person gave their word: as [ledger.Record.Via] has it, and in words.
func means(word chain.Attestation) (via, words string) {
	if word.Pairing != nil {
		return ledger.Phone, "a tap"
	}
	return word.Login.Forge(), "a comment"
}

// checkLead holds the lead's limits that one chain and the ledger can show. [snapshot.checkRoutine]
// has the rest.
func (r Request) checkLead(authority ledger.Authority) error {
	lead := authority.Lead
	requester, enrolled := authority.ByKey(r.Requester.Key)
	switch {
	case lead.Key == r.Requester.Key:
		return problem.Refusef("the lead cannot decide its own request").Hint(needsPerson, r.ID)
	case !enrolled:
		return problem.Refusef("the lead cannot decide a request from a key that is not enrolled").
			Hint(needsPerson, r.ID)
	case lead.InLine(requester.Key):
		return problem.Refusef(
			"the lead cannot decide a request of %s, who is in its line of hand-overs",
			requester.Name).Hint(needsPerson, r.ID)
	case r.HumanOnly():
		return r.humanOnly("the lead", r.Rule())
	}
	for _, action := range r.Actions {
		if action.Tool != "" {
			return problem.Refusef("the lead decides only shell commands, and no call of a tool").
				Hint(needsPerson, r.ID)
		}
		if action.Redacted() {
			return problem.Refusef("the lead decides only commands that hold no secret, "+
				"since it must classify the exact bytes").
				Hint(needsPerson, r.ID)
		}
	}
	return nil
}

func (r Request) humanOnly(who string, rule rule.Name) error {
	return problem.Refusef(
		"%s cannot decide this request: the rule %s is human-only, and needs a person's own key",
		who, rule).
		Hint(needsPerson, r.ID)
}

// stands reports whether whoever approved has had that standing ever since.
func (d *Decision) stands(now time.Time, authority ledger.Authority) bool {
	switch d.As {
	case AsKeeper:
		return true
	case AsLead:
		return authority.Lead.Holds(now) && authority.Lead.Since == d.Term
	}
	if d.Attester != "" && d.Via != ledger.Phone {
		if linked, _ := authority.ByLogin(d.By.Login); linked.Key != d.By.Key {
			return false
		}
	}
	return authority.Still(d.By)
}

// byOwnKey reports whether a person signed, which a human-only action needs.
func (d *Decision) byOwnKey() bool { return d.As != AsLead && d.Attester == "" }

// actsForRequester reports whether the signer may spend or withdraw r. A mission's request belongs
// to no one runner.
func (r Request) actsForRequester(at stamp) bool {
	if r.Mission != "" {
		return !at.word.Given() && runsMissions(at.principal())
	}
	return !at.word.Given() && at.key == r.Requester.Key
}

func runsMissions(p ledger.Principal) bool {
	return p.Role == ledger.Runner || p.Role == ledger.Owner
}
