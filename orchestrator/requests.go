package orchestrator

import (
	"context"
	"errors"
	"slices"

	"git-uap/internal/attempt"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
	"git-uap/policies/guard/rule"
)

// A worker's request makes a round trip: it comes back in a result and is raised, the mission
// waits for a decision, and a grant is spent into the claim of exactly one later attempt. If that
// one stops before it comes to the action, it says so, and the grant is handed on to the next.

// raise files the requests that an attempt brought back, and returns those that are open.
func (s *step) raise(
	ctx context.Context, snap *plan.Snapshot, m *mission.Mission, requests []attempt.Request,
) ([]mission.RequestID, error) {
	var open []mission.RequestID
	for _, asked := range requests {
		request, err := s.Book().Raise(ctx, s.Signer, m.ID, m.Claim, approvals.Action{
			Tool: asked.Tool, Command: asked.Command, Digest: asked.Digest, Folder: asked.Folder,
			Rule: rule.Name(asked.Rule), Reason: asked.Reason, HumanOnly: asked.HumanOnly,
		})
		switch _, gitFailed := errors.AsType[*git.Error](err); {
		case gitFailed || git.Offline(err):
			return nil, err
		case err != nil: // a worker can write any request, and a bad one must not stop the tick
			s.noteOn(m.ID, m.Claim, "Left out a request of mission "+string(m.ID)+": "+err.Error())
		case request.Status.Open():
			open = list.AppendNew(open, request.ID)
			snap.Requests[request.ID] = request
		}
	}
	return open, nil
}

func (s *step) spendGrants(
	ctx context.Context, snap *plan.Snapshot, claim ledger.Claim,
) ([]attempt.Grant, error) {
	var grants []attempt.Grant
	for _, id := range claim.Grants {
		request, err := snap.Requests[id], error(nil)
		if handedOn := request.Status == approvals.Spent; !handedOn {
			request, err = s.Book().SpendInto(ctx, s.Signer, request, claim.ID)
		}
		if problem.IsRefusal(err) { // revoked this moment: the brief must not promise it
			delete(snap.Requests, id)
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, action := range request.Actions {
			digests, err := action.Digests(s.Signer)
			if err != nil {
				return nil, err
			}
			for _, digest := range digests {
				grants = append(grants,
					attempt.Grant{ID: string(id), Digest: digest, Folder: action.Folder})
			}
		}
	}
	return grants, nil
}

// withdrawRequests closes the requests that no mission waits for any more, once a step.
func (s *step) withdrawRequests(ctx context.Context, snap *plan.Snapshot) error {
	if s.withdrew || len(snap.Work().Missions) == 0 {
		return nil
	}
	s.withdrew = true
	recent, err := s.Book().Recent()
	if err != nil {
		return err
	}
	for _, request := range recent {
		m := snap.Work().Missions[request.Mission]
		if m == nil || !request.Status.Open() || mayNeed(m, request.ID) {
			continue
		}
		// Only the runner that filed a request may withdraw it, and the others leave it to that
		// one.
		_, err := s.Book().Withdraw(ctx, s.Signer, request, "its mission no longer needs it")
		if err != nil && !problem.IsRefusal(err) {
			return err
		}
	}
	return nil
}

// mayNeed allows for a job that is being settled elsewhere: its requests are filed before its end
// is recorded.
func mayNeed(m *mission.Mission, request mission.RequestID) bool {
	return !m.Closed() && (m.Claim != "" || slices.Contains(m.Requests, request))
}

func (s *step) observeRequests(ctx context.Context, snap *plan.Snapshot) (err error) {
	if len(projects.RaisedRequests(snap.Work())) > 0 && snap.Remote != "" {
		if err := s.Book().Fetch(ctx); err != nil {
			return err
		}
	}
	snap.Requests, err = projects.ReadRequests(s.Book(), snap.Work())
	return err
}
