package guard

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/agentenv"
	"git-uap/policies/guard/internal/place"
)

// Workspace is all that the guard knows of the machine. Its paths are absolute.
type Workspace struct {
	// Root is the worktree that the agent works in.
	Root string
	// GitDir is the repository's common git folder.
	GitDir string
	// Home is the user's home folder.
	Home string
	// Keys and State are the folders of git uap's own keys and of saved work.
	// The usual ones below Home are guarded as well.
	Keys, State string
	// Agent names the enrolled agent whose shell this is, if there is one. It may act as the lead.
	Agent string
	// Temp lists the temporary folders.
	Temp []string
	// Files is the whole file system, rooted at "/". Symlinks are followed if it is an
	// [fs.ReadLinkFS].
	Files fs.FS
	// Env holds the NAME=value pairs that the agent's commands inherit.
	Env []string
	// Git runs git in a folder, and returns what it prints. It is asked only to read, and only
	// about an action that would discard something, push, write on a forge or use an alias.
	Git func(dir string, args ...string) (string, error)
}

// LocalWorkspace describes the worktree at root on this machine. It starts no process.
func LocalWorkspace(root, gitDir string) Workspace {
	home, _ := os.UserHomeDir()   // without one, paths below ~ count as unresolved
	keys, _ := agentenv.KeysDir() // it fails only where there is no such folder
	state, _ := agentenv.StateDir()
	return Workspace{
		Root: root, GitDir: gitDir, Home: home, Keys: keys, State: state,
		Agent: os.Getenv(agentenv.Principal),
		Temp:  []string{os.TempDir(), "/tmp", "/var/tmp", "/dev/shm", "/private/tmp"},
		Files: os.DirFS("/"),
		Env:   os.Environ(),
		Git:   runGit,
	}
}

// runGit takes no lock, and goes by dir even within one of git's hooks, which is told another
// place.
func runGit(dir string, args ...string) (string, error) {
	quietly := []string{"-C", dir, "--no-optional-locks", "-c", "core.fsmonitor=false"}
	cmd := exec.Command("git", append(quietly, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}, name)
	})
	out, err := cmd.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(exit.Stderr))
	}
	return string(out), err
}

func slashed(name string) string { return place.Slashed(filepath.ToSlash(name)) }

func (w Workspace) places() *place.Map {
	places := &place.Map{
		Root: slashed(w.Root), GitDir: slashed(w.GitDir), Home: slashed(w.Home),
		Keys: slashed(w.Keys), State: slashed(w.State), Files: w.Files,
	}
	for _, temp := range w.Temp {
		places.Temp = append(places.Temp, slashed(filepath.Clean(temp)))
	}
	return places
}
