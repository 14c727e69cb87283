package approvals

import (
	"slices"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
)

// compare returns the moves that catch this clone up, and notes in remote where it is the one that
// falls short.
func (v *snapshot) compare(remote *remoteChains) ([]git.Move, error) {
	moves, archive, err := v.compareArchives(remote)
	if err != nil {
		return nil, err
	}
	tips := map[mission.RequestID]git.Hash{} // theirs, of each chain that differs
	for _, p := range chainTips(remote.Refs) {
		tips[p.id] = p.tip
	}
	for _, f := range v.chains {
		if !f.Shared || tips[f.ID] == f.Tip {
			delete(tips, f.ID)
		} else {
			tips[f.ID] = remote.Refs[refOf(f.ID)]
		}
	}
	if len(tips) == 0 {
		return moves, nil
	}
	index, err := v.archiveIndex("", archive)
	if err != nil {
		return nil, err
	}
	for _, s := range index {
		theirs, differs := tips[s.id]
		if ours := v.refs[refOf(s.id)]; differs && ours != "" {
			moves = append(moves, git.Move{Ref: refOf(s.id), Old: ours})
		}
		if theirs != "" {
			remote.revived = append(remote.revived, chainTip{s.id, theirs})
		}
		delete(tips, s.id)
	}
	more, err := v.compareChains(remote, tips)
	remote.fetched = len(more)
	return append(moves, more...), err
}

// compareArchives takes over the remote's archive if that holds all that ours does, and returns the
// one to go by.
func (v *snapshot) compareArchives(
	remote *remoteChains,
) (moves []git.Move, archive git.Hash, err error) {
	ours, theirs := v.refs[sharedArchive], remote.Refs[sharedArchive]
	if ours == theirs {
		return nil, ours, nil
	}
	if theirs != "" {
		if fileless, err := chain.Fileless(v.repo, theirs); err != nil {
			return nil, "", err
		} else if !fileless {
			remote.setAside(sharedArchive)
			return v.compareArchives(remote)
		}
	}
	if ours != "" {
		remote.unarchived, err = v.missing(ours, theirs)
		if err != nil || len(remote.unarchived) > 0 {
			return nil, ours, err
		}
	}
	return []git.Move{{Ref: sharedArchive, Old: ours, New: theirs}}, theirs, nil
}

// missing returns what the archive at from holds and the one at to does not.
func (b *Book) missing(from, to git.Hash) ([]indexRow, error) {
	lost, err := b.archiveIndex(to, from)
	if err != nil || len(lost) == 0 {
		return nil, err
	}
	gained, err := b.archiveIndex(from, to)
	kept := map[chainTip]bool{}
	for _, s := range gained {
		kept[s.chainTip] = true
	}
	return slices.DeleteFunc(lost, func(s indexRow) bool { return kept[s.chainTip] }), err
}

func (v *snapshot) compareChains(
	remote *remoteChains, tips map[mission.RequestID]git.Hash,
) ([]git.Move, error) {
	var both []chainTip
	for id, theirs := range tips {
		both = append(both, chainTip{id, theirs}, chainTip{id, v.refs[refOf(id)]})
	}
	links, err := v.links(slices.DeleteFunc(both, func(p chainTip) bool { return p.tip == "" })...)
	if err != nil {
		return nil, err
	}
	lineTo := func(tip git.Hash) *chain.Line {
		if tip != "" && len(links[tip]) == 0 { // it is no commit, and continues nothing
			return &chain.Line{Entries: []git.Hash{tip}}
		}
		return chain.LineOf(links[tip])
	}
	var moves []git.Move
	for _, id := range list.Keys(tips) {
		ours, theirs := v.refs[refOf(id)], tips[id]
		switch lineTo(ours).Compare(lineTo(theirs)) {
		case chain.Continued:
			f, err := v.foldLinks(chainTip{id, theirs}, links[theirs])
			if err != nil {
				return nil, err
			}
			if f.Shared {
				moves = append(moves, git.Move{Ref: refOf(id), Old: ours, New: theirs})
			} else if ours == "" && f.stray() {
				remote.setAside(refOf(id))
			}
		case chain.Rewound:
			remote.behind = append(remote.behind, id)
		case chain.Forked:
			remote.forked = append(remote.forked, id)
		}
	}
	return moves, nil
}
