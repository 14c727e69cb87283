package guard

import (
	"cmp"
	"slices"

	"git-uap/internal/list"
	"git-uap/policies"
	"git-uap/policies/guard/rule"
)

// Rules lists the built-in rules and the policy's own.
func (g Guard) Rules() []policies.Rule { return list.Map(g.Policy.AllRules(), g.inForce) }

// Rule looks a rule up by name.
func (g Guard) Rule(name rule.Name) (policies.Rule, bool) {
	r, ok := g.Policy.Rule(name)
	return g.inForce(r), ok
}

// inForce gives a rule the effect and the decision that it has under this guard.
func (g Guard) inForce(r policies.Rule) policies.Rule {
	switch {
	case r.Local && g.Policy.Profile == policies.Disposable:
		r.Effect = policies.Contained
	case r.Name == rule.Branches && g.Worker:
		r.Effect = policies.Refused
	}
	r.Decision = g.decide(r)
	return r
}

func (g Guard) decide(r policies.Rule) policies.Decision {
	chosen, named := g.Policy.Decide[r.Name]
	disposable := g.Policy.Profile == policies.Disposable
	switch {
	case r.Effect == policies.Refused:
		return policies.Refuse
	case slices.Contains(g.Allowed, r.Name), slices.Contains(g.Allowed, r.Within):
		return policies.Pass
	case named:
		return chosen
	case r.Routine && (!disposable || g.Policy.Decide[r.Within] == policies.Pass):
		return policies.Pass
	case r.Effect == policies.Dangerous, r.Asks:
		return policies.Ask
	case r.Effect == policies.Unknown:
		return cmp.Or(g.Policy.Unknown, policies.Pass)
	}
	return policies.Pass
}
