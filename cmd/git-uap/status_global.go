package main

import (
	"path/filepath"

	"git-uap/ui"
)

// showGlobalStatus puts every repository's on one screen.
func showGlobalStatus(e *env) error {
	report, found, err := gatherGlobalStatus(e)
	return showDespite(e, report, found, err)
}

// gatherGlobalStatus joins those that could be read, and counts them.
func gatherGlobalStatus(e *env) (ui.Status, int, error) {
	all, err := gather(e, func(place *env) ([]ui.Status, error) {
		one, err := gatherStatus(place)
		if err != nil {
			return nil, err
		}
		if repo := place.site.Repo; repo != nil {
			one.Repositories = []string{repo.Worktree}
			for i := range one.Needs {
				need := &one.Needs[i]
				need.Subject = filepath.Base(repo.Worktree) + ", " + need.Subject
				need.Hint = "in " + repo.Worktree + ": " + need.Hint
			}
		}
		return []ui.Status{one}, nil
	})
	return ui.JoinStatuses(all), len(all), err
}
