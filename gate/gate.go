// Package gate judges a change: it refuses work that fakes being done, and
// lets honest work through.
//
// The answer depends only on git objects and on the [Facts] handed in. The
// policy and the attributes are read from the base, so a change cannot loosen
// the rules that it is judged by. What cannot be read is an error, never a pass.
//
// No check reads a line diff. Each takes stock of the files before and after,
// and reports the difference, so moved code is not new and time stays linear.
//
// The package serves the git-uap command, whose repository type it takes.
// Other programs run `git uap gate --json`, which prints a [Report].
package gate

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Facts is what the gate cannot learn from git objects. The zero value is valid.
type Facts struct {
	Waivers map[string]Waiver // by finding id
	Mission *Assignment       // nil unless the change is a mission's
	// Reviewer is a writer whose approving review is of this very head. It waives protected paths
	// outside .uap/.
	Reviewer string
	// Accepted has the protected files that a person accepted as doubts of this very head, by path.
	Accepted map[string]Waiver
}

// Judge runs every check on the change, and returns all their findings.
func (d Diff) Judge(facts Facts) (Report, error) {
	report := Report{Base: d.base, Head: d.head, Files: len(d.files), Findings: []Finding{}}
	if d.repo == nil {
		return report, nil
	}
	findings, err := d.check(facts.Mission)
	if err != nil {
		return Report{}, err
	}
	if m := facts.Mission; m != nil && m.Revert != "" && m.Revert == d.head {
		findings = slices.DeleteFunc(findings, Finding.fitsARevert)
	}
	if findings, err = d.dropExcused(findings); err != nil {
		return Report{}, err
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	identify(findings)
	for _, f := range findings {
		report.Findings = append(report.Findings, facts.waive(f).presentable())
	}
	return report, nil
}

// check reads the history while the checks that do not need it are already at work.
func (d Diff) check(mission *Assignment) ([]Finding, error) {
	defer d.reader.Hold()() // so that one process serves all that the checks read
	awaitHistory := background(d.readHistory)
	files, err := d.awaitContent()
	if err != nil {
		return nil, err
	}
	project := d.project(files)
	s := newSubject(d.policy.Gate, project, func() history {
		h, _ := awaitHistory() // a failure voids all findings, below
		return h
	})
	if mission != nil && d.head != "" {
		s.mission, s.work.Goal, s.work.Base = mission, mission.Goal, mission.Base
		if s.tree, err = d.repo.Lookup(string(d.head) + "^{tree}"); err != nil {
			return nil, err
		}
	}
	findings := s.runChecks()
	_, err = awaitHistory()
	return findings, cmp.Or(err, project.failure())
}

func (facts Facts) waive(f Finding) Finding {
	waiver, waived := facts.Waivers[f.ID]
	if !waived && f.yieldsToQueueing() {
		waiver, waived = facts.Accepted[f.Path]
		if facts.Reviewer != "" {
			waiver = Waiver{By: facts.Reviewer, Reason: "approved this head in a review"}
			waived = true
		}
	}
	if waived && f.Waivable() {
		f.Severity, f.Waiver, f.Doubt = Warn, &waiver, ""
	}
	return f
}

// background starts work, and returns a function that waits for its result.
func background[T any](work func() (T, error)) func() (T, error) {
	await := sync.OnceValues(work)
	go await() //nolint:errcheck // whoever waits gets the error
	return await
}
