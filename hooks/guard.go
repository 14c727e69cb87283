package hooks

import (
	"time"

	"git-uap/internal/attempt"
	"git-uap/internal/git"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

// GuardAt returns the guard that a hook would use for an agent in dir, an absolute
// path without symlinks. It writes nothing and starts no process.
func GuardAt(dir string, now time.Time) (policies.Guard, error) {
	guard, _, err := guardFor(worktreeAt(dir), dir, now)
	return guard, err
}

// guardFor takes dir for the workspace if there is no repository. In a worker's clone the policy
// is the one that the runner handed over, since the worker's branch may have changed the file.
func guardFor(repo *git.Repo, dir string, now time.Time) (guard policies.Guard, running *attempt.Attempt, err error) {
	if repo == nil {
		return policies.Guard{Policy: policies.Default(), Workspace: policies.LocalWorkspace(dir, "")}, nil, nil
	}
	guard.Workspace = policies.LocalWorkspace(repo.Worktree, repo.CommonDir)
	if running, err = attempt.Find(repo); err != nil {
		return guard, nil, err
	}
	if running != nil {
		guard.Worker = true
		guard.Policy, err = policies.Parse([]byte(running.Policy))
	} else if guard.Policy, err = policies.Load(repo.MainWorktree()); err == nil {
		guard.Allowed, err = approvals.Allowed(repo, now)
	}
	return guard, running, err
}
