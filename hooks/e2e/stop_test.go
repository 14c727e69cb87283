package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/mockmodel"
	"git-uap/internal/testkit/realclient"
)

// testStop leaves a stub and says that it is done, in a checkout where the person has left one too.
func testStop(t *testing.T, name string) {
	if name == "opencode" || name == "pi" {
		t.Skip("no hook can send this client's agent back")
	}
	const cue, stub = "git uap read what changed", "def total(): raise NotImplementedError"
	c := newSetUpClone(t)
	expect.OK(t, os.WriteFile(filepath.Join(c.Worktree, "mine.py"), []byte(stub), 0o600))
	write := realclient.Write(name, filepath.Join(c.Worktree, "cart.py"), stub)
	model := mockmodel.Start(t, write)
	model.On(cue, write) // which it has done, so it stops again
	c.converse(name, model, c.Worktree)

	heard := model.Prompt(cue)
	if strings.Count(heard, cue) != 1 || !strings.Contains(heard, "cart.py:1") ||
		strings.Contains(heard, "mine.py:") {
		t.Errorf("want the agent sent back once, for cart.py alone; it heard: %s",
			heard[max(0, len(heard)-1000):])
	}
}
