package git_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestMergeHonoursAttributesAndRunsNoDriver(t *testing.T) {
	const odd = `sub/a [1]*"\ é.lock`
	files := []string{"plain", "unset", "macro", "named", "driven", "local", "late", odd}
	r := scratch.New(t)
	writeAll := func(content string) {
		for _, file := range files {
			r.Write(file, content)
		}
	}
	ran := filepath.Join(t.TempDir(), "ran")
	r.Git("config", "merge.Mine.driver", "touch "+ran)
	r.Git("config", "merge.default", "Mine")
	r.Write(".git/info/attributes", "local merge=Mine\n")
	attributes := "unset -merge\nmacro binary\nnamed merge=binary\ndriven merge=Mine\none-side -merge\n"
	r.Write(".gitattributes", attributes)
	r.Write("sub/.gitattributes", "*.lock -merge\n")
	r.Write("one-side", "old\n")
	writeAll("1\n2\n3\n4\n5\n")
	r.CommitAll("Base")
	writeAll("ours\n2\n3\n4\n5\n")
	ours := r.CommitAll("Ours")
	r.Git("switch", "--quiet", "--detach", "HEAD^")
	writeAll("1\n2\n3\n4\ntheirs\n")
	r.Write("one-side", "new\n")
	r.Write(".gitattributes", attributes+"late -merge\n")
	theirs := r.CommitAll("Theirs")
	r.Write(".gitattributes", "plain -merge\n") // uncommitted, so it has no say

	merge, err := r.Merge(ours, theirs)
	expect.OK(t, err)
	if want := []string{"late", "local", "macro", "named", odd, "unset"}; !slices.Equal(merge.Conflicts, want) {
		t.Errorf("the conflicts are %q, want %q", merge.Conflicts, want)
	}
	for file, want := range map[string]string{
		"plain": "ours\n2\n3\n4\ntheirs", "driven": "ours\n2\n3\n4\ntheirs", "unset": "ours\n2\n3\n4\n5", "one-side": "new",
	} {
		if got := r.Git("show", string(merge.Tree)+":"+file); got != want {
			t.Errorf("%s is %q, want %q", file, got, want)
		}
	}
	if _, err := os.Stat(ran); err == nil {
		t.Error("a merge driver ran")
	}
}
