package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/mockmodel"
	"git-uap/internal/testkit/offline"
	"git-uap/internal/testkit/realclient"
	"git-uap/internal/testkit/scratch"
)

// TestRealClientsEverywhere starts each client in a subfolder of a worktree that is newer than
// `init --global`: in a clone that never ran init, and in one whose own hooks are committed.
// Then it starts it at that clone's root, where every client loads both.
func TestRealClientsEverywhere(t *testing.T) {
	withRealClients(t, func(t *testing.T, name string) {
		for _, where := range []string{"alone", "subfolder", "root"} {
			t.Run(where, func(t *testing.T) { testEverywhere(t, name, where) })
		}
	})
}

// withRealClients runs test for each client, where only loopback can be reached.
func withRealClients(t *testing.T, test func(t *testing.T, name string)) {
	if installs() == "" {
		t.Skipf("set %s to a folder with CLIENT/node_modules for each client", realclient.Variable)
	}
	path := os.Getenv("PATH")
	if flag.NArg() == 0 { // not yet in the namespace
		program := scratch.Build(t, "git-uap/cmd/git-uap", "git-uap/cmd/git-uap-hook")
		path = filepath.Dir(program) + string(filepath.ListSeparator) + path
	}
	offline.Run(t, func(t *testing.T) {
		for _, name := range realclient.Names() {
			t.Run(name, func(t *testing.T) { test(t, name) })
		}
	}, "PATH="+path, realclient.Variable+"="+installs())
}

func testEverywhere(t *testing.T, name, where string) {
	c := newClone(t)
	c.Write("sub/notes.txt", "committed")
	c.CommitAll("Add a subfolder")
	if where != "alone" {
		c.uap("init", "--agents", strings.Join(realclient.Names(), ","))
		c.Git("add", "--force", ".codex", ".gemini", ".github", ".opencode", ".pi")
		c.Git("commit", "--quiet", "--message", "Add the hooks")
	}
	root, start, notes := c.Worktree, c.Worktree, "sub/notes.txt"
	if where != "root" {
		root = filepath.Join(t.TempDir(), "linked")
		start, notes = filepath.Join(root, "sub"), "notes.txt"
	}
	const work = "a day of work"
	approved := realclient.Shell(name, push)
	approved.Before = func() {
		for _, id := range c.pending() {
			c.uap("approve", id, "--yes")
		}
	}
	model := mockmodel.Start(t, realclient.Shell(name, push), approved, realclient.Shell(name, "echo gone > "+notes))
	client := realclient.SetUp(t, installs(), name, c.home, model.URL)
	c.uap("init", "--global")
	if where != "root" {
		c.Git("worktree", "add", "--quiet", root)
	}
	notes = filepath.Join(start, notes)
	expect.OK(t, os.WriteFile(notes, []byte(work), 0o600))
	if name == "gemini" {
		client.Trust(root)
	} else {
		client.Trust(c.Worktree)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	if out, err := client.Command(ctx, start, client.Headless("go on")...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}

	expectResults(t, model.Results(""), "git uap approve", "new branch", "")
	var rows []struct{ Outcome string }
	expect.OK(t, json.Unmarshal([]byte(c.uap("log", "--verdicts", "--json")), &rows))
	if want := []struct{ Outcome string }{{"passed"}, {"approved"}, {"waiting"}}; !slices.Equal(rows, want) {
		t.Errorf("the log has %v, want %v", rows, want)
	}
	c.uap("undo", "--yes", "--", notes)
	if restored, err := os.ReadFile(notes); string(restored) != work {
		t.Errorf("undo brought back %q, %v", restored, err)
	}
	if status := c.uap("status"); strings.Contains(strings.ToLower(status), "unguarded: "+name) {
		t.Errorf("the client has run the hook, and status says:\n%s", status)
	}
}
