package actions

import (
	"fmt"
	"strings"
	"testing"

	"git-uap/gate"
	"git-uap/internal/testkit/expect"
)

func TestReportsKeepToTheirLimitsWorstFirst(t *testing.T) {
	var report Judgement
	for i := range 3000 {
		report.Findings = append(report.Findings, gate.Finding{Severity: gate.Warn, Path: fmt.Sprint(i), Line: 1, Message: strings.Repeat("long ", 90)})
	}
	report.Findings = append(report.Findings, gate.Finding{Check: gate.Tests, Severity: gate.Block, Path: "a\n::b", Line: 3, Removed: true, Message: "100%\n::error::x"})
	lines := strings.Split(strings.TrimSpace(report.Annotations()), "\n")
	expect.Matches(t, lines[0], `^::error title=git uap%3A tests,file=a%0A%3A%3Ab::100%25\\n::error::x%0AA person can waive it`)
	summary := report.StepSummary()
	expect.Matches(t, summary[:200], `blocked by 1 finding.*\*\*block\*\*`)
	if len(lines) != 1+maxAnnotations || len(summary) > maxSummary {
		t.Errorf("%d annotations, and a summary of %d bytes", len(lines), len(summary))
	}
}

func TestNoWaiverIsOfferedForAPolicyThatDoesNotLoad(t *testing.T) {
	var report Judgement
	report.Findings = []gate.Finding{{Check: gate.Policy, Severity: gate.Block}}
	expect.Matches(t, report.Annotations(), "No waiver clears this")
	expect.Matches(t, report.StepSummary(), "No waiver clears this")
}
