package githooks

import (
	"path/filepath"
	"strings"

	"git-uap/internal/git"
)

// hooksDir is the folder that git takes a worktree's hooks from.
type hooksDir struct {
	repo *git.Repo
	path string
	// global is set if other repositories use it too.
	global bool
}

func findHooksDir(repo *git.Repo) (hooksDir, error) {
	dir := hooksDir{repo: repo, path: filepath.Join(repo.CommonDir, "hooks")}
	if setting, err := repo.Setting("core.hooksPath"); setting.Scope == "" {
		return dir, err
	}
	settings, err := repo.Run("config", "--type=path", "--show-scope", "--get-all",
		"core.hooksPath")
	for setting := range strings.Lines(settings) {
		scope, path, _ := strings.Cut(strings.TrimSuffix(setting, "\n"), "\t")
		switch {
		case isGlobalDir(path): // its scripts run what git would have run
		case filepath.IsAbs(path) || path == "":
			dir.path, dir.global = filepath.Join("/", path), !isClonesOwn(scope)
		default:
			dir.path, dir.global = filepath.Join(repo.Dir(), path), false
		}
	}
	return dir, err
}

func isClonesOwn(scope string) bool { return scope == "local" || scope == "worktree" }

// isPrivate reports whether the folder is in the git folder, where nobody else sees a file.
func (d hooksDir) isPrivate() bool {
	path, gitDir := d.path, d.repo.CommonDir
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
		gitDir, _ = filepath.EvalSymlinks(gitDir) // git has just used it
	}
	return strings.HasPrefix(path, gitDir+string(filepath.Separator))
}

func (d hooksDir) private() string {
	if d.isPrivate() {
		return d.path
	}
	return filepath.Join(d.repo.CommonDir, "hooks")
}

func (d hooksDir) line(name Name) sharedLine {
	line := sharedLine{repo: d.repo, name: name, dir: d.path, manager: "core.hooksPath"}
	// husky 9 writes the folder "_" anew, and runs the scripts above it.
	if parent := filepath.Dir(d.path); filepath.Base(d.path) == "_" {
		line.dir, line.manager, line.viaShell = parent, "husky", true
	} else if filepath.Base(d.path) == ".husky" {
		line.manager = "husky"
	}
	return line
}
