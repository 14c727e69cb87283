// Package projects answers what people and ticks ask of a clone and its ledger: where branches
// count, what a name offers the queue, what a mission changed, and what its jobs printed.
//
// Nothing here needs a key, runs a job or records an entry.
package projects

import (
	"context"
	"path"

	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

// Project is a clone with its ledger.
type Project struct {
	Repo   *git.Repo
	Ledger *ledger.Ledger
	// Policy is the checkout's, and names the base. A tick reads the rest from the base.
	Policy policies.Policy
	// Draft, if set, stands in for the checkout's policy file, so that an edit can be tried.
	Draft []byte
	Host  status.Host
}

// Book returns the project's requests.
func (p Project) Book() *approvals.Book { return approvals.In(p.Repo, p.Ledger, p.Policy) }

// Source says where the project's branches count.
func (p Project) Source() (Source, error) {
	remote, err := p.Ledger.Remote()
	return Source{p.Repo, remote}, err
}

// currentBase asks the source, which for a published ledger takes the network.
func (p Project) currentBase(ctx context.Context) (Source, plan.Base, error) {
	src, err := p.Source()
	if err != nil {
		return src, plan.Base{}, err
	}
	_, base, err := src.BranchesAndBase(ctx, p.Policy)
	return src, base, err
}

// lastSeenBase is [Project.currentBase] with no network.
func (p Project) lastSeenBase() (Source, plan.Base, error) {
	src, err := p.Source()
	if err != nil {
		return src, plan.Base{}, err
	}
	branches, err := src.lastSeen()
	if err != nil {
		return src, plan.Base{}, err
	}
	base, err := src.baseAmong(branches, p.Policy)
	return src, base, err
}

// BranchOf says where a mission's head is, by a name that git resolves in this clone if there is
// one.
func (p Project) BranchOf(m *mission.Mission) (string, error) {
	at := " at " + m.Head.Short()
	remote, err := p.Ledger.Remote()
	if err != nil || remote == "" {
		return m.Branch() + at, err
	}
	tracked, err := p.Repo.Lookup(p.Repo.Remote(remote).Tracking() + m.Branch())
	if err != nil || tracked == m.Head {
		return remote + "/" + m.Branch() + at, err
	}
	if local, err := p.Repo.Lookup(git.Heads + m.Branch()); err != nil || local == m.Head {
		return m.Branch() + at, err
	}
	return remote + "/" + m.Branch() + at + ", after `git fetch " + text.Quote(remote) + "`", nil
}

// Outlook returns the outlook of a state, from what this clone has.
func (p Project) Outlook(state ledger.State) (*status.Outlook, error) {
	requests, err := ReadRequests(p.Book(), &state.Work)
	return status.NewOutlook(&state, p.Policy.Missions, requests, p.Ledger.Now()).On(p.Host), err
}

// Needs returns all that waits for a person besides requests, from what this clone has.
func (p Project) Needs() ([]status.Need, error) {
	state, err := p.Ledger.Read()
	if err != nil {
		return nil, err
	}
	outlook, err := p.Outlook(state)
	if err != nil {
		return nil, err
	}
	return outlook.Needs(), nil
}

// GateFacts returns what a ledger knows that bears on the change from base to head. Either may be
// empty.
func GateFacts(repo *git.Repo, state ledger.State, base, head git.Hash) (gate.Facts, error) {
	if base == "" || head == "" || len(state.Work.Missions) == 0 {
		return gate.Facts{Waivers: plan.WaiversOf(state)}, nil
	}
	h, err := repo.History(base, map[git.Hash]bool{head: true})
	return plan.FactsFor(state, head, h), err
}

// catchUpWithBase fetches the base, and the ledger that goes with it, if the ledger is published.
func (p Project) catchUpWithBase(ctx context.Context) error {
	src, err := p.Source()
	if err != nil || src.Remote == "" {
		return err
	}
	before, err := p.Ledger.Read()
	if err != nil {
		return err
	}
	for {
		_, b, err := src.BranchesAndBase(ctx, p.Policy)
		if err == nil {
			err = src.track(ctx, b)
		}
		if err != nil {
			return err
		}
		after, err := p.Ledger.Fetch(ctx)
		if err != nil || after.Tip == before.Tip { // else a landing may have come between the two
			return err
		}
		before = after
	}
}

// auditLandings compares the base, as this clone last saw it, with the ledger. It uses no network.
func (p Project) auditLandings() (status.Audit, error) {
	src, b, err := p.lastSeenBase()
	if err != nil {
		return status.Audit{}, err
	}
	audit, err := status.AuditLandings(p.Repo, p.Ledger, b.Branch, b.Tip)
	audit.Base = path.Join(src.Remote, b.Branch)
	return audit, err
}
