package ledger

import (
	"context"
	"errors"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/chain"
)

// Side is one side of a fork.
type Side string

// The sides.
const (
	Ours   Side = "ours"   // this clone's
	Theirs Side = "theirs" // the remote's
)

// EndFork signs an entry on the side to keep and publishes it, which makes clones on the
// other side come over. The writer must be an owner on both. The other side's entries stop
// counting. Keeping ours against another ledger altogether replaces that one; clones follow when
// their policy's pin does.
func (w Writer) EndFork(ctx context.Context, name string, keep Side) error {
	l := w.ledger
	ours, err := l.read()
	if err != nil {
		return err
	}
	remote, theirs, err := l.look(ctx, name, l.whole())
	if errors.Is(err, ErrNotPinned) && keep == Ours {
		return w.replace(ctx, remote, ours)
	}
	if err != nil {
		return err
	}
	kept, dropped := ours, theirs
	if keep == Theirs {
		kept, dropped = theirs, ours
	}
	abandoned := dropped.FirstNotIn(&kept.Line)
	if ours.Compare(&theirs.Line) != chain.Forked {
		return problem.Refusef("the ledger has not forked between this clone and %s", name).
			Hint("run `git uap sync` without --keep")
	}
	if !dropped.State.isOwner(w.signer.PublicKey()) {
		return problem.Refusef("only someone who is an owner on both sides can end a fork").
			Hint("ask one; if there is none, start anew with `git uap init --replace`")
	}
	if dropped.abandons(kept) {
		return problem.Refusef("an owner has abandoned that side for good").
			Hint("keep the other side")
	}
	end := []Entry{endFork{abandoned}}
	adopt := func() error { return l.switchTo(kept) }
	return w.write(ctx, kept, remote, chain.NewNonce(), end, adopt)
}

func (w Writer) replace(ctx context.Context, remote *chain.Remote, ours *fold) error {
	if !ours.State.isOwner(w.signer.PublicKey()) {
		return problem.Refusef("only an owner of this ledger can publish it in place of another").
			Hint("see `git uap principal list`")
	}
	replaced := remote.Refs[Ref]
	return push(ctx, remote, ours, git.Move{Ref: abandonedRef(replaced), New: replaced})
}

// endFork tells clones on the other side of a fork to leave it.
type endFork struct {
	// Abandoned is the other side's first entry, which every clone on that side has.
	Abandoned git.Hash `json:"abandoned"`
}

func (e endFork) Subject() string {
	return "End a fork, abandoning the side that starts at " + e.Abandoned.Short()
}

func (e endFork) apply(_ *State, at stamp) error {
	if !e.Abandoned.Valid() {
		return problem.Newf("%.80q is not a commit's full name", e.Abandoned)
	}
	return at.need("end a fork")
}

// abandons reports whether f has ended its fork with other. That is for good: if
// both sides could end one fork, replaying either ending would switch clones at will.
func (f *fold) abandons(other *fold) bool { return f.ForkEnds[other.FirstNotIn(&f.Line)] != "" }

const abandonedRefs = "refs/uap/abandoned/"

// Owns reports whether ref holds the ledger, or one that was set aside.
func Owns(ref string) bool { return ref == Ref || strings.HasPrefix(ref, abandonedRefs) }

func abandonedRef(tip git.Hash) string { return abandonedRefs + tip.Short() }

// setAside keeps a ref to old, unless next continues it.
func (l *Ledger) setAside(old git.Hash, next *fold) error {
	if next.Continues(old) {
		return nil
	}
	_, err := l.repo.Flushing().Run("update-ref", abandonedRef(old), string(old))
	return err
}

// Abandoned reports whether an entry is part of a ledger, or a side of a fork, that this clone has
// set aside.
func (l *Ledger) Abandoned(entry git.Hash) (bool, error) {
	if found, err := l.repo.HasCommit(entry); !found || err != nil {
		return false, err
	}
	refs, err := l.repo.Run("for-each-ref", "--contains", string(entry), abandonedRefs)
	return refs != "", err
}
