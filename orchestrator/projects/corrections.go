package projects

import (
	"context"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/queue"
)

// checkCorrections refuses a mission that would land without what a person did to it here.
func (r resolver) checkCorrections(ctx context.Context, change queue.Enqueue) error {
	if r.local[change.Branch] == "" {
		return nil
	}
	if err := r.checkCommitted(change.Branch); err != nil {
		return err
	}
	shared, err := r.isShared(ctx, change)
	if err == nil && !shared {
		return r.unpushed(change.Branch)
	}
	return err
}

// isShared reports whether the source has all of this clone's copy of a mission's branch. After a
// fresh start or a restack, an old copy is held only by a branch that was kept beside it.
func (r resolver) isShared(ctx context.Context, change queue.Enqueue) (bool, error) {
	local, holders := r.local[change.Branch], []git.Hash{change.Head}
	for branch, tip := range r.branches {
		if branch == change.Branch || strings.HasPrefix(branch, change.Branch+"-") {
			holders = append(holders, tip)
		}
	}
	if slices.Contains(holders, local) {
		return true, nil
	}
	if _, err := r.History(ctx, r.base, holders, nil); err != nil { // which fetches them
		return false, err
	}
	for _, holder := range holders {
		if holds, err := r.Repo.IsAncestor(local, holder); holds || err != nil {
			return holds, err
		}
	}
	return false, nil
}

// checkCommitted passes over untracked files, which trying the work out often leaves.
func (r resolver) checkCommitted(branch string) error {
	worktrees, err := r.Repo.Worktrees()
	hasIt := func(w git.Worktree) bool { return w.Branch == branch && !w.Gone }
	open, found := list.Find(worktrees, hasIt)
	if err != nil || !found {
		return err
	}
	checkout, err := git.Open(open.Dir)
	if err != nil {
		return err
	}
	edits, err := checkout.Uncommitted()
	if err != nil || len(edits.Changed) == 0 {
		return err
	}
	finish := "commit"
	if r.Remote != "" {
		finish = "commit and push"
	}
	return problem.Refusef("%s would land without your uncommitted changes to %s",
		branch, text.Line(text.Some(edits.Changed))).
		Hint("%s them, or set them aside with `git -C %s stash`", finish, text.Quote(open.Dir))
}
