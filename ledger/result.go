package ledger

import (
	"errors"
	"fmt"
	"slices"

	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// EndAttempt records an attempt. Its work is kept even if the mission was replanned or closed
// meanwhile.
type EndAttempt struct {
	Mission mission.ID `json:"mission"`
	mission.Account
}

func (e EndAttempt) Subject() string {
	ended := fmt.Sprintf("End an attempt at mission %s (%s)", e.Mission, e.Ending)
	return entries.Because(ended, e.Reason)
}

func (e EndAttempt) apply(s *State, at stamp) error {
	w := &s.Work
	claim, err := w.claim(e.Claim, AttemptJob)
	if err != nil {
		return err
	}
	if claim.Mission != e.Mission {
		return fmt.Errorf("its claim is for mission %s", claim.Mission)
	}
	for _, id := range e.Unused {
		if !slices.Contains(claim.Grants, id) {
			return fmt.Errorf("its claim has no grant %.40q to leave unused", id)
		}
	}
	if err := w.AddAttempt(e.Mission, claim.run(e.Account, at), at.Stamp); err != nil {
		return err
	}
	w.release(claim)
	return nil
}

// RecordEvidence makes a mission ready, or sends it back to its worker.
type RecordEvidence struct {
	Mission mission.ID `json:"mission"`
	mission.CheckRun
	mission.Scrutiny
	Findings []mission.Objection `json:"findings,omitempty"`
}

func (e RecordEvidence) Subject() string {
	if setback := e.Evidence().Setback(); setback != nil {
		return entries.Because("Send mission "+string(e.Mission)+" back", setback.Reason)
	}
	if e.Challenge || e.NeedsOpinion {
		return "Pass the checks of mission " + string(e.Mission)
	}
	return "Mark mission " + string(e.Mission) + " ready"
}

// Evidence is the part of the evidence that the entry brings. Its claim has the rest.
func (e RecordEvidence) Evidence() mission.Evidence {
	brought := mission.Evidence{CheckRun: e.CheckRun, Scrutiny: e.Scrutiny, Findings: e.Findings}
	return brought.Unpacked()
}

func (e RecordEvidence) apply(s *State, at stamp) error {
	w := &s.Work
	claim, err := w.claim(e.Claim, EvidenceJob)
	if err != nil {
		return err
	}
	m, err := w.claimedMission(claim, e.Mission, "checked")
	if err != nil {
		return err
	}
	w.release(claim)
	evidence := e.Evidence()
	evidence.Head, evidence.Tree, evidence.Fork = claim.Commit, claim.Tree, claim.Fork
	evidence.Runner = claim.Runner
	m.AddEvidence(evidence, at.Stamp)
	return nil
}

// EndTrial records how a trial ended.
type EndTrial struct {
	mission.CheckRun
}

func (e EndTrial) Subject() string {
	if e.Passed {
		return "End the test in job " + string(e.Claim) + " (passed)"
	}
	return entries.Because("End the test in job "+string(e.Claim)+" (failed)", e.Reason)
}

func (e EndTrial) apply(s *State, at stamp) error {
	claim, err := s.Work.claim(e.Claim, TrialJob)
	if err != nil {
		return err
	}
	s.Work.release(claim)
	s.Work.Queue.AddTrial(queue.Trial{
		CheckRun: e.CheckRun, Tree: claim.Tree, Onto: claim.Onto,
		Changes: claim.Changes, Checks: claim.Checks,
	}, at.Stamp)
	return nil
}

// claimedMission returns the mission that an entry names, if the claim is for it and for its
// present terms. The verb says what the entry does to it.
func (w *Work) claimedMission(
	claim Claim, named mission.ID, verb string,
) (*mission.Mission, error) {
	m, err := w.MissionIn(claim.Mission, verb)
	switch {
	case err != nil:
		return nil, err
	case m.ID != named:
		return nil, fmt.Errorf("its claim is for mission %s", m.ID)
	case claim.Revision != m.Revision:
		return nil, errors.New("it is for other terms than the mission's")
	}
	return m, nil
}
