package approvals

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/sign"
	"git-uap/internal/text"
	"git-uap/ledger/chain"
)

// Every look pays for each chain that has a ref, so closed ones move to an archive in batches.
// The last to close stay, since an agent may not yet have heard of their denial.
const (
	closedKept  = 16
	closedLimit = 48
)

// archiveRef keeps private chains apart, since pushing an archive pushes all that it holds.
func archiveRef(shared bool) string {
	if shared {
		return sharedArchive
	}
	return privateArchive
}

// indexRow is an archive's note of a chain. It is only an index: the chain's own commits are the
// record.
type indexRow struct {
	chainTip
	status Status
	time   time.Time // of archiving
}

// archiveIndex lists what the archives at tips hold and the one at known, if any, does not, newest
// first.
func (b *Book) archiveIndex(known git.Hash, tips ...git.Hash) ([]indexRow, error) {
	revisions := git.HashLines(tips...)
	if revisions == "" {
		return nil, nil
	}
	if known != "" {
		revisions += "^" + git.HashLines(known)
	}
	out, err := b.repo.RunInput(revisions, "rev-list", "--first-parent", "--no-commit-header",
		"--format=%ct %P%n%b%x00", "--stdin")
	return parseIndex(out), unreadable(err)
}

// parseIndex pairs each line of a commit's body with a parent after the first.
func parseIndex(log string) []indexRow {
	var all []indexRow
	for commit := range strings.SplitSeq(log, "\x00") {
		lines := strings.Split(strings.TrimSpace(commit), "\n")
		header := strings.Fields(lines[0])
		for i := 1; i < len(lines) && i+1 < len(header); i++ {
			seconds, _ := strconv.ParseInt(header[0], 10, 64)
			name, status, _ := strings.Cut(lines[i], " ")
			if id, ok := idOf(requestRefs + name); ok {
				archived := chainTip{id, git.Hash(header[i+1])}
				all = append(all, indexRow{archived, Status(status), time.Unix(seconds, 0)})
			}
		}
	}
	return all
}

// archived folds the chains of both archives that pass a test.
func (v *snapshot) archived(wanted func(indexRow) bool) ([]folded, error) {
	index, err := v.archiveIndex("", v.refs[privateArchive], v.refs[sharedArchive])
	if err != nil {
		return nil, err
	}
	found := list.Map(list.Filter(index, wanted), func(s indexRow) chainTip { return s.chainTip })
	var chains []folded
	const atOnce = 4096 // bounds the commits in memory
	for part := range slices.Chunk(found, atOnce) {
		more, err := v.foldAll(part...)
		if err != nil {
			return nil, err
		}
		for _, f := range more {
			f.Archived = true
			v.settle(&f, v.now())
			chains = append(chains, f)
		}
	}
	return chains, nil
}

// tidy archives the shared or the private chains that have closed, once there are many, and counts
// them.
func (v *snapshot) tidy(ctx context.Context, by sign.Signer, shared bool) (int, error) {
	closed := list.Filter(v.chains, func(f folded) bool {
		ended := f.Shared == shared && !f.Status.Open()
		return ended && !v.cutShort(f) && v.remote.fault(f.ID) == nil
	})
	if len(closed) < closedLimit || shared && v.remote.archiveIsStray() {
		return 0, nil
	}
	slices.SortStableFunc(closed, func(a, b folded) int {
		return a.lastChange().Compare(b.lastChange())
	})
	closed = closed[:len(closed)-closedKept]
	batch := make([]indexRow, len(closed))
	deletions := make([]git.Move, len(closed))
	for i, f := range closed {
		batch[i] = indexRow{chainTip: chainTip{f.ID, f.Tip}, status: f.Status}
		deletions[i] = git.Move{Ref: refOf(f.ID), Old: f.Tip}
	}
	ref := archiveRef(shared)
	draft := chain.NewDraft(v.repo, by)
	archive, err := v.addToArchive(draft, ref, v.refs[ref], batch)
	if err != nil {
		return 0, err
	}
	moves := append([]git.Move{archive}, deletions...)
	if err := v.commit(ctx, draft, shared, moves...); err != nil {
		return 0, err
	}
	return len(closed), nil
}

// addToArchive signs the commit that adds a batch to the archive at tip, and returns the move to
// it.
func (b *Book) addToArchive(
	draft *chain.Draft, ref string, tip git.Hash, batch []indexRow,
) (move git.Move, err error) {
	move = git.Move{Ref: ref, Old: tip}
	if tip == "" {
		if tip, err = draft.Bind(b.now(), "Start the archive of requests\n"); err != nil {
			return move, err
		}
	}
	var message strings.Builder
	fmt.Fprintf(&message, "Archive %s\n\n", text.Count(len(batch), "request"))
	parents := []git.Hash{tip}
	for _, s := range batch {
		fmt.Fprintln(&message, s.id, s.status)
		parents = append(parents, s.tip)
	}
	move.New, err = draft.Bind(b.now(), message.String(), parents...)
	return move, err
}
