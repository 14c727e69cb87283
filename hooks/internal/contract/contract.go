// Package contract is what the hooks and their installers agree on: the two programs and how each
// is found, what switches a clone's hooks on, and how doctor tries them.
package contract

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"time"

	"git-uap/internal/git"
)

// BinKey is the git config key that holds the programs' folder. Only init sets it.
const BinKey = "uap.bin"

// ManifestFile lists a clone's agent hooks, and switches them on by being there.
const ManifestFile = "clients.json"

// Installed reports whether a clone's agent hooks are on. It is also true where it cannot tell,
// so that the hook goes on to deny with the cause.
func Installed(repo *git.Repo) bool {
	_, err := os.Lstat(repo.Private(ManifestFile))
	return !errors.Is(err, fs.ErrNotExist)
}

// Refusal starts the reply to a call that is never allowed, by which doctor knows a sound hook.
const Refusal = "git uap refused this"

// ProbeVariable marks a test call of doctor's, which leaves no trace.
const ProbeVariable = "UAP_PROBE"

// ProbeLimit is how long a test call may take. It outlasts the hook's own deadline for judging.
const ProbeLimit = 20 * time.Second

// Probe prepares sh to make a test call in dir.
func Probe(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sh", args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = append(cmd.Environ(), ProbeVariable+"=1")
	return cmd
}
