// Package git is the one door to a repository. The git binary finds it, supplies
// objects, moves refs, merges and talks to remotes. Package store adds go-git, to encode and parse.
//
// go-git is kept from refs and from opening repositories. It ignores git's ref locks, loses updates
// beside `git pack-refs`, and cannot open a sparse index, a reftable or a per-worktree config.
//
// Starting git costs milliseconds, so the commonest questions take no process. A plain clone is
// opened, and refs in plain files are read, without git. Any other layout, or any damage, is left
// to git. It lists the config again only when a config file has changed, or after 30 seconds.
package git

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/problem"
)

// Repo is a repository as seen from one of its worktrees. Its paths are absolute.
type Repo struct {
	Worktree  string // empty in a bare repository
	GitDir    string
	CommonDir string // shared by all worktrees

	env      []string
	config   []string // the options that come before a command
	detached bool
	memory   *memory
}

// Open returns the repository that holds dir, as git sees it.
func Open(dir string) (repo *Repo, err error) {
	repo, isPlain := plainClone(dir)
	if !isPlain {
		if repo, err = askGit(dir); err != nil {
			return nil, err
		}
	}
	repo.RestorePruned()
	return repo, nil
}

func askGit(dir string) (*Repo, error) {
	out, err := (&Repo{Worktree: dir}).Run("rev-parse", "--show-object-format",
		"--path-format=absolute", "--git-dir", "--git-common-dir",
		"--is-inside-work-tree", "--show-cdup")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, problem.Newf("git is not on PATH").Hint("install git 2.38 or later")
	}
	if err != nil {
		return nil, problem.Newf("cannot open a repository here: %w", err).
			Hint("cd into a repository, or make one with `git init`")
	}
	lines := append(strings.Split(out, "\n"), "")
	if len(lines) < 5 || !filepath.IsAbs(lines[1]) {
		return nil, problem.Newf("this git is too old to report its paths").
			Hint("install git 2.38 or later")
	}
	if lines[0] != "sha1" {
		return nil, problem.Newf(
			"this repository uses SHA-256 object names, and git uap reads only SHA-1").
			Hint("use a repository made with `git init --object-format=sha1`")
	}
	repo := &Repo{GitDir: lines[1], CommonDir: lines[2], memory: &memory{}}
	if lines[3] == "true" {
		here, err := realPath(dir)
		if err != nil {
			return nil, err
		}
		repo.Worktree = filepath.Join(here, lines[4])
	}
	return repo, nil
}

func realPath(path string) (string, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(abs)
}

// Dir is the folder that git commands run in.
func (r *Repo) Dir() string {
	if r.Worktree == "" {
		return r.GitDir
	}
	return r.Worktree
}

// MainWorktree is the checkout that linked worktrees hang off, or this one if there is none.
func (r *Repo) MainWorktree() string {
	if r.GitDir != r.CommonDir && filepath.Base(r.CommonDir) == ".git" {
		return filepath.Dir(r.CommonDir)
	}
	return r.Worktree
}

// MainCheckout returns a view whose HEAD is that of [Repo.MainWorktree].
func (r *Repo) MainCheckout() *Repo {
	gitDir := r.CommonDir
	if r.MainWorktree() == r.Worktree {
		gitDir = r.GitDir
	}
	view := r.WithEnv("GIT_DIR=" + gitDir)
	view.GitDir = gitDir
	return view
}

// Private returns a path in this clone's own folder, which is never pushed or committed.
func (r *Repo) Private(elem ...string) string {
	return filepath.Join(append([]string{r.CommonDir, "uap"}, elem...)...)
}

// WithEnv returns a view whose commands also get the given KEY=value pairs.
func (r *Repo) WithEnv(pairs ...string) *Repo {
	view := *r
	view.env, view.memory = slices.Concat(r.env, pairs), &memory{}
	return &view
}

// withConfig returns a view whose commands also get the given key=value settings.
func (r *Repo) withConfig(settings ...string) *Repo {
	view := *r
	view.config, view.memory = slices.Clip(r.config), nil
	for _, setting := range settings {
		view.config = append(view.config, "-c", setting)
	}
	return &view
}
