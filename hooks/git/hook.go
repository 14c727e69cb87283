// Package git answers git's own hooks. Before a commit or a push, a [Hook] runs the gate, and holds
// an agent's push that nobody approved, as the tool call that it would have been if typed.
// [PreReceive] guards the repository that receives a push.
package git

import (
	"context"
	"errors"
	"strings"
	"time"

	"git-uap/gate"
	"git-uap/hooks/ask"
	"git-uap/hooks/install/githooks"
	"git-uap/hooks/internal/contract"
	"git-uap/hooks/internal/gitargs"
	"git-uap/hooks/machinewide"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger/approvals"
	"git-uap/policies"
	"git-uap/policies/inforce"
)

// Hook answers git before a commit or a push.
type Hook struct {
	Repo *git.Repo
	// Global marks the machine's hook, which runs in every repository.
	Global bool
	Judge  Judge
	// Show is given a report that has findings. It returns an error if any of them blocks.
	Show func(gate.Report) error
	Now  func() time.Time
}

// Judge runs the gate with what a clone's ledger knows.
type Judge func(*git.Repo, gate.Diff) (gate.Report, error)

// report judges a change, which was loaded with loadErr. In a repository that only the machine's
// hooks guard it looks for secrets alone, and the repository's policy has no say, sound or not.
func (judge Judge) report(repo *git.Repo, change gate.Diff, loadErr error) (gate.Report, error) {
	_, badPolicy := errors.AsType[*policies.FileError](loadErr)
	switch foreign := machinewide.Guarded() != nil && !contract.Installed(repo); {
	case foreign && (loadErr == nil || badPolicy):
		return change.Leaks()
	case loadErr != nil:
		return gate.Report{}, loadErr
	}
	report, err := judge(repo, change)
	return report.ForHook(), err
}

func (h Hook) gate(change gate.Diff, loadErr error) error {
	report, err := h.Judge.report(h.Repo, change, loadErr)
	if err != nil || len(report.Findings) == 0 {
		return err
	}
	return h.Show(report)
}

// leftToClone reports whether this is the machine's hook, and git also calls the clone's.
func (h Hook) leftToClone(name githooks.Name) (bool, error) {
	if !h.Global {
		return false, nil
	}
	return githooks.ReachesOwn(h.Repo, name)
}

// PreCommit judges the commit that git is about to make.
func (h Hook) PreCommit() error {
	if left, err := h.leftToClone(githooks.PreCommit); left || err != nil {
		return err
	}
	// If git's arguments are unknown, an amended commit is judged when it is pushed.
	args, _ := gitargs.OfCaller("commit")
	return h.gate(gate.Staged(h.Repo, gitargs.Amends(args)))
}

// PrePush judges what git is about to push, and holds an agent's push that nobody approved.
func (h Hook) PrePush(ctx context.Context, push Push) error {
	if left, err := h.leftToClone(githooks.PrePush); left || err != nil {
		return err
	}
	// An approval is used up first, so that none is left over from a push that fails.
	// A person is asked last, and so not about a push that would fail anyway.
	unapproved, err := h.unapproved(push)
	if err != nil {
		return err
	}
	if err := h.refusePrivateChains(push); err != nil {
		return err
	}
	if err := h.gateCommits(push); err != nil || unapproved == nil {
		return err
	}
	return unapproved.askOrRefuse(ctx)
}

func (h Hook) gateCommits(push Push) error {
	judged := map[git.Hash]bool{}
	for _, move := range push.moves {
		if move.New == "" || strings.HasPrefix(move.Ref, "refs/uap/") || judged[move.New] {
			continue
		}
		judged[move.New] = true
		change, err := gate.Pushed(h.Repo, push.remote, move.Old, move.New)
		if err != nil {
			err = problem.Newf("cannot judge the push to %s: %w", move.Ref, err)
		}
		if err := h.gate(change, err); err != nil {
			return err
		}
	}
	return nil
}

// refusePrivateChains goes by commit and not by name, since a push can give a chain any name.
func (h Hook) refusePrivateChains(push Push) error {
	refs, err := h.Repo.Refs("refs/uap")
	if err != nil {
		return err
	}
	chains := map[git.Hash]string{}
	for ref, tip := range refs {
		if approvals.Owns(ref) {
			chains[tip] = ref
		}
	}
	for _, move := range push.moves {
		ref, isChain := chains[move.New]
		if !isChain {
			continue
		}
		private, err := h.isPrivate(ref)
		if err != nil {
			return err
		}
		if private {
			return problem.Refusef("this push would publish %s, which is not shared: "+
				"it holds an agent's commands, and a remote keeps them for good", ref).
				Hint("push branches and tags by name; " +
					"`git uap sync` publishes what is meant to be shared")
		}
	}
	return nil
}

func (h Hook) isPrivate(ref string) (bool, error) {
	policy, err := inforce.Load(h.Repo)
	if err != nil {
		return false, err
	}
	return ask.Book(h.Repo, policy, h.Now).IsPrivate(ref)
}
