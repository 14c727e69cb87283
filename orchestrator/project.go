package orchestrator

import (
	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

// Project is a clone with its ledger. Its own methods need no key, and record nothing.
type Project struct {
	Repo   *git.Repo
	Ledger *ledger.Ledger
	// Policy is the checkout's, and names the base. A tick reads the rest from the base.
	Policy policies.Policy
}

func (p Project) book() *approvals.Book { return approvals.In(p.Repo, p.Ledger, p.Policy) }

func (p Project) source() (source, error) {
	remote, err := p.Ledger.Remote()
	return source{p.Repo, remote}, err
}
