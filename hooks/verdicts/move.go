package verdicts

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"git-uap/hooks/internal/userfiles"
	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/list"
)

// Move hands a clone the rows of its calls that another log has kept so far. A row that a hook
// adds to either log in that very moment may be lost.
func Move(from, clone *git.Repo) error {
	worktrees, err := userfiles.Worktrees(clone)
	if err != nil {
		return err
	}
	folders := list.Map(worktrees, func(w *git.Repo) string { return fspath.Real(w.Worktree) })
	// The newer file goes first, since what is moved goes in front.
	for _, name := range []string{passesFile, notableFile} {
		for _, source := range []string{name, name + olderSuffix} {
			to := clone.Private(verdictFolder, name)
			if err := moveRows(from.Private(verdictFolder, source), to, folders); err != nil {
				return err
			}
		}
	}
	return nil
}

// moveRows takes the rows of calls in some folders out of one file, once they are in the other.
func moveRows(from, to string, folders []string) error {
	log, err := fspath.ReadIfThere(from)
	var moved, kept []byte
	for line := range bytes.Lines(log) {
		var row Row
		switch {
		case json.Unmarshal(line, &row) != nil: // it is blank or torn
		case row.Folder != "" && fspath.Within(fspath.Real(row.Folder), folders...):
			moved = append(moved, line...)
		default:
			kept = append(kept, line...)
		}
	}
	if err != nil || moved == nil {
		return err
	}
	later, err := fspath.ReadIfThere(to)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if err := atomicfile.Write(to, slices.Concat(moved, later), 0o600); err != nil {
		return err
	}
	return atomicfile.Write(from, kept, 0o600)
}
