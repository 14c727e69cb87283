// Package userfiles is how the installers of hooks find and edit files that belong to a person.
package userfiles

import (
	"io/fs"
	"os"
	"path/filepath"

	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
)

// Rewrite replaces a file's content, through any link to it, and keeps its mode.
func Rewrite(path string, data []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	return atomicfile.Write(path, data, mode)
}

// Worktrees returns the clone's checkouts that are still there, this one first.
func Worktrees(repo *git.Repo) ([]*git.Repo, error) {
	listed, err := repo.Worktrees()
	worktrees := []*git.Repo{repo}
	for _, each := range listed {
		// From a folder that is no checkout, such as a bare repository, Locate would find the one
		// around it.
		isCheckout := fspath.Exists(filepath.Join(each.Dir, ".git"))
		other, err := git.Locate(each.Dir)
		if err == nil && isCheckout && other.Worktree != repo.Worktree {
			worktrees = append(worktrees, other)
		}
	}
	return worktrees, err
}
