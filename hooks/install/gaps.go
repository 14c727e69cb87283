package install

import (
	"git-uap/hooks/install/githooks"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/machinewide"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// Gap is somewhere that a hook does not act.
type Gap struct {
	Detail string `json:"detail"`
	Fix    string `json:"fix"`
}

// EveryWorktree is the fix for a worktree that lacks a hook.
const EveryWorktree = "run `git uap init`, or `git uap init --global` for later worktrees too"

// Gaps says where an agent would run unguarded or a secret go unseen, in or around repo, which is
// nil outside a repository. It goes by files and settings alone, and tries no hook.
func Gaps(repo *git.Repo) ([]Gap, error) {
	states, err := look(repo)
	var gaps []Gap
	for _, state := range states {
		title := state.Client.Title()
		switch {
		case state.Problem != nil:
			gaps = append(gaps, Gap{title + " has no hook here", problem.HintOf(state.Problem)})
		case state.Pending != "":
			gaps = append(gaps, Gap{title + " skips its hook", state.Pending})
		}
		for _, worktree := range state.Unguarded {
			lack := title + " has no hook in the worktree " + worktree
			gaps = append(gaps, Gap{lack, EveryWorktree})
		}
	}
	switch installed := repo != nil && contract.Installed(repo); {
	case err != nil:
		return gaps, err
	case !installed && machinewide.Guarded() == nil:
		const nowhere = "no agent has a hook where init has not run"
		return []Gap{{nowhere, "run `git uap init --global`"}}, nil
	case !installed:
		return gaps, nil
	}
	program, err := findHookProgram(repo)
	if err != nil {
		return gaps, err
	}
	if program == "" && needsHookProgram(repo) {
		gaps = append(gaps, Gap{allDenied, contract.InstallBoth})
	}
	displaced, err := githooks.Displaced(repo)
	if displaced != nil {
		gaps = append(gaps, Gap{displaced.Error(), problem.HintOf(displaced)})
	}
	return gaps, err
}
