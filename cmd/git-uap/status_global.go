package main

import (
	"path/filepath"

	"git-uap/hooks/agent"
	"git-uap/hooks/install"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

// gatherGlobalStatus joins each repository's that could be read, and counts them.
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

// gatherMachineStatus is the status of a folder that has no missions and no queue.
func gatherMachineStatus(e *env, site agent.Site) (ui.Status, error) {
	report := ui.Status{
		Global: true, Needs: []status.Need{}, Missions: []ui.OpenMission{}, Queue: []ui.QueueRow{},
	}
	if e.site == nil {
		report.Here = site.Root()
	}
	book, err := e.book()
	if err != nil {
		return report, err
	}
	gaps, err := install.Gaps(site.Repo)
	if err != nil {
		return report, err
	}
	return withGuardStatus(report, site, book, gaps, e.now())
}
