package approvals

import (
	"errors"
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/internal/chain"
)

// CheckPush refuses a push to this repository unless the refs that this package [Owns] only grow,
// by valid entries of shared requests. A closed request's ref may go, in the push that archives it.
func (b *Book) CheckPush(moves []git.Move) error {
	moves = slices.DeleteFunc(slices.Clone(moves), func(m git.Move) bool { return !Owns(m.Ref) })
	if len(moves) == 0 {
		return nil
	}
	v, err := b.begin()
	if err != nil {
		return err
	}
	var shelf []shelved
	if i := slices.IndexFunc(moves, func(m git.Move) bool { return m.Ref == sharedArchive }); i >= 0 {
		if shelf, err = v.checkArchivePush(moves[i]); err != nil {
			return err
		}
	}
	for _, move := range moves {
		switch id, isRequest := idOf(move.Ref); {
		case move.Ref == sharedArchive:
		case !isRequest:
			return problem.Refusef("%s is no shared request, and stays in its clone", move.Ref)
		case move.New != "":
			err = v.checkChainPush(id, move)
		case !slices.ContainsFunc(shelf, func(s shelved) bool { return s.place == place{id, move.Old} }):
			return problem.Refusef("%s can be deleted only by the push that archives it", move.Ref)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *view) checkGrows(move git.Move) error {
	_, err := chain.Between(v.repo, move.Old, move.New)
	if errors.Is(err, chain.ErrDiverged) {
		return problem.Refusef("%s only grows, and this push would rewind it", move.Ref)
	}
	return err
}

// checkArchivePush returns what the push adds to the archive.
func (v *view) checkArchivePush(move git.Move) ([]shelved, error) {
	if err := v.checkGrows(move); err != nil {
		return nil, err
	}
	shelf, err := v.shelf(move.New, "^"+move.Old)
	if err != nil {
		return nil, err
	}
	if len(shelf) == 0 {
		return nil, problem.Refusef("this push to %s archives no request", move.Ref)
	}
	added := make([]place, len(shelf))
	for i, s := range shelf {
		if added[i] = s.place; v.refs[refOf(s.id)] != "" && v.refs[refOf(s.id)] != s.tip {
			return nil, problem.Refusef("this push would archive request %s without all its entries", s.id)
		}
	}
	chains, err := v.foldAll(added...)
	for _, f := range chains {
		if !f.Shared || f.Status.Open() {
			return nil, problem.Refusef("%s is not a shared request that has closed, so it cannot be archived", f.ID)
		}
	}
	return shelf, err
}

func (v *view) checkChainPush(id ID, move git.Move) error {
	if err := v.checkGrows(move); err != nil {
		return err
	}
	if move.Old == "" {
		shelf, err := v.shelf(v.refs[sharedArchive])
		if err != nil {
			return err
		}
		if slices.ContainsFunc(shelf, func(s shelved) bool { return s.id == id }) {
			return problem.Refusef("request %s is archived, and cannot be opened again", id)
		}
	}
	versions := []place{{id, move.New}}
	if move.Old != "" {
		versions = append(versions, place{id, move.Old})
	}
	chains, err := v.foldAll(versions...)
	if err != nil {
		return err
	}
	pushed, voidBefore := chains[0], 0
	if move.Old != "" {
		voidBefore = len(chains[1].Void)
	}
	switch {
	case len(pushed.Void) > voidBefore:
		void := pushed.Void[voidBefore]
		return problem.Refusef("the entry %s of request %s is void: %s", void.Entry.Short(), id, void.Reason)
	case pushed.Lacks != "":
		return problem.Refusef("request %s names a ledger entry that is not here", id).Hint("publish the ledger first, with `git uap sync`")
	case !pushed.Shared:
		return problem.Refusef("%s is no shared request, and stays in its clone", move.Ref)
	}
	return nil
}
