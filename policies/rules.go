package policies

import (
	"slices"

	"git-uap/policies/internal/rule"
)

// RuleName names a built-in rule, or one of the policy's own.
type RuleName = rule.Name

// Rule is a named kind of action.
type Rule struct {
	Name RuleName `json:"name"`
	// Effect is the rule's effect under the guard's profile.
	Effect Effect `json:"effect"`
	Reason string `json:"reason"`
	Advice string `json:"advice,omitempty"`
	// HumanOnly marks destructive, credential and paid actions, which a lead may not decide.
	HumanOnly bool `json:"human_only"`

	local bool // it harms only this machine, so it is contained on a disposable one
	asks  bool // it is unknown, and yet asks whatever the policy says of unknown actions
}

// Rules lists the built-in rules and the policy's own.
func (g Guard) Rules() []Rule {
	rules := g.Policy.rules()
	for i := range rules {
		rules[i] = g.inForce(rules[i])
	}
	return rules
}

// Rule looks a rule up by name.
func (g Guard) Rule(name RuleName) (Rule, bool) {
	r, ok := g.Policy.rule(name)
	return g.inForce(r), ok
}

// inForce gives a rule the effect that it has under this guard.
func (g Guard) inForce(r Rule) Rule {
	switch {
	case r.local && g.Policy.Profile == Disposable:
		r.Effect = Contained
	case r.Name == rule.Branches && g.Worker:
		r.Effect = Refused
	}
	return r
}

func (s GuardSettings) rules() []Rule {
	rules := slices.Clone(builtInRules)
	for _, own := range s.Rules {
		rules = append(rules, own.rule())
	}
	return rules
}

func (s GuardSettings) rule(name RuleName) (Rule, bool) {
	if i := slices.IndexFunc(builtInRules, func(r Rule) bool { return r.Name == name }); i >= 0 {
		return builtInRules[i], true
	}
	if i := slices.IndexFunc(s.Rules, func(own OwnRule) bool { return own.Name == name }); i >= 0 {
		return s.Rules[i].rule(), true
	}
	return Rule{}, false
}
