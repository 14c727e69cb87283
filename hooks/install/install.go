// Package install puts the agent clients' hooks in a clone or in the user's own settings, checks
// them, and takes them out.
//
// The files that it edits are a person's. [Prepare] works every edit out before [Plan.Apply] makes
// one, and a manifest keeps what each file held, so that [Remove] gives those bytes back. Package
// githooks does the same for git's hooks.
package install

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"git-uap/hooks/client"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/internal/settings"
	"git-uap/hooks/internal/userfiles"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
)

// File is one client's hook file, and what was done to it.
type File struct {
	Client  client.Name `json:"client"`
	Path    string      `json:"path"`
	Changed bool        `json:"changed"`
	// Tracked is set if git tracks the file, so that the edit shows in `git status`.
	Tracked bool `json:"tracked"`
}

// Plan is an install that has been checked, and that has changed nothing yet.
type Plan struct {
	Files []File

	repo     *git.Repo
	manifest manifest
	writes   map[string][]byte
}

// Prepare works out how to add the clients' hooks to every worktree of a clone,
// beside those that it has. It fails on a settings file that it cannot merge into.
func Prepare(repo *git.Repo, clients []client.Name) (*Plan, error) {
	plan, adapters, err := newPlan(repo, clients)
	if err != nil {
		return nil, err
	}
	worktrees, err := userfiles.Worktrees(repo)
	if err != nil {
		return nil, err
	}
	var made settings.Lines // keeps the new files out of commits
	for _, adapter := range adapters {
		for _, worktree := range worktrees {
			if adapter.Config.Shared && worktree.Worktree != worktree.MainWorktree() {
				continue
			}
			isNew, err := plan.addHook(adapter, worktree)
			if err != nil {
				return nil, err
			}
			if isNew {
				made = append(made, "/"+adapter.Config.Path)
			}
		}
	}
	exclude := filepath.Join(repo.CommonDir, "info", "exclude")
	if _, err := plan.add(touchedFile{}, exclude, made); err != nil {
		return nil, err
	}
	return plan, nil
}

// newPlan starts from the record in repo, and returns each client's adapter once.
func newPlan(repo *git.Repo, clients []client.Name) (*Plan, []*client.Adapter, error) {
	m, err := readManifest(repo)
	if err != nil {
		return nil, nil, err
	}
	var adapters []*client.Adapter
	for _, name := range slices.Compact(slices.Sorted(slices.Values(clients))) {
		adapter, err := client.Find(name)
		if err != nil {
			return nil, nil, err
		}
		adapters = append(adapters, adapter)
	}
	m.Clients = slices.Compact(slices.Sorted(slices.Values(slices.Concat(m.Clients, clients))))
	empty := &Plan{Files: []File{}, repo: repo, manifest: m, writes: map[string][]byte{}}
	return empty, adapters, nil
}

func (p *Plan) addHook(adapter *client.Adapter, worktree *git.Repo) (isNew bool, err error) {
	file := File{Client: adapter.Name, Path: adapter.Config.In(worktree)}
	if adapter.Config.Runs(worktree) == client.Released && !hasHookProgram() {
		p.Files = append(p.Files, file) // it works, and a renewed one would deny every call
		return false, nil
	}
	edit := adapter.Config.Edit(client.Project)
	if file.Changed, err = p.add(touchedFile{Client: file.Client}, file.Path, edit); err != nil {
		return false, problem.Newf("cannot add %s's hook to %s: %w", adapter.Title, file.Path, err).
			Hint("correct the file, or name only the other clients: " +
				"`git uap init --agents CLIENT,...`")
	}
	if fspath.Exists(file.Path) {
		tracked, err := worktree.WithEnv("GIT_DIR="+worktree.GitDir).Run("ls-files", "--",
			adapter.Config.Path)
		if err != nil {
			return false, err
		}
		file.Tracked = tracked != ""
	}
	if !file.Changed && !file.Tracked {
		if err := p.adopt(file, edit); err != nil {
			return false, err
		}
	}
	p.Files = append(p.Files, file)
	return !fspath.Exists(file.Path), nil
}

// add plans one edit, and records how to undo it in a copy of kind.
func (p *Plan) add(kind touchedFile, path string, e settings.Edit) (changed bool, err error) {
	current, err := fspath.ReadIfThere(path)
	if err != nil {
		return false, err
	}
	existed := current != nil
	if !existed && fspath.Exists(path) {
		return false, errors.New("it is a link to a file that is not there")
	}
	after, err := e.Add(current)
	if err != nil || bytes.Equal(after, current) {
		return false, err
	}
	key := manifestKey(p.repo, path)
	touched, again := p.manifest.Files[key]
	if again && existed {
		if touched.Before, touched.Existed, err = touched.undo(current); err != nil {
			return false, err
		}
	} else {
		kind.Existed, kind.Before = existed, current
		kind.NewFolders = max(touched.NewFolders, missingFolders(path))
		touched = kind
	}
	touched.After = after
	p.manifest.Files[key] = touched
	p.writes[path] = after
	return true, nil
}

// adopt records a hook that is already there if its record was lost, so that uninstall still takes
// it out.
func (p *Plan) adopt(file File, e settings.Edit) error {
	key := manifestKey(p.repo, file.Path)
	if _, recorded := p.manifest.Files[key]; recorded {
		return nil
	}
	current, err := os.ReadFile(file.Path)
	if err != nil {
		return err
	}
	before, err := e.Remove(current, nil)
	p.manifest.Files[key] = touchedFile{
		Client: file.Client, Existed: len(before) > 0, Before: before, After: current,
	}
	return err
}

func missingFolders(path string) (count int) {
	isMissing := func(dir string) bool { return !fspath.Exists(dir) && dir != filepath.Dir(dir) }
	for dir := filepath.Dir(path); isMissing(dir); dir = filepath.Dir(dir) {
		count++
	}
	return count
}

// Apply carries the plan out. The record comes first, so that uninstall can undo an install that
// was cut short.
func (p *Plan) Apply() error {
	folder, err := BinFolder()
	if err != nil {
		return err
	}
	if err := p.manifest.write(p.repo); err != nil {
		return err
	}
	if err := p.repo.SetConfig(contract.BinKey, folder); err != nil {
		return err
	}
	for _, path := range list.Keys(p.writes) {
		if err := userfiles.Rewrite(path, p.writes[path]); err != nil {
			return problem.Newf("cannot write %s: %w", path, err).
				Hint("make it writable, and run `git uap init` again")
		}
	}
	return nil
}

// ForWorker installs the clients' hooks in a worker's clone, where they stay out of every
// commit. The clone's content is not trusted, so it follows no link.
func ForWorker(clone *git.Repo, clients ...client.Name) error {
	for _, c := range clients {
		adapter, err := client.Find(c)
		if err != nil {
			return err
		}
		for path := adapter.Config.Path; path != "."; path = filepath.Dir(path) {
			if _, err := os.Readlink(filepath.Join(clone.Worktree, path)); err == nil {
				return problem.Newf("%s is a symbolic link, so %s's hook cannot be installed", path,
					adapter.Title).
					Hint("commit an ordinary file or folder in its place")
			}
		}
	}
	plan, err := Prepare(clone, clients)
	if err != nil {
		return err
	}
	for _, file := range plan.Files {
		if file.Changed && file.Tracked {
			if _, err := clone.Run("update-index", "--skip-worktree", "--", file.Path); err != nil {
				return err
			}
		}
	}
	return plan.Apply()
}
