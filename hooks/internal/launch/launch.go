// Package launch is what the installed hooks of agent clients and of git have in common:
// how they find git-uap, and how doctor tries them.
package launch

import (
	"context"
	"os/exec"
	"time"

	"git-uap/internal/git"
)

// BinKey is the git config key that holds the folder of git-uap. Only a clone that ran init has it.
const BinKey = "uap.bin"

// ProbeVariable marks a test call of doctor's, which leaves no trace.
const ProbeVariable = "UAP_PROBE"

// ProbeLimit is how long a test call may take. It outlasts the hook's own deadline for judging.
const ProbeLimit = 20 * time.Second

// Probe prepares sh to make a test call at the root of the worktree.
func Probe(ctx context.Context, repo *git.Repo, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sh", args...)
	cmd.Dir, cmd.WaitDelay = repo.Worktree, time.Second
	cmd.Env = append(cmd.Environ(), ProbeVariable+"=1")
	return cmd
}
