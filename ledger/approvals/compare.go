package approvals

import (
	"maps"
	"slices"

	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/ledger/internal/chain"
)

// compare returns the moves that catch this clone up, and notes in remote where it is the one that falls short.
func (v *view) compare(remote *remoteCopy) ([]git.Move, error) {
	moves, archive, err := v.compareArchives(remote)
	if err != nil {
		return nil, err
	}
	tips := map[ID]ledger.Hash{} // theirs, of each chain that differs
	for _, p := range places(remote.refs) {
		tips[p.id] = p.tip
	}
	for _, f := range v.chains {
		if !f.Shared || tips[f.ID] == f.Tip {
			delete(tips, f.ID)
		} else {
			tips[f.ID] = remote.refs[refOf(f.ID)]
		}
	}
	if len(tips) == 0 {
		return moves, nil
	}
	shelf, err := v.shelf(archive)
	if err != nil {
		return nil, err
	}
	for _, s := range shelf {
		theirs, differs := tips[s.id]
		if ours := v.refs[refOf(s.id)]; differs && ours != "" {
			moves = append(moves, git.Move{Ref: refOf(s.id), Old: ours})
		}
		if theirs != "" {
			remote.revived = append(remote.revived, place{s.id, theirs})
		}
		delete(tips, s.id)
	}
	more, err := v.compareChains(remote, tips)
	remote.fetched = len(more)
	return append(moves, more...), err
}

// compareArchives takes over the remote's archive if that holds all that ours does, and returns the one to go by.
func (v *view) compareArchives(remote *remoteCopy) (moves []git.Move, archive ledger.Hash, err error) {
	ours, theirs := v.refs[sharedArchive], remote.refs[sharedArchive]
	if ours == theirs {
		return nil, ours, nil
	}
	if ours != "" {
		if remote.unshelved, err = v.missing(ours, theirs); err != nil || len(remote.unshelved) > 0 {
			return nil, ours, err
		}
	}
	return []git.Move{{Ref: sharedArchive, Old: ours, New: theirs}}, theirs, nil
}

// missing returns what the archive at from holds and the one at to does not.
func (b *Book) missing(from, to ledger.Hash) ([]shelved, error) {
	lost, err := b.shelf(from, "^"+to)
	if err != nil || len(lost) == 0 {
		return nil, err
	}
	gained, err := b.shelf(to, "^"+from)
	kept := map[place]bool{}
	for _, s := range gained {
		kept[s.place] = true
	}
	return slices.DeleteFunc(lost, func(s shelved) bool { return kept[s.place] }), err
}

func (v *view) compareChains(remote *remoteCopy, tips map[ID]ledger.Hash) ([]git.Move, error) {
	var both []place
	for id, theirs := range tips {
		both = append(both, place{id, theirs}, place{id, v.refs[refOf(id)]})
	}
	links, err := v.links(slices.DeleteFunc(both, func(p place) bool { return p.tip == "" })...)
	if err != nil {
		return nil, err
	}
	continues := func(tip, earlier ledger.Hash) bool {
		return earlier == "" || slices.ContainsFunc(links[tip], func(l chain.Link) bool { return l.Hash == earlier })
	}
	var moves []git.Move
	for _, id := range slices.Sorted(maps.Keys(tips)) {
		switch ours, theirs := v.refs[refOf(id)], tips[id]; {
		case continues(theirs, ours):
			f, err := v.foldLinks(place{id, theirs}, links[theirs])
			if err != nil {
				return nil, err
			}
			if f.Shared {
				moves = append(moves, git.Move{Ref: refOf(id), Old: ours, New: theirs})
			}
		case continues(ours, theirs):
			remote.behind = append(remote.behind, id)
		default:
			remote.forked = append(remote.forked, id)
		}
	}
	return moves, nil
}
