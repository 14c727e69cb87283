package ledger

import (
	"context"
	"errors"
	"slices"

	"git-uap/internal/git"
	"git-uap/ledger/chain"
)

// Synced says what [Ledger.Sync] did.
type Synced struct {
	Remote string   `json:"remote"`
	Tip    git.Hash `json:"tip"`
	// Fetched and Pushed count entries.
	Fetched int `json:"fetched"`
	Pushed  int `json:"pushed"`
	// Published is set the first time, and Repaired when a rewind was put right.
	Published bool `json:"published"`
	Repaired  bool `json:"repaired"`
}

// Sync makes this clone's ledger and a remote's the same, by giving the one that has less the
// rest. From then on every write goes through that remote. It fails on a fork: see
// [Writer.EndFork].
func (l *Ledger) Sync(ctx context.Context, name string) (Synced, error) {
	return chain.Retry(ctx, l.repo, func() (Synced, error) { return l.syncOnce(ctx, name) })
}

func (l *Ledger) syncOnce(ctx context.Context, name string) (Synced, error) {
	inUse, err := l.Remote()
	if err != nil {
		return Synced{}, err
	}
	ours, err := l.read()
	if err != nil {
		return Synced{}, err
	}
	remote, theirs, err := l.look(ctx, name, l.whole())
	if err != nil {
		return Synced{}, err
	}
	anchored := remote.Refs[anchorRef(ours)]
	if !theirs.Continues(anchored) && !ours.Continues(anchored) {
		// The anchor has more than either: it is the copy to restore from.
		if ours, err = l.restoreFrom(anchored, ours, name); err != nil {
			return Synced{}, err
		}
	}
	synced := Synced{Remote: name}
	newest := theirs
	if ours.Compare(&theirs.Line) == chain.Rewound {
		newest = ours
		synced.Published, synced.Repaired = inUse != name, inUse == name
	} else if err := l.checkContinues(theirs, ours.State.Tip, name); err != nil {
		return Synced{}, err
	}
	synced.Tip = newest.Head()
	synced.Fetched = newest.CountNotIn(&ours.Line)
	synced.Pushed = newest.CountNotIn(&theirs.Line)
	if err := l.publish(ctx, remote, newest, inUse); err != nil {
		return Synced{}, err
	}
	if newest.Head() != ours.Head() {
		err = l.switchTo(newest)
	}
	return synced, err
}

// publish gives remote what it lacks of f, and makes it the one in use. It goes back to the former
// only if the push surely failed.
func (l *Ledger) publish(ctx context.Context, remote *chain.Remote, f *fold, former string) error {
	// From here on local writes must go through the remote, or one that races with this push would
	// fork.
	if err := l.repo.SetConfig(remoteKey, remote.Name); err != nil {
		return err
	}
	lags := func(ref string) bool { return remote.Refs[ref] != f.Head() }
	if !slices.ContainsFunc(refsOf(f), lags) {
		return nil
	}
	err := push(ctx, remote, f)
	if err != nil && !errors.Is(err, chain.ErrUnclear) {
		return errors.Join(err, l.repo.SetConfig(remoteKey, former))
	}
	return err
}
