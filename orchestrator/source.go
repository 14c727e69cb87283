package orchestrator

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/policies"
)

// source is where branches count: on the remote that the ledger is published to, or else in this clone.
type source struct {
	repo   *git.Repo
	remote string
}

func (s source) String() string { return cmp.Or(s.remote, "this clone") }

func (s source) branches(ctx context.Context) (map[string]git.Hash, error) {
	if s.remote == "" {
		return branchesUnder(s.repo, git.Heads)
	}
	refs, err := s.repo.Remote(s.remote).List(ctx, git.Heads+"*")
	return trimNames(refs, git.Heads), err
}

func (s source) branchesAndBase(ctx context.Context, policy policies.Policy) (map[string]git.Hash, base, error) {
	branches, err := s.branches(ctx)
	if err != nil {
		return nil, base{}, err
	}
	name, err := s.baseBranch(policy, branches)
	return branches, base{branch: name, tip: branches[name]}, err
}

// lastSeenBase uses no network.
func (s source) lastSeenBase(policy policies.Policy) (base, error) {
	prefix := git.Heads
	if s.remote != "" {
		prefix = s.repo.Remote(s.remote).Tracking()
	}
	branches, err := branchesUnder(s.repo, prefix)
	if err != nil {
		return base{}, err
	}
	name, err := s.baseBranch(policy, branches)
	return base{branch: name, tip: branches[name]}, err
}

func branchesUnder(repo *git.Repo, prefix string) (map[string]git.Hash, error) {
	refs, err := repo.Refs(prefix)
	return trimNames(refs, prefix), err
}

func trimNames(refs map[string]git.Hash, prefix string) map[string]git.Hash {
	branches := make(map[string]git.Hash, len(refs))
	for ref, hash := range refs {
		if name, ok := strings.CutPrefix(ref, prefix); ok {
			branches[name] = hash
		}
	}
	return branches
}

// baseBranch returns the policy's base, or else the repository's default branch.
// It never goes by what is checked out, which changes as people work.
func (s source) baseBranch(policy policies.Policy, branches map[string]git.Hash) (string, error) {
	if name := policy.Queue.Base; name != "" {
		if branches[name] == "" {
			return "", problem.Newf("queue.base is %q, and %s has no such branch", name, s).Hint("push it, or correct %s", policies.Path)
		}
		return name, nil
	}
	usual, err := s.repo.Remote(cmp.Or(s.remote, "origin")).DefaultBranch()
	if err != nil {
		return "", err
	}
	for _, name := range []string{usual, "main", "master", "trunk", "develop"} {
		if branches[name] != "" {
			return name, nil
		}
	}
	names := slices.DeleteFunc(sortedKeys(branches), func(name string) bool { return strings.HasPrefix(name, "uap/") })
	if len(names) == 1 {
		return names[0], nil
	}
	return "", problem.Newf("cannot tell which branch of %s changes should land on", s).
		Hint("push it if it is new, and name it as queue.base in %s", policies.Path)
}

// history fetches those of the tips that this clone lacks, and relates them and the other commits to the base.
func (s source) history(ctx context.Context, base git.Hash, tips, others []git.Hash) (history, error) {
	all := slices.Concat(tips, others)
	present, err := presentCommits(s.repo, all)
	if err != nil {
		return history{}, err
	}
	missing := map[string]bool{}
	for _, tip := range tips {
		if tip.Valid() && !present[tip] {
			missing[string(tip)] = true
		}
	}
	if len(missing) > 0 && s.remote != "" {
		if err := s.repo.Remote(s.remote).Fetch(ctx, sortedKeys(missing)...); err != nil {
			return history{}, err
		}
		if present, err = presentCommits(s.repo, all); err != nil {
			return history{}, err
		}
	}
	return readHistory(s.repo, base, present)
}
