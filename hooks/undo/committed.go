package undo

import (
	"fmt"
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
	point := steps[0].From
	repo, err := git.Locate(point.Root)
	if err != nil {
		return nil //nolint:nilerr // a folder that is no repository has no commits
	}
	// A commit's time is in whole seconds, so one in the point's own second may be before it.
	since := fmt.Sprintf("--since=@%d +0000", point.Time.Unix()+1)
	// Where git cannot tell, as before the first commit, the person still sees each step and decides.
	listed, _ := repo.Run("log", since, "--format=", "--no-show-signature",
		"--name-only", "--no-renames", "-z")
	committed := map[string]bool{}
	for name := range strings.SplitSeq(listed, "\x00") {
		committed[filepath.Join(repo.Worktree, name)] = true
	}
	bringsBack := func(s Step) bool { return s.Effect != Replace || !committed[s.Path] }
	if slices.ContainsFunc(steps, bringsBack) {
		return nil
	}
	return problem.Refusef("the newest saved files that differ have been committed since").
		Hint("`git restore FILE` takes back a later change to a committed file; "+
			"to go back to before %.60q, run `git uap undo %s`", point.Before, point.ID())
}
