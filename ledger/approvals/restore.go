package approvals

import (
	"os"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger/mission"
)

// Restoration says what [Book.Restore] did for one request.
type Restoration struct {
	ID mission.RequestID
	// Pruned says that git no longer has all its entries. It stays closed unless the remote brings
	// them back.
	Pruned bool
}

// Restore undoes what [Verification.Rewound] lists, as far as it can without a remote.
func (b *Book) Restore() ([]Restoration, error) {
	v, err := b.read()
	if err != nil {
		return nil, err
	}
	rewound, err := v.rewound()
	if err != nil {
		return nil, err
	}
	var restored []Restoration
	for _, id := range list.Keys(rewound) {
		done := Restoration{ID: id}
		if archived := rewound[id]; archived {
			err = v.move(git.Move{Ref: refOf(id), Old: v.refs[refOf(id)]})
		} else {
			done.Pruned, err = v.putBack(id)
		}
		if err != nil {
			return restored, err
		}
		restored = append(restored, done)
	}
	return restored, nil
}

// putBack moves a request's ref to the newest tip that it has reached and git still has, and notes
// the others as pruned.
func (v *snapshot) putBack(id mission.RequestID) (pruned bool, err error) {
	var kept []string
	for _, n := range v.reached[id] {
		found, err := v.hasChain(n.tip)
		if err != nil {
			return false, err
		}
		if found {
			kept = append(kept, string(n.tip))
			continue
		}
		pruned = true
		if err := os.Rename(v.noteFile(id, n), v.noteFile(id, note{n.tip, true})); err != nil {
			return false, err
		}
	}
	if len(kept) == 0 {
		return pruned, nil
	}
	tips, err := v.repo.Run(append([]string{"merge-base", "--independent"}, kept...)...)
	if err != nil {
		return false, err
	}
	newest, _, _ := strings.Cut(tips, "\n")
	return pruned, v.move(git.Move{Ref: refOf(id), Old: v.refs[refOf(id)], New: git.Hash(newest)})
}

// hasChain reports whether git can read a commit and all before it.
func (b *Book) hasChain(tip git.Hash) (bool, error) {
	const unreadableObject = 128
	_, err := b.repo.Run("rev-list", "--quiet", string(tip))
	if git.ExitCode(err) == unreadableObject {
		return false, nil
	}
	return err == nil, err
}
