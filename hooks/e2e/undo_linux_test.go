package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"git-uap/internal/testkit/scratch"
)

// BenchmarkSaving times whole hook processes in turns with their peers, in a repository of 50,000
// files of which 20 are changed: a file tool against a read, and an unknown command against
// `git status`. In the "changed" cases, a file is edited before each call.
func BenchmarkSaving(b *testing.B) {
	bin := filepath.Dir(scratch.Install(b, "git-uap/cmd/git-uap", "git-uap/cmd/git-uap-hook"))
	b.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	b.Setenv("XDG_STATE_HOME", b.TempDir())
	c := newClone(b)
	c.uap("init", "--agents", "claude")
	name := func(i int) string { return fmt.Sprintf("src/%d/%d/file%d.go", i%50, i%1000, i) }
	for i := range 50_000 {
		c.Write(name(i), "package main\n")
	}
	c.CommitAll("Add the files")
	edits := 0
	edit := func(i int) {
		edits++
		c.Write(name(i), fmt.Sprintf("package main // %8000d\n", edits))
	}
	for i := range 20 {
		edit(i)
	}
	time.Sleep(time.Second) // git reads each file that is no older than its index
	c.Git("status")

	payload := func(tool, key, value string) []byte {
		const form = `{"cwd": %q, "tool_name": %q, "tool_input": {%q: %q}}`
		return fmt.Appendf(nil, form, c.Worktree, tool, key, value)
	}
	hook, status := []string{"git-uap-hook", "claude", "--if-installed"}, []string{"git", "status"}
	for _, call := range []struct {
		name, unit string
		payload    []byte
		peer       []string
	}{
		{"edit", "read", payload("Edit", "file_path", name(0)), hook},
		{"unknown", "status", payload("Bash", "command", "acme sync"), status},
	} {
		for _, state := range []string{"unchanged", "changed"} {
			b.Run(call.name+"/"+state, func(b *testing.B) {
				var ours, theirs []cost
				for b.Loop() {
					if state == "changed" {
						edit(0)
					}
					took, reply := timeCall(b, c.Worktree, call.payload, hook...)
					if len(reply) > 0 {
						b.Fatalf("the call did not pass: %s", reply)
					}
					ours = append(ours, took)
					took, _ = timeCall(b, c.Worktree, payload("Read", "file_path", name(0)), call.peer...)
					theirs = append(theirs, took)
				}
				compare(b, ours, theirs, call.unit)
			})
		}
	}
}
