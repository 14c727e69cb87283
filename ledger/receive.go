package ledger

import (
	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// CheckPush judges a push that would move [Ref] from old to next, for the repository that receives
// it. The ledger may only grow, by valid entries, or change sides at an owner's end of a fork. It
// returns the authority and the entries that the push would bring. Equal hashes ask for the ledger
// as it is.
func (l *Ledger) CheckPush(old, next git.Hash) (Authority, []Record, error) {
	f, err := l.foldTo(old, l.whole())
	if err != nil {
		return Authority{}, nil, err
	}
	if f.unsaved {
		wholeCache.Save(l.repo, f) // only what the ref holds: the push may yet be refused
	}
	verified := f.State.Tip
	if f, err = l.foldTo(next, f); err != nil {
		return Authority{}, nil, err
	}
	if err := l.checkContinues(f, verified, "this push"); err != nil {
		return Authority{}, nil, problem.Newf("%w", err).
			Hint("%s only grows here: catch up with `git uap sync`", Ref)
	}
	known := max(f.Position(old), f.Position(verified))
	if switched := old != "" && known == 0; switched {
		// The kept side may have void entries from before, and its landings are not this push's.
		return f.State.Authority, nil, nil
	}
	if err := f.CheckReceived("the ledger", known); err != nil {
		return Authority{}, nil, err
	}
	var records []Record
	for record, err := range l.recordsAfter(f, known) {
		if err != nil {
			return Authority{}, nil, err
		}
		records = append(records, record)
	}
	return f.State.Authority, records, nil
}
