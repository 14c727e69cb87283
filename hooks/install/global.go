package install

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"git-uap/hooks/client"
	"git-uap/hooks/install/githooks"
	"git-uap/hooks/internal/settings"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// PrepareGlobal is [Prepare] for the user's own settings, which hold in every folder. It also has
// their git config include [githooks.GlobalConfig]. The record goes in home, the machine's
// repository.
func PrepareGlobal(home *git.Repo, clients []client.Name) (*Plan, error) {
	plan, adapters, err := newPlan(home, clients)
	if err != nil {
		return nil, err
	}
	for _, adapter := range adapters {
		path, err := adapter.Config.UserFile()
		if err != nil {
			return nil, err
		}
		file, edit := File{Client: adapter.Name, Path: path}, adapter.Config.Edit(client.Global)
		if file.Changed, err = plan.add(touchedFile{Client: adapter.Name}, path, edit); err != nil {
			return nil, problem.Newf("cannot add %s's hook to %s: %w", adapter.Title, path, err).
				Hint("correct the file, or name only the other clients: " +
					"`git uap init --global --agents CLIENT,...`")
		}
		if !file.Changed {
			if err := plan.adopt(file, edit); err != nil {
				return nil, err
			}
		}
		plan.Files = append(plan.Files, file)
	}
	config, err := userGitConfig()
	if err == nil {
		included := githooks.GlobalConfig(home)
		_, err = plan.add(touchedFile{Includes: included}, config, settings.Include(included))
	}
	if err != nil {
		return nil, problem.Newf("cannot add to your git config %s: %w", config, err)
	}
	return plan, nil
}

// userGitConfig returns the file that `git config --global` writes to.
func userGitConfig() (string, error) {
	if moved := os.Getenv("GIT_CONFIG_GLOBAL"); moved != "" {
		if info, err := os.Stat(moved); err == nil && !info.Mode().IsRegular() {
			return moved, errors.New("GIT_CONFIG_GLOBAL names something that is not a file")
		}
		return filepath.Abs(moved)
	}
	home, err := os.UserHomeDir()
	usual := filepath.Join(home, ".gitconfig")
	configHome := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	other := filepath.Join(configHome, "git", "config")
	if !fspath.Exists(usual) && fspath.Exists(other) {
		return other, err
	}
	return usual, err
}

// onlyOurs reports whether init --global made a folder, and nothing has been put in it since.
func (m manifest) onlyOurs(home *git.Repo, folder string) bool {
	for key, touched := range m.Files {
		dir := manifestPath(home, key)
		for range touched.NewFolders {
			dir = filepath.Dir(dir)
			if entries, _ := os.ReadDir(dir); len(entries) != 1 {
				break
			}
			if dir == folder {
				return true
			}
		}
	}
	return false
}
