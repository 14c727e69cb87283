package orchestrator

import (
	"cmp"
	"context"
	"strings"

	"git-uap/internal/attempt"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/runner"
)

// reviewJob makes spec the reviewer's. Its clone has the change as one commit, since the worker's
// commit messages are the worker's own account.
func (s *step) reviewJob(
	ctx context.Context, snap *plan.Snapshot, claim ledger.Claim, spec *runner.Job,
) error {
	m := snap.Work().Missions[claim.Mission]
	opened, err := s.openProof(snap, m, claim.Commit)
	if err != nil {
		return err
	}
	if spec.Commit, err = opened.Squash(claim.Tree); err != nil {
		return err
	}
	diff, err := s.Repo.RunContext(ctx, "diff-tree", "--no-commit-id", "-p", "-M",
		string(spec.Commit))
	spec.Work = &runner.Attempt{
		Worker: snap.Policy.Missions.Reviewer, CostCap: claim.CostCap,
		Branch: "review", Brief: plan.ReviewBrief(m, diff), Reviews: true,
		Terms: attempt.Setting{
			Mission: string(m.ID), Revision: m.Revision,
			Goal: "Review a change, and change nothing.", Policy: snap.PolicyText,
		},
	}
	return err
}

// opinion returns the entry that ends a review. Whatever the reviewer changed is left behind.
func (job endedJob) opinion(snap *plan.Snapshot) ledger.RecordOpinion {
	entry := ledger.RecordOpinion{Mission: job.claim.Mission, Account: job.account(snap)}
	entry.Ending, entry.Summary, entry.Question = mission.Finished, "", ""
	switch job.Outcome {
	case runner.Limited:
		entry.Ending, entry.Reason = mission.Limited, remark(job.Reason)
	case runner.SignedOut:
		entry.Ending, entry.Reason = mission.SignedOut, remark(job.Reason)
	case runner.Passed:
		entry.Opinion = plan.OpinionIn(cmp.Or(job.Summary, job.Tail))
	case runner.Questioned:
		entry.Opinion = plan.NoOpinion("it asks: " + remark(job.Question))
	default:
		entry.Opinion = plan.NoOpinion(remark(strings.Replace(job.Reason, "the worker", "it", 1)))
	}
	entry.Opinion.Reviewer = job.claim.Worker
	return entry
}
