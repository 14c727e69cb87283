package orchestrator

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/orchestrator/plan"
)

// checkout is a worktree that has a branch checked out. Moving only the ref would leave its files
// behind.
type checkout struct {
	*git.Repo
	branch string
}

// findCheckout returns the worktree that is on a branch or is rebasing it. It returns nil
// if there is none, or if branches move on a remote and so under nobody's feet.
func (t *Tick) findCheckout(snap *plan.Snapshot, branch string) (*checkout, error) {
	if snap.Remote != "" {
		return nil, nil
	}
	worktrees, err := t.Repo.Worktrees()
	if err != nil {
		return nil, err
	}
	for _, worktree := range worktrees {
		onIt := worktree.Branch == branch
		if worktree.Gone || !onIt && worktree.Branch != "" {
			continue
		}
		repo, err := git.Open(worktree.Dir)
		if err != nil && onIt {
			return nil, err
		}
		if c := (&checkout{repo, branch}); err == nil && (onIt || c.rebasing()) {
			return c, nil
		}
	}
	return nil, nil
}

func (c *checkout) rebasing() bool {
	for _, dir := range []string{"rebase-merge", "rebase-apply"} {
		// It is there only during a rebase.
		name, _ := os.ReadFile(filepath.Join(c.GitDir, dir, "head-name"))
		if strings.TrimSpace(string(name)) == git.Heads+c.branch {
			return true
		}
	}
	return false
}

// busy reports whether a merge or the like is under way.
func (c *checkout) busy() bool {
	marks := []string{
		"rebase-merge", "rebase-apply", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD",
	}
	return slices.ContainsFunc(marks, func(mark string) bool {
		return fspath.Exists(filepath.Join(c.GitDir, mark))
	})
}

// These words of a refusal are read back from the ledger, whose format has no other mark for them.
const (
	checkedOutIn  = " is checked out in "
	cannotAdvance = "it cannot be fast-forwarded"
)

var quotedFile = text.Pattern(`(?:Entry|file) '(.+?)' (?:not uptodate|would be)`)

// check refuses if the checkout cannot go forward to a commit or a tree without disturbing
// someone's work.
func (c *checkout) check(to git.Hash) error {
	if c.busy() {
		return c.refuse("a merge or a rebase is under way", "finish or abort it there")
	}
	// Without this, a file that was only touched counts as changed.
	_, _ = c.Run("update-index", "-q", "--refresh")
	_, err := c.Run("read-tree", "--dry-run", "-m", "-u", "HEAD", string(to))
	if said, refused := complaint(err); refused {
		where := "git says: " + said
		if file := quotedFile().FindStringSubmatch(said); file != nil {
			where = "in " + file[1]
		}
		return c.refuse("uncommitted changes are in the way ("+where+")", "commit or stash them")
	} else if err != nil {
		return err
	}
	ignored, err := c.ignoredInTheWay(to)
	if len(ignored) > 0 {
		return c.refuse("ignored files are in the way: "+text.Some(ignored), "move them aside")
	}
	return err
}

// ignoredInTheWay returns the ignored files that to would overwrite, which read-tree takes for
// expendable.
func (c *checkout) ignoredInTheWay(to git.Hash) ([]string, error) {
	added, err := c.Run("diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", "HEAD",
		string(to), "--")
	if err != nil {
		return nil, err
	}
	var there strings.Builder
	for _, path := range git.Fields(added) {
		if fspath.Exists(filepath.Join(c.Worktree, path)) {
			there.WriteString(path + "\x00")
		}
	}
	if there.Len() == 0 {
		return nil, nil
	}
	// The merge refuses any that this misses.
	ignored, _ := c.RunInput(there.String(), "check-ignore", "-z", "--stdin")
	return git.Fields(ignored), nil
}

// advance fast-forwards the branch with its files. No hook runs: a hook can be the project's code.
func (c *checkout) advance(to git.Hash) error {
	if err := c.check(to); err != nil {
		return err
	}
	_, err := c.Run("-c", "core.hooksPath="+os.DevNull, "-c", "branch."+c.branch+".mergeOptions=",
		"merge", "--quiet", "--ff-only",
		"--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures", string(to))
	if said, refused := complaint(err); refused {
		return c.refuse(cannotAdvance+" (git says: "+said+")",
			"switch to another branch there")
	}
	return err
}

// refuse leaves it to the caller to say what comes after the remedy.
func (c *checkout) refuse(obstacle, remedy string) error {
	return problem.Refusef("%s"+checkedOutIn+"%s, where %s", c.branch, c.Worktree, obstacle).
		Hint("%s", remedy)
}

// complaint returns, on one line, what a git said that ran to its end and refused.
func complaint(err error) (said string, refused bool) {
	failure, ok := errors.AsType[*git.Error](err)
	if !ok || git.ExitCode(err) < 0 {
		return "", false
	}
	var words []string
	for line := range strings.Lines(failure.Stderr) {
		if !strings.HasPrefix(line, "hint:") {
			line = strings.TrimPrefix(strings.TrimPrefix(line, "error: "), "fatal: ")
			words = append(words, strings.Fields(line)...)
		}
	}
	return strings.Join(words, " "), true
}
