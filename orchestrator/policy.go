package orchestrator

import (
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"

	"git-uap/internal/problem"
	"git-uap/policies"
)

// choosePolicy takes the base's policy, unless the main checkout's differs and counts.
func (t *Tick) choosePolicy(w *world) error {
	onBase, err := t.bench().policyFile(w.base.tip)
	if err != nil {
		return err
	}
	w.policyText = string(onBase)
	if edited, differs, err := t.checkoutPolicy(onBase); err != nil {
		return err
	} else if differs {
		if err := t.weighEdit(w, edited, onBase); err != nil {
			return err
		}
	}
	if w.policy, err = policies.Parse([]byte(w.policyText)); err != nil {
		return problem.Newf("on %s: %w", w.baseName(), err).Hint("correct the file there")
	}
	if len(w.policy.Queue.Checks) == 0 && len(t.Policy.Queue.Checks) > 0 {
		t.step.stalled = Wait{
			Reason: "the checkout's policy sets queue.checks, and the one on " + w.baseName() + " would land changes without them",
			Hint:   "commit and push " + policies.Path + ", or check out the policy of " + w.baseName(),
		}
	}
	return nil
}

func (t *Tick) checkoutPolicy(onBase []byte) (data []byte, differs bool, err error) {
	if t.Repo.MainWorktree() == "" {
		return nil, false, nil
	}
	data, err = policies.ReadFile(filepath.Join(t.Repo.MainWorktree(), policies.Path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, !policies.SameFile(data, onBase), err
}

// weighEdit lets the checkout's policy count only where it can be nobody's but the person's, and overrules no team: with the
// local base checked out, or while the base's sets nothing and the checkout's comes from no other branch.
func (t *Tick) weighEdit(w *world, edited, onBase []byte) error {
	branch, err := t.Repo.Run("-C", t.Repo.MainWorktree(), "branch", "--show-current")
	if err != nil {
		return err
	}
	tracked, err := t.Repo.Run("-C", t.Repo.MainWorktree(), "ls-tree", "HEAD", "--", policies.Path)
	if err != nil {
		return err
	}
	if atBase := branch == w.base.branch; atBase && w.remote == "" || (atBase || tracked == "") && setsNothing(onBase) {
		w.policyText = string(edited)
		t.note("Using " + policies.Path + " as it is in the checkout. Commit it to " + w.baseName() + ": the gate and other machines read it there.")
	} else {
		t.note("Using the policy on " + w.baseName() + ". The checkout's " + policies.Path + " differs, and counts once it is there.")
	}
	return nil
}

// setsNothing reports whether a policy file is missing, or as init wrote it.
func setsNothing(file []byte) bool {
	policy, err := policies.Parse(file)
	policy.Ledger = ""
	return err == nil && reflect.DeepEqual(policy, policies.Default())
}
