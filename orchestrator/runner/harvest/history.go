package harvest

import (
	"context"
	"fmt"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
)

// version is an entry that a commit brought to a path.
type version struct {
	path string
	git.Entry
}

// commit is one that the worker made.
type commit struct {
	hash    git.Hash
	parents []git.Hash
	brings  []version // what none of its parents has
}

// newCommits returns the commits of the finds that neither Start nor Base has, parents first.
func (s Sieve) newCommits(ctx context.Context, finds []find) ([]*commit, error) {
	tips := list.Map(finds, func(f find) git.Hash { return f.commit })
	revisions := git.HashLines(tips...) + fmt.Sprintf("^%s\n^%s\n", s.Start, s.Base)
	listing, err := s.pipe(ctx, revisions,
		"rev-list", "--stdin", "--topo-order", "--reverse", "--parents")
	if err != nil {
		return nil, err
	}
	var commits []*commit
	byHash := map[git.Hash]*commit{}
	for line := range strings.Lines(listing) {
		names := git.ParseHashes(line)
		c := &commit{hash: names[0], parents: names[1:]}
		commits, byHash[c.hash] = append(commits, c), c
	}
	hashes := list.Map(commits, func(c *commit) git.Hash { return c.hash })
	diffs, err := s.pipe(ctx, git.HashLines(hashes...),
		"diff-tree", "--stdin", "-r", "-z", "-c", "--root",
		"--no-renames", "--ignore-submodules=none")
	if err != nil {
		return nil, err
	}
	edits, err := git.ParseEdits(diffs)
	for _, e := range edits {
		if c := byHash[e.Commit]; e.New.Hash != "" {
			c.brings = append(c.brings, version{e.Path, e.New})
		}
	}
	return commits, err
}

// pipe runs git and returns its exact output.
func (s Sieve) pipe(ctx context.Context, input string, args ...string) (string, error) {
	var output strings.Builder
	err := s.Repo.Stream(ctx, strings.NewReader(input), &output, args...)
	return output.String(), err
}
