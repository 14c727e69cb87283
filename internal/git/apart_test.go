package git_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestAViewThatWritesApartReadsAnyFolder(t *testing.T) {
	r := scratch.New(t)
	r.Write("a", "content")
	head := r.CommitAll("Add a")
	odd := filepath.Join(t.TempDir(), "at 9:41\u202fPM \"new\"")
	r.Git("clone", "--quiet", ".", odd)
	clone, err := git.Open(odd)
	expect.OK(t, err)
	if content, err := clone.WritingTo(t.TempDir()).ReadFile(head, "a"); string(content) != "content" {
		t.Errorf("read %q: %v", content, err)
	}
}

func TestStagingApartSeesAnEditAsOldAsTheIndex(t *testing.T) {
	r := scratch.New(t)
	r.Git("config", "core.trustCtime", "false")
	then := time.Now().Add(-time.Hour)
	backdate := func(name string) {
		expect.OK(t, os.Chtimes(filepath.Join(r.Worktree, name), then, then))
	}
	r.Write("a", "old")
	backdate("a")
	r.Git("add", "a")
	r.Write("a", "new")
	backdate("a")
	backdate(".git/index")

	dir := t.TempDir()
	view, err := r.WritingTo(dir).StagingIn(dir)
	if err == nil {
		_, err = view.Run("add", "--all")
	}
	if staged, _ := view.Run("show", ":a"); staged != "new" || r.Git("show", ":a") != "old" {
		t.Errorf("the view has %q, and the index %q: %v", staged, r.Git("show", ":a"), err)
	}
}
