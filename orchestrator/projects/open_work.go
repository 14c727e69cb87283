package projects

import (
	"os"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/mission"
)

// OpenWork checks a mission's branch out beside the main checkout, for a person to go on with, and
// returns the folder. If the branch is checked out already, it returns that one.
func (p Project) OpenWork(m *mission.Mission) (string, error) {
	worktrees, err := p.Repo.Worktrees()
	if err != nil {
		return "", err
	}
	hasIt := func(w git.Worktree) bool { return w.Branch == m.Branch() && !w.Gone }
	if open, found := list.Find(worktrees, hasIt); found {
		return open.Dir, p.catchUpBranch(m, open.Dir)
	}
	dir := worktrees[0].Dir + "-" + string(m.ID)
	// Hooks may come from the checkout, which is a worker's. --force gets past a deleted worktree.
	args := []string{"-c", "core.hooksPath=" + os.DevNull, "worktree", "add", "--quiet", "--force"}
	local, err := p.Repo.Lookup(git.Heads + m.Branch())
	if err != nil {
		return "", err
	}
	if local == "" {
		args = append(args, "-b", m.Branch(), dir, string(m.Head))
	} else {
		args = append(args, dir, m.Branch())
	}
	if _, err := p.Repo.Run(args...); err != nil {
		return "", err
	}
	return dir, p.catchUpBranch(m, dir)
}

// catchUpBranch brings a checkout up to the mission's head, and has it push to where that counts.
func (p Project) catchUpBranch(m *mission.Mission, dir string) error {
	_, err := p.Repo.Run("-C", dir, "-c", "core.hooksPath="+os.DevNull,
		"merge", "--quiet", "--ff-only", string(m.Head))
	if err != nil {
		return problem.Newf("%s has changes that are not in the mission's work: %w", dir, err).
			Hint("merge %s there", m.Head.Short())
	}
	remote, err := p.Ledger.Remote()
	if err != nil || remote == "" {
		return err
	}
	return p.Repo.SetUpstream(m.Branch(), remote)
}
