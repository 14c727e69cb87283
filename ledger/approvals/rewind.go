package approvals

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
)

// Signatures cannot show that a spend was cut off the end of a chain. So until a request is archived, this folder
// has a file ID-TIP for each tip that the clone has given its ref. Files are only added, so racing writers lose none.
const reachedFolder = "reached"

func (b *Book) reachedTips() (map[ID][]ledger.Hash, error) {
	files, err := os.ReadDir(privateFile(b.repo, reachedFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, problem.Newf("cannot tell whether a request was rewound: %w", err)
	}
	reached := map[ID][]ledger.Hash{}
	for _, file := range files {
		name, tip, _ := strings.Cut(file.Name(), "-")
		if id, ok := idOf(requestRefs + name); ok && ledger.Hash(tip).Valid() {
			reached[id] = append(reached[id], ledger.Hash(tip))
		}
	}
	return reached, nil
}

// move updates this clone's refs, and remembers where that leaves each request. Only archiving deletes a request's ref.
func (v *snapshot) move(moves ...git.Move) error {
	if err := v.repo.UpdateRefs(moves...); err != nil {
		return err
	}
	for _, m := range moves {
		if id, isRequest := idOf(m.Ref); isRequest && m.New == "" {
			v.forget(id)
		} else if isRequest {
			_ = atomicfile.Write(v.reachedFile(id, m.New), nil, 0o600) // the ref has moved, whatever becomes of the note
		}
	}
	return nil
}

func (b *Book) reachedFile(id ID, tip ledger.Hash) string {
	return privateFile(b.repo, reachedFolder, string(id)+"-"+string(tip))
}

// forget drops the notes on an archived request. One that stays behind does no harm.
func (v *snapshot) forget(id ID) {
	for _, tip := range v.reached[id] {
		_ = os.Remove(v.reachedFile(id, tip))
	}
	_ = os.RemoveAll(privateFile(v.repo, toldFolder, string(id)))
}

// cutShort reports whether a chain lacks an entry that it has had in this clone.
func (v *snapshot) cutShort(f folded) bool {
	return !f.Archived && slices.ContainsFunc(v.reached[f.ID], func(tip ledger.Hash) bool { return !slices.Contains(f.Line, tip) })
}

// checkNotArchived refuses a ref that was put back after its request was archived, and so has no notes.
func (v *snapshot) checkNotArchived(id ID) error {
	if len(v.reached[id]) > 0 {
		return nil
	}
	archived, err := v.archivedIDs()
	if archived[id] {
		return problem.Refusef("request %s was rewound in this clone: it is archived, and has a ref again", id).
			Hint("put that right with `git uap sync`")
	}
	return err
}

func (v *snapshot) archivedIDs() (map[ID]bool, error) {
	index, err := v.archiveIndex("", v.refs[privateArchive], v.refs[sharedArchive])
	ids := make(map[ID]bool, len(index))
	for _, s := range index {
		ids[s.id] = true
	}
	return ids, err
}

// rewound returns the requests whose ref was cut short, deleted or put back, and whether each is archived.
func (v *snapshot) rewound() (map[ID]bool, error) {
	archived, err := v.archivedIDs()
	found := map[ID]bool{}
	for _, f := range v.chains {
		if archived[f.ID] || v.cutShort(f) {
			found[f.ID] = archived[f.ID]
		}
	}
	for id := range v.reached {
		if v.refs[refOf(id)] == "" && !archived[id] {
			found[id] = false
		}
	}
	return found, err
}

// Restore undoes what [Verification.Rewound] lists, without a remote, and names the requests that it changed.
// One whose entries git has since pruned stays closed.
func (b *Book) Restore() ([]ID, error) {
	v, err := b.read()
	if err != nil {
		return nil, err
	}
	rewound, err := v.rewound()
	if err != nil {
		return nil, err
	}
	var restored []ID
	for _, id := range slices.Sorted(maps.Keys(rewound)) {
		move := git.Move{Ref: refOf(id), Old: v.refs[refOf(id)]}
		if archived := rewound[id]; !archived {
			if move.New, err = v.newestReached(id); err != nil {
				return restored, err
			}
			if move.New == "" {
				continue
			}
		}
		if err := v.move(move); err != nil {
			return restored, err
		}
		restored = append(restored, id)
	}
	return restored, nil
}

// newestReached returns "" if any of a request's entries is gone from the repository.
func (v *snapshot) newestReached(id ID) (ledger.Hash, error) {
	args := []string{"merge-base", "--independent"}
	for _, tip := range v.reached[id] {
		if found, err := v.repo.HasCommit(tip); !found || err != nil {
			return "", err
		}
		args = append(args, string(tip))
	}
	tips, err := v.repo.Run(args...)
	newest, _, _ := strings.Cut(tips, "\n")
	return ledger.Hash(newest), err
}
