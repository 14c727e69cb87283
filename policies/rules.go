package policies

import (
	"slices"

	"git-uap/internal/list"
	"git-uap/policies/guard/rule"
)

// Effect is how far an action reaches.
type Effect string

// The effects, mildest first.
const (
	Harmless  Effect = "harmless"  // reads, checks and dry runs
	Contained Effect = "contained" // changes only the workspace or temporary folders
	Unknown   Effect = "unknown"   // no rule knows it
	Dangerous Effect = "dangerous" // reaches beyond the workspace, or destroys uncommitted work
	Refused   Effect = "refused"   // never allowed
)

// Effects lists the effects, mildest first.
var Effects = []Effect{Harmless, Contained, Unknown, Dangerous, Refused}

// Decision is what the guard does about an action.
type Decision string

// The decisions, mildest first.
const (
	Pass   Decision = "pass" // no opinion: the client's own permission flow goes on
	Ask    Decision = "ask"
	Refuse Decision = "refuse"
)

// Rule is a named kind of action.
type Rule struct {
	Name rule.Name `json:"name"`
	// Effect is the rule's effect under the guard's profile.
	Effect Effect `json:"effect"`
	Reason string `json:"reason"`
	Advice string `json:"advice,omitempty"`
	// Decision is what the guard does about it, once a guard has applied the policy.
	Decision Decision `json:"decision"`
	// HumanOnly marks destructive, credential and paid actions, which a lead may not decide.
	HumanOnly bool `json:"human_only"`

	// Local says that it harms only this machine, so it is contained on a disposable one.
	Local bool `json:"-"`
	// Asks says that it is unknown, and yet asks whatever the policy says of unknown actions.
	Asks bool `json:"-"`
	// Routine says that it reaches other people, and yet passes on a workstation.
	Routine bool `json:"-"`
	// Within names a wider rule. Lifting that lifts this one too, and never the other way round.
	Within rule.Name `json:"-"`
}

// AllRules lists the built-in rules and the policy's own.
func (s GuardSettings) AllRules() []Rule {
	return slices.Concat(builtInRules, list.Map(s.Rules, OwnRule.rule))
}

// Rule looks a rule up by name.
func (s GuardSettings) Rule(name rule.Name) (Rule, bool) {
	if i := slices.IndexFunc(builtInRules, func(r Rule) bool { return r.Name == name }); i >= 0 {
		return builtInRules[i], true
	}
	if i := slices.IndexFunc(s.Rules, func(own OwnRule) bool { return own.Name == name }); i >= 0 {
		return s.Rules[i].rule(), true
	}
	return Rule{}, false
}
