package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/machinewide"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
)

// DefaultClients returns what init installs when no client is named: those in use or installed
// before, or else Claude Code.
func DefaultClients(repo *git.Repo) ([]client.Name, error) {
	m, err := readManifest(repo)
	if found := append(InUse(repo), m.Clients...); len(found) > 0 || contract.Installed(repo) {
		return found, err
	}
	return []client.Name{client.Claude}, err
}

// DefaultGlobalClients returns what init --global installs when no client is named: at first all,
// so that one which is adopted later is guarded too, and then those it has and those in use.
func DefaultGlobalClients(home *git.Repo) ([]client.Name, error) {
	if !contract.Installed(home) {
		return client.Names(), nil
	}
	m, err := readManifest(home)
	return append(InUse(nil), m.Clients...), err
}

// InUse returns the clients that are on PATH, or have left a trace in the home folder or in the
// checkout, if there is one.
func InUse(repo *git.Repo) []client.Name {
	home, _ := os.UserHomeDir() // without one, the other signs still count
	guarded := machinewide.Guarded()
	var ours manifest
	if guarded != nil {
		ours, _ = readManifest(guarded) // without it, our own folders count as traces
	}
	inHome := func(name string) bool {
		path := filepath.Join(home, name)
		return home != "" && fspath.Exists(path) && !ours.onlyOurs(guarded, path)
	}
	inCheckout := func(name string) bool {
		return repo != nil && repo.Worktree != "" &&
			fspath.Exists(filepath.Join(repo.Worktree, name))
	}
	onPath := func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
	var found []client.Name
	for _, adapter := range client.All() {
		signs := adapter.Signs
		traced := slices.ContainsFunc(signs.Project, inCheckout) ||
			slices.ContainsFunc(signs.Home, inHome)
		if traced || slices.ContainsFunc(signs.Programs, onPath) {
			found = append(found, adapter.Name)
		}
	}
	return found
}
