package undo

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/list"
	"git-uap/internal/problem"
)

// Restore takes the steps, and returns the point that undoes them. It changes nothing unless every
// step can be taken, and all that they replace is saved.
func (s Store) Restore(w Workspace, steps []Step) (Point, error) {
	steps = list.Without(steps, func(step Step) bool { return step.Pruned })
	if len(steps) == 0 {
		return Point{}, problem.Refusef("those files were pruned from the store to make room")
	}
	for _, step := range steps {
		if err := step.check(); err != nil {
			return Point{}, err
		}
	}
	way, err := s.saveReplaced(w, steps)
	if err != nil {
		return Point{}, problem.Newf("cannot save what would be replaced, so nothing was: %w", err)
	}
	for _, step := range steps {
		if err := step.take(); err != nil {
			return way, problem.Newf("cannot bring back %s: %w", step.Path, err).
				Hint("mend that, and run `git uap undo %s` for the rest", step.From.ID())
		}
	}
	return way, nil
}

// check finds what would make the step fail, or write somewhere else than it says.
func (step Step) check() error {
	const hint = "move it out of the way, or name the other paths after --"
	if _, err := look(step.Path); errors.Is(err, errNotAFile) {
		return problem.Newf("%s is no longer a file", step.Path).Hint(hint)
	}
	for dir := filepath.Dir(step.Path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
			return problem.Newf("%s was a folder, and is now a file or a symlink", dir).Hint(hint)
		}
	}
	if step.Effect == Remove {
		return nil
	}
	if err := step.From.volume.get(io.Discard, step.saved.content); err != nil {
		return problem.Newf("the saved %s cannot be read: %w", step.Path, err).
			Hint("`git uap undo --list -- PATH` shows its other versions")
	}
	return nil
}

// saveReplaced has no limits, since a person asked for it. It records what is absent too.
func (s Store) saveReplaced(w Workspace, steps []Step) (Point, error) {
	d, err := s.draft(w, "undo "+steps[0].From.ID())
	if err != nil {
		return Point{}, err
	}
	for _, step := range steps {
		v, err := look(step.Path)
		if err == nil {
			v, err = d.keep(v, overwritten)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Point{}, err
		}
		d.versions = append(d.versions, v)
		d.Others = list.AppendNew(list.AppendNew(d.Others, step.From.Root), step.From.Others...)
	}
	slices.Sort(d.Others)
	d.Others = slices.DeleteFunc(d.Others, func(root string) bool { return root == w.Root })
	d.newest.Before = "" // so that it is recorded, and has the id that is returned
	err = d.finish(true)
	return d.Point, err
}

func (step Step) take() error {
	saved, from := step.saved, step.From.volume
	if step.Effect != Remove && !saved.isLink() {
		return atomicfile.Fill(step.Path, saved.mode, func(w io.Writer) error {
			return from.get(w, saved.content)
		})
	}
	if err := fspath.RemoveIfThere(step.Path); err != nil || step.Effect == Remove {
		return err
	}
	var target strings.Builder
	folder := filepath.Dir(step.Path)
	err := errors.Join(from.get(&target, saved.content), os.MkdirAll(folder, 0o755))
	if err != nil {
		return err
	}
	return os.Symlink(target.String(), step.Path)
}
