package github

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"git-uap/gate"
	"git-uap/ledger"
	"git-uap/orchestrator"
)

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"@team/all", "fixes #12", "[a](https://example.com) www.example.com", "<img src=x>", "a\n# b", "`` ` ``", `\`, "&commat;all", "| a |"} {
		f.Add(seed)
	}
	active := regexp.MustCompile("[\n`*_\\[<&|]|[@#][^\u200b]|://|www\\.")
	escape := regexp.MustCompile(`\\[[:punct:]]`)
	f.Fuzz(func(t *testing.T, s string) {
		shown := strings.ReplaceAll(plain(s), "&#8203;", "\u200b")
		if found := active.FindString(escape.ReplaceAllString(shown, "-")); found != "" {
			t.Errorf("%q is active in %q", found, shown)
		}
		span := code(s)
		if fence := regexp.MustCompile("^`+").FindString(span); s != "" && strings.Count(span, fence) != 2 || strings.Contains(span, "\n") {
			t.Errorf("%q is not one span", span)
		}
	})
}

func TestReportsKeepToTheirLimitsWorstFirst(t *testing.T) {
	var report Judgement
	for i := range 3000 {
		report.Findings = append(report.Findings, gate.Finding{Severity: gate.Warn, Path: fmt.Sprint(i), Line: 1, Message: strings.Repeat("long ", 90)})
	}
	report.Findings = append(report.Findings, gate.Finding{Check: gate.Tests, Severity: gate.Block, Path: "a\n::b", Line: 3, Removed: true, Message: "100%\n::error::x"})
	lines := strings.Split(strings.TrimSpace(report.Annotations()), "\n")
	matches(t, lines[0], `^::error title=git uap%3A tests,file=a%0A%3A%3Ab::100%25\\n::error::x%0AA person can waive it`)
	summary := report.StepSummary()
	matches(t, summary[:200], `blocked by 1 finding.*\*\*block\*\*`)
	if len(lines) != 1+maxAnnotations || len(summary) > maxSummary {
		t.Errorf("%d annotations, and a summary of %d bytes", len(lines), len(summary))
	}

	var s orchestrator.Summary
	for range 3000 {
		s.Queue = append(s.Queue, orchestrator.QueuedChange{Change: &ledger.Change{}, Wait: orchestrator.Wait{Reason: "it waits for its turn"}})
	}
	s.Missions = []orchestrator.OpenMission{{Mission: &ledger.Mission{ID: "last"}}}
	body := statusIssueBody(s, nil, time.Time{})
	matches(t, body, "And \\d+ more.*`last`")
	if len(body) > maxBody {
		t.Errorf("the status issue has %d bytes", len(body))
	}
}

func TestWhoIsMentioned(t *testing.T) {
	var state ledger.State
	state.Principals = []ledger.Principal{{GitHub: "owner"}, {}, {GitHub: "reviewer"}}
	matches(t, mentions(nil, state), "^@owner @reviewer$")
	matches(t, mentions([]string{"@team/on-call", "[a](b)"}, state), `^@team/on-call \\\[a`)
}
