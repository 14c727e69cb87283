package orchestrator

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator/internal/runner"
)

// settleAttempt puts a worker's work on its mission's branch, together with the entry that says how it ended.
func (t *Tick) settleAttempt(ctx context.Context, w *world, claim ledger.Claim, dir string, result runner.Result, stopped bool) error {
	m := w.work().Missions[claim.Mission]
	end := ledger.EndAttempt{Mission: m.ID, Report: ledger.Report{
		Claim: claim.ID, Tail: keepable(result.Tail, maxTail), HooksFired: result.HooksFired, Confined: result.Confined,
		Elapsed: max(0, min(result.Elapsed, w.now.Sub(claim.Started))),
	}}
	for _, note := range result.Notes {
		end.Notes = append(end.Notes, secret.Redact(note))
	}
	record := func(ending ledger.Ending, reason string, moves ...git.Move) error {
		end.Ending, end.Reason = ending, keepable(reason, maxTail)
		return t.write(ctx, w, []ledger.Entry{end}, moves...)
	}
	// aside keeps work that cannot go on the mission's branch on one of its own, in this clone.
	aside := func(ending ledger.Ending, reason string) error {
		branch := fmt.Sprintf("%s-attempt-%d", m.Branch(), len(m.Attempts)+1)
		if _, err := t.Repo.Run("update-ref", git.Heads+branch, string(result.Head)); err != nil {
			return err
		}
		end.Head, end.Requests = "", nil
		return record(ending, reason+"; the work is on the branch "+branch+" where "+w.self.Name+" ran it")
	}

	var err error
	if end.Head, err = t.importWork(ctx, w, dir, result); err != nil {
		return record(ledger.WorkerFailed, err.Error())
	}
	if leak, err := t.leak(w, end.Head); err != nil {
		return aside(ledger.WorkerFailed, "the work was not pushed, because the gate could not read it: "+err.Error())
	} else if leak != "" {
		return aside(ledger.WorkerFailed, "the work was not pushed, because the gate blocks "+leak)
	}
	if !m.Closed() && m.Revision == claim.Revision {
		if end.Requests, err = t.raise(ctx, w, m, result); err != nil {
			return err
		}
	}
	ending, reason := classify(m, result, end.Report, stopped)
	end.AtOnce = ending == ledger.WorkerFailed && result.Outcome == runner.Failed && end.Head == "" && result.Elapsed < atOnce
	moves, err := t.branchMoves(w, m, end.Head)
	if problem.IsRefusal(err) {
		return aside(ledger.Interrupted, err.Error())
	}
	if err == nil {
		err = record(ending, reason, moves...)
	}
	if rejected, ok := errors.AsType[*git.RejectedError](err); ok && len(moves) > 0 {
		return aside(ledger.WorkerFailed, rejected.Error())
	}
	return err
}

// importWork returns the head of a result's work, or "" if it has none that the base lacks.
func (t *Tick) importWork(ctx context.Context, w *world, dir string, result runner.Result) (git.Hash, error) {
	if err := runner.Import(ctx, t.Repo, dir, result); err != nil || result.Head == "" {
		return "", err
	}
	if old, err := t.Repo.IsAncestor(result.Head, w.base.tip); old || err != nil {
		return "", err
	}
	return result.Head, nil
}

// leak returns a credential that pushing head would publish, in words, or "".
func (t *Tick) leak(w *world, head git.Hash) (string, error) {
	if head == "" || w.remote == "" {
		return "", nil
	}
	report, err := t.bench().judgeBy(gate.Facts{Waivers: waiversOf(w.state)}, w.base.tip, head)
	blocking := report.Blocking()
	if i := slices.IndexFunc(blocking, func(f gate.Finding) bool { return f.Check == gate.Secrets }); i >= 0 {
		return objection(blocking[i]).String(), nil
	}
	return "", err
}

// raise files the requests that an attempt brought back, and returns those that are open.
func (t *Tick) raise(ctx context.Context, w *world, m *ledger.Mission, result runner.Result) ([]approvals.ID, error) {
	var ids []approvals.ID
	for _, asked := range result.Requests {
		request, err := t.book().Raise(ctx, t.Signer, m.ID, m.Claim, approvals.Action{
			Tool: asked.Tool, Command: secret.Redact(asked.Command), Digest: asked.Digest, Folder: asked.Folder,
			Rule: asked.Rule, Reason: asked.Reason, HumanOnly: asked.HumanOnly,
		})
		if _, failed := errors.AsType[*git.Error](err); failed || git.Offline(err) {
			return nil, err
		}
		if err != nil { // a worker can write any request, and a bad one must not stop the tick
			t.note("Left out a request of mission " + string(m.ID) + ": " + err.Error())
		} else if request.Status.Open() {
			ids, w.requests[request.ID] = appendNew(ids, request.ID), request
		}
	}
	return ids, nil
}

// classify says what a result means for its mission.
func classify(m *ledger.Mission, result runner.Result, report ledger.Report, stopped bool) (ledger.Ending, string) {
	// Work that stands unchanged is worth checking, unless it passed before and was sent back anyway.
	verdict := m.Verdict()
	standing := m.Head != "" && !m.Fresh && (verdict == nil || !verdict.Passed || len(verdict.Findings) > 0)
	switch outcome := result.Outcome; {
	case len(report.Requests) > 0:
		return ledger.Asked, "the worker needs an approval"
	case outcome == runner.Interrupted && stopped:
		return ledger.Interrupted, ""
	case outcome == runner.Interrupted || outcome == runner.Broken:
		return ledger.Lost, result.Reason
	case outcome == runner.TimedOut && report.Head != "":
		return ledger.Unfinished, "the worker timed out, and was " + result.Reason
	case outcome == runner.TimedOut:
		return ledger.WorkerFailed, "the worker timed out with nothing to show, and was " + result.Reason
	case outcome == runner.Failed:
		return ledger.WorkerFailed, result.Reason
	case report.Head == "" && !standing:
		return ledger.WorkerFailed, "the worker changed nothing"
	}
	return ledger.Finished, ""
}

// branchMoves returns what puts a mission's branch at head. It refuses to overwrite what a person did there.
func (t *Tick) branchMoves(w *world, m *ledger.Mission, head git.Hash) ([]git.Move, error) {
	tip := w.branches[m.Branch()]
	if head == "" || tip == head {
		return nil, nil
	}
	if tip != "" && tip != m.Head && !w.history.inBase(tip) {
		return nil, problem.Refusef("someone moved %s during the attempt", m.Branch())
	}
	if w.remote == "" {
		if at, err := findCheckout(t.Repo, m.Branch()); err != nil {
			return nil, err
		} else if at != nil {
			return nil, at.advance(head)
		}
	}
	return []git.Move{{Ref: git.Heads + m.Branch(), Old: tip, New: head}}, nil
}
