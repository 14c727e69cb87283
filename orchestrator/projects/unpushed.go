package projects

import (
	"context"
	"strconv"

	"git-uap/internal/git"
	"git-uap/policies"
)

// UnpushedBase returns the base branch, and how many commits this clone has on it that the ledger's
// remote lacks. A tick goes by the remote's base, and so sees none of them.
func (p Project) UnpushedBase(ctx context.Context) (branch string, commits int, err error) {
	src, theirs, err := p.currentBase(ctx)
	if err != nil {
		return "", 0, err
	}
	ours, err := p.Repo.Lookup(git.Heads + theirs.Branch)
	if err != nil || ours == "" || ours == theirs.Tip {
		return theirs.Branch, 0, err
	}
	fetched, err := p.Repo.HasCommit(theirs.Tip)
	if err == nil && !fetched {
		err = src.track(ctx, theirs)
	}
	if err != nil {
		return "", 0, err
	}
	count, err := p.Repo.Run("rev-list", "--count", string(theirs.Tip+".."+ours))
	if err == nil {
		commits, err = strconv.Atoi(count)
	}
	return theirs.Branch, commits, err
}

// BasePinsLedger reports whether the base, as this clone last saw it, has the checkout's pin. That
// only decides on a warning, so what cannot be read counts as no.
func (p Project) BasePinsLedger() bool {
	_, base, err := p.lastSeenBase()
	if err != nil {
		return false
	}
	file, _ := p.Repo.ReadFile(base.Tip, policies.Path)
	policy, _ := policies.Parse(file)
	return policy.Ledger == p.Policy.Ledger
}
