package harvest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/orchestrator/runner/conceal"
)

// Sieve makes a worker's commits fit to push.
type Sieve struct {
	// Repo is a bare repository for the sieve alone, with the history of Start and Base.
	Repo *git.Repo
	// Start is the commit that the worker began at, and Base the tip of the base branch.
	Start, Base git.Hash
	// Files is the worker's checkout. Only the names in it are read.
	Files fs.FS
	// Secrets are the values that no commit may have.
	Secrets []conceal.Secret
	// Gather is called once all is committed, to save what lies outside git's objects. It returns
	// the names of what it had to leave in the clone, which no commit may then have either.
	Gather func() ([]conceal.Secret, error)
}

// Sift reads the output of [CollectScript]. The commits of the harvest are then in the Repo.
func (s Sieve) Sift(ctx context.Context, collected io.Reader) (Harvest, error) {
	input := bufio.NewReaderSize(collected, 64<<10)
	finds, err := readFinds(input)
	if err != nil {
		return Harvest{}, err
	}
	err = s.Repo.Stream(ctx, input, nil, "index-pack", "--stdin", "--fsck-objects")
	if err != nil {
		return Harvest{}, err
	}
	if len(finds) == 1 && finds[0].commit == s.Start {
		return Harvest{}, nil
	}
	withheld, err := s.Gather()
	if err != nil {
		return Harvest{}, err
	}
	s.Secrets = slices.Concat(s.Secrets, withheld)
	r, err := s.newRewrite(ctx, finds)
	if err != nil {
		return Harvest{}, err
	}
	r.withheld = r.withheld || len(withheld) > 0
	if err := r.run(ctx); err != nil {
		return Harvest{}, err
	}
	return r.harvest(ctx, finds)
}

func (r *rewrite) harvest(ctx context.Context, finds []find) (Harvest, error) {
	head := r.successor(finds[0].commit)
	h := Harvest{Leaks: r.leaks, Partial: r.withheld}
	for _, folder := range list.Keys(r.generated) {
		h.Generated = append(h.Generated, r.secrets.Redact(folder)) // the worker chose all names
	}
	if head != r.Start {
		h.Head = head
	}
	for _, f := range finds[1:] {
		if f.kind == published || f.isForeign() && r.folders.holding(f.name+"/") != "" {
			continue
		}
		delete(r.unlinked, f.name)
		left := Leftover{What: r.secrets.Redact(f.String()), Head: r.successor(f.commit)}
		if left.Head == head || left.Head == r.Start { // all that it held was sifted out
			left.Head = ""
			if !f.isForeign() {
				continue
			}
		}
		h.Partial = h.Partial || f.isForeign() && f.kind != checkout
		onlyHistory := f.kind == nestedPast || f.kind == halfRebase
		left.Spare = onlyHistory || left.Head != "" && r.addsNothing(ctx, head, left.Head)
		h.Leftovers = append(h.Leftovers, left)
	}
	for _, path := range list.Keys(r.unlinked) {
		what := "the link " + r.secrets.Redact(path) +
			", to a commit that is not known to be published"
		h.Leftovers, h.Partial = append(h.Leftovers, Leftover{What: what}), true
	}
	if excess := len(h.Leftovers) - MaxLeftovers; excess > 0 {
		rest := Leftover{What: fmt.Sprintf("%d more branches, stashes or repositories", excess+1)}
		h.Leftovers, h.Partial = append(h.Leftovers[:MaxLeftovers-1], rest), true
	}
	return h, ctx.Err()
}

// addsNothing reports whether head surely has all of side's changes, as it has a backup branch's.
func (s Sieve) addsNothing(ctx context.Context, head, side git.Hash) bool {
	if untracked, err := s.Repo.Lookup(string(side) + "^3"); err != nil || untracked != "" {
		return false // a stash keeps new files in a third parent
	}
	merged, err := s.Repo.RunContext(ctx, "merge-tree", "--write-tree", string(head), string(side))
	if err != nil {
		return false
	}
	tree, err := s.Repo.Lookup(string(head) + "^{tree}")
	return err == nil && git.Hash(merged) == tree
}
