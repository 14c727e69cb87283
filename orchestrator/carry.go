package orchestrator

import (
	"context"
	"errors"
	"strings"

	"git-uap/internal/git"
)

// leftBehind returns the branches that missions got in this clone before the ledger was published, and that the remote lacks.
// One with an upstream has been there, so it was deleted. One that holds a credential stays here.
func (t *Tick) leftBehind(w *world) (map[string]git.Hash, error) {
	lacking := map[string]git.Hash{}
	for _, m := range w.work().Missions {
		if w.remote != "" && !m.Closed() && m.Head != "" && w.branches[m.Branch()] == "" && !w.history.inBase(m.Head) {
			lacking[m.Branch()] = m.Head
		}
	}
	if len(lacking) == 0 {
		return nil, nil
	}
	listing, err := t.Repo.Run("for-each-ref", "--format=%(refname:lstrip=2) %(objectname) %(upstream)", git.Heads)
	if err != nil {
		return nil, err
	}
	behind := map[string]git.Hash{}
	for line := range strings.Lines(listing) {
		fields := strings.Fields(line)
		if branch, head := fields[0], git.Hash(fields[1]); len(fields) == 2 && lacking[branch] == head {
			if leak, err := t.leak(w, head); err == nil && leak == "" {
				behind[branch] = head
			}
		}
	}
	return behind, nil
}

// carryBranches pushes the branches that were left behind, which a plan would otherwise take for deleted.
func (t *Tick) carryBranches(ctx context.Context, w *world) error {
	behind, err := t.leftBehind(w)
	for _, branch := range sortedKeys(behind) {
		err := t.Repo.Remote(w.remote).Push(ctx, git.Move{Ref: git.Heads + branch, New: behind[branch]})
		if _, rejected := errors.AsType[*git.RejectedError](err); rejected {
			t.tell(Setback, err.Error(), "")
			continue
		}
		if err == nil {
			err = errors.Join(t.Repo.SetConfig("branch."+branch+".remote", w.remote), t.Repo.SetConfig("branch."+branch+".merge", git.Heads+branch))
		}
		if err != nil {
			return err
		}
		w.branches[branch] = behind[branch]
		t.tell(Progress, "Pushed "+branch+" to "+w.remote, "")
	}
	return err
}
