package ledger

import (
	"context"
	"fmt"
	"strings"

	"git-uap/internal/atomicfile"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/chain"
)

// verifiedFile names the newest valid entry that this clone has seen. Signatures cannot show
// that entries were cut off the end, and this can.
const verifiedFile = "verified"

func (l *Ledger) verified() (git.Hash, error) {
	data, err := fspath.ReadIfThere(l.repo.Private(verifiedFile))
	verified := git.Hash(strings.TrimSpace(string(data)))
	if err == nil && data != nil && !verified.Valid() {
		err = fmt.Errorf("%s names no entry", l.repo.Private(verifiedFile))
	}
	if err != nil {
		return "", problem.Newf("cannot tell whether the ledger was rewound: %w", err).
			Hint("compare `git rev-parse %s` with another clone's, then delete that file", Ref)
	}
	return verified, nil
}

// noteVerified reports no failure, since a clone that cannot be written still reads.
func (l *Ledger) noteVerified(entry git.Hash) {
	if noted, _ := l.verified(); noted != entry {
		_ = atomicfile.WriteFlushed(l.repo.Private(verifiedFile), []byte(entry+"\n"), 0o600)
	}
}

func rewound(where string, tip, verified git.Hash) error {
	how := " to " + tip.Short()
	if tip == "" {
		how = ": it is gone"
	}
	return problem.Refusef(
		"the ledger in %s was rewound%s, though this clone has verified it up to %s",
		where, how, verified.Short()).Hint("put it back with `git uap sync`")
}

// checkContinues refuses a fold that lacks the verified entry, unless it holds the end of that
// fork. The signer of that must be an owner on both sides, or a removed owner could fork off
// before their removal and declare that the truth.
func (l *Ledger) checkContinues(f *fold, verified git.Hash, where string) error {
	if f.Continues(verified) {
		return nil
	}
	ours, err := l.foldTo(verified, newFold())
	if err != nil {
		return problem.Refusef("the ledger in %s was rewound or forked: it lacks the entry %s "+
			"that this clone has verified, and %w",
			where, verified.Short(), err).
			Hint("run `git uap sync` in a clone that has that entry, and then here; if none has, "+
				"accept the loss by deleting %s", l.repo.Private(verifiedFile))
	}
	if ours.Compare(&f.Line) == chain.Rewound {
		return rewound(where, f.State.Tip, verified)
	}
	ender := f.ForkEnds[ours.FirstNotIn(&f.Line)]
	if ours.State.isOwner(ender) && !ours.abandons(f) {
		return nil
	}
	return problem.Refusef("the ledger in %s has forked: it goes on to %s, without the entry %s "+
		"that this clone has verified",
		where, f.State.Tip.Short(), verified.Short()).
		Hint("compare `git log %s...%s`; then an owner runs `git uap sync --keep ours` or "+
			"`--keep theirs`", verified.Short(), f.State.Tip.Short())
}

// Restore moves the local ref back to the newest entry that this clone has verified, if it was cut
// off from that. It goes to the remote only for entries that git has since pruned.
func (l *Ledger) Restore(ctx context.Context) (restored bool, err error) {
	_, refusal := l.read()
	if !problem.IsRefusal(refusal) {
		return false, refusal
	}
	f, err := l.verifiedFold()
	if err != nil {
		if name, _ := l.Remote(); name != "" && l.repo.Remote(name).Fetch(ctx, Ref) == nil {
			f, err = l.verifiedFold()
		}
	}
	if err != nil || f.Head() == "" {
		return false, refusal
	}
	return true, l.switchTo(f)
}

func (l *Ledger) verifiedFold() (*fold, error) {
	verified, err := l.verified()
	if err != nil {
		return nil, err
	}
	return l.foldTo(verified, newFold()) // a cache would outlive entries that git has pruned
}
