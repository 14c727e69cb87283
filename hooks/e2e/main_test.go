package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/realclient"
	"git-uap/internal/testkit/scratch"
)

// outer is the environment from before it was emptied, which holds the options.
var outer = os.Environ()

func TestMain(m *testing.M) { scratch.Main(m) }

func option(name string) string {
	for _, pair := range outer {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

// clone is a repository with a bare remote, and a home of its own.
type clone struct {
	scratch.Repo
	remote scratch.Repo
	home   string
	tb     testing.TB
}

func newClone(tb testing.TB) clone {
	tb.Helper()
	c := clone{Repo: scratch.New(tb), remote: scratch.NewBare(tb), home: tb.TempDir(), tb: tb}
	c.Git("remote", "add", "origin", c.remote.Dir())
	expect.OK(tb, os.WriteFile(filepath.Join(c.home, ".gitconfig"), []byte(scratch.GitConfig), 0o600))
	return c
}

// uap runs git-uap as a person. It may be called from the model's goroutine.
func (c clone) uap(args ...string) string {
	c.tb.Helper()
	cmd := exec.Command("git-uap", args...)
	cmd.Dir, cmd.Stderr = c.Worktree, c.tb.Output()
	cmd.Env = append(os.Environ(), "HOME="+c.home)
	out, err := cmd.Output()
	if err != nil {
		c.tb.Errorf("git uap %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func installs() string { return option(realclient.Variable) }
