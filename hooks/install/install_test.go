package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/hooks/client"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestAWorkersHooksStayOutOfItsCommits(t *testing.T) {
	clone := scratch.New(t)
	clone.Write(".gemini/settings.json", `{"theme": "dark"}`)
	clone.CommitAll("Add settings")
	expect.OK(t, ForWorker(clone.Repo, client.Names()...))
	for _, adapter := range client.All() {
		if adapter.Config.Runs(clone.Repo) != client.Project {
			t.Errorf("%s has no hook", adapter.Name)
		}
	}
	clone.Git("add", "--all")
	if status := clone.Git("status", "--porcelain"); status != "" {
		t.Errorf("a commit would take:\n%s", status)
	}
}

func TestAWorkersInstallFollowsNoLink(t *testing.T) {
	clone, outside := scratch.New(t), t.TempDir()
	expect.OK(t, os.Symlink(outside, filepath.Join(clone.Worktree, ".claude")))
	if err := ForWorker(clone.Repo, client.Claude); err == nil || !strings.Contains(err.Error(), ".claude is a symbolic link") {
		t.Errorf("got %v", err)
	}
	if written, _ := os.ReadDir(outside); len(written) > 0 {
		t.Errorf("it wrote %v", written)
	}
	if err := ForWorker(clone.Repo, client.Codex); err != nil {
		t.Error(err)
	}
}
