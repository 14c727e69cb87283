package ledger

import (
	"context"
	"fmt"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/sign"
	"git-uap/ledger/chain"
)

// Writer appends entries that one key signs.
type Writer struct {
	ledger *Ledger
	signer sign.Signer
	moves  []git.Move
	asIs   bool // keeps a write from raising the format by itself
	fresh  bool // see [Writer.JustFetched]
}

// As returns a writer for signer's key.
func (l *Ledger) As(signer sign.Signer) Writer { return Writer{ledger: l, signer: signer} }

// Moving makes an update also move other refs, all or nothing: on the remote if the ledger is
// published, and here if not. If one of them has moved meanwhile, the update fails with a
// [*git.MovedError].
func (w Writer) Moving(moves ...git.Move) Writer {
	w.moves = moves
	return w
}

// JustFetched saves an update its first look at the remote, for a caller that has only now taken
// one. If the remote has moved on even so, the push loses its lease, as in any race.
func (w Writer) JustFetched() Writer {
	w.fresh = true
	return w
}

// Update appends the entries that decide returns, all or none, and returns the state after them.
// A published ledger is fetched first, and the entries count only once the remote has them.
// An owner's write raises an unpublished one to the newest format, which decide sees already.
//
// When another writer gets in first, decide is called again with the newer state.
// It must not change or keep the state that it is given.
func (w Writer) Update(ctx context.Context, decide func(State) ([]Entry, error)) (State, error) {
	nonce, current := chain.NewNonce(), w.ledger.current
	if w.fresh {
		current = w.ledger.lastSeen
	}
	return chain.Retry(ctx, w.ledger.repo, func() (State, error) {
		f, remote, err := current(ctx)
		current = w.ledger.current // for a try after a lost race
		if err != nil {
			return State{}, err
		}
		if f.Nonces[nonce] {
			// The race was lost to an unanswered push of our own, which arrived late.
			return f.State, nil
		}
		var raise []Entry
		seen := f.State
		if remote == nil && w.raises(seen) {
			raise = []Entry{raiseFormat{chain.Newest}}
			seen.Format = chain.Newest
		}
		entries, err := decide(seen)
		if err != nil || len(entries) == 0 {
			return f.State, err
		}
		old := f.Head()
		adopt := func() error { return w.ledger.adopt(f, old, w.moves...) }
		if remote != nil {
			adopt = func() error { return w.ledger.follow(f, old) }
		}
		if err := w.write(ctx, f, remote, nonce, append(raise, entries...), adopt); err != nil {
			return State{}, err
		}
		return f.State, nil
	}, w.moves...)
}

// Append is [Writer.Update] for entries that do not depend on the state.
func (w Writer) Append(ctx context.Context, entries ...Entry) (State, error) {
	return w.Update(ctx, func(State) ([]Entry, error) { return entries, nil })
}

// write is the one way that entries get into the ledger. It folds them into f and makes them
// count: on the remote, or here if that is nil. Then, or for that, adopt moves the local ref.
func (w Writer) write(
	ctx context.Context, f *fold, remote *chain.Remote, nonce string, entries []Entry,
	adopt func() error,
) error {
	if len(entries) > 1 {
		w.signer = sign.ForBatch(w.signer)
	}
	draft := chain.NewDraft(w.ledger.repo, w.signer)
	for i, entry := range entries {
		envelope, err := wrap(f.State.Format, entry, w.ledger.Now(), nonce)
		if err != nil {
			return err
		}
		if i > 0 {
			envelope.Nonce = fmt.Sprint(nonce, ".", i)
		}
		hash, err := draft.Append(f.Head(), envelope, f.judge)
		if err != nil {
			return err
		}
		f.advance(hash, nil)
	}
	if remote == nil {
		return draft.Commit(ctx, nil, nil, adopt)
	}
	moves, err := movesTo(ctx, remote, f)
	if err != nil {
		return err
	}
	return draft.Commit(ctx, remote, append(moves, w.moves...), adopt)
}

// adopt moves the local ref from old to f's head.
func (l *Ledger) adopt(f *fold, old git.Hash, moves ...git.Move) error {
	own := git.Move{Ref: Ref, Old: old, New: f.Head()}
	if err := l.repo.UpdateRefs(append(slices.Clip(moves), own)...); err != nil {
		return err
	}
	l.keep(f)
	return nil
}
