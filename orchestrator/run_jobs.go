package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"git-uap/internal/confine"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/status"
)

// JobResult is how a job's run ended. Its folder holds the whole result.
type JobResult struct {
	ID      mission.ClaimID `json:"id"`
	Dir     string          `json:"dir"`
	Outcome runner.Outcome  `json:"outcome"`
	Reason  string          `json:"reason,omitempty"`
}

// RunJobs is the run step: it runs the jobs in the given folders, or else all that have no result,
// and leaves each result in its folder. A job that fails is no error, but one that this machine
// could not run is. Of the project it needs only the Repo.
func (t *Tick) RunJobs(ctx context.Context, dirs ...string) (results []JobResult, err error) {
	if len(dirs) == 0 {
		if dirs, err = t.unstarted(); err != nil {
			return nil, err
		}
	}
	r := t.newReconciler()
	var broken error
	for _, dir := range dirs {
		if dir, err = filepath.Abs(dir); err != nil {
			return results, err
		}
		spec, err := runner.ReadJob(dir)
		if err != nil {
			return results, problem.Newf("%s holds no job: %w", dir, err).
				Hint("give a folder that `git uap tick plan` printed")
		}
		result, err := t.runJob(ctx, dir, spec)
		if err != nil {
			return results, err
		}
		r.tellResult(mission.ID(spec.Mission), result)
		results = append(results, JobResult{
			ID: mission.ClaimID(result.Job), Dir: dir, Outcome: result.Outcome,
			Reason: result.Reason,
		})
		broken = cmp.Or(broken, brokenBy(result))
		if err := interruption(ctx); err != nil {
			return results, err
		}
	}
	return results, broken
}

func (t *Tick) runJob(ctx context.Context, dir string, spec runner.Job) (runner.Result, error) {
	lock, err := ownJob(dir)
	if errors.Is(err, confine.ErrLocked) {
		return runner.Result{}, problem.Refusef("another process is running job %s", spec.ID)
	}
	if err != nil {
		return runner.Result{}, err
	}
	defer lock.Close()
	if has, err := t.Repo.HasCommit(spec.Base); err == nil && !has {
		// It has moved since this clone was made.
		remote, err := t.Repo.UsualRemote()
		if err != nil {
			return runner.Result{}, err
		}
		_ = remote.Fetch(ctx, string(spec.Base)) // the run reports a base that is still missing
	}
	return t.runner().Run(ctx, dir)
}

func (r *reconciler) tellResult(m mission.ID, result runner.Result) {
	job, kind := mission.ClaimID(result.Job), status.Success
	if result.Outcome != runner.Passed {
		kind = status.Setback
	}
	r.emit(status.Event{
		Type: status.JobEnded, Kind: kind, Mission: m, Job: job,
		Text:   text.Because("Job "+result.Job+" "+string(result.Outcome), result.Reason),
		Detail: secret.Excerpt(result.Tail, projects.MaxTail),
	})
	for _, note := range result.Notes {
		r.noteOn(m, job, note)
	}
}

// unstarted includes a job that cannot be read, so that running it says what is wrong.
func (t *Tick) unstarted() ([]string, error) {
	entries, err := os.ReadDir(t.jobsDir())
	if neverPlanned := t.Dir == "" && errors.Is(err, fs.ErrNotExist); err != nil && !neverPlanned {
		return nil, problem.Newf("%w", err).
			Hint("give the --dir that `git uap tick plan` was given")
	}
	var dirs []string
	for _, entry := range entries {
		dir := filepath.Join(t.jobsDir(), entry.Name())
		if _, err := runner.ReadJob(dir); !entry.IsDir() || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if _, err := runner.Load(dir); errors.Is(err, runner.ErrNoResult) {
			dirs = append(dirs, dir)
		}
	}
	return dirs, nil
}
