package runner

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-uap/internal/agentenv"
	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/problem"
)

// workspace is the folder that a job owns: its clone, its temporary folder and its client's files.
type workspace string

func (w workspace) clone() string    { return filepath.Join(string(w), "checkout") }
func (w workspace) temp() string     { return filepath.Join(string(w), "tmp") }
func (w workspace) client() string   { return filepath.Join(string(w), "client") }
func (w workspace) progress() string { return filepath.Join(string(w), "progress") }
func (w workspace) home() string     { return filepath.Join(string(w), "home") }

// stateDir holds all the workspaces, and all the caches.
func (w workspace) stateDir() string { return filepath.Dir(filepath.Dir(string(w))) }

// workspacesDir is not in the repository, where tools that look in parent folders would find its
// files, nor in /tmp, where jobs could reach each other and a restart would lose the work.
func workspacesDir() (string, error) {
	state, err := agentenv.StateDir()
	if err != nil {
		return "", problem.Newf("there is nowhere to put a clone: %w", err).
			Hint("set HOME or XDG_STATE_HOME")
	}
	return filepath.Join(state, "jobs"), nil
}

// newWorkspace records the workspace in the job's folder before it makes it.
func newWorkspace(jobDir string) (workspace, error) {
	parent, err := workspacesDir()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", problem.Newf("%w", err).
			Hint("set XDG_STATE_HOME to a folder that can hold the clones")
	}
	// Clients key their trust by real path.
	if parent, err = filepath.EvalSymlinks(parent); err != nil {
		return "", err
	}
	name := strings.ToLower(rand.Text()[:10])
	record := filepath.Join(jobDir, workspaceFile)
	if err := atomicfile.Write(record, []byte(name), 0o600); err != nil {
		return "", err
	}
	w := workspace(filepath.Join(parent, name))
	return w, errors.Join(os.MkdirAll(w.clone(), 0o700), os.Mkdir(w.temp(), 0o700))
}

// findWorkspace takes only a name from the job's folder, which may have come from another machine.
func findWorkspace(jobDir string) (w workspace, found bool, err error) {
	data, err := fspath.ReadIfThere(filepath.Join(jobDir, workspaceFile))
	if err != nil || data == nil {
		return "", false, err
	}
	name := string(data)
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz234567") != "" {
		return "", false, fmt.Errorf("%.40q is not the name of a workspace", name)
	}
	parent, err := workspacesDir()
	return workspace(filepath.Join(parent, name)), err == nil, err
}

func (w workspace) stepsStarted() int {
	info, err := os.Lstat(w.progress())
	if err != nil {
		return 0
	}
	return int(info.Size())
}

func (w workspace) remove() error { return fspath.RemoveAll(string(w)) }

// activeTime estimates how long a killed job ran: until it was stopped, or else last printed.
func activeTime(jobDir string) (longest time.Duration) {
	start, err := os.Stat(filepath.Join(jobDir, workspaceFile))
	if err != nil {
		return 0
	}
	for _, name := range []string{lockFile, logFile} {
		if last, err := os.Stat(filepath.Join(jobDir, name)); err == nil {
			longest = max(longest, last.ModTime().Sub(start.ModTime()))
		}
	}
	return longest
}
