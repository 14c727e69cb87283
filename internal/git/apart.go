package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Borrowing returns a view that can also read the lender's objects.
func (r *Repo) Borrowing(lender *Repo) *Repo {
	objects := filepath.Join(lender.CommonDir, "objects")
	// Unquoted, a colon would split it.
	return r.WithEnv("GIT_ALTERNATE_OBJECT_DIRECTORIES=" + QuoteValue(objects))
}

// WritingTo returns a view that reads the repository's objects, and puts new ones in dir.
func (r *Repo) WritingTo(dir string) *Repo {
	return r.WithEnv("GIT_OBJECT_DIRECTORY=" + dir).Borrowing(r)
}

// StagingIn returns a view that stages in a copy of the index, which it makes in dir. Nobody else
// learns of that: it runs no hook and no monitor, and writes no shared index.
func (r *Repo) StagingIn(dir string) (*Repo, error) {
	index := filepath.Join(dir, "index")
	view := r.withConfig("core.fsmonitor=false", "core.splitIndex=false", "core.safecrlf=false",
		"core.hooksPath="+os.DevNull)
	err := copyIndex(filepath.Join(r.GitDir, "index"), index)
	return view.WithEnv("GIT_INDEX_FILE="+index, "GIT_OPTIONAL_LOCKS=0"), err
}

// copyIndex keeps the time, by which git knows the files that changed just as it was written.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, data, 0o600),
		os.Chtimes(to, info.ModTime(), info.ModTime()))
}
