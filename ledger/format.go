package ledger

import (
	"context"
	"fmt"

	"git-uap/internal/problem"
	"git-uap/ledger/chain"
)

// raiseFormat says that later entries follow newer rules. A build that lacks those stops at it.
type raiseFormat struct {
	Format chain.Format `json:"format"`
}

func (e raiseFormat) Subject() string { return fmt.Sprint("Raise the format to ", e.Format) }

func (e raiseFormat) apply(s *State, at stamp) error {
	if e.Format <= s.Format {
		return problem.Refusef("format %d is no higher than the ledger's", e.Format)
	}
	if err := at.need("raise the format"); err != nil {
		return err
	}
	s.Format = e.Format
	return nil
}

// Upgrade raises the ledger to the newest format, if it is not there. From then on
// an older git uap reads none of it, so only an owner's own command does this to a published one.
func (w Writer) Upgrade(ctx context.Context) (State, error) {
	w.asIs = true
	return w.Update(ctx, func(s State) ([]Entry, error) {
		if s.Format == chain.Newest {
			return nil, nil
		}
		return []Entry{raiseFormat{chain.Newest}}, nil
	})
}

// KeepUp is [Writer.Upgrade] only where any write would do the same: by the owner of a ledger that
// is not published. It returns the state as [Ledger.Glance] does, and goes to no network.
func (w Writer) KeepUp(ctx context.Context) (State, error) {
	state, err := w.ledger.Glance()
	if err != nil || !w.raises(state) {
		return state, err
	}
	if remote, err := w.ledger.Remote(); err != nil || remote != "" {
		return state, err
	}
	return w.Upgrade(ctx)
}

// raises reports whether a write to an unpublished ledger also raises its format.
// Others push to a bare repository, so its ledger is as good as published.
func (w Writer) raises(s State) bool {
	behind := s.Format < chain.Newest && !w.asIs
	return behind && s.isOwner(w.signer.PublicKey()) && w.ledger.repo.Worktree != ""
}
