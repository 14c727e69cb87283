package hooks

import (
	"io"
	"slices"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

// PreReceive judges a push for the repository that receives it, from the lines that git gives that hook.
// The refs under refs/uap/ only grow, by valid entries, and the queue's base moves only by a recorded landing.
func PreReceive(repo *git.Repo, lines io.Reader) error {
	moves, err := readReceived(lines)
	if err != nil {
		return err
	}
	head, err := repo.Lookup(ledger.Ref)
	if err != nil {
		return err
	}
	next := head
	if i := slices.IndexFunc(moves, func(m git.Move) bool { return m.Ref == ledger.Ref }); i >= 0 {
		next = moves[i].New
	}
	l := ledger.In(repo, "")
	authority, records, err := l.CheckPush(head, next)
	if err != nil {
		return err
	}
	for _, move := range moves {
		switch {
		case move.Ref == ledger.Ref || approvals.Owns(move.Ref):
		case strings.HasPrefix(move.Ref, "refs/uap/"):
			err = problem.Refusef("%s is not a ref that git uap shares", move.Ref).Hint("publish with `git uap sync`")
		case head != "" && move.Old != "":
			err = checkBranchMove(repo, move, authority.ID, records)
		}
		if err != nil {
			return err
		}
	}
	return approvals.In(repo, l, policies.Default()).CheckPush(moves)
}

// checkBranchMove goes by the policy that the branch has before the push, which the push cannot have chosen.
func checkBranchMove(repo *git.Repo, move git.Move, id ledger.Hash, records []ledger.Record) error {
	branch, isBranch := strings.CutPrefix(move.Ref, git.Heads)
	if !isBranch || slices.ContainsFunc(records, func(r ledger.Record) bool {
		landing, ok := r.Entry.(ledger.Land)
		return ok && landing.Branch == branch && landing.From == move.Old && landing.To == move.New
	}) {
		return nil
	}
	before, loads, err := policyAt(repo, move.Old)
	if err != nil {
		return err
	}
	base := before.Queue.Base
	if base == "" {
		if base, err = defaultBranch(repo); err != nil {
			return err
		}
	}
	if branch != base {
		return nil
	}
	if loads && before.Ledger == "" && move.New != "" {
		// The push that first pins the ledger comes before there is a queue to take it.
		if after, _, err := policyAt(repo, move.New); err != nil || ledger.Hash(after.Ledger) == id {
			return err
		}
	}
	return problem.Refusef("%s moves only by a landing of the merge queue, and this push records none", branch).
		Hint("push another branch, then run `git uap queue add BRANCH` and `git uap tick`")
}

// policyAt returns a commit's policy, or the defaults in place of one that does not load.
func policyAt(repo *git.Repo, commit git.Hash) (policy policies.Policy, loads bool, err error) {
	file, err := repo.ReadFile(commit, policies.Path)
	policy, invalid := policies.Parse(file)
	if invalid != nil {
		policy = policies.Default()
	}
	return policy, invalid == nil, err
}

func defaultBranch(repo *git.Repo) (string, error) {
	tips, err := repo.TipsUnder(git.Heads)
	if err != nil {
		return "", err
	}
	head, err := repo.CurrentBranch()
	return git.Branches{Tips: tips, Head: head}.Default(), err
}
