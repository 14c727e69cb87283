package ledger

import (
	"context"
	"fmt"

	"github.com/go-git/go-git/v5/plumbing"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/chain"
)

// SetAnchor makes every push of the ledger also advance a branch, since a forge can
// protect a branch from rewinds and cannot protect [Ref]. An empty Branch ends that.
type SetAnchor struct {
	Branch string `json:"branch"`
}

func (e SetAnchor) Subject() string {
	return fmt.Sprintf("Anchor the ledger in the branch %q", e.Branch)
}

func (e SetAnchor) apply(s *State, at stamp) error {
	if err := at.need("anchor the ledger"); err != nil {
		return err
	}
	if e.Branch != "" && plumbing.NewBranchReferenceName(e.Branch).Validate() != nil {
		return problem.Newf("%.80q cannot be a branch's name", e.Branch)
	}
	s.Anchor = e.Branch
	return nil
}

func anchorRef(f *fold) string {
	if f.State.Anchor == "" {
		return ""
	}
	return git.Heads + f.State.Anchor
}

// checkAnchor refuses a remote whose ledger lacks what its protected branch holds.
func checkAnchor(r *chain.Remote, f *fold) error {
	anchored := r.Refs[anchorRef(f)]
	if f.Continues(anchored) {
		return nil
	}
	return problem.Refusef(
		"the ledger in %s was rewound or forked: it lacks %s, which the branch %s holds",
		r.Name, anchored.Short(), f.State.Anchor).Hint("put it back with `git uap sync`")
}

func (l *Ledger) restoreFrom(anchored git.Hash, ours *fold, name string) (*fold, error) {
	f, err := l.foldTo(anchored, l.whole())
	if err == nil {
		err = l.checkContinues(f, ours.State.Tip, name)
	}
	if err != nil {
		return nil, err
	}
	return f, l.switchTo(f)
}

// checkNewAnchor looks at a branch that only the entries being pushed make the anchor, and refuses
// one that is in other use.
func checkNewAnchor(ctx context.Context, r *chain.Remote, f *fold) error {
	anchor := anchorRef(f)
	if _, seen := r.Refs[anchor]; seen || anchor == "" {
		return nil
	}
	if err := r.Look(ctx, anchor); err != nil {
		return err
	}
	if !f.Continues(r.Refs[anchor]) {
		return problem.Refusef(
			"the ledger cannot be anchored in %s: that branch of %s holds something else",
			f.State.Anchor, r.Name).
			Hint("rename or delete the branch there, then try again")
	}
	return nil
}
