package hooks

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/hooks/internal/client"
	"git-uap/hooks/internal/disk"
	"git-uap/internal/git"
)

// Client names an agent client, as in `git uap hook NAME`. Its Title method returns the product's name,
// and Pending a step that a person has yet to take in the client before it runs the hook.
type Client = client.Name

// Clients lists every client that has a hook.
func Clients() []Client { return client.Names() }

// ParseClient reads a client's name as a person typed it.
func ParseClient(name string) (Client, error) {
	c := Client(strings.ToLower(strings.TrimSpace(name)))
	_, err := client.Find(c)
	return c, err
}

// DefaultClients returns what init installs when no client is named: those in use or installed before, or else Claude Code.
func DefaultClients(repo *git.Repo) ([]Client, error) {
	m, err := readManifest(repo)
	if found := append(clientsInUse(repo), m.Clients...); len(found) > 0 || isInstalled(repo) {
		return found, err
	}
	return []Client{client.Claude}, err
}

// clientsInUse returns the clients that have left a trace in the checkout or the home folder, or are on PATH.
func clientsInUse(repo *git.Repo) []Client {
	home, _ := os.UserHomeDir() // without one, the other signs still count
	anyBelow := func(dir string, paths []string) bool {
		return dir != "" && slices.ContainsFunc(paths, func(path string) bool { return disk.Exists(filepath.Join(dir, path)) })
	}
	onPath := func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
	var found []Client
	for _, adapter := range client.All() {
		signs := adapter.Signs
		if anyBelow(repo.Worktree, signs.Project) || anyBelow(home, signs.Home) || slices.ContainsFunc(signs.Programs, onPath) {
			found = append(found, adapter.Name)
		}
	}
	return found
}
