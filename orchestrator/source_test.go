package orchestrator

import (
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/scratch"
	"git-uap/policies"
)

func TestWhichBranchIsTheBase(t *testing.T) {
	t.Parallel()
	repo := scratch.New(t)
	repo.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/stable")
	for _, c := range []struct{ named, branches, want string }{
		{"release", "main release", "release"},
		{"release", "main", "has no such branch"},
		{"", "main stable", "stable"},
		{"", "develop master", "master"},
		{"", "only uap/0123456789", "only"},
		{"", "one other", "cannot tell which branch"},
	} {
		branches := map[string]git.Hash{}
		for name := range strings.FieldsSeq(c.branches) {
			branches[name] = "tip"
		}
		name, err := source{repo: repo.Repo}.baseBranch(policies.Policy{Queue: policies.Queue{Base: c.named}}, branches)
		if err != nil && strings.Contains(c.want, " ") {
			wantIn(t, err.Error(), c.want)
		} else {
			want(t, "the base among "+c.branches, name, c.want)
		}
	}
}
