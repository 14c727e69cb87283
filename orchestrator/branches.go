package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
)

// restack moves a mission's branch with the entry that says why. A refusal is remembered for the
// next plan, and is no error.
func (s *step) restack(ctx context.Context, snap *plan.Snapshot, entry mission.Restack) error {
	if entry.Head == "" {
		return s.writeOne(ctx, snap, entry)
	}
	m := snap.Work().Missions[entry.Mission]
	at, err := s.findCheckout(snap, m.Branch())
	if err != nil {
		return err
	}
	if at != nil {
		s.unmovable[m.ID] = status.Wait{
			Reason: "its branch must follow the work below it, and is checked out in " +
				at.Worktree,
			Hint: "switch to another branch there, then `" + status.TickCommand + "`",
		}
		return nil
	}
	moves, _, err := s.movesTo(snap, m, entry.Head)
	if err == nil {
		err = s.writeOne(ctx, snap, entry, moves...)
	}
	if rejected, ok := errors.AsType[*git.RejectedError](err); ok {
		s.unmovable[m.ID] = s.Host.WaitOn(problem.Refusef("%w", rejected).
			Hint("let this runner push to %s, also by force", m.Branch()))
		return nil
	}
	return err
}

// movesTo returns the moves that take a mission's branch to head. If that takes commits off it,
// as after a reset or a fresh start, they also put those on another branch, which is named.
func (s *step) movesTo(
	snap *plan.Snapshot, m *mission.Mission, head git.Hash,
) (moves []git.Move, keptOn string, err error) {
	tip := snap.Branches[m.Branch()]
	moves = []git.Move{{Ref: git.Heads + m.Branch(), Old: tip, New: head}}
	if tip == "" || snap.History.InBase(tip) {
		return moves, "", nil
	}
	if stays, err := s.Repo.IsAncestor(tip, head); stays || err != nil {
		return moves, "", err
	}
	keptOn = fmt.Sprintf("%s-before-%d", m.Branch(), len(m.Attempts)+1)
	if holdsOther(snap, keptOn, tip) {
		keptOn += "-" + tip.Short()
	}
	keep := git.Move{Ref: git.Heads + keptOn, Old: snap.Branches[keptOn], New: tip}
	return append(moves, keep), keptOn, nil
}

// forgeNotices is how long a forge gets to see that a push has merged a pull request. If the branch
// goes first, it shows the pull request as closed.
const forgeNotices = time.Minute

// deleteDelivered deletes the branches of delivered missions, here and on the remote. One that
// someone has moved or has checked out stays. Failing to delete is no reason to stop.
func (s *step) deleteDelivered(ctx context.Context, snap *plan.Snapshot) {
	heads := map[string]git.Hash{}
	for _, m := range snap.Work().Missions {
		unnoticed := m.Pull != 0 && snap.Pulls[m.Pull].Merged == "" &&
			snap.Now.Sub(m.Since) < forgeNotices
		delivered := m.Landed != "" && m.Claim == ""
		if delivered && !unnoticed && !s.undeletable[m.Branch()] {
			heads[m.Branch()] = m.Head
		}
	}
	if len(heads) == 0 {
		return
	}
	err := s.deleteHere(heads)
	if snap.Remote != "" {
		err = errors.Join(err, s.deleteOnRemote(ctx, snap, heads))
	}
	if err != nil {
		s.note("Could not delete the branch of a delivered mission: " + err.Error())
	}
}

func (s *step) deleteOnRemote(
	ctx context.Context, snap *plan.Snapshot, heads map[string]git.Hash,
) error {
	var moves []git.Move
	for _, branch := range list.Keys(heads) {
		if tip := snap.Branches[branch]; tip != "" && tip == heads[branch] {
			moves = append(moves, git.Move{Ref: git.Heads + branch, Old: tip})
		}
	}
	if len(moves) == 0 {
		return nil
	}
	err := s.Repo.Remote(snap.Remote).Push(ctx, list.First(moves, maxDeletions)...)
	if rejected, ok := errors.AsType[*git.RejectedError](err); ok {
		s.undeletable[strings.TrimPrefix(rejected.Ref, git.Heads)] = true
	}
	return err
}

// maxDeletions keeps one push within any limit on arguments. The next step takes the rest.
const maxDeletions = 200

// deleteHere also takes a local branch that is behind the head that was delivered.
func (s *step) deleteHere(heads map[string]git.Hash) error {
	local, err := s.Repo.TipsUnder(git.Heads + mission.BranchPrefix)
	if err != nil {
		return err
	}
	for id, tip := range local {
		branch := mission.BranchPrefix + id
		if heads[branch] == "" {
			continue
		}
		// A head that this clone lacks holds nothing that it could lose.
		if delivered, _ := s.Repo.IsAncestor(tip, heads[branch]); !delivered {
			continue
		}
		// Git itself refuses a branch that is checked out or being rebased, and drops its settings.
		if _, err := s.Repo.Run("branch", "--delete", "--force", branch); err != nil {
			said, _ := complaint(err)
			s.noteOn(missionOf(branch), "",
				"Kept the branch "+branch+" of a delivered mission; git says: "+said)
		}
	}
	return nil
}

func missionOf(branch string) mission.ID {
	return mission.ID(strings.TrimPrefix(branch, mission.BranchPrefix))
}
