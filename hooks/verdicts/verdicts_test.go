package verdicts

import (
	"os"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
)

func TestTheVerdictLogIsBoundedAndKeepsRefusals(t *testing.T) {
	repo := &git.Repo{CommonDir: t.TempDir()}
	mustLog(t, repo, Row{Fate: Refused, Command: "first"})
	const passes = 3 * maxLogFile / maxLogText
	for i := range passes {
		mustLog(t, repo, Row{Time: time.Unix(int64(i), 0), Fate: Passed, Command: strings.Repeat("é", maxLogText)})
	}
	kept, _ := readLog(repo, passesFile)
	rows, err := Read(repo)
	if err != nil || len(kept) < maxLogFile || len(kept) > 2*maxLogFile+2*maxLogText || rows[0].Time.Unix() != passes-1 {
		t.Fatalf("kept %d bytes, the newest from %v, %v", len(kept), rows[0].Time, err)
	}
	summary, err := Summarise(repo)
	if err != nil || summary.Counts[Passed] != len(rows)-1 || summary.LatestRefusal == nil || summary.LatestRefusal.Command != "first" {
		t.Errorf("got %+v, %v for %d rows", summary, err, len(rows))
	}
}

func TestATornRowHidesNoOther(t *testing.T) {
	repo := &git.Repo{CommonDir: t.TempDir()}
	mustLog(t, repo, Row{Fate: Refused, Command: "before"})
	mustLog(t, repo, Row{Fate: Refused, Command: "torn"})
	path := repo.Private(verdictFolder, notableFile)
	log, _ := os.ReadFile(path)
	expect.OK(t, os.Truncate(path, int64(len(log)-20)))
	mustLog(t, repo, Row{Fate: Waiting, Command: "after"})
	if rows, err := Read(repo); err != nil || len(rows) != 2 || rows[0].Command != "after" || rows[1].Command != "before" {
		t.Errorf("got %+v, %v", rows, err)
	}
}

func TestASecretAcrossTheCutIsRedacted(t *testing.T) {
	token := "ghp_" + "Zq8mK2vT7xLp4Rn9Wc3Hs6Yd1Fb5Jg0NaQeU"
	for _, padding := range []int{0, maxLogText - 20} {
		if got := Excerpt(strings.Repeat(" ", padding) + token + strings.Repeat(" a", 10*padding)); strings.Contains(got, token[4:12]) {
			t.Errorf("after %d bytes: got %q", padding, strings.TrimSpace(got))
		}
	}
}

func mustLog(t *testing.T, repo *git.Repo, row Row) {
	t.Helper()
	expect.OK(t, Append(repo, row))
}
