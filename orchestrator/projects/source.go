package projects

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/orchestrator/plan"
	"git-uap/policies"
)

// Source is where branches count: on the remote that the ledger is published to, or else in this
// clone.
type Source struct {
	Repo   *git.Repo
	Remote string
}

func (s Source) String() string { return cmp.Or(s.Remote, "this clone") }

// Branches asks the remote, if there is one.
func (s Source) Branches(ctx context.Context) (git.Branches, error) {
	if s.Remote == "" {
		return s.lastSeen()
	}
	return s.Repo.Remote(s.Remote).Branches(ctx)
}

// lastSeen uses no network.
func (s Source) lastSeen() (branches git.Branches, err error) {
	remote, prefix := s.Repo.Remote(s.Remote), git.Heads
	if s.Remote != "" {
		prefix = remote.Tracking()
	} else if remote, err = s.Repo.UsualRemote(); err != nil {
		return branches, err
	}
	if branches.Tips, err = s.Repo.TipsUnder(prefix); err != nil {
		return branches, err
	}
	branches.Head, err = remote.DefaultBranch()
	return branches, err
}

// BranchesAndBase returns the tips of all branches, and the one that changes land on.
func (s Source) BranchesAndBase(
	ctx context.Context, policy policies.Policy,
) (map[string]git.Hash, plan.Base, error) {
	branches, err := s.Branches(ctx)
	if err != nil {
		return nil, plan.Base{}, err
	}
	b, err := s.baseAmong(branches, policy)
	return branches.Tips, b, err
}

// baseAmong returns the policy's base, or else the repository's default branch.
func (s Source) baseAmong(branches git.Branches, policy policies.Policy) (plan.Base, error) {
	name := cmp.Or(policy.Queue.Base, branches.Default())
	switch {
	case name == "":
		return plan.Base{},
			problem.Newf("cannot tell which branch of %s changes should land on", s).
				Hint("push it if it is new, and name it as queue.base in %s", policies.Path)
	case branches.Tips[name] == "":
		return plan.Base{}, problem.Newf("queue.base is %q, and %s has no such branch", name, s).
			Hint("push it, or correct %s", policies.Path)
	}
	return plan.Base{Branch: name, Tip: branches.Tips[name]}, nil
}

// track fetches the base into this clone's copy of it, as `git fetch` would. Whatever works offline
// goes by that copy, and would otherwise find the ledger ahead of it.
func (s Source) track(ctx context.Context, b plan.Base) (err error) {
	remote := s.Repo.Remote(s.Remote)
	move := git.Move{Ref: remote.Tracking() + b.Branch, New: b.Tip}
	if move.Old, err = s.Repo.Lookup(move.Ref); err != nil || move.Old == move.New {
		return err
	}
	if err := remote.Fetch(ctx, git.Heads+b.Branch); err != nil {
		return err
	}
	err = s.Repo.UpdateRefs(move)
	if _, byAnotherFetch := errors.AsType[*git.MovedError](err); byAnotherFetch {
		return nil
	}
	return err
}

// History fetches those of the tips that this clone lacks, and relates them and the other commits
// to the base.
func (s Source) History(
	ctx context.Context, b plan.Base, tips, others []git.Hash,
) (git.History, error) {
	all := slices.Concat(tips, others)
	present, err := s.Repo.PresentCommits(all)
	if err != nil {
		return git.History{}, err
	}
	missing := map[string]bool{}
	for _, tip := range tips {
		if tip.Valid() && !present[tip] {
			missing[string(tip)] = true
		}
	}
	if len(missing) > 0 && s.Remote != "" {
		if err := s.Repo.Remote(s.Remote).Fetch(ctx, list.Keys(missing)...); err != nil {
			return git.History{}, err
		}
		if missing[string(b.Tip)] {
			_ = s.track(ctx, b) // another fetch may hold that ref, and then brings it up to date
		}
		if present, err = s.Repo.PresentCommits(all); err != nil {
			return git.History{}, err
		}
	}
	return s.Repo.History(b.Tip, present)
}
