package orchestrator

import (
	"maps"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
)

// WithoutMended returns the state without a landing's trouble, if the checkout that held it up is
// no longer in the way. Only a tick records that, and until then a person would be told to do what
// they have done. It uses no network and takes no lock, and runs git only with that trouble.
func WithoutMended(project projects.Project, state ledger.State) (ledger.State, error) {
	reason := state.Work.Troubles[string(status.HeldLanding)].Reason
	base, obstacle, byCheckout := strings.Cut(reason, checkedOutIn)
	if !byCheckout || strings.Contains(base, " ") || strings.Contains(obstacle, cannotAdvance) {
		return state, nil
	}
	remote, err := project.Ledger.Remote()
	if err != nil {
		return state, err
	}
	at, err := (&Tick{Project: project}).findCheckout(&plan.Snapshot{Remote: remote}, base)
	if err != nil {
		return state, err
	}
	if at != nil {
		if held, err := at.mayHoldUp(state.Work); held || err != nil {
			return state, err
		}
	}
	state.Work.Troubles = maps.Clone(state.Work.Troubles) // the ledger's memory shares it
	delete(state.Work.Troubles, string(status.HeldLanding))
	return state, nil
}

// mayHoldUp reports whether the checkout is busy, or differs from HEAD where a queued change does.
func (c *checkout) mayHoldUp(work ledger.Work) (bool, error) {
	if c.busy() {
		return true, nil
	}
	edits, err := c.Uncommitted()
	if err != nil {
		return false, err
	}
	ours := slices.Concat(edits.Changed, edits.Untracked, edits.Ignored)
	for _, change := range work.Queue.Changes {
		theirs, err := c.Run("diff", "--name-only", "-z", "--no-renames",
			"HEAD..."+string(change.Head), "--")
		if err != nil {
			return true, nil //nolint:nilerr // the trouble stands, and a tick sees to such a change
		}
		for _, path := range git.Fields(theirs) {
			if slices.ContainsFunc(ours, func(edited string) bool { return overlap(edited, path) }) {
				return true, nil
			}
		}
	}
	return false, nil
}

// overlap reports whether two paths are the same, or one is a folder that holds the other.
func overlap(a, b string) bool {
	a, b = strings.TrimSuffix(a, "/")+"/", strings.TrimSuffix(b, "/")+"/"
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}
