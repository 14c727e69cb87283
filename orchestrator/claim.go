package orchestrator

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"git-uap/gate/proof"
	"git-uap/internal/attempt"
	"git-uap/ledger"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/status"
)

// carryOut records a plan's entries and prepares the jobs that they claim. A folder comes before
// its claim and is filled after it, so a claim with an empty folder is one that never started.
func (s *step) carryOut(ctx context.Context, snap *plan.Snapshot, p plan.Plan) error {
	claims := p.Claims()
	for _, claim := range claims {
		if err := os.MkdirAll(s.jobDir(claim.ID), 0o700); err != nil {
			return err
		}
	}
	err := s.write(ctx, snap, p.Entries)
	if errors.Is(err, errStale) { // after any other error, the claims may have been recorded
		for _, claim := range claims {
			_ = os.Remove(s.jobDir(claim.ID))
		}
	}
	if err != nil {
		return err
	}
	for _, claim := range claims {
		if err := s.prepare(ctx, snap, claim); err != nil {
			return err
		}
	}
	return nil
}

// prepare fills a claim's folder with what its job is to do.
func (s *step) prepare(ctx context.Context, snap *plan.Snapshot, claim ledger.Claim) (err error) {
	spec := checksJob(snap.Policy, snap.Base.Tip, claim.Commit, claim.Checks)
	spec.ID, spec.Mission = string(claim.ID), string(claim.Mission)
	spec.BaseBranch = snap.Base.Branch
	switch claim.Job {
	case ledger.AttemptJob:
		err = s.attemptJob(ctx, snap, claim, &spec)
	case ledger.EvidenceJob:
		s.evidenceJob(snap, claim, &spec)
	case ledger.ReviewJob:
		err = s.reviewJob(ctx, snap, claim, &spec)
	case ledger.TrialJob:
		// What cannot be read now is the job's to report, and must not stop the tick.
		if pipes, unread := proof.PipesTests(s.Repo, claim.Tree, claim.Checks); pipes || unread != nil {
			spec.HeedsCounts, spec.Count = true, runner.CountTests
		}
	}
	if err != nil {
		return err
	}
	if policy := snap.Policy.Missions; claim.Job.RunsAgent() {
		spec.Timeout, spec.Secrets = time.Duration(policy.Timeout), policy.Secrets
	}
	if err := runner.Prepare(ctx, s.Repo, s.jobDir(claim.ID), spec); err != nil {
		return err
	}
	_, err = s.adopt(snap, claim)
	return err
}

func (s *step) attemptJob(
	ctx context.Context, snap *plan.Snapshot, claim ledger.Claim, spec *runner.Job,
) error {
	output, err := s.failureOutput(ctx, snap, claim, *spec)
	if err != nil {
		return err
	}
	if spec.Work, err = s.workFor(ctx, snap, claim); err == nil {
		spec.Work.Brief += output
	}
	return err
}

// failureOutput returns what a brief quotes of the checks that sent its mission back. If this clone
// lacks their output, it has the job run them again, as a job like spec, before the worker.
func (s *step) failureOutput(
	ctx context.Context, snap *plan.Snapshot, claim ledger.Claim, spec runner.Job,
) (string, error) {
	m := snap.Work().Missions[claim.Mission]
	failed := plan.FailedRunOf(m, snap.Policy.Queue.Checks)
	if output := projects.KeptOutput(s.Repo, failed.Job); output != "" {
		return runner.OutputSection(output), nil
	}
	// A fresh start has none of the work that failed.
	if len(failed.Checks) == 0 || claim.Commit == snap.Ground(m) {
		return "", nil
	}
	spec.Checks = failed.Checks
	return "", runner.Prepare(ctx, s.Repo, runner.RecheckDir(s.jobDir(claim.ID)), spec)
}

func (s *step) workFor(
	ctx context.Context, snap *plan.Snapshot, claim ledger.Claim,
) (*runner.Attempt, error) {
	grants, err := s.spendGrants(ctx, snap, claim)
	if err != nil {
		return nil, err
	}
	m := snap.Work().Missions[claim.Mission]
	return &runner.Attempt{
		Worker: workerNamed(snap.Policy.Missions.Workers, claim.Worker), CostCap: claim.CostCap,
		SubjectForm: string(snap.Policy.Gate.CommitSubject),
		Branch:      m.Branch(), Brief: plan.Brief(snap, s.git, projects.WithOutput(s.Repo, m), claim),
		Terms: attempt.Setting{
			Mission: string(m.ID), Revision: m.Revision, Goal: m.Goal,
			Acceptance: plan.Acceptance(m.Terms), Policy: snap.PolicyText, Grants: grants,
		},
	}, nil
}

// workerNamed returns the worker that a plan has just chosen among these.
func workerNamed(workers []string, name string) string {
	isNamed := func(w string) bool { return status.WorkerName(w) == name }
	return workers[slices.IndexFunc(workers, isNamed)]
}
