package orchestrator

import (
	"errors"

	"git-uap/gate"
	"git-uap/gate/proof"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/runner"
)

// openProof takes apart a mission's own change: what its head adds to the work below it.
func (s *step) openProof(
	snap *plan.Snapshot, m *mission.Mission, head git.Hash,
) (*proof.Case, error) {
	change, err := gate.Between(s.Repo, snap.Ground(m), head)
	if err != nil {
		return nil, err
	}
	return proof.Open(s.Repo, change, plan.ProofTerms(snap, m))
}

// evidenceJob gives spec the mixtures of a mission's change. One that cannot be taken apart must
// not stop the tick, and is dealt with when its job is settled.
func (s *step) evidenceJob(snap *plan.Snapshot, claim ledger.Claim, spec *runner.Job) {
	m := snap.Work().Missions[claim.Mission]
	if opened, err := s.openProof(snap, m, claim.Commit); err == nil && !m.ExactRevert() {
		*spec = withProof(*spec, opened)
	}
}

// evidence adds the gate's word and the proof to a run of a mission's checks, so that the next
// brief has all that is wrong.
func (s *step) evidence(snap *plan.Snapshot, m *mission.Mission, job endedJob) ledger.Entry {
	claim := job.claim
	facts := gate.Facts{
		Waivers: plan.WaiversOf(snap.State), Mission: plan.AssignmentOf(m),
		Reviewer: snap.ApproverOf(m.Pull, claim.Commit),
	}
	// A failure is told once, as the outcome, and not again as a finding.
	facts.Mission.Evidence = []gate.Evidence{
		{Tree: claim.Tree, Revision: claim.Revision, Passed: true},
	}
	run := job.checkRun()
	var shown proof.Proof
	var unweighed error
	if run.Passed && !m.ExactRevert() {
		shown, unweighed = s.weigh(snap, m, job)
	}
	facts.Mission.Base = shown.Base
	report, err := s.git.Judge(facts, snap.Ground(m), claim.Commit)
	if err != nil {
		return lost(claim, "the gate could not judge it: "+err.Error())
	}
	report = report.ForMission()
	entry := ledger.RecordEvidence{
		Mission: m.ID, CheckRun: run, Findings: plan.Objections(report.Blocking()),
	}
	if report.Files == 0 {
		entry.Passed, entry.Reason = false, "its branch changes nothing"
	}
	if !entry.Passed || m.ExactRevert() {
		return entry
	}
	if unweighed != nil {
		return lost(claim, "its proof could not be weighed: "+unweighed.Error())
	}
	entry.Scrutiny = plan.ScrutinyOf(shown, append(unheededNote(m), report.Doubts()...))
	if len(entry.Findings) == 0 {
		entry.Scrutiny = plan.WhoMustAnswer(snap, m, entry.Scrutiny)
	}
	if snap.State.Format < 2 {
		entry.Tail, entry.Scrutiny = entry.AsTail(), mission.Scrutiny{}
	}
	return entry
}

// weigh refuses runs that are not of the change as it is taken apart now, as when the base has
// meanwhile come to hold a part of it.
func (s *step) weigh(snap *plan.Snapshot, m *mission.Mission, job endedJob) (proof.Proof, error) {
	opened, err := s.openProof(snap, m, job.claim.Commit)
	if err != nil {
		return proof.Proof{}, err
	}
	for _, mixture := range opened.Mixtures() {
		if _, ran := job.Runs[mixture.Tree]; !ran {
			return proof.Proof{},
				errors.New("its job did not run the tree " + mixture.Tree.Short())
		}
	}
	shown, err := opened.Weigh(job.Runs)
	shown.Notes = list.Map(shown.Notes, remark)
	return shown, err
}
