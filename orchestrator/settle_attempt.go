package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/status"
)

// attemptEnd is an attempt on its way into the ledger.
type attemptEnd struct {
	*step
	snap    *plan.Snapshot
	mission *mission.Mission
	account mission.Account
	// lacking says what the worker made that its branch does not hold, and where that is.
	lacking []string
}

// settleAttempt puts a worker's work on its mission's branch, together with the entry that says how
// it ended.
func (s *step) settleAttempt(ctx context.Context, snap *plan.Snapshot, job endedJob) error {
	m := snap.Work().Missions[job.claim.Mission]
	a := attemptEnd{step: s, snap: snap, mission: m, account: job.account(snap)}
	var err error
	if a.account.Head, err = s.importWork(ctx, snap, job); err != nil {
		// After Ctrl-C, `git gc` or a full disk the work is sound, and waits in its folder.
		disturbed := killed(err) || s.git.pruning.explains(err)
		if git.OutOfRoom(err) || disturbed && snap.Now.Before(job.claim.Until) {
			return err
		}
		return a.record(ctx, mission.WorkerFailed,
			err.Error()+"; its job's folder keeps it for a week")
	}
	var spare []string
	spare, a.lacking, err = s.keepLeftovers(ctx, snap, a.ownBranch(), job.Leftovers)
	if err != nil {
		return err
	}
	for _, told := range spare {
		a.account.Notes = append(a.account.Notes, remark("the worker also left "+told))
	}
	if why := s.unfitToPush(snap, a.account.Head); why != "" {
		return a.setAside(ctx, mission.WorkerFailed, "the work was not pushed, because "+why)
	}
	if !m.Closed() && m.Revision == job.claim.Revision {
		if a.account.Requests, err = s.raise(ctx, snap, m, job.Requests); err != nil {
			return err
		}
	}
	ending, reason := classify(m, job, a.account)
	if ending == mission.WorkerFailed && a.account.Head == "" && m.AwaitsAnswer() {
		ending, reason = mission.Finished, "the worker left its work as it was"
		if job.Outcome != runner.Passed {
			reason = job.Reason + ", so its work stays as it was"
		}
	}
	if a.answersNote(reason) {
		ending, reason = mission.Finished, answeredNote
	}
	if a.insists(reason) {
		a.account.Question, a.account.Summary = prose(whatNow(m)+a.account.Summary), ""
		ending, reason = mission.Questioned, text.Flat(a.account.Question)
	}
	crashed := ending == mission.WorkerFailed && job.Outcome == runner.Failed
	a.account.AtOnce = crashed && a.account.Head == "" && job.Elapsed < plan.AtOnce
	return a.moveBranch(ctx, ending, reason)
}

// account holds what a result says of itself, within the bounds that the tick knows.
func (job endedJob) account(snap *plan.Snapshot) mission.Account {
	account := mission.Account{
		Claim: job.claim.ID, HooksFired: job.HooksFired, Confined: job.Confined,
		Elapsed: max(0, min(job.Elapsed, snap.Now.Sub(job.claim.Started))),
		Worker:  job.claim.Worker, Summary: prose(job.Summary),
		Usage: job.Usage, Notes: list.Map(job.Notes, remark),
	}
	account.Usage.Model = remark(job.Usage.Model)
	switch job.Outcome {
	case runner.Limited:
		account.ResetsAt = job.ResetsAt.UTC()
	case runner.Questioned:
		account.Question = prose(job.Question)
	default:
	}
	for _, id := range job.claim.Grants {
		if slices.Contains(job.Unused, string(id)) {
			account.Unused = append(account.Unused, id)
		}
	}
	return account
}

// inFull adds to a claim what format 1 has no room for, from its job's folder.
func inFull(claim ledger.Claim, dir string) ledger.Claim {
	if spec, err := runner.ReadJob(dir); claim.Worker == "" && err == nil && spec.Work != nil {
		claim.Worker, claim.CostCap = status.WorkerName(spec.Work.Worker), spec.Work.CostCap
	}
	return claim
}

// importWork returns the head of a result's work, or "" if it has none of its own.
func (s *step) importWork(
	ctx context.Context, snap *plan.Snapshot, job endedJob,
) (git.Hash, error) {
	if err := runner.Import(ctx, s.Repo, job.dir, job.Commits()...); err != nil || job.Head == "" {
		return "", err
	}
	m := snap.Work().Missions[job.claim.Mission]
	for _, others := range list.AppendNew([]git.Hash{snap.Base.Tip}, snap.Ground(m)) {
		// A commit below that never left the planning machine is in the work, or holds none of it.
		if has, err := s.Repo.HasCommit(others); err != nil {
			return "", err
		} else if !has {
			continue
		}
		if old, err := s.Repo.IsAncestor(job.Head, others); old || err != nil {
			return "", err
		}
	}
	return job.Head, nil
}

// killed reports whether err is a git that did not get to give its answer.
func killed(err error) bool {
	_, isGit := errors.AsType[*git.Error](err)
	return isGit && git.ExitCode(err) < 0
}

// unfitToPush says why pushing head could publish a credential, or returns "".
func (r *reconciler) unfitToPush(snap *plan.Snapshot, head git.Hash) string {
	if head == "" || snap.Remote == "" {
		return ""
	}
	report, err := r.git.Judge(gate.Facts{Waivers: plan.WaiversOf(snap.State)}, snap.Base.Tip, head)
	if err != nil {
		return "the gate could not read it: " + err.Error()
	}
	isSecret := func(f gate.Finding) bool { return f.Check == gate.Secrets }
	if leak, found := list.Find(report.Blocking(), isSecret); found {
		return "the gate blocks " + plan.Objection(leak).String()
	}
	return ""
}

func (a attemptEnd) entry(ending mission.Ending, reason string) ledger.EndAttempt {
	if len(a.lacking) > 0 {
		reason = strings.TrimPrefix(reason+"; "+a.whatIsLacking(), "; ")
	}
	a.account.Ending, a.account.Reason = ending, remark(reason)
	return ledger.EndAttempt{Mission: a.mission.ID, Account: a.account}
}

func (a attemptEnd) whatIsLacking() string {
	return "the mission's branch lacks " + strings.Join(a.lacking, "; and ")
}

// record pauses a mission whose finished work may be incomplete. Its checks
// could pass all the same, and only a person can say whether the rest matters.
func (a attemptEnd) record(
	ctx context.Context, ending mission.Ending, reason string, moves ...git.Move,
) error {
	var why string
	switch {
	case ending == mission.Finished && len(a.lacking) > 0:
		why = "its work may be incomplete: " + a.whatIsLacking()
	case ending == mission.Questioned && a.snap.State.Format < 2: // which has no blocked missions
		why = "its worker asks, for `git uap mission retry -m ANSWER`: " + reason
	}
	return a.endAndHalt(ctx, a.entry(ending, reason), remark(why), moves...)
}

// ownBranch names the attempt's own branch, and starts the names of its leftovers'.
func (a attemptEnd) ownBranch() string {
	return fmt.Sprintf("%s-attempt-%d", a.mission.Branch(), len(a.mission.Attempts)+1)
}

// aside keeps work that cannot go on the mission's branch on one of its own.
func (a attemptEnd) aside(
	ctx context.Context, ending mission.Ending, reason string,
) (ledger.EndAttempt, error) {
	where, err := a.keep(ctx, a.snap, a.ownBranch(), a.account.Head)
	a.account.Head, a.account.Requests = "", nil
	return a.entry(ending, reason+"; the work is on "+where), err
}

func (a attemptEnd) setAside(ctx context.Context, ending mission.Ending, reason string) error {
	end, err := a.aside(ctx, ending, reason)
	if err != nil {
		return err
	}
	return a.writeOne(ctx, a.snap, end)
}
