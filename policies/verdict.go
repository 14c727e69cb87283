package policies

import (
	"cmp"
	"slices"

	"git-uap/policies/internal/rule"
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

var effects = []Effect{Harmless, Contained, Unknown, Dangerous, Refused}

// Decision is what the guard does about an action.
type Decision string

// The decisions, mildest first.
const (
	Pass   Decision = "pass" // no opinion: the client's own permission flow goes on
	Ask    Decision = "ask"
	Refuse Decision = "refuse"
)

// Verdict is the guard's answer. An action is as bad as its worst part, which the first fields describe.
type Verdict struct {
	Effect   Effect   `json:"effect"`
	Rule     RuleName `json:"rule"`
	Reason   string   `json:"reason"`
	Decision Decision `json:"decision"`
	// Advice says what to do instead, where the rule has an alternative.
	Advice string `json:"advice,omitempty"`
	// HumanOnly is set if any part that stops is one that a lead may not decide.
	HumanOnly bool   `json:"human_only"`
	Parts     []Part `json:"parts"`
}

// Part is one command, redirect or path of an action, with the rule that judged it.
type Part struct {
	Text     string   `json:"text"`
	Effect   Effect   `json:"effect"`
	Rule     RuleName `json:"rule"`
	Reason   string   `json:"reason"`
	Decision Decision `json:"decision"`
	// Words are the program and the arguments that the rule judged: expanded, and less any wrapper
	// around them. What only running the line would show is "…". A part that is no command has none.
	Words []string `json:"-"`
}

func (p Part) worseThan(other Part) bool {
	decisions := []Decision{Pass, Ask, Refuse}
	return cmp.Or(
		slices.Index(decisions, p.Decision)-slices.Index(decisions, other.Decision),
		slices.Index(effects, p.Effect)-slices.Index(effects, other.Effect),
	) > 0
}

// Classifiable reports whether a classifier, if there is one, decides in place of [Verdict.Decision]:
// some part is unknown, and no other part stops.
func (v Verdict) Classifiable() bool {
	open := func(p Part) bool { return p.Effect == Unknown && p.Rule != rule.UnresolvedDelete }
	stopsAnyway := func(p Part) bool { return p.Decision != Pass && !open(p) }
	return slices.ContainsFunc(v.Parts, open) && !slices.ContainsFunc(v.Parts, stopsAnyway)
}
