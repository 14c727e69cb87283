package undo

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/problem"
)

// Wish is what a person asks to have back.
type Wish struct {
	Workspace
	// Point is an id, or the start of one. Without it, the newest point that differs is taken.
	Point string
	// Paths narrow the wish to files and folders, for each of which a point is chosen.
	// They are absolute, and the folders above them have no symlinks.
	Paths []string
}

// Effect is what restoring does to a path.
type Effect string

// The effects.
const (
	Recreate Effect = "recreate"
	Replace  Effect = "replace"
	Remove   Effect = "remove"
)

// Step brings one file back to a saved version.
type Step struct {
	Path   string
	Effect Effect
	Size   int64
	From   Point
	// Pruned says that the content has gone from the store, so the step will be left out.
	Pruned bool

	saved version
}

// Choose returns the steps that fulfil a wish. There is at least one.
func (s Store) Choose(wish Wish) ([]Step, error) {
	points, err := s.pointsFor(wish)
	if err != nil {
		return nil, err
	}
	now := present{}
	if len(wish.Paths) == 0 {
		steps, err := now.newestThatDiffers(points, "", wish)
		if err == nil && wish.Point == "" {
			err = refuseToUncommit(steps)
		}
		return steps, err
	}
	var steps []Step
	planned := map[string]bool{}
	for _, path := range wish.Paths {
		found, err := now.newestThatDiffers(points, path, wish)
		if err != nil && !errors.Is(err, errSame) {
			return nil, err
		}
		for _, step := range found {
			if !planned[step.Path] {
				planned[step.Path], steps = true, append(steps, step)
			}
		}
	}
	if len(steps) == 0 {
		return nil, errSame
	}
	return steps, nil
}

var errSame error = problem.Refusef("nothing to bring back: the files are as they were saved")

// List returns the points that a wish can draw on, newest first. With paths, it returns the newest
// point for each state that they were in.
func (s Store) List(wish Wish) ([]Point, error) {
	points, err := s.pointsFor(wish)
	if err != nil || len(wish.Paths) == 0 {
		return points, err
	}
	var holding []Point
	var last []version
	for _, p := range points {
		var held []version
		for _, path := range wish.Paths {
			versions, err := p.versionsAt(path)
			if err != nil {
				return nil, err
			}
			held = append(held, versions...)
		}
		if len(held) > 0 && !slices.Equal(held, last) {
			holding, last = append(holding, p), held
		}
	}
	return holding, nil
}

func (s Store) pointsFor(wish Wish) ([]Point, error) {
	points, err := s.Points()
	if err != nil {
		return nil, fmt.Errorf("cannot read the saved work: %w", err)
	}
	points = slices.DeleteFunc(points, func(p Point) bool {
		switch {
		case wish.Point != "":
			return !strings.HasPrefix(p.ID(), strings.ToLower(wish.Point))
		case len(wish.Paths) > 0:
			return !slices.ContainsFunc(wish.Paths, p.mayHold)
		}
		return !p.concerns(wish.Workspace)
	})
	const hint = "`git uap undo --list` shows the points; a path goes after --"
	switch {
	case wish.Point == "":
	case len(points) == 0:
		return nil, problem.Newf("there is no point %.40q", wish.Point).Hint(hint)
	case len(points) > 1:
		return nil, problem.Newf("%d points start with %q", len(points), wish.Point).Hint(hint)
	}
	return points, nil
}

// versionsAt returns the point's versions at or below path, or all of them for "".
// A database comes with its companions.
func (p Point) versionsAt(path string) ([]version, error) {
	if path != "" && !p.mayHold(path) {
		return nil, nil
	}
	versions, err := p.versions()
	if err != nil {
		return nil, problem.Newf("cannot read the point %s: %w", p.ID(), err).
			Hint("name another, from `git uap undo --list`")
	}
	return slices.DeleteFunc(versions, func(v version) bool {
		return path != "" && !fspath.Within(v.path, path) &&
			!slices.Contains(companions(path), v.path)
	}), nil
}

// present remembers the files as they are now, by path.
type present map[string]version

// newestThatDiffers returns the steps of the first point whose files at path are not as they are
// now.
func (now present) newestThatDiffers(points []Point, path string, wish Wish) ([]Step, error) {
	saved := false
	for i, p := range points {
		versions, err := p.versionsAt(path)
		if err != nil {
			return nil, err
		}
		// Only an undo saves that a file was absent, so that it can be taken back. Whoever asks for
		// a file, or for something later, does not want it removed.
		if takesBack := wish.Point != "" || path == "" && i == 0; !takesBack {
			versions = slices.DeleteFunc(versions, version.isAbsent)
		}
		saved = saved || len(versions) > 0
		if steps := now.steps(p, versions); len(steps) > 0 {
			return steps, nil
		}
	}
	switch {
	case saved:
		return nil, errSame
	case path == "":
		return nil, problem.Refusef("nothing is saved for this folder").
			Hint("`git uap undo --list --all` shows what is saved for others")
	}
	return nil, problem.Refusef("no version of %s is saved", path).
		Hint("if it was committed, `git restore` brings it back")
}

func (now present) steps(p Point, versions []version) []Step {
	var steps []Step
	held := map[string]bool{}
	for _, v := range versions {
		held[v.path] = true
	}
	for _, v := range versions {
		step, differs := now.step(p, v)
		if !differs {
			continue
		}
		steps = append(steps, step)
		// SQLite would apply a later log to the older database.
		for _, companion := range companions(v.path) {
			if !held[companion] && !step.Pruned && fspath.Exists(companion) {
				steps = append(steps, Step{Path: companion, Effect: Remove, From: p})
			}
		}
	}
	return steps
}

func (now present) step(p Point, saved version) (step Step, differs bool) {
	step = Step{Path: saved.path, Effect: Replace, Size: saved.size, From: p, saved: saved}
	current, err := look(saved.path)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case saved.isAbsent():
		step.Effect = Remove
		return step, err == nil
	case missing:
		step.Effect = Recreate
	case current.mode == saved.mode && current.size == saved.size:
		if now[saved.path].isAbsent() {
			now[saved.path], _ = current.digested() // what cannot be read counts as different
		}
		if now[saved.path].content == saved.content {
			return step, false
		}
	}
	step.Pruned = !p.volume.has(saved.content, saved.size)
	return step, true
}
