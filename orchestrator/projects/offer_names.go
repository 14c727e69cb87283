package projects

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan"
)

// resolver finds the change that a person means by a name.
type resolver struct {
	Source
	forge           forge.Forge
	work            ledger.Work
	base            plan.Base
	branches, local map[string]git.Hash
}

// resolve takes a name for a branch, or else a pull request, or else a mission.
func (r resolver) resolve(ctx context.Context, name string) (queue.Enqueue, error) {
	if name == "HEAD" {
		current, err := r.Repo.CurrentBranch()
		if err != nil {
			return queue.Enqueue{}, err
		}
		name = cmp.Or(current, name)
	}
	branch := strings.TrimPrefix(name, git.Heads)
	if r.branches[branch] == "" && r.Remote != "" {
		branch = strings.TrimPrefix(branch, r.Remote+"/")
	}
	mission, _ := r.work.FindMission(name) // nil if the name is no one mission's
	number, err := strconv.Atoi(strings.TrimPrefix(name, "#"))
	isNumber, isWholeID := err == nil, mission != nil && name == string(mission.ID)
	switch {
	case branch == r.base.Branch:
		return queue.Enqueue{}, problem.Newf("%s is the base that changes land on", name).
			Hint("name the branch that holds the change")
	case r.branches[branch] != "":
		return r.resolveBranch(ctx, branch)
	case r.local[branch] != "":
		return queue.Enqueue{}, r.unpushed(branch)
	case isNumber && r.forge != nil && !isWholeID:
		return r.resolvePull(ctx, number)
	case mission != nil:
		return queue.ChangeOf(mission), nil
	case isNumber:
		const format = "%s is no branch or mission, and no forge is set up here for pull requests"
		return queue.Enqueue{}, problem.Newf(format, name).Hint("see `git uap github setup -h`")
	}
	return queue.Enqueue{}, r.unknown(name)
}

func (r resolver) resolveBranch(
	ctx context.Context, branch string,
) (change queue.Enqueue, err error) {
	change = queue.Enqueue{ID: queue.NewChangeID(), Branch: branch, Head: r.branches[branch]}
	if r.forge != nil {
		change.Pull, err = r.forge.PullOf(ctx, branch, r.base.Branch)
	}
	return queue.AsMission(r.work.Board, change), err
}

func (r resolver) resolvePull(ctx context.Context, number int) (queue.Enqueue, error) {
	pulls, err := r.forge.Pulls(ctx, r.base.Branch, []int{number}, true)
	pull, found := pulls[number]
	switch {
	case err != nil:
		return queue.Enqueue{}, err
	case !found:
		return queue.Enqueue{}, problem.Newf("there is no pull request %d", number)
	case pull.Merged != "":
		return queue.Enqueue{}, problem.Refusef("pull request %d has been merged", number)
	case pull.Gone != "":
		return queue.Enqueue{},
			problem.Refusef("pull request %d cannot be queued: %s", number, pull.Gone)
	}
	return queue.AsMission(r.work.Board, queue.Enqueue{
		ID: queue.NewChangeID(), Branch: pull.Branch, Pull: number, Head: pull.Head,
	}), nil
}

// check refuses now what the queue could only stumble over later.
func (r resolver) check(ctx context.Context, change queue.Enqueue) error {
	if change.Head == "" {
		return nil // a mission with no work, which the ledger refuses in its own words
	}
	if change.Mission != "" {
		if err := r.checkCorrections(ctx, change); err != nil {
			return err
		}
	} else if local := r.local[change.Branch]; local != "" && local != change.Head {
		pushed, err := r.Repo.IsAncestor(local, change.Head)
		if err != nil {
			return err
		}
		if !pushed {
			return r.unpushed(change.Branch)
		}
	}
	forks, err := r.Repo.MergeBases(r.base.Tip, change.Head)
	if err == nil && len(forks) == 0 {
		return problem.Refusef("%s has no history in common with %s", change.Name(), r.base.Branch).
			Hint("rebase it onto %s; in a shallow clone, `git fetch --unshallow` first",
				r.base.Branch)
	}
	return err
}

// isOvertaken reports whether a mission's branch is known to have moved on from its head.
func (r resolver) isOvertaken(change queue.Enqueue) bool {
	tip := r.branches[change.Branch]
	if change.Mission == "" || tip == "" || tip == change.Head {
		return false
	}
	isBehind, err := r.Repo.IsAncestor(tip, change.Head)
	return err == nil && !isBehind
}

func (r resolver) unpushed(branch string) error {
	return problem.Newf("%s has commits that %s lacks, and the queue takes branches from there",
		branch, r.Remote).
		Hint("git push %s %s", r.Remote, text.Quote(branch))
}

func (r resolver) unknown(name string) error {
	unknown := problem.Newf("%q is no branch of %s, and not one mission's id", name, r.Source)
	// Only the hint depends on it.
	tracked, _ := r.Repo.Refs("refs/remotes/"+name, "refs/remotes/*/"+name)
	if len(tracked) > 0 && r.Remote == "" {
		return unknown.Hint("the queue takes a remote's branches once `git uap sync` has " +
			"published the ledger; until then, make a local branch of it")
	}
	return unknown.Hint("see `git branch -a` and `git uap mission list`")
}
