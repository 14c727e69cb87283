package reviewdiff

import (
	"fmt"

	"git-uap/internal/git"
)

// Span is the two ends of a change.
type Span struct{ From, To git.Hash }

// Between returns the span of what head adds to all of the commits that it may be built on.
func Between(repo *git.Repo, builtOn []git.Hash, head git.Hash) (Span, error) {
	forks, err := repo.MergeBases(head, builtOn...)
	if err != nil {
		return Span{}, err
	}
	if len(forks) == 0 {
		return Span{}, fmt.Errorf("%s has no history in common with the base", head.Short())
	}
	from, err := join(repo, forks)
	return Span{from, head}, err
}

// Since returns the part of a span that came after an earlier head. What the work has taken in
// from its base meanwhile is left out.
func (s Span) Since(repo *git.Repo, earlier git.Hash) (Span, error) {
	from, err := join(repo, []git.Hash{earlier, s.From})
	return Span{from, s.To}, err
}

// join merges commits into one that no ref holds. A conflict stays in it as git marks one, so that
// a diff from it shows how that was resolved.
func join(repo *git.Repo, commits []git.Hash) (git.Hash, error) {
	joined := commits[0]
	for _, next := range commits[1:] {
		merged, err := repo.Merge(joined, next)
		if err != nil {
			return "", err
		}
		if joined, err = repo.ScratchCommit(merged.Tree, "Join", joined, next); err != nil {
			return "", err
		}
	}
	return joined, nil
}
