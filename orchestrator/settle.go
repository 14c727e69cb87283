package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"git-uap/internal/list"
	"git-uap/internal/sleep"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/runner"
)

// settleJobs records the end of one job that has its folder here, and reports whether there was
// one.
func (s *step) settleJobs(ctx context.Context, snap *plan.Snapshot) (bool, error) {
	claims := snap.Work().Claims
	for _, j := range s.jobs {
		if _, open := claims[j.ID]; !open && !j.running {
			s.release(j)
		}
	}
	for _, id := range list.Keys(claims) {
		j, err := s.adopt(snap, claims[id])
		if err != nil {
			return false, err
		}
		if j == nil || j.running {
			continue
		}
		if settled, err := s.settleJob(ctx, snap, claims[id], j); settled || err != nil {
			return true, err
		}
		if !s.salvage {
			s.release(j) // an earlier plan handed it out, and it may be running from a copy
		}
	}
	return false, nil
}

// settleJob reports false for a job that is still to run.
func (s *step) settleJob(
	ctx context.Context, snap *plan.Snapshot, claim ledger.Claim, j *job,
) (bool, error) {
	if j.err != nil {
		return true, s.writeOne(ctx, snap, lost(claim, j.err.Error()))
	}
	wanted := snap.Work().Wanted(claim.ID)
	result, err := s.resultOf(ctx, j.Dir)
	var entry ledger.Entry
	ofOtherCommit := result.Commit != claim.Commit && claim.Job != ledger.ReviewJob
	switch pending := errors.Is(err, runner.ErrNoResult); {
	case errors.Is(err, fs.ErrNotExist):
		entry = dropped(claim, "its tick ended before the job began")
	case pending && s.final:
		entry = lost(claim, "its runner left no result")
	case pending && s.salvage && !wanted:
		entry = dropped(claim, "it is no longer wanted")
	case pending:
		return false, nil
	case err != nil:
		entry = lost(claim, err.Error())
	case result.Job != string(claim.ID) || ofOtherCommit:
		entry = lost(claim, "the result in its folder is of another job")
	default:
		return true, s.settleResult(ctx, snap, endedJob{
			claim: inFull(claim, j.Dir), dir: j.Dir,
			Result: result, stopped: j.stopped || !wanted,
		})
	}
	return true, s.writeOne(ctx, snap, entry)
}

// dropped ends a claim, and counts for nothing.
func dropped(claim ledger.Claim, reason string) ledger.DropClaim {
	return ledger.DropClaim{Claim: claim.ID, Reason: remark(reason)}
}

// lost is like dropped, but is counted, in case it is the job that kills its runner.
func lost(claim ledger.Claim, reason string) ledger.DropClaim {
	drop := dropped(claim, reason)
	drop.Lost = true
	return drop
}

// resultOf returns the result of the job in dir, or fs.ErrNotExist if it was never prepared.
func (s *step) resultOf(ctx context.Context, dir string) (runner.Result, error) {
	if result, err := runner.Load(dir); !errors.Is(err, runner.ErrNoResult) {
		return result, err
	}
	if !s.salvage {
		_, unprepared := runner.ReadJob(dir)
		return runner.Result{}, cmp.Or(unprepared, runner.ErrNoResult)
	}
	for {
		// A killed tick's job keeps its lock for the moment that its processes take to end.
		if result, err := s.runner().Salvage(ctx, dir); !errors.Is(err, runner.ErrRunning) {
			return result, err
		}
		if err := sleep.For(ctx, lockPoll); err != nil {
			return runner.Result{}, err
		}
	}
}

// endedJob is a job with a result that fits its claim.
type endedJob struct {
	runner.Result
	claim   ledger.Claim
	dir     string
	stopped bool // a person or this tick meant it to stop
}

func (s *step) settleResult(ctx context.Context, snap *plan.Snapshot, job endedJob) error {
	for _, note := range job.Notes {
		s.noteOn(job.claim.Mission, job.claim.ID, note)
	}
	if job.claim.Job == ledger.AttemptJob || job.Outcome != runner.Passed {
		if err := projects.KeepOutput(s.Repo, job.claim.ID, job.Tail); err != nil {
			return err
		}
	}
	if job.claim.Job == ledger.AttemptJob {
		return s.settleAttempt(ctx, snap, job)
	}
	err := s.writeOne(ctx, snap, s.closingEntry(snap, job))
	switch { // prune catches what stays
	case err != nil:
	case job.claim.Job == ledger.ReviewJob:
		_ = runner.ReleaseWork(job.dir)
	case job.claim.Job == ledger.TrialJob && job.Outcome == runner.Passed:
		// `mission logs` shows a mission's checks, but nobody reads this.
		_ = runner.Discard(job.dir)
	}
	return err
}

// closingEntry returns the entry that ends a run of checks, or a review.
func (s *step) closingEntry(snap *plan.Snapshot, job endedJob) ledger.Entry {
	cutShort := job.Outcome == runner.Interrupted || job.Outcome == runner.Broken
	switch m := snap.Work().Missions[job.claim.Mission]; {
	case cutShort && job.stopped:
		return dropped(job.claim, job.Reason)
	case cutShort:
		return lost(job.claim, job.Reason)
	case job.claim.Job == ledger.TrialJob:
		return ledger.EndTrial{CheckRun: job.checkRun()}
	case m.Closed() || m.Revision != job.claim.Revision:
		return dropped(job.claim, "its mission was replanned or closed")
	case job.claim.Job == ledger.ReviewJob:
		return job.opinion(snap)
	default:
		return s.evidence(snap, m, job)
	}
}

func (job endedJob) checkRun() mission.CheckRun {
	if job.Outcome == runner.Passed {
		return mission.CheckRun{Claim: job.claim.ID, Passed: true}
	}
	run := mission.CheckRun{Claim: job.claim.ID, Reason: remark(job.Reason)}
	if 0 < job.Check && job.Check <= len(job.claim.Checks) {
		run.Failed = job.claim.Checks[job.Check-1]
	}
	return run
}
