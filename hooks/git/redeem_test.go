package git

import (
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/hooks/agent"
	"git-uap/hooks/internal/gitargs"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/policies/guard"
)

func TestWhichPushAnApprovalCovers(t *testing.T) {
	judge, err := agent.GuardAt(scratch.New(t).Worktree, time.Now())
	expect.OK(t, err)
	for _, c := range []struct {
		approved, actual string
		want             bool
	}{
		{"git push -u origin main", "origin main -u", true},
		{`A=1 timeout 5 /usr/bin/git -C "a b" push >log 'origin' ma\in -o "c d"`, "origin main", true},
		{"git push origin $branch", "origin topic", true},
		{`git push origin "$(git branch --show-current)"`, "origin main", true},
		{"xargs git push origin", "origin a b", true},
		{"git push --force-with-lease origin", "-f origin", true},
		{"git push origin {a,b} refs/tags/v*", "origin a b refs/tags/v*", true},
		{"git subtree push -P docs origin pages", "origin 3f2a:refs/heads/pages", true},
		{"git push --tags", "--tags", true},
		{"npx bumpp patch", "--tags", true},
		{"npx release-it@19 --ci", "--follow-tags", true},
		{"pnpm exec changelogen --release --publish --push", "--follow-tags", true},

		{"git push origin topic", "origin main", false},
		{"git push origin topic", "origin topic main", false},
		{"git push origin HEAD~:topic", "origin main", false},
		{"git push", "origin main", false},
		{"git push origin $branch", "upstream main", false},
		{"git push origin $branch", "origin +main", false},
		{"git push origin $branch", "origin :main", false},
		{"git push origin main", "--force origin main", false},
		{"git push origin", "--mirror origin", false},
		{"git push origin", "--all origin", false},
		{"b=topic; git push origin $b", "origin main", false},
		{"git push --dry-run origin main", "origin main", false},
		{"npx release-it --ci", "--force origin main", false},
		{"npm publish", "origin main", false},
		{"echo git push", "", false},
	} {
		push := agentPush{actual: new(gitargs.ParsePush(strings.Fields(c.actual)))}
		if got := slices.ContainsFunc(judge.Judge(guard.Action{Command: c.approved}).Parts, push.canBe); got != c.want {
			t.Errorf("%q covers %q: %t, want %t", c.approved, c.actual, got, c.want)
		}
	}

	// Where git's arguments cannot be seen, only an approved force covers a step back.
	unseen := agentPush{forced: true}
	for approved, want := range map[string]bool{
		"git push origin main": false, "git push --force origin main": true,
	} {
		parts := judge.Judge(guard.Action{Command: approved}).Parts
		if got := slices.ContainsFunc(parts, unseen.canBe); got != want {
			t.Errorf("%q covers an unseen force: %t, want %t", approved, got, want)
		}
	}
}
