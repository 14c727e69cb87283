package projects

import (
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/policies"
)

func TestWhichBranchIsTheBase(t *testing.T) {
	t.Parallel()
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
		got, err := Source{}.baseAmong(git.Branches{Tips: branches, Head: "stable"}, policies.Policy{Queue: policies.Queue{Base: c.named}})
		if err != nil && strings.Contains(c.want, " ") {
			expect.Contains(t, err.Error(), c.want)
		} else {
			expect.Equal(t, "the base among "+c.branches, got.Branch, c.want)
		}
	}
}
