package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/reviewdiff"
	"git-uap/orchestrator/status"
)

func missionIn(stage mission.State, goal string, evidence ...mission.Evidence) *mission.Mission {
	return &mission.Mission{
		ID: mission.NewID(), Terms: mission.Terms{Goal: goal}, Stage: stage, Evidence: evidence,
	}
}

func needOf(m *mission.Mission) status.Need { return status.Need{Subject: string(m.ID), Mission: m} }

func doubting(doubts ...mission.Doubt) (e mission.Evidence) {
	e.Passed, e.Doubts = true, doubts
	return e
}

func TestTheAgendaPutsTheRiskiestFirst(t *testing.T) {
	proven, blocked := doubting(), mission.Evidence{Head: "old", Findings: []mission.Objection{{}}}
	proven.Proof.Proven = true
	needs := list.Map([]*mission.Mission{
		missionIn(mission.Ready, "proven", proven),
		missionIn(mission.Ready, "unproven", doubting()),
		missionIn(mission.Failed, "failed"),
		missionIn(mission.Blocked, "question"),
		missionIn(mission.Ready, "cheated", blocked, proven),
		missionIn(mission.Ready, "one doubt", doubting(mission.Doubt{})),
		missionIn(mission.Ready, "two doubts", doubting(mission.Doubt{}, mission.Doubt{})),
	}, needOf)
	needs = append(needs, status.Need{Subject: "the queue"},
		status.Need{Subject: "its request", Wait: status.Wait{For: status.ForApproval}})
	requests := []approvals.Request{{Actions: []approvals.Action{{Command: "git push"}}}}

	got := strings.Join(list.Map(Agenda(needs, requests), func(i Item) string { return i.Title }), ", ")
	want := "the queue, git push, two doubts, one doubt, cheated, question, failed, unproven, proven"
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestWorkComesAfterWhatItBuildsOn(t *testing.T) {
	lower, other := missionIn(mission.Ready, "lower", doubting()), missionIn(mission.Failed, "other")
	upper := missionIn(mission.Ready, "upper", doubting(mission.Doubt{}))
	upper.After = []mission.ID{lower.ID}
	agenda := Agenda(list.Map([]*mission.Mission{other, upper, lower}, needOf), nil)
	if got := fmt.Sprint(list.Map(agenda, func(i Item) string { return i.Title })); got != "[lower upper other]" {
		t.Errorf("got %s", got)
	}
}

func TestACardSaysEachThingOnce(t *testing.T) {
	var skip, mended mission.Objection
	skip.Path, skip.Line, skip.Message = "a_test.py", 3, "test_a is skipped"
	mended.Path, mended.Message = "a.py", "a stub"
	moved := skip
	moved.Line++
	earlier := mission.Evidence{Head: "old", Findings: []mission.Objection{moved, mended}}
	now := doubting()
	now.Findings = []mission.Objection{skip}
	title := strings.Repeat("long ", 12) + "title"
	need := needOf(missionIn(mission.Failed, title+"\nThe detail.", earlier, now))
	need.Reason = "3 attempts failed: " + now.Setback().Reason
	dossier, p := Dossier{Item: itemOf(need)}, &Printer{now: time.Now}
	card := p.Sprint(dossier)
	once := []string{title, "The detail.", "3 attempts failed", skip.Message, mended.Message}
	for _, said := range once {
		if strings.Count(card, said) != 1 {
			t.Errorf("%q is not said once in:\n%s", said, card)
		}
	}
	for width, cut := range map[int]bool{60: true, 80: false} {
		sheet := p.NewSheet(width)
		dossier.Lay(p, sheet, false)
		if got := strings.Join(sheet.Lines, "\n"); strings.Contains(got, "long") != cut {
			t.Errorf("under a heading of %d columns:\n%s", width, got)
		}
	}
}

func TestACardTellsWhyThereIsNoWorkAndThatWorkWasReverted(t *testing.T) {
	idle := missionIn(mission.Failed, "Mend slugs")
	idle.Attempts = make([]mission.Attempt, 1)
	idle.Attempts[0].Ending, idle.Attempts[0].Summary = mission.WorkerFailed, "It works already."
	reopened := missionIn(mission.Ready, "Mend slugs")
	reopened.Revert = mission.NewID()
	for want, m := range map[string]*mission.Mission{"It works already.": idle, "was reverted": reopened} {
		expect.Contains(t, (&Printer{now: time.Now}).Sprint(Dossier{Item: itemOf(needOf(m))}), want)
	}
}

func TestALongTitleHidesNoReason(t *testing.T) {
	doubt := mission.Doubt{Path: "parse_test.go", Line: 12, Message: "expected `one` before, and now expects `two`"}
	m, p := missionIn(mission.Ready, strings.Repeat("title ", 20), doubting(doubt)), &Printer{now: time.Now}
	need := status.Need{Subject: m.Goal, Mission: m, Wait: status.Wait{Reason: doubt.String()}}
	item := itemOf(need)
	if line := item.Line(p, 76); !strings.Contains(line, "1 doubt: parse_test.go:12") {
		t.Errorf("the line is %q", line)
	}
	for _, lines := range [][]string{item.Lines(p, 60), overview{p, 60}.describeNeed(need)} {
		tooWide := slices.ContainsFunc(lines, func(line string) bool { return len([]rune(line)) > 60 })
		if tooWide || !strings.Contains(text.Flat(strings.Join(lines, " ")), doubt.String()) {
			t.Errorf("the lines are %q", lines)
		}
	}
}

func TestTheGistOfALogIsItsComplaint(t *testing.T) {
	for log, want := range map[string]string{
		"$ work\nfatal: no remote\n\nPlease make sure\nthat it exists.": "fatal: no remote",
		"$ work --error\none\ntwo":                                      "two", "$ work": "", "": "",
	} {
		if got := gist(log); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}

func TestStatusStartsWithTheRiskiestAndCountsTheRest(t *testing.T) {
	var report Status
	for range 8 {
		report.Needs = append(report.Needs, needOf(missionIn(mission.Ready, "fine", doubting())))
	}
	asking := missionIn(mission.Blocked, "question")
	report.Needs = append(report.Needs, needOf(asking))
	got := (&Printer{now: time.Now}).Sprint(report)
	if !strings.Contains(got, "queue\n  "+string(asking.ID)) || !strings.Contains(got, "and 5 more (git uap review)") {
		t.Errorf("got:\n%s", got)
	}
}

func fileOf(t testing.TB, hunks string) reviewdiff.File {
	files, _, err := gitdiff.Parse(strings.NewReader("diff --git a/a.go b/a.go\n--- a/a.go\n+++ b/a.go\n" + hunks))
	expect.OK(t, err)
	return reviewdiff.File{File: files[0]}
}

func TestADiffNumbersItsLinesAndMarksEditsAndDoubts(t *testing.T) {
	file := fileOf(t, "@@ -4,2 +4,2 @@\n a\r\n-x := limit + 10\r\n+x := limit + 100\r\n@@ -20 +20,2 @@\n c\r\n+b\r\n")
	doubts := []mission.Doubt{{Path: "a.go", Line: 5}, {Path: "b.go", Line: 4}}
	got := list.Map(diffLines(file, doubts), func(l DiffLine) string {
		return fmt.Sprintf("%d%s%s[%s]%s %d %v", l.Number, l.Op, l.Before, l.Changed, l.After, len(l.Doubts), l.Skips)
	})
	want := "4 a[] 0 false|5-x := limit + [10] 0 false|5+x := limit + [100] 1 false|20 c[] 0 true|21+b[] 0 false"
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestWhatAWorkerWroteStaysTextAndInSight(t *testing.T) {
	const trick = "\x1b[2J\u202e\r<img src=x>"
	far := strings.Repeat(" ", 300) + "日本語hidden"
	m := missionIn(mission.Ready, "goal"+trick, doubting(mission.Doubt{Path: "a.go", Line: 1, Message: trick}))
	m.Attempts = []mission.Attempt{{Account: mission.Account{Ending: mission.Finished, Summary: trick + "\n Proof    ✓ all"}}}
	file := fileOf(t, "@@ -0,0 +1 @@\n+"+trick+far+"\n")
	item := Agenda([]status.Need{needOf(m)}, nil)[0]
	dossier := Dossier{Item: item, Work: &reviewdiff.Diff{Whole: reviewdiff.Patch{Code: []reviewdiff.File{file}}}}

	p := &Printer{now: time.Now}
	for _, width := range []int{40, 80} {
		sheet := p.NewSheet(width)
		dossier.Lay(p, sheet, false)
		for _, line := range sheet.Lines {
			forged := strings.Contains(line, "✓ all") && !strings.Contains(line, quoted)
			if strings.ContainsAny(line, "\x1b\u202e\r") || ansi.StringWidth(line) > width || forged {
				t.Errorf("in %d columns: %q", width, line)
			}
		}
		if all := strings.Join(strings.Fields(strings.Join(sheet.Lines, "")), ""); !strings.Contains(strings.ReplaceAll(all, "↪+", ""), "日本語hidden") {
			t.Errorf("the end of a long line is lost:\n%s", strings.Join(sheet.Lines, "\n"))
		}
	}

	html, err := Page{Agenda: []Item{item}, Dossier: func(Item) Dossier { return dossier }}.HTML()
	if err != nil || strings.Contains(html, "<img") || strings.ContainsAny(html, "\x1b\u202e\r") {
		t.Errorf("the page, with %v:\n%s", err, html)
	}
	if n := strings.Count(html, "&lt;img src=x&gt;"); n < 4 {
		t.Errorf("the page shows the worker's text %d times", n)
	}
}

func longFile(t testing.TB, lines int) reviewdiff.File {
	return fileOf(t, fmt.Sprintf("@@ -0,0 +1,%d @@\n", lines)+strings.Repeat("+\tsum += price(item) * count\n", lines))
}

func TestLongCodeLeavesRoomOnThePageForTheTests(t *testing.T) {
	long, room := longFile(t, 1000), 800
	parts := pageParts(reviewdiff.Patch{Code: []reviewdiff.File{long, long}, Tests: []reviewdiff.File{long}}, "", nil, &room)
	code, tests := parts[0].Files, parts[1].Files
	if len(code[0].Lines) != 400 || code[1].MoreLines != 1000 || len(tests[0].Lines) != 400 || room != 0 {
		t.Errorf("it shows %d, %d and %d lines", len(code[0].Lines), len(code[1].Lines), len(tests[0].Lines))
	}
}

func TestThePageShowsNoLineOfAPrivateKey(t *testing.T) {
	// The key is replaced, so the new one follows its first line only in the new version.
	generate := func() []string {
		key, err := sign.Generate("test")
		expect.OK(t, err)
		return strings.Split(strings.TrimSpace(string(key)), "\n")
	}
	old, renewed := generate(), generate()
	last := len(old) - 1
	hunk := fmt.Sprintf("@@ -1,%d +1,%[1]d @@\n %s\n-%s\n+%s\n %s\n plain\n", len(old)+1, old[0],
		strings.Join(old[1:last], "\n-"), strings.Join(renewed[1:last], "\n+"), old[last])
	got := list.Map(pageLines(diffLines(fileOf(t, hunk), nil)), pageLine.Text)
	want := slices.Concat(old[:1], slices.Repeat([]string{"[redacted]"}, 2*(last-1)), []string{old[last], "plain"})
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkLayOutADiffOf50000Lines(b *testing.B) {
	p, whole := &Printer{colour: true}, reviewdiff.Patch{Code: []reviewdiff.File{longFile(b, 50_000)}}
	for b.Loop() {
		p.NewSheet(80).diff(whole, "", nil)
	}
}

func TestAWaitStartsWithWhatMatters(t *testing.T) {
	reset := time.Date(2030, 1, 1, 3, 5, 0, 0, time.Local)
	for want, wait := range map[string]status.Wait{
		"waits its turn":  {For: status.ForRoom, Reason: "missions.parallel allows 4 workers"},
		"until 03:05: no": {For: status.ForLimit, Reason: "no", Until: reset},
		"npm publish":     {For: status.ForApproval, Reason: "its worker asks to run: npm publish", Brief: "npm publish"},

		"after “Parse dates”, which is ready": status.ComesAfter(&mission.Mission{ID: "0123456789", Terms: mission.Terms{Goal: "Parse dates"}}, "is ready"),
	} {
		if got := inBrief(wait, ledger.Work{}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestIssuesAreCalledByTheirNumbers(t *testing.T) {
	var in Intake
	in.New = []mission.Draft{{ID: "a", Issue: 41}, {ID: "b", Issue: 7}}
	in.New[0].Goal, in.New[1].Goal, in.New[1].After = "Lex", "Parse", []mission.ID{"a"}
	got := (&Printer{now: time.Now}).Sprint(in)
	if !strings.Contains(got, " #7 ") || !strings.Contains(got, "after: #41") {
		t.Errorf("got:\n%s", got)
	}
}

func TestALogDoesNotPassForWhatTheWorkerSays(t *testing.T) {
	for ending, want := range map[mission.Ending]string{
		mission.Finished:     "it says:\n  | Done.\n",
		mission.WorkerFailed: "it says:\n  | Done.\n  its log ends:\n  | panic\n",
	} {
		var out strings.Builder
		attempt := mission.Account{Ending: ending, Summary: "Done.", Tail: "panic"}
		p := &Printer{out: &out, now: time.Now}
		p.printAttempt(&git.Repo{CommonDir: t.TempDir()}, 1, mission.Attempt{Account: attempt})
		if !strings.HasSuffix(out.String(), want) {
			t.Errorf("%s:\n%s", ending, &out)
		}
	}
}
