package gate

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
)

// Report is the gate's answer for one change.
type Report struct {
	Base     git.Hash  `json:"base"`     // empty if the change starts the history
	Head     git.Hash  `json:"head"`     // empty for the index
	Files    int       `json:"files"`    // how many changed
	Findings []Finding `json:"findings"` // by path, then line
}

// Blocking returns the findings that stop the change. It passes if there are none.
func (r Report) Blocking() []Finding {
	return list.Filter(r.Findings, func(f Finding) bool { return f.Severity == Block })
}

// Doubts returns the warnings that a person should look at before the change lands.
func (r Report) Doubts() []doubt.Doubt {
	var doubts []doubt.Doubt
	for _, f := range r.Findings {
		if f.Doubt == "" {
			continue
		}
		d := doubt.Doubt{Kind: f.Doubt, Path: f.Path, Message: f.Message}
		if !f.Removed && f.Commit == "" { // otherwise the line is not the head's
			d.Line = f.Line
		}
		doubts = append(doubts, d)
	}
	return doubts
}

// Protected returns the findings that block until a person queues the change.
func (r Report) Protected() []Finding {
	return list.Filter(r.Blocking(), Finding.yieldsToQueueing)
}

// ForMission returns the report as it applies to a mission's work, in which those are doubts:
// no worker can mend them, and the person who queues the work will see them.
func (r Report) ForMission() Report {
	r.Findings = slices.Clone(r.Findings)
	for i, f := range r.Findings {
		if f.Severity == Block && f.yieldsToQueueing() {
			r.Findings[i].Severity, r.Findings[i].Doubt = Warn, doubt.Protected
		}
	}
	return r
}

// ForHook returns the report as pre-commit and pre-push apply it: work in
// progress is stopped only by what would be hard to take out of history, or by a broken policy.
func (r Report) ForHook() Report {
	r.Findings = slices.Clone(r.Findings)
	for i, f := range r.Findings {
		if f.Check != Secrets && f.Check != Hygiene && f.Check != Policy {
			r.Findings[i].Severity = Warn
		}
	}
	return r
}

// Select returns the findings to waive, whose ids start with the prefixes.
// Each prefix must fit exactly one.
func (r Report) Select(prefixes []string) ([]Finding, error) {
	chosen := map[string]bool{}
	for _, prefix := range prefixes {
		var ids []string
		for _, f := range r.Findings {
			if prefix != "" && strings.HasPrefix(f.ID, strings.ToLower(prefix)) {
				ids = append(ids, f.ID)
			}
		}
		if len(ids) == 0 {
			return nil, problem.Newf("this change has no finding %q", prefix).
				Hint("list them with `git uap gate` and the same flags; --staged sees only what " +
					"`git add` has staged")
		}
		if len(ids) > 1 {
			return nil, problem.Newf("%q fits %d findings", prefix, len(ids)).
				Hint("give more of the id, such as %s", ids[0])
		}
		chosen[ids[0]] = true
	}
	selected := list.Filter(r.Findings, func(f Finding) bool { return chosen[f.ID] })
	for _, f := range selected {
		if !f.Waivable() {
			return nil, problem.Refusef("no waiver clears %s: %s", f.ID, f.Message).
				Hint("correct %s", f.Path)
		}
	}
	return selected, nil
}
