package ledger

import (
	"errors"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/chain"
	"git-uap/ledger/internal/cache"
)

func (l *Ledger) read() (*fold, error) { return l.readFrom(l.whole()) }

// tips returns the newest entry that this clone has verified, and what its ref holds. The ref is
// read last because writers move it first: the other way round, a concurrent write would look like
// a rewind.
func (l *Ledger) tips() (verified, head git.Hash, err error) {
	if verified, err = l.verified(); err != nil {
		return "", "", err
	}
	if head, err = l.repo.Lookup(Ref); err != nil {
		return "", "", unreadable(err)
	}
	return verified, head, nil
}

// readFrom catches f up with the local ref.
func (l *Ledger) readFrom(f *fold) (*fold, error) {
	verified, head, err := l.tips()
	if err != nil {
		return nil, err
	}
	if head == "" && verified == "" {
		return nil, noLedger()
	}
	if f, err = l.foldTo(head, f); err != nil {
		return nil, err
	}
	if err := l.checkContinues(f, verified, "this clone"); err != nil {
		return nil, err
	}
	if f.unsaved || f.State.Tip != verified {
		l.keep(f)
	}
	return f, nil
}

// glance returns one of the brief folds, and reads the whole one only if that is out of date.
func (l *Ledger) glance(file cache.File[*fold]) (*fold, error) {
	brief := l.cached(file)
	verified, head, err := l.tips()
	if err != nil {
		return nil, err
	}
	if head != "" && head == brief.Head() && verified == brief.State.Tip {
		return brief, l.checkPin(brief)
	}
	whole, err := l.read()
	if err != nil {
		return nil, err
	}
	return l.keepBrief(whole), nil
}

// foldTo returns the fold of the chain that ends at head. It uses up f, as a head start where that
// is one.
func (l *Ledger) foldTo(head git.Hash, f *fold) (*fold, error) {
	stretch, err := chain.Between(l.repo, f.Head(), head)
	if errors.Is(err, chain.ErrDiverged) {
		f = newFold()
		stretch, err = chain.Between(l.repo, "", head)
	}
	if errors.Is(err, chain.ErrDiverged) {
		return nil, noLedgerAtAll(head.Short() + " is no commit")
	}
	if err != nil {
		return nil, unreadable(err)
	}
	done := 0
	for link, err := range stretch.Links() {
		if err != nil {
			return nil, unreadable(err)
		}
		f.add(link)
		if f.State.ID == "" {
			return nil, noLedgerAtAll("its first entry is void, since " + f.Void[0].Reason)
		}
		if f.State.Format > chain.Newest {
			return nil, problem.Newf(
				"the ledger is in format %d, and this git uap knows only up to %d",
				f.State.Format, chain.Newest).
				Hint("upgrade git uap itself, by installing a newer version")
		}
		if done++; l.Progress != nil {
			l.Progress(done, stretch.Len())
		}
	}
	return f, l.checkPin(f)
}

func noLedgerAtAll(why string) error {
	return problem.Refusef("%w: %s", ErrNotPinned, why).
		Hint("put this clone's back with `git uap sync`, or fetch the pinned one with " +
			"`git uap init`")
}

func unreadable(err error) error {
	return problem.Newf("could not read the ledger: %w", err).Hint(chain.DamageHint)
}

func (l *Ledger) checkPin(f *fold) error {
	if l.pin == "" || f.State.ID == "" || l.pin == f.State.ID {
		return nil
	}
	return problem.Refusef("%w: it starts at %s, and the pin is %s", ErrNotPinned,
		f.State.ID.Short(), l.pin.Short()).
		Hint("if an owner replaced the ledger, update your checkout and run `git uap init`; if " +
			"not, run `git uap sync`")
}

// Verification is the outcome of checking every entry.
type Verification struct {
	Ledger  git.Hash     `json:"ledger"`
	Tip     git.Hash     `json:"tip"`
	Format  chain.Format `json:"format"`
	Entries int          `json:"entries"`
	Void    []chain.Void `json:"void"`
}

// Verify checks every signature and rule from the first entry on, trusting no cache.
func (l *Ledger) Verify() (Verification, error) {
	f, err := l.readFrom(newFold())
	if err != nil {
		return Verification{}, err
	}
	return Verification{
		Ledger: f.State.ID, Tip: f.Head(), Format: f.State.Format,
		Entries: f.Len(), Void: append([]chain.Void{}, f.Void...),
	}, nil
}
