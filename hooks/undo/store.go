// Package undo saves the files that an agent's call may destroy, and brings them back.
//
// [Save] surveys what a call puts at stake, and records it as a [Point]: a list of files with
// their content. What it cannot save of the files that the call destroys, it returns as a [Gap].
// [Store.Choose] finds the saved files that differ from those on disk, and [Store.Restore] writes
// them, after it has saved what they replace.
//
// The store is a private folder outside every repository, and git is only ever asked for its
// status. Each workspace has a shelf of volumes, about one a day. A volume holds a journal of
// points and the content that they name, and refers to nothing outside itself. So racing hooks need
// no lock, and pruning needs no count of references:
//
//	undo/SHELF/VOLUME/journal          a line of JSON for each point
//	undo/SHELF/VOLUME/objects/SHA256   a file's content, a link's target, or a point's list
package undo

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"git-uap/internal/agentenv"
	"git-uap/internal/fspath"
	"git-uap/internal/problem"
)

// Store is all the work that is saved for one user.
type Store struct {
	Dir string
	Now func() time.Time
}

// Open returns the user's store. It touches no file.
func Open(now func() time.Time) (Store, error) {
	state, err := agentenv.StateDir()
	if err != nil {
		return Store{}, problem.Newf("there is no folder to save work in: %w", err).
			Hint("set HOME or XDG_STATE_HOME")
	}
	return Store{Dir: filepath.Join(state, "undo"), Now: now}, nil
}

// Workspace is where an agent works, or a person asks for work back.
type Workspace struct {
	// Root is a worktree, or a folder in no repository. It is absolute and has no symlinks.
	Root string `json:"root"`
	// Clone is the git folder that the repository's worktrees share, if there is one.
	Clone string `json:"clone,omitempty"`
}

// Point is what was saved before one call.
type Point struct {
	Time time.Time `json:"time"`
	// Before is the call in brief.
	Before string `json:"before"`
	Workspace
	// Others lists the worktrees besides Root that it holds files of.
	Others []string `json:"others,omitempty"`
	Files  int      `json:"files"`

	List digest `json:"list"`
	// Swept says that the list has all the uncommitted work, and not just what the call named.
	Swept bool `json:"swept,omitempty"`
	// Used is about how many bytes the volume then held.
	Used int64 `json:"used"`

	volume volume
}

// ID is what a person calls the point by.
func (p Point) ID() string {
	return string(digestOf([]byte(strconv.FormatInt(p.Time.UnixNano(), 10) + p.Root))[:8])
}

// concerns reports whether a person in the workspace would look for this point. That includes the
// points of a deleted folder that lay inside it, or was a worktree of the same clone.
func (p Point) concerns(w Workspace) bool {
	if p.Root == w.Root || slices.Contains(p.Others, w.Root) {
		return true
	}
	if p.Clone == "" && w.Clone == "" && fspath.Within(w.Root, p.Root) {
		return true
	}
	related := fspath.Within(p.Root, w.Root) || p.Clone != "" && p.Clone == w.Clone
	return related && !fspath.Exists(p.Root)
}

// mayHold reports whether the point can have files at or below path.
func (p Point) mayHold(path string) bool {
	overlaps := func(root string) bool {
		return fspath.Within(path, root) || fspath.Within(root, path)
	}
	return overlaps(p.Root) || slices.ContainsFunc(p.Others, overlaps)
}

// Points returns the points of every workspace, newest first.
func (s Store) Points() ([]Point, error) {
	volumes, err := s.volumes()
	if err != nil {
		return nil, err
	}
	var points []Point
	for _, v := range volumes {
		held, err := v.points(wholeJournal)
		if err != nil {
			return nil, err
		}
		points = slices.AppendSeq(points, held)
	}
	slices.SortStableFunc(points, func(a, b Point) int { return b.Time.Compare(a.Time) })
	return points, nil
}

// Check fails if nothing could be saved. It makes no folder.
func (s Store) Check() error {
	dir := s.Dir
	for !fspath.Exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	trial, err := os.CreateTemp(dir, ".git-uap-trial-")
	if err != nil {
		return err
	}
	_, err = trial.WriteString("a full disk still takes an empty file")
	return errors.Join(err, trial.Close(), os.Remove(trial.Name()))
}

// Forget removes the shelves that the points are on.
func (s Store) Forget(points []Point) (err error) {
	for _, p := range points {
		err = errors.Join(err, os.RemoveAll(s.shelf(p.Workspace)))
	}
	return err
}

// volumes lists those of every shelf, oldest first.
func (s Store) volumes() ([]volume, error) {
	shelves, err := subfolders(s.Dir)
	if err != nil {
		return nil, err
	}
	var volumes []volume
	for _, shelf := range shelves {
		folders, err := subfolders(shelf)
		if err != nil {
			return nil, err
		}
		for _, folder := range folders {
			volumes = append(volumes, volume(folder))
		}
	}
	slices.SortFunc(volumes, func(a, b volume) int {
		return cmp.Or(a.opened().Compare(b.opened()), cmp.Compare(a, b))
	})
	return volumes, nil
}

func (s Store) shelf(w Workspace) string {
	return filepath.Join(s.Dir, string(digestOf([]byte(w.Root))[:16]))
}

// subfolders lists the folders in dir by name. A missing dir has none.
func subfolders(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var folders []string
	for _, entry := range entries {
		if entry.IsDir() {
			folders = append(folders, filepath.Join(dir, entry.Name()))
		}
	}
	return folders, err
}

const separator = string(filepath.Separator)
