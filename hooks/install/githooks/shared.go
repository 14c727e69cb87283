package githooks

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/hooks/internal/userfiles"
	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
)

// sharedHookLine goes at the top of a hook script that a project commits, such as husky's. It reads
// in a launcher that only init makes, so it does nothing in a clone that never ran init.
const sharedHookLine = `uap="$(git rev-parse --git-common-dir)/uap/${0##*/}.sh"; ` +
	`[ ! -f "$uap" ] || . "$uap" ` + mark + "\n"

// newSharedHook starts a script that would not be there without us.
const newSharedHook = "#!/bin/sh\n# This file was made for git uap's line.\n"

func launcherPath(repo *git.Repo, name Name) string { return repo.Private(string(name) + ".sh") }

// launcher reads the rest of the project's script in again, so that the gate has
// its turn however that script ends: by exit, by exec or with a failure.
func launcher(name Name) string {
	const once = `[ -z "${uap_inside-}" ] || return 0` + "\n"
	return once + hookScript(name, "", "uap_inside=1\n\t"+`. "$0"`)
}

func writeLauncher(repo *git.Repo, name Name) error {
	return writeIfChanged(launcherPath(repo, name), launcher(name), 0o644)
}

// sharedLine is our line in a script outside the git folder.
type sharedLine struct {
	repo     *git.Repo
	name     Name
	dir      string
	manager  string
	viaShell bool // sh runs the script, whatever its mode and first line
}

func (l sharedLine) script() string { return filepath.Join(l.dir, string(l.name)) }

func (l sharedLine) describe() File {
	_, inWorktree := l.relative()
	return File{Hook: l.name, Path: l.script(), Manager: l.manager, Shared: inWorktree}
}

func (l sharedLine) relative() (path string, inWorktree bool) {
	path, err := filepath.Rel(l.repo.Worktree, l.script())
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}

// fits reports whether the script is missing, or is one that a POSIX shell runs.
func (l sharedLine) fits() bool {
	content, err := fspath.ReadIfThere(l.script())
	if err != nil || content == nil || l.viaShell {
		return err == nil && l.dir != "/"
	}
	first, _, _ := strings.Cut(string(content), "\n")
	interpreter, named := strings.CutPrefix(first, "#!")
	isShell := slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "ash", "ksh"}, path.Base(word))
	})
	isBareText := !named && !bytes.Contains(content, []byte{0})
	return isExecutable(l.script()) && (isShell || isBareText)
}

func (l sharedLine) hasLine() bool {
	content, _ := os.ReadFile(l.script())
	return slices.Contains(slices.Collect(strings.Lines(string(content))), sharedHookLine)
}

func (l sharedLine) holds() bool {
	return l.hasLine() && l.fits() &&
		holdsExactly(launcherPath(l.repo, l.name), launcher(l.name), 0o644)
}

func (l sharedLine) install() error {
	content, err := fspath.ReadIfThere(l.script())
	switch {
	case err != nil || l.hasLine():
		return err
	case content == nil:
		return atomicfile.Write(l.script(), []byte(newSharedHook+sharedHookLine), 0o755)
	}
	return userfiles.Rewrite(l.script(), []byte(withHookLine(string(content))))
}

// withHookLine puts the line after the script's first line, if that names an interpreter,
// and after the one by which husky 8 starts the script again.
func withHookLine(script string) string {
	at, read := 0, 0
	for line := range strings.Lines(script) {
		read += len(line)
		isShebang := read == len(line) && strings.HasPrefix(line, "#!")
		if isShebang || strings.HasPrefix(line, ". ") && strings.Contains(line, "husky.sh") {
			at = read
		}
	}
	if at > 0 && script[at-1] != '\n' {
		return script + "\n" + sharedHookLine
	}
	return script[:at] + sharedHookLine + script[at:]
}

// uninstall leaves a line that has been committed: it is the project's now, and idle without the
// launcher.
func (l sharedLine) uninstall() (bool, error) {
	if !l.hasLine() {
		return false, nil
	}
	if path, inWorktree := l.relative(); inWorktree {
		committed, _ := l.repo.Run("cat-file", "blob", "HEAD:"+path)
		if strings.Contains(committed, mark) {
			return fspath.Exists(launcherPath(l.repo, l.name)), nil
		}
	}
	content, err := os.ReadFile(l.script())
	if err != nil {
		return false, err
	}
	rest := strings.Replace(string(content), sharedHookLine, "", 1)
	if rest == newSharedHook {
		return true, os.Remove(l.script())
	}
	return true, userfiles.Rewrite(l.script(), []byte(rest))
}
