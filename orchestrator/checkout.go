package orchestrator

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// checkout is a worktree that has a branch checked out. Moving only the ref would leave its files behind.
type checkout struct {
	*git.Repo
	branch string
}

// findCheckout returns the worktree that is on a branch or is rebasing it, or nil.
func findCheckout(repo *git.Repo, branch string) (*checkout, error) {
	out, err := repo.Run("worktree", "list", "--porcelain", "-z")
	if err != nil {
		return nil, err
	}
	for record := range strings.SplitSeq(out, "\x00\x00") {
		record += "\x00"
		dir, _, _ := strings.Cut(strings.TrimPrefix(record, "worktree "), "\x00")
		onIt := strings.Contains(record, "\x00branch "+git.Heads+branch+"\x00")
		if strings.Contains(record, "\x00prunable") || !onIt && !strings.Contains(record, "\x00detached\x00") {
			continue
		}
		worktree, err := git.Open(dir)
		if err != nil && onIt {
			return nil, err
		}
		if c := (&checkout{worktree, branch}); err == nil && (onIt || c.rebasing()) {
			return c, nil
		}
	}
	return nil, nil
}

func (c *checkout) rebasing() bool {
	for _, dir := range []string{"rebase-merge", "rebase-apply"} {
		if name, _ := os.ReadFile(filepath.Join(c.GitDir, dir, "head-name")); strings.TrimSpace(string(name)) == git.Heads+c.branch {
			return true
		}
	}
	return false
}

// check refuses if the checkout cannot go forward to a commit without disturbing someone's work.
func (c *checkout) check(to git.Hash) error {
	for _, mark := range []string{"rebase-merge", "rebase-apply", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"} {
		if _, err := os.Stat(filepath.Join(c.GitDir, mark)); err == nil {
			return problem.Refusef("%s is checked out in %s, where a merge or a rebase is under way", c.branch, c.Worktree).
				Hint("finish or abort it there, then `%s`", tickCommand)
		}
	}
	_, _ = c.Run("update-index", "-q", "--refresh") // or a file that was only touched counts as changed
	_, err := c.Run("read-tree", "--dry-run", "-m", "-u", "HEAD", string(to))
	return c.refusal(err)
}

// advance fast-forwards the branch with its files. No hook runs: a hook can be the project's code.
func (c *checkout) advance(to git.Hash) error {
	if err := c.check(to); err != nil {
		return err
	}
	_, err := c.Run("-c", "core.hooksPath="+os.DevNull, "-c", "branch."+c.branch+".mergeOptions=", "merge", "--quiet", "--ff-only",
		"--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures", string(to))
	return c.refusal(err)
}

func (c *checkout) refusal(err error) error {
	failure, ok := errors.AsType[*git.Error](err)
	if !ok || git.ExitCode(err) < 0 {
		return err
	}
	said := strings.Join(strings.Fields(strings.NewReplacer("error: ", "", "fatal: ", "").Replace(failure.Stderr)), " ")
	return problem.Refusef("%s is checked out in %s, where uncommitted changes are in the way (git says: %s)", c.branch, c.Worktree, said).
		Hint("commit or stash them, then `%s`", tickCommand)
}
