package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"git-uap/gate"
	"git-uap/gate/proof"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/runner"
	"git-uap/policies"
)

// checksJob returns a job that runs checks on a commit, within what the policy lets jobs reach.
func checksJob(policy policies.Policy, base, commit git.Hash, checks []string) runner.Job {
	return runner.Job{
		Commit: commit, Base: base, Setup: policy.Missions.Setup, Checks: checks,
		Timeout: time.Duration(policy.Queue.Timeout),
		Write:   policy.Missions.Writable, Read: policy.Read, Network: policy.Missions.Network,
		Disposable: policy.Profile == policies.Disposable,
	}
}

func withProof(job runner.Job, opened *proof.Case) runner.Job {
	job.Count = runner.NameTests
	job.Proof = &runner.ProofPlan{
		Head: opened.Head(), Mixtures: opened.Mixtures(), Canary: opened.Canary(),
		Others: opened.Others(), Base: opened.Base(),
	}
	return job
}

// Prove runs checks on a change and its mixtures as a mission's job would. It needs no ledger,
// and records nothing. Of the project it needs only the Repo.
func (t *Tick) Prove(
	ctx context.Context, change gate.Diff, terms proof.Terms,
) (proof.Proving, error) {
	if len(terms.Checks) == 0 {
		return proof.Proving{}, noChecksToProve(t.Repo, change)
	}
	t.runner().PruneRuns() // since no tick may ever run here
	opened, err := proof.Open(t.Repo, change, terms)
	if err != nil {
		return proof.Proving{}, err
	}
	if err := os.MkdirAll(t.jobsDir(), 0o700); err != nil {
		return proof.Proving{}, err
	}
	dir, err := os.MkdirTemp(t.jobsDir(), "gate-")
	if err != nil {
		return proof.Proving{}, err
	}
	job := withProof(checksJob(change.Policy(), change.Base(), change.Head(), terms.Checks), opened)
	job.ID = filepath.Base(dir)
	result, err := t.runAlone(ctx, dir, job)
	if err := errors.Join(err, runner.Discard(dir)); err != nil {
		return proof.Proving{}, err
	}
	proving := proof.Proving{Checks: terms.Checks, Passed: result.Outcome == runner.Passed}
	if proving.Passed {
		proving.Proof, err = opened.Weigh(result.Runs)
	} else {
		proving.Reason, proving.Output = result.Reason, secret.Excerpt(result.Tail, projects.MaxTail)
		setup := projects.MissingSetupAt(t.Repo, change.Head(), change.Policy(), terms.Checks)
		if setup != "" {
			proving.Reason += ", in a fresh clone where nothing has run `" + setup + "`"
		}
	}
	return proving, err
}

func (t *Tick) runAlone(ctx context.Context, dir string, job runner.Job) (runner.Result, error) {
	if err := runner.Prepare(ctx, t.Repo, dir, job); err != nil {
		return runner.Result{}, err
	}
	result, err := t.runJob(ctx, dir, job)
	return result, cmp.Or(err, interruption(ctx), brokenBy(result))
}

func noChecksToProve(repo *git.Repo, change gate.Diff) error {
	err := problem.Newf("there is no check to run: the base's policy has no queue.checks")
	usual := projects.TestCommandAt(repo, change.Head())
	if usual == "" {
		return err.Hint("give the project's test command with --check")
	}
	setup := projects.MissingSetupAt(repo, change.Head(), change.Policy(), []string{usual})
	if setup != "" {
		usual = setup + " && " + usual
	}
	return err.Hint("git uap gate --run --check %s", text.Quote(usual))
}
