package turn

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/jsonfile"
)

const writtenFile = "written"

// Writes notes the files, by absolute path, that a call of the turn is about to write.
func (s Session) Writes(repo *git.Repo, paths []string) error {
	notes, err := os.OpenFile(filepath.Join(s.turnIn(repo), writtenFile),
		os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = notes.WriteString(strings.Join(paths, "\x00") + "\x00")
	return errors.Join(err, notes.Close())
}

// IsOwnEdit reports whether a file was as its commit has it when the turn began, and a call has
// written it since. What cannot be told is not.
func (s Session) IsOwnEdit(repo *git.Repo, path string) bool {
	written, _ := os.ReadFile(filepath.Join(s.turnIn(repo), writtenFile))
	info, err := os.Lstat(path)
	if err != nil || info.Size() > maxSize || !slices.Contains(git.Fields(string(written)), path) {
		return false
	}
	var start Start
	if jsonfile.Read(filepath.Join(s.turnIn(repo), startFile), &start) != nil || start.Head == "" {
		return false
	}
	// A file of a submodule is in neither tree.
	private, name := repo.WritingTo(s.path(objectsDir)), ":"+fspath.Shorten(repo.Worktree, path)
	committed, _ := private.Lookup(string(start.Head) + name)
	found, _ := private.Lookup(string(start.Tree) + name)
	return committed != "" && found == committed
}
