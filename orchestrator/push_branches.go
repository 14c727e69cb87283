package orchestrator

import (
	"context"
	"errors"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
)

// PushLeftBehind does that part of a tick which lets other clones see the work of open missions.
// It needs no key, and records nothing.
func (t *Tick) PushLeftBehind(ctx context.Context) error {
	src, err := t.Source()
	if err != nil {
		return err
	}
	snap := &plan.Snapshot{Remote: src.Remote}
	if snap.State, err = t.Ledger.Read(); err != nil {
		return err
	}
	var heads []git.Hash
	for _, m := range snap.Work().Missions {
		if !m.Closed() && m.Head != "" {
			heads = append(heads, m.Head)
		}
	}
	if len(heads) == 0 {
		return nil
	}
	if snap.Branches, snap.Base, err = src.BranchesAndBase(ctx, t.Policy); err != nil {
		return err
	}
	snap.History, err = src.History(ctx, snap.Base, []git.Hash{snap.Base.Tip}, heads)
	if err != nil {
		return err
	}
	return t.newReconciler().newStep(stepOptions{}).pushLeftBehind(ctx, snap)
}

// pushLeftBehind pushes the branches that missions got in this clone before the ledger
// was published. The remote lacks them, so a plan would take them for deleted.
func (s *step) pushLeftBehind(ctx context.Context, snap *plan.Snapshot) error {
	behind, err := s.leftBehind(snap)
	if err != nil {
		return err
	}
	for _, branch := range list.Keys(behind) {
		m := missionOf(branch)
		err := s.Repo.Remote(snap.Remote).Push(ctx, git.Move{
			Ref: git.Heads + branch, New: behind[branch],
		})
		if _, rejected := errors.AsType[*git.RejectedError](err); rejected {
			s.emit(status.Remarking(status.Setback, err.Error()).About(m, ""))
			continue
		}
		if err != nil {
			return err
		}
		if err := s.Repo.SetUpstream(branch, snap.Remote); err != nil {
			return err
		}
		snap.Branches[branch] = behind[branch]
		s.emit(status.Remarking(status.Progress, "Pushed "+branch+" to "+snap.Remote).About(m, ""))
	}
	return nil
}

// leftBehind leaves out a branch with an upstream, which has been on the remote and so was deleted
// there.
func (s *step) leftBehind(snap *plan.Snapshot) (map[string]git.Hash, error) {
	if snap.Remote == "" {
		return nil, nil
	}
	lacking := map[string]git.Hash{}
	for _, m := range snap.Work().Missions {
		hasWork := !m.Closed() && m.Head != "" && !snap.History.InBase(m.Head)
		if hasWork && snap.Branches[m.Branch()] == "" {
			lacking[m.Branch()] = m.Head
		}
	}
	if len(lacking) == 0 {
		return nil, nil
	}
	listing, err := s.Repo.Run("for-each-ref",
		"--format=%(refname:lstrip=2) %(objectname) %(upstream)", git.Heads)
	if err != nil {
		return nil, err
	}
	behind := map[string]git.Hash{}
	for line := range strings.Lines(listing) {
		fields := strings.Fields(line)
		branch, head, hasUpstream := fields[0], git.Hash(fields[1]), len(fields) > 2
		if hasUpstream || lacking[branch] != head {
			continue
		}
		if why := s.unfitToPush(snap, head); why != "" {
			s.noteOn(missionOf(branch), "", branch+" stays in this clone, because "+why)
			continue
		}
		behind[branch] = head
	}
	return behind, nil
}
