package gitargs

import (
	"strings"
	"testing"
)

func TestAmendsAndDryRuns(t *testing.T) {
	for line, want := range map[string]bool{
		"git commit --amend": true, "/usr/bin/git -C commit -c a=b commit -a --amen": true, "git commit -m fix --amend": true,
		"git commit -am --amend": false, "git commit --mess --amend": false, "git commit -- --amend": false,
		"git commit --amend --no-amend": false, "git log commit --amend": false, "sh git commit --amend": false,
		"git push -n": true, "git push -vn origin": true, "git push origin --dry": true,
		"git push -on": false, "git push -o -n": false, "git push -n --no-dry-run": false, "git push --no-verify -d": false,
	} {
		commit, commits := afterVerb(strings.Fields(line), "commit")
		push, pushes := afterVerb(strings.Fields(line), "push")
		if got := commits && Amends(commit) || pushes && ParsePush(push).IsDryRun(); got != want {
			t.Errorf("%s: amends or is a dry run: %t, want %t", line, got, want)
		}
	}
}

func TestWhichPushAnApprovalCovers(t *testing.T) {
	for _, c := range []struct {
		approved, actual string
		want             bool
	}{
		{"git push -u origin main", "origin main -u", true},
		{`A=1 timeout 5 /usr/bin/git -C "a b" push >log 'origin' ma\in -o "c d"`, "origin main", true},
		{"git push origin $branch", "origin topic", true},
		{`git push origin "$(git branch --show-current)"`, "origin topic", true},
		{"xargs git push origin", "origin a b", true},
		{"git push --force-with-lease origin", "-f origin", true},
		{"git push --tags", "--tags", true},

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
		{`echo "git push"`, "", false},
	} {
		approved, found := TypedPush(c.approved)
		if got := found && approved.Covers(ParsePush(strings.Fields(c.actual))); got != c.want {
			t.Errorf("%q covers %q: %t, want %t", c.approved, c.actual, got, c.want)
		}
	}
}

func FuzzTypedPush(f *testing.F) {
	f.Add(`git push -fo value --repo=x "origin" +$(main) -- -n`)
	f.Add("git push - --no- -o")
	f.Fuzz(func(t *testing.T, command string) {
		if push, _ := TypedPush(command); !push.Covers(push) {
			t.Errorf("%+v does not cover itself", push)
		}
	})
}
