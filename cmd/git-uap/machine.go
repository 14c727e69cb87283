package main

import (
	"git-uap/hooks/agent"
	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/orchestrator/projects"
	"git-uap/policies/inforce"
)

// machineSite returns the current folder's site, if its requests are kept by the machine and not
// by a clone.
func (e *env) machineSite() (site agent.Site, ok bool) {
	if e.site != nil {
		return *e.site, e.site.Repo == nil
	}
	dir, err := currentFolder()
	if err != nil {
		return site, false // opening the repository says why
	}
	site = agent.SiteAt(dir)
	return site, site.Home != site.Repo
}

// home returns the repository that keeps the current folder's requests, keys and verdicts.
func (e *env) home() (*git.Repo, error) {
	if site, ok := e.machineSite(); ok {
		return site.Home, nil
	}
	return e.repo()
}

// desk is [env.project] for deciding requests: that of [env.home], with the personal policy.
func (e *env) desk() (project projects.Project, err error) {
	site, ok := e.machineSite()
	if !ok {
		if project, err = e.project(); err == nil {
			project.Policy, err = inforce.Trusted(project.Repo)
		}
		return project, err
	}
	project = projects.Project{Repo: site.Home, Ledger: ledger.In(site.Home, "")}
	project.Ledger.Now = e.now
	project.Policy, _, err = inforce.Personal()
	return project, err
}
