package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/internal/secret"
	"git-uap/ledger"
	"git-uap/orchestrator/internal/runner"
)

const (
	maxTail   = 2 << 10
	maxReview = 8 << 10
)

// keepable makes someone's output fit for a ledger that never forgets: no credentials, and only its end.
func keepable(s string, limit int) string {
	s = strings.TrimRight(secret.Redact(s), "\n ")
	if len(s) > limit {
		s = s[len(s)-limit:]
		if _, rest, ok := strings.Cut(s, "\n"); ok {
			s = rest
		}
	}
	return strings.ToValidUTF8(s, "")
}

// settleJobs records the end of one job that has its folder here, and reports whether there was one.
func (t *Tick) settleJobs(ctx context.Context, w *world, options stepOptions) (bool, error) {
	claims := w.work().Claims
	for _, j := range t.jobs {
		if _, open := claims[j.ID]; !open && !j.running {
			t.release(j)
		}
	}
	for _, id := range sortedKeys(claims) {
		j, err := t.adopt(id)
		if err != nil {
			return false, err
		}
		if j == nil || j.running {
			continue
		}
		j.Kind, j.title = claims[id].Job, jobTitle(w.work(), claims[id])
		if ended, err := t.settleJob(ctx, w, claims[id], j, options); ended || err != nil {
			return true, err
		}
		if !options.salvage {
			t.release(j) // an earlier plan handed it out, and it may be running from a copy
		}
	}
	return false, nil
}

// settleJob reports false for a job that is still to run.
func (t *Tick) settleJob(ctx context.Context, w *world, claim ledger.Claim, j *job, options stepOptions) (bool, error) {
	drop := func(reason string, lost bool) (bool, error) {
		return true, t.write(ctx, w, []ledger.Entry{ledger.DropClaim{Claim: claim.ID, Reason: keepable(reason, maxTail), Lost: lost}})
	}
	result, err := t.resultOf(ctx, j, options.salvage)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return drop("its tick ended before the job began", false)
	case errors.Is(err, runner.ErrNoResult) && options.final:
		return drop("its runner left no result", true)
	case errors.Is(err, runner.ErrNoResult) && options.salvage && !w.work().Wanted(claim.ID):
		return drop("it is no longer wanted", false)
	case errors.Is(err, runner.ErrNoResult):
		return false, nil
	case err != nil:
		return drop(err.Error(), true)
	case result.Job != string(claim.ID) || result.Commit != claim.Commit:
		return drop("the result in its folder is of another job", true)
	}
	for _, note := range result.Notes {
		t.note(note)
	}
	stopped := j.stopped || !w.work().Wanted(claim.ID)
	if claim.Job == ledger.AttemptJob {
		return true, t.settleAttempt(ctx, w, claim, j.Dir, result, stopped)
	}
	if result.Outcome == runner.Interrupted || result.Outcome == runner.Broken {
		return drop(result.Reason, !stopped)
	}
	outcome := ledger.Outcome{Claim: claim.ID, Passed: result.Outcome == runner.Passed}
	if !outcome.Passed {
		outcome.Failed, outcome.Reason, outcome.Tail = failedCommand(claim, result), keepable(result.Reason, maxTail), keepable(result.Tail, maxTail)
		if result.Outcome == runner.TimedOut && result.Command != "" {
			outcome.Reason = keepable("`"+result.Command+"` was "+result.Reason, maxTail)
		}
	}
	var entry ledger.Entry = ledger.EndTrial{Outcome: outcome}
	if claim.Job == ledger.EvidenceJob {
		m := w.work().Missions[claim.Mission]
		if m.Closed() || m.Revision != claim.Revision {
			return drop("its mission was replanned or closed", false)
		}
		if entry, err = t.evidence(w, m, claim, outcome); err != nil {
			return drop("the gate could not judge it: "+err.Error(), true)
		}
	}
	if err = t.write(ctx, w, []ledger.Entry{entry}); err == nil && outcome.Passed {
		_ = runner.Discard(j.Dir) // nobody reads the log of a pass, and prune catches what stays
	}
	return true, err
}

// failedCommand returns the claim's own text of the check that failed, or "" if it was none of them.
func failedCommand(claim ledger.Claim, result runner.Result) string {
	if result.InSetup || result.Command == "" {
		return ""
	}
	if slices.Contains(claim.Checks, result.Command) {
		return result.Command
	}
	if i := slices.IndexFunc(claim.Checks, func(check string) bool { return strings.HasPrefix(check, result.Command) }); i >= 0 {
		return claim.Checks[i] // a result clips a long one
	}
	return ""
}

// resultOf returns a job's result, or fs.ErrNotExist if it was never prepared.
func (t *Tick) resultOf(ctx context.Context, j *job, salvage bool) (runner.Result, error) {
	if j.err != nil {
		return runner.Result{}, errors.New(j.err.Error()) // a run that failed is lost, whatever it was missing
	}
	result, err := runner.Load(j.Dir)
	if !errors.Is(err, runner.ErrNoResult) {
		return result, err
	}
	if !salvage {
		_, unprepared := runner.ReadJob(j.Dir)
		return result, cmp.Or(unprepared, err)
	}
	for {
		// A killed tick's job keeps its lock for the moment that its processes take to end.
		if result, err = t.runner().Salvage(ctx, j.Dir); !errors.Is(err, runner.ErrRunning) {
			return result, err
		}
		if err := pause(ctx); err != nil {
			return result, err
		}
	}
}

// evidence adds the gate's word to a run of the acceptance commands, so that the next brief has all that is wrong.
func (t *Tick) evidence(w *world, m *ledger.Mission, claim ledger.Claim, outcome ledger.Outcome) (ledger.RecordEvidence, error) {
	facts := gate.Facts{Waivers: waiversOf(w.state), Mission: assignmentOf(m), Reviewer: w.approverOf(m.Pull, claim.Commit)}
	facts.Mission.Evidence = []gate.Evidence{{Tree: claim.Tree, Revision: claim.Revision, Passed: true}} // a failure is told once, as the outcome
	report, err := t.bench().judgeBy(facts, w.base.tip, claim.Commit)
	if report.Files == 0 {
		outcome.Passed, outcome.Reason = false, "its branch changes nothing"
	}
	return ledger.RecordEvidence{Mission: m.ID, Outcome: outcome, Findings: objections(report.Blocking())}, err
}

func (w *world) approverOf(pull int, head ledger.Hash) string {
	if w.pulls[pull].Head != head {
		return ""
	}
	return w.pulls[pull].Approver
}
