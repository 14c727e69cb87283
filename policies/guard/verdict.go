package guard

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies"
	"git-uap/policies/guard/internal/program"
	"git-uap/policies/guard/rule"
)

// Verdict is the guard's answer. An action is as bad as its worst part, which the first fields
// describe.
type Verdict struct {
	Effect   policies.Effect   `json:"effect"`
	Rule     rule.Name         `json:"rule"`
	Reason   string            `json:"reason"`
	Decision policies.Decision `json:"decision"`
	// Advice says what to do instead, where the rule has an alternative.
	Advice string `json:"advice,omitempty"`
	// HumanOnly is set if any part that stops is one that a lead may not decide.
	HumanOnly bool   `json:"human_only"`
	Parts     []Part `json:"parts"`

	// Scripts lists the files whose commands the action runs, unless it passes outright.
	Scripts   []Script  `json:"-"`
	Footprint Footprint `json:"-"`

	worstText string
}

// Script is a file that an action runs. An approval holds only while its digest does.
type Script struct {
	File string
	// Digest is the SHA-256 of what is run: a whole script, or the recipes of a task.
	Digest [sha256.Size]byte
}

func scriptsOf(texts map[string][]string) []Script {
	var scripts []Script
	for _, file := range list.Keys(texts) {
		scripts = append(scripts, Script{
			file, sha256.Sum256([]byte(strings.Join(texts[file], "\x00"))),
		})
	}
	return scripts
}

// Part is one command, redirect or path of an action, with the rule that judged it.
type Part struct {
	Text     string            `json:"text"`
	Effect   policies.Effect   `json:"effect"`
	Rule     rule.Name         `json:"rule"`
	Reason   string            `json:"reason"`
	Decision policies.Decision `json:"decision"`
	// File and Line say where it is, if it is in a script, a recipe or an alias.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Words are the program and the arguments that the rule judged: expanded, and less any wrapper
	// around them. What only running the line would show is "…". A part that is no command has
	// none.
	Words []string `json:"-"`

	decided bool // the policy's decide names its rule, which leaves a classifier no say
}

// add takes in a part that falls under a rule.
func (v *Verdict) add(match program.Match, applied policies.Rule, decided bool) {
	part := Part{
		Text: match.Text, Words: match.Words, Effect: applied.Effect, Rule: applied.Name,
		Reason: cmp.Or(match.Reason, applied.Reason), Decision: applied.Decision, decided: decided,
	}
	if part.File, part.Line = match.Origin.File, match.Origin.Line; part.File != "" {
		part.Reason += fmt.Sprintf(" (%s:%d)", part.File, part.Line)
	}
	worst := Part{Effect: v.Effect, Decision: v.Decision}
	humanOnly := applied.HumanOnly && part.Decision != policies.Pass
	// Of two commands that are as bad, the approver should first hear of one that only a person may
	// decide.
	firstHumanOnly := humanOnly && !v.HumanOnly
	graver := firstHumanOnly && part.Text != v.worstText && !worst.worseThan(part)
	if len(v.Parts) == 0 || part.worseThan(worst) || graver {
		v.Effect, v.Rule, v.Reason, v.Decision = part.Effect, part.Rule, part.Reason, part.Decision
		v.worstText, v.Advice = part.Text, ""
		if part.Decision != policies.Pass {
			v.Advice = applied.Advice
		}
	}
	v.HumanOnly = v.HumanOnly || humanOnly
	v.Parts = addPart(v.Parts, part)
}

// addPart gives a command one part for each rule that stops it, or else one for its worst rule.
func addPart(parts []Part, part Part) []Part {
	if len(parts) == 0 || parts[len(parts)-1].Text != part.Text {
		return append(parts, part)
	}
	last := &parts[len(parts)-1]
	switch bothStop := last.Decision != policies.Pass && part.Decision != policies.Pass; {
	case bothStop && last.Rule != part.Rule:
		return append(parts, part)
	case part.worseThan(*last):
		*last = part
	}
	return parts
}

func (p Part) worseThan(other Part) bool {
	decisions := []policies.Decision{policies.Pass, policies.Ask, policies.Refuse}
	return cmp.Or(
		slices.Index(decisions, p.Decision)-slices.Index(decisions, other.Decision),
		slices.Index(policies.Effects, p.Effect)-slices.Index(policies.Effects, other.Effect),
	) > 0
}

// Classifiable reports whether a classifier, if there is one, decides in place of
// [Verdict.Decision]: some part is unknown, and no other part stops.
func (v Verdict) Classifiable() bool {
	open := func(p Part) bool {
		return p.Effect == policies.Unknown && p.Rule != rule.UnresolvedDelete && !p.decided
	}
	stopsAnyway := func(p Part) bool { return p.Decision != policies.Pass && !open(p) }
	return slices.ContainsFunc(v.Parts, open) && !slices.ContainsFunc(v.Parts, stopsAnyway)
}
