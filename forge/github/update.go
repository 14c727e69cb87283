package github

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge"
	"git-uap/forge/github/api"
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// Some bases take only a head that holds their tip. A change that has passed the queue's test is
// then brought up to date, and waits for its checks again. It keeps its place, its reviews and its
// evidence.

// maxUpdateMerges bounds how far back from a tip the queued head is looked for.
const maxUpdateMerges = 50

// OnlyUpdates reports whether tip is head with nothing added but clean merges of commits of base.
// It makes each merge again, so it does not matter who pushed them.
func OnlyUpdates(repo *git.Repo, head, tip, base git.Hash) (bool, error) {
	for range maxUpdateMerges {
		if tip == head {
			return true, nil
		}
		line, err := repo.Run("rev-list", "--max-count=1", "--no-commit-header", "--format=%T %P",
			string(tip))
		hashes := strings.Fields(line)
		if err != nil || len(hashes) != 3 {
			return false, err
		}
		tree, own, merged := git.Hash(hashes[0]), git.Hash(hashes[1]), git.Hash(hashes[2])
		if inBase, err := repo.IsAncestor(merged, base); !inBase || err != nil {
			return false, err
		}
		if forks, err := repo.MergeBases(own, merged); len(forks) == 0 {
			return false, err // unrelated histories have no clean merge
		}
		again, err := repo.Merge(own, merged)
		if err != nil || len(again.Conflicts) > 0 || again.Tree != tree {
			return false, err
		}
		tip = own
	}
	return false, nil
}

// seeThroughUpdates gives a queued pull request the head that was queued, if it has only been
// updated.
func (e *examination) seeThroughUpdates(ctx context.Context) error {
	if e.change == nil || e.change.Head == e.found.Head || e.found.Gone != "" {
		return nil
	}
	if err := e.obtain(ctx, e.found.Head); err != nil {
		return err
	}
	updated, err := OnlyUpdates(e.Repo, e.change.Head, e.found.Head, e.demands.tip)
	if updated {
		e.found.Head, e.found.Updated = e.change.Head, e.found.Head
	}
	return err
}

func awaitsUpdated(pull int) string {
	return fmt.Sprintf("it waits for pull request %d, which was brought up to date first", pull)
}

// mustUpdate reports whether the base would refuse the head as out of date. A classic rule shows
// only in the pull request's own state.
func (f *Forge) mustUpdate(r *rules, pull *gh.PullRequest) (bool, error) {
	if r.has("merge_queue") || !r.strict && pull.GetMergeableState() != "behind" {
		return false, nil
	}
	current, err := f.Repo.IsAncestor(r.tip, headOf(pull))
	return !current, err
}

// update asks GitHub to merge the base into a pull request's branch. It always returns an error.
func (f *Forge) update(ctx context.Context, pull *gh.PullRequest) error {
	if f.updating != 0 {
		return forge.NotYet{Hold: awaitsUpdated(f.updating)}
	}
	c, number := f.Client, pull.GetNumber()
	err := c.Start(ctx, http.MethodPut, c.Path("/pulls/%d/update-branch", number),
		map[string]git.Hash{"expected_head_sha": headOf(pull)}, nil)
	switch {
	case api.Refused(err):
		return problem.Refusef("its branch must be up to date, and %w", err).
			Hint("press \"Update branch\" on the pull request; it keeps its place")
	case err != nil:
		return err
	}
	f.updating, f.tickOnEvent, f.tickLater = number, true, true
	f.notes.checks(number).forget()
	return forge.NotYet{Hold: "it was brought up to date, and waits for its checks", Updating: true}
}
