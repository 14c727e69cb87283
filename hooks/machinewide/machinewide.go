// Package machinewide is what `git uap init --global` keeps for all of a user's folders.
//
// It is a bare repository in the user's state folder, and serves as the clone of every folder
// that never ran init: it has a ledger, an agent's key, requests, allowances, a verdict log and a
// list of installed hooks, each where a clone would have them. So nothing is written in a checkout,
// and what works on a clone's requests works on these. Beside it lies a list of the clones that
// did run init, and keep their own.
package machinewide

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/hooks/internal/contract"
	"git-uap/internal/agentenv"
	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// Repo returns the machine's repository, which need not exist. It starts no process.
func Repo() (*git.Repo, error) {
	state, err := agentenv.StateDir()
	if err != nil {
		return nil, problem.Newf("there is no folder for this machine's state: %w", err).
			Hint("set HOME")
	}
	dir := filepath.Join(state, "machine.git")
	// Inside one of git's hooks, GIT_DIR names another repository.
	return (&git.Repo{GitDir: dir, CommonDir: dir}).WithEnv("GIT_DIR=" + dir), nil
}

// Guarded returns the machine's repository if its hooks are on, and else nil.
func Guarded() *git.Repo { return repoHolding(contract.ManifestFile) }

// SetUp returns the machine's repository if it has a ledger, and else nil. Its hooks may be off.
func SetUp() *git.Repo { return repoHolding(agentenv.PersonFile) }

func repoHolding(file string) *git.Repo {
	if repo, err := Repo(); err == nil && fspath.Exists(repo.Private(file)) {
		return repo
	}
	return nil
}

// Create makes the machine's repository, unless it is there.
func Create(repo *git.Repo) error {
	if err := os.MkdirAll(repo.GitDir, 0o700); err != nil {
		return err
	}
	if !fspath.Exists(filepath.Join(repo.GitDir, "HEAD")) {
		_, err := repo.Run("init", "--quiet", "--bare", "--template=", "--object-format=sha1")
		if err != nil {
			return err
		}
	}
	return repo.SetConfig("core.hooksPath", os.DevNull)
}

func clonesDir() (string, error) {
	state, err := agentenv.StateDir()
	return filepath.Join(state, "clones"), err
}

func cloneFile(clone *git.Repo) (string, error) {
	dir, err := clonesDir()
	return filepath.Join(dir, fmt.Sprintf("%.8x", sha256.Sum256([]byte(clone.CommonDir)))), err
}

// Note adds a clone that keeps its own requests to the list.
func Note(clone *git.Repo) error {
	file, err := cloneFile(clone)
	if err != nil || fspath.Exists(file) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(file, []byte(clone.MainWorktree()), 0o600)
}

// Forget takes a clone off the list.
func Forget(clone *git.Repo) error {
	file, err := cloneFile(clone)
	if err != nil {
		return err
	}
	return fspath.RemoveIfThere(file)
}

// notedClones returns those on the list that are still where they were, by folder. A moved one is
// noted again when an agent is next stopped in it. It starts no process.
func notedClones() ([]*git.Repo, error) {
	dir, err := clonesDir()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var clones []*git.Repo
	for _, entry := range entries {
		folder, err := fspath.ReadIfThere(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		clone, err := git.Locate(string(folder))
		if err == nil && clone.Worktree == string(folder) && KeepsOwn(clone) {
			clones = append(clones, clone)
		}
	}
	slices.SortFunc(clones,
		func(a, b *git.Repo) int { return strings.Compare(a.Worktree, b.Worktree) })
	return clones, nil
}

// Homes returns every repository that keeps requests: the machine's, and then the clones.
func Homes() ([]*git.Repo, error) {
	clones, err := notedClones()
	if repo := SetUp(); repo != nil {
		clones = slices.Insert(clones, 0, repo)
	}
	return clones, err
}

// KeepsOwn reports whether a clone keeps its own requests: a person ran init there. It still does
// after uninstall, which leaves the ledger and the keys.
func KeepsOwn(clone *git.Repo) bool {
	return contract.Installed(clone) || fspath.Exists(clone.Private(agentenv.PersonFile))
}
