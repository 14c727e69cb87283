package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"git-uap/internal/testkit/scratch"
)

// BenchmarkGlobalInbox times `inbox --global` over 50 clones that each have a request, in turns with
// `inbox` in one of them.
func BenchmarkGlobalInbox(b *testing.B) {
	const clones = 50
	bin := filepath.Dir(scratch.Install(b, "git-uap/cmd/git-uap", "git-uap/cmd/git-uap-hook"))
	b.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	b.Setenv("XDG_STATE_HOME", b.TempDir())
	var c clone
	for range clones {
		c = newClone(b)
		c.uap("init", "--agents", "none")
		const call = `{"tool_name": "Bash", "tool_input": {"command": "npm publish"}}`
		timeCall(b, c.Worktree, []byte(call), "git-uap-hook", "claude")
	}
	var all, one []cost
	for b.Loop() {
		took, shown := timeCall(b, c.Worktree, nil, "git-uap", "inbox", "--global")
		if bytes.Count(shown, []byte("npm publish")) != clones {
			b.Fatalf("the inbox has\n%s", shown)
		}
		all = append(all, took)
		took, _ = timeCall(b, c.Worktree, nil, "git-uap", "inbox")
		one = append(one, took)
	}
	compare(b, all, one, "one")
}
