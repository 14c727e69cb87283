package main

import (
	"os"
	"path/filepath"

	"git-uap/hooks/agent"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator/projects"
	"git-uap/policies"
	"git-uap/policies/inforce"
)

func (e *env) openProject() (projects.Project, error) {
	repo, err := e.repo()
	if err != nil {
		return projects.Project{}, err
	}
	policy, err := inforce.Load(repo)
	if e.draft != nil {
		policy, err = policies.Parse(e.draft)
	}
	if err != nil {
		return projects.Project{}, err
	}
	l := ledger.In(repo, git.Hash(policy.Ledger))
	l.Now, l.Progress = e.now, e.stderr.Progress
	return projects.Project{
		Repo: repo, Ledger: l, Policy: policy, Draft: e.draft, Host: hostOf(repo, l),
	}, nil
}

// checkout returns the repository, which must have a worktree and a commit.
func (e *env) checkout() (*git.Repo, error) {
	repo, err := e.repo()
	if err != nil {
		return nil, err
	}
	if repo.Worktree == "" {
		return nil, problem.Newf("this is not a checkout").Hint("cd into a clone's worktree")
	}
	head, err := repo.Lookup("HEAD")
	if err == nil && head == "" {
		err = problem.Newf("this repository has no commits yet").
			Hint("make one with `git commit --allow-empty -m Start`")
	}
	return repo, err
}

func (e *env) ledger() (*ledger.Ledger, error) {
	project, err := e.project()
	return project.Ledger, err
}

// book returns the current folder's requests.
func (e *env) book() (*approvals.Book, error) {
	project, err := e.desk()
	if err != nil {
		return nil, err
	}
	return project.Book(), nil
}

// guardHere returns the guard of the current folder, and that folder. It needs no repository.
func (e *env) guardHere() (agent.Guard, string, error) {
	dir, err := currentFolder()
	if err != nil {
		return agent.Guard{}, "", err
	}
	judge, err := agent.GuardAt(dir, e.now())
	return judge, dir, err
}

// currentFolder has no symlinks.
func currentFolder() (string, error) {
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", problem.Newf("cannot find the current folder: %w", err).
			Hint("cd into one that exists")
	}
	return dir, nil
}
