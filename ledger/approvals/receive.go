package approvals

import (
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
)

// CheckPush refuses a push to this repository unless the refs that this package [Owns] only grow,
// by valid entries of shared requests. A closed request's ref may go, in the push that archives it.
func (b *Book) CheckPush(moves []git.Move) error {
	moves = list.Filter(moves, func(m git.Move) bool { return Owns(m.Ref) })
	if len(moves) == 0 {
		return nil
	}
	v, err := b.begin()
	if err != nil {
		return err
	}
	var archived []chainTip
	archives := func(m git.Move) bool { return m.Ref == sharedArchive }
	if i := slices.IndexFunc(moves, archives); i >= 0 {
		if archived, err = v.checkArchivePush(moves[i]); err != nil {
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
		case !slices.Contains(archived, chainTip{id, move.Old}):
			return problem.Refusef("%s can be deleted only by the push that archives it", move.Ref)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkArchivePush returns what the push adds to the archive.
func (v *snapshot) checkArchivePush(move git.Move) ([]chainTip, error) {
	if err := chain.CheckGrows(v.repo, move); err != nil {
		return nil, err
	}
	index, err := v.archiveIndex(move.Old, move.New)
	if err != nil {
		return nil, err
	}
	if len(index) == 0 {
		return nil, problem.Refusef("this push to %s archives no request", move.Ref)
	}
	added := make([]chainTip, len(index))
	for i, s := range index {
		added[i] = s.chainTip
		if tip := v.refs[refOf(s.id)]; tip != "" && tip != s.tip {
			return nil, problem.Refusef(
				"this push would archive request %s without all its entries", s.id)
		}
	}
	chains, err := v.foldAll(added...)
	for _, f := range chains {
		if !f.Shared {
			return nil, problem.Refusef("%s is no shared request, so it cannot be archived", f.ID)
		}
		if f.Status.Open() {
			return nil, problem.Refusef("request %s is still open, so it cannot be archived", f.ID)
		}
	}
	return added, err
}

func (v *snapshot) checkChainPush(id mission.RequestID, move git.Move) error {
	if err := chain.CheckGrows(v.repo, move); err != nil {
		return err
	}
	if move.Old == "" {
		index, err := v.archiveIndex("", v.refs[sharedArchive])
		if err != nil {
			return err
		}
		if slices.ContainsFunc(index, func(s indexRow) bool { return s.id == id }) {
			return problem.Refusef("request %s is archived, and cannot be opened again", id)
		}
	}
	chains, err := v.foldAll(chainTip{id, move.New})
	if err != nil {
		return err
	}
	pushed := chains[0]
	known := pushed.Line.Position(move.Old)
	if err := pushed.Line.CheckReceived("request "+string(id), known); err != nil {
		return err
	}
	switch {
	case pushed.Lacks != "":
		return problem.Refusef("request %s names a ledger entry that is not here", id).
			Hint("publish the ledger first, with `git uap sync`")
	case !pushed.Shared:
		return problem.Refusef("%s is no shared request, and stays in its clone", move.Ref)
	}
	return nil
}
