package github

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/gate"
	"git-uap/ledger"
	"git-uap/orchestrator"
)

func FuzzParseCommand(f *testing.F) {
	for body, want := range map[string]string{
		"/uap queue":                           "{queue [] true}",
		"\r\n /UAP\u00a0Approve  3f2a \r\n":    "{approve [3f2a] true}",
		"/uap":                                 "{help [] true}",
		"Stop.\n/uap pause now\n/uap resume":   "{pause [now] false}",
		"/uap queue <!--\nhidden\n-->":         "{ [] false}",
		"Try /uap queue":                       "{ [] false}",
		"/uapqueue":                            "{ [] false}",
		"`/uap queue`":                         "{ [] false}",
		"> /uap queue":                         "{ [] false}",
		"Like so:\n\n    /uap queue":           "{ [] false}",
		"````\n```\n/uap queue\n```\n````":     "{ [] false}",
		"~~~sh\n/uap queue\n~~~\n/uap dequeue": "{dequeue [] false}",
		"<!--\n/uap queue\n-->":                "{ [] false}",
	} {
		if got, _ := parseCommand(body); fmt.Sprint(got) != want {
			f.Errorf("%q: got %v, want %s", body, got, want)
		}
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if c, found := parseCommand(body); found && c.whole && len(strings.Fields(body)) > len(c.args)+2 {
			t.Errorf("%q has more than the whole command %v", body, c)
		}
		if c, found := parseCommand(block(body)); found {
			t.Errorf("%v got out of a block", c)
		}
	})
}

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

func FuzzCodeOwners(f *testing.F) {
	const file = "* @all\r\n*.js @js # why\n/build/logs/ @logs\ndocs/* @docs\napps/ @apps\n/apps/free\n**/deep @deep\n" +
		"!*.go @negated\n[a].txt @bracket\nbad.txt nobody\nwith\\ space @space\n{a,b} @brace\n"
	owners := parseCodeOwners(file)
	for path, want := range map[string]string{
		"main.go": "@all", "x/a.js": "@js", "A.JS": "@all", "build/logs/x/y": "@logs", "x/build/logs/y": "@all", "build/logs": "@all",
		"docs/a.md": "@docs", "docs/x/a.md": "@all", "x/apps/y/z": "@apps", "apps/free/x": "", "x/deep/y": "@deep",
		"a.txt": "@all", "bad.txt": "@all", "with space": "@space", "a": "@all", "{a,b}": "@brace",
	} {
		if got := strings.Join(owners.of(path), " "); got != want {
			f.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	f.Add(file, "docs/a.md")
	f.Fuzz(func(t *testing.T, file, path string) {
		if got := parseCodeOwners(file + "\n* @last\n").of("x" + strings.ReplaceAll(path, "/", "")); len(got) != 1 || got[0] != "@last" {
			t.Errorf("the last line lost to %q", got)
		}
	})
}

func TestOnlyAnApprovalSatisfiesATeam(t *testing.T) {
	owners := parseCodeOwners("* @team/core")
	if path, _ := owners.unapproved([]string{"a"}, nil); path != "a" {
		t.Error("no approval was enough")
	}
	if path, _ := owners.unapproved([]string{"a"}, []string{"reviewer"}); path != "" {
		t.Error("a writer's approval was not enough")
	}
}

func FuzzSpecOf(f *testing.F) {
	for body, want := range map[string]string{
		"": `"Title" ["make"] <nil>`,
		"Why.\r\n``` UAP\r\ncheck: a\r\n```\r\nHow.": `"Title\n\nWhy.\nHow." ["a"] <nil>`,
		"```sh\nls\n```\n```uap\nno_check: true":     "\"Title\\n\\n```sh\\nls\\n```\" [] <nil>",
		"```uap\nchecks: a\n```":                     `"" [] in its uap block, line 1: unknown key "checks"`,
	} {
		if spec, err := specOf("Title", body, []string{"make"}); !strings.HasPrefix(fmt.Sprintf("%q %q %v", strings.TrimSpace(spec.Goal), spec.Check, err), want) {
			f.Errorf("%q: got %+v, %v; want %s", body, spec, err, want)
		}
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if spec, err := specOf("Title", body, []string{"make"}); err == nil && (!strings.HasPrefix(spec.Goal, "Title") || len(spec.Check) == 0 && !spec.NoCheck) {
			t.Errorf("got %+v", spec)
		}
	})
}

func TestRequiredChecks(t *testing.T) {
	run := func(id, app int64, conclusion string) *gh.CheckRun {
		return &gh.CheckRun{ID: &id, Name: new("build"), App: &gh.App{ID: &app}, CheckSuite: &gh.CheckSuite{ID: &id}, Conclusion: &conclusion}
	}
	red := []*gh.RepoStatus{{Context: new("Build"), State: new("error")}}
	const passed, pending = "{ []}", "{ [build]}"
	for name, c := range map[string]struct {
		results
		app  int64
		want string
	}{
		"missing":               {results{}, 0, pending},
		"passed":                {results{runs: []*gh.CheckRun{run(1, 7, "success")}}, 7, passed},
		"by another app":        {results{runs: []*gh.CheckRun{run(1, 8, "success")}}, 7, pending},
		"skipped":               {results{runs: []*gh.CheckRun{run(1, 7, "skipped")}}, 0, "ended as skipped"},
		"cancelled":             {results{runs: []*gh.CheckRun{run(1, 7, "cancelled")}}, 0, pending},
		"passed the next time":  {results{runs: []*gh.CheckRun{run(1, 7, "failure"), run(2, 7, "success")}}, 0, passed},
		"being repeated":        {results{runs: []*gh.CheckRun{run(1, 7, "success"), run(2, 7, "")}}, 0, pending},
		"a namesake passed":     {results{runs: []*gh.CheckRun{run(1, 7, "failure"), run(2, 7, "success")}, workflows: map[int64]int64{1: 1, 2: 2}}, 0, "ended as failure"},
		"a status says another": {results{runs: []*gh.CheckRun{run(1, 7, "success")}, statuses: red}, 0, "ended as error"},
	} {
		if got := fmt.Sprint(c.judge([]requiredCheck{{"build", c.app}})); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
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
	if matches(t, summary[:200], `blocked by 1 finding.*\*\*block\*\*`); len(lines) != 1+maxAnnotations || len(summary) > maxSummary {
		t.Errorf("%d annotations, and a summary of %d bytes", len(lines), len(summary))
	}

	var s orchestrator.Summary
	for range 3000 {
		s.Queue = append(s.Queue, orchestrator.QueuedChange{Change: &ledger.Change{}, Wait: orchestrator.Wait{Reason: "it waits for its turn"}})
	}
	s.Missions = []orchestrator.OpenMission{{Mission: &ledger.Mission{ID: "last"}}}
	body := statusIssueBody(s, nil, time.Time{})
	if matches(t, body, "And \\d+ more.*`last`"); len(body) > maxBody {
		t.Errorf("the status issue has %d bytes", len(body))
	}
}
