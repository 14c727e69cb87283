package undo

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// refuseToUncommit refuses steps that would only replace what has been committed since their point.
// Whoever names no point wants the last damage undone. If that was to committed files, nothing was
// saved for it, and the newest point that differs is of older work that was kept.
func refuseToUncommit(steps []Step) error {
	if slices.ContainsFunc(steps, func(s Step) bool { return s.Effect != Replace }) {
		return nil
	}
	point := steps[0].From
	committed, err := committedSince(point)
	goBack := fmt.Sprintf("to go back to before %.60q, run `git uap undo %s`",
		point.Before, point.ID())
	switch {
	case err != nil:
		return problem.Newf("cannot tell what has been committed since the save: %w", err).
			Hint("%s", goBack)
	case slices.ContainsFunc(steps, func(s Step) bool { return !committed[s.Path] }):
		return nil
	}
	return problem.Refusef("the newest saved files that differ have been committed since").
		Hint("`git restore FILE` takes back a later change to a committed file; %s", goBack)
}

// committedSince returns the files that commits have changed after a point.
func committedSince(point Point) (map[string]bool, error) {
	committed := map[string]bool{}
	repo, err := git.Locate(point.Root)
	if errors.Is(err, git.ErrNoRepository) || errors.Is(err, fs.ErrNotExist) {
		return committed, nil
	} else if err != nil {
		return nil, err
	}
	head, err := repo.Lookup("HEAD")
	if head == "" { // before the first commit, git log fails
		return committed, err
	}
	// A commit's time is in whole seconds, so one in the point's own second may be before it.
	since := fmt.Sprintf("--since=@%d +0000", point.Time.Unix()+1)
	listed, err := repo.Run("log", since, "--format=", "--no-show-signature",
		"--name-only", "--no-renames", "-z")
	for name := range strings.SplitSeq(listed, "\x00") {
		committed[filepath.Join(repo.Worktree, name)] = true
	}
	return committed, err
}
