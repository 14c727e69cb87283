package orchestrator

import (
	"cmp"
	"reflect"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
	"git-uap/policies"
	"git-uap/policies/inforce"
)

// choosePolicy takes the base's policy, unless the main checkout's differs and counts.
func (r *reconciler) choosePolicy(snap *plan.Snapshot) error {
	onBase, err := r.Repo.ReadFile(snap.Base.Tip, policies.Path)
	if err != nil {
		return err
	}
	snap.PolicyText = string(onBase)
	edited, differs, err := r.checkoutPolicy(onBase)
	if err == nil && differs {
		err = r.weighEdit(snap, edited, onBase)
	}
	if err != nil {
		return err
	}
	if snap.Policy, err = policies.Parse([]byte(snap.PolicyText)); err != nil {
		return problem.Newf("on %s: %w", snap.BaseName(), err).Hint("correct the file there")
	}
	if len(snap.Policy.Queue.Checks) == 0 && len(r.Policy.Queue.Checks) > 0 {
		snap.Untested = status.Wait{
			Reason: "the checkout's policy sets queue.checks, and the one on " + snap.BaseName() +
				" would land changes without them",
			Hint: "commit and push " + policies.Path + ", or check out the policy of " +
				snap.BaseName(),
		}
	}
	return nil
}

func (t *Tick) checkoutPolicy(onBase []byte) (data []byte, differs bool, err error) {
	if t.Draft != nil {
		return t.Draft, true, nil
	}
	file, err := inforce.Read(t.Repo)
	inCheckout := file.Data != nil && file.From == ""
	return file.Data, inCheckout && !policies.SameFile(file.Data, onBase), err
}

// weighEdit lets the checkout's policy count only where it can be nobody's but the person's, and
// overrules no team: with the local base checked out, or while the base's sets nothing and the
// checkout's comes from no other branch.
func (r *reconciler) weighEdit(snap *plan.Snapshot, edited, onBase []byte) error {
	checkout := r.Repo.MainCheckout()
	branch, err := checkout.CurrentBranch()
	if err != nil {
		return err
	}
	head, err := checkout.Lookup("HEAD")
	if err != nil {
		return err
	}
	committed, err := r.Repo.ReadFile(cmp.Or(head, git.EmptyTree), policies.Path)
	if err != nil {
		return err
	}
	atBase := branch == snap.Base.Branch
	fromNoOtherBranch := atBase || committed == nil
	atLocalBase := atBase && snap.Remote == ""
	if atLocalBase || fromNoOtherBranch && setsNothing(onBase) {
		snap.PolicyText = string(edited)
		r.note("Using " + policies.Path + " as it is in the checkout. " +
			"Commit it to " + snap.BaseName() + ": the gate and other machines read it there.")
	} else {
		r.note("Using the policy on " + snap.BaseName() + ". The checkout's " + policies.Path +
			" differs, and counts once it is there.")
	}
	return nil
}

// setsNothing reports whether a policy file is missing, or as init wrote it.
func setsNothing(file []byte) bool {
	policy, err := policies.Parse(file)
	policy.Ledger = ""
	return err == nil && reflect.DeepEqual(policy, policies.Default())
}
