package runner

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"git-uap/gate/proof"
	"git-uap/internal/git"
)

// ProofPlan has a job that passes run its checks on other trees too, each in a fresh clone.
// Any run that fails is tried once more before it counts.
type ProofPlan struct {
	Head     git.Hash        `json:"head"` // the tree of the job's commit
	Mixtures []proof.Mixture `json:"mixtures,omitempty"`
	Canary   proof.Canary    `json:"canary,omitzero"`
	// Others are further checks for the head, and for Base if they fail. That is among the mixtures.
	Others []string      `json:"others,omitempty"`
	Base   proof.Mixture `json:"base,omitzero"`
}

// innerFolder holds one run of a proof at a time, as a job of its own.
const innerFolder = "inner"

func mixtureBundle(dir string, m proof.Mixture) string {
	return filepath.Join(dir, string(m.Commit)+".bundle")
}

// writeBundles does nothing for a job without a proof.
func (p *ProofPlan) writeBundles(
	ctx context.Context, repo *git.Repo, dir string, base git.Hash,
) error {
	if p == nil {
		return nil
	}
	trees := p.Mixtures
	if p.Canary.Tree != "" {
		trees = append(slices.Clone(trees), p.Canary.Mixture)
	}
	for _, m := range trees {
		if err := writeBundle(ctx, repo, mixtureBundle(dir, m), base, m.Commit); err != nil {
			return err
		}
	}
	return nil
}

// prove adds to the result of a job's own run of its checks.
func (j *run) prove(ctx context.Context) {
	if j.job.Proof == nil {
		return
	}
	_ = j.space.remove() // what the first run left must not help the next; Discard reports
	deadline := time.Now().Add((proof.Timeouts - 1) * j.job.Timeout)
	head := j.result.asRun()
	if j.result.Outcome == Failed {
		again := j.runInner(ctx, proof.Mixture{Commit: j.job.Commit}, j.job.Timeout, CountTests)
		err := os.Rename(LogPath(j.innerDir()), LogPath(j.dir))
		if err != nil && again.Outcome == Failed {
			j.note("the log is of the first run: %v", err)
		}
		j.result.Outcome, j.result.Reason, j.result.Check = again.Outcome, again.Reason, again.Check
		j.result.Tally, head = again.Tally, again.asRun()
		head.Retried = true
	}
	defer func() { _ = Discard(j.innerDir()) }() // Discard of the job tries again, and reports
	if j.result.Outcome != Passed {
		return
	}
	j.result.Runs = proof.Runs{j.job.Proof.Head: head}
	j.shelf().put(j.job.Proof.Head, head)
	if err := j.runMixtures(ctx, deadline); err != nil {
		j.result.Runs = nil
		j.endEarly(ctx, err)
	}
}

func (j *run) runMixtures(ctx context.Context, deadline time.Time) (err error) {
	plan, runs := j.job.Proof, j.result.Runs
	for _, m := range plan.Mixtures {
		if m.Tree == plan.Canary.Displaces && plan.Canary.IsNeeded(runs) {
			runs[m.Tree] = proof.Run{Obstacle: "its run was needed to see whether the checks can fail"}
		} else if runs[m.Tree], err = j.shareMixture(ctx, m, deadline); err != nil {
			return err
		}
	}
	if canary := plan.Canary; canary.IsNeeded(runs) {
		once := func() (proof.Run, error) { // since it is meant to fail
			run, _, err := j.tryMixture(ctx, canary.Mixture, deadline, NameTests)
			return run, err
		}
		if runs[canary.Tree], err = j.shelf().share(ctx, canary.Tree, once); err != nil {
			return err
		}
	}
	if len(plan.Others) == 0 {
		return nil
	}
	others := *j
	// How long the job's own checks took says nothing of these.
	others.job.Checks, others.result.Elapsed = plan.Others, j.job.Timeout
	for _, m := range []proof.Mixture{{Tree: plan.Head, Commit: j.job.Commit}, plan.Base} {
		tried, err := others.shareMixture(ctx, m, deadline)
		run := runs[m.Tree]
		run.Others = &tried
		if runs[m.Tree] = run; err != nil || tried.Passed || tried.Obstacle != "" {
			return err
		}
	}
	return nil
}

func (j *run) shareMixture(
	ctx context.Context, m proof.Mixture, deadline time.Time,
) (proof.Run, error) {
	runIt := func() (proof.Run, error) { return j.runMixture(ctx, m, deadline) }
	return j.shelf().share(ctx, m.Tree, runIt)
}

// runMixture tries a failure once more. It returns an error if a run was nobody's failure, and so
// says nothing.
func (j *run) runMixture(
	ctx context.Context, m proof.Mixture, deadline time.Time,
) (proof.Run, error) {
	first, failed, err := j.tryMixture(ctx, m, deadline, NameTests)
	if !failed {
		return first, err
	}
	second, failed, err := j.tryMixture(ctx, m, deadline, CountTests)
	if failed && first.Obstacle == "" {
		return first, nil // which names more tests
	}
	second.Retried = true
	return second, err
}

func (j *run) tryMixture(
	ctx context.Context, m proof.Mixture, deadline time.Time, count Counting,
) (_ proof.Run, failed bool, err error) {
	// A base with a deadlock must not take the whole night to show it.
	const slack, slower = 5 * time.Minute, 5
	timeout := slack + slower*j.result.Elapsed
	if j.job.Timeout > 0 {
		timeout = min(timeout, j.job.Timeout, time.Until(deadline))
	}
	if timeout <= 0 {
		return proof.Run{Obstacle: "the job's time ran out"}, false, nil
	}
	result := j.runInner(ctx, m, timeout, count)
	if result.Outcome == Interrupted || result.Outcome == Broken {
		return proof.Run{}, false, errors.New(result.Reason)
	}
	return result.asRun(), result.Outcome == Failed, nil
}

func (j *run) innerDir() string { return filepath.Join(j.dir, innerFolder) }

// runInner runs the job's checks on a commit, and says of its own failure that it is Broken.
func (j *run) runInner(
	ctx context.Context, m proof.Mixture, timeout time.Duration, count Counting,
) Result {
	inner, dir := j.job, j.innerDir()
	inner.Commit, inner.Timeout, inner.Count = m.Commit, timeout, count
	inner.Proof, inner.HeedsCounts = nil, false
	bundle := filepath.Join(j.dir, jobBundle)
	if inner.Mixture = m.Commit != j.job.Commit; inner.Mixture {
		bundle = mixtureBundle(j.dir, m)
	}
	spec := filepath.Join(dir, jobFile)
	err := errors.Join(Discard(dir), os.Mkdir(dir, 0o700), writeJSON(spec, inner))
	if m.Commit != inner.Base {
		err = errors.Join(err, os.Link(bundle, filepath.Join(dir, jobBundle)))
	}
	var result Result
	if err == nil {
		result, err = j.Run(ctx, dir)
	}
	if err != nil {
		return Result{Outcome: Broken, Reason: err.Error()}
	}
	return result
}

func (r Result) asRun() proof.Run {
	run := proof.Run{Passed: r.Outcome == Passed}
	if r.Tally != nil {
		run.Tally = *r.Tally
	}
	if r.Outcome != Passed && (r.Outcome != Failed || r.Check == 0) {
		run.Obstacle = r.Reason
	}
	return run
}
