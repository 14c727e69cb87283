package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"git-uap/internal/confine"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/orchestrator/runner/cache"
	"git-uap/orchestrator/runner/preset"
	"git-uap/orchestrator/runner/stream"
)

// Runner runs jobs on this machine.
type Runner struct {
	// Source has each job's Base. A job gets a copy of its history, and cannot reach it.
	Source *git.Repo
	// Keys are the files and folders of the person's and the runner's keys, which no job may read.
	Keys []string
	// InstallHooks, if set, puts the hooks in a worker's clone, out of its commits. It runs
	// unconfined, so it must follow no link. The client is "" if the worker is not a known one.
	InstallHooks func(clone *git.Repo, client string) error
}

// ErrRunning says that another process is running the job.
var ErrRunning = errors.New("the job is running")

var errTimeUp = errors.New("the job's time is up")

// Run runs the job in dir at most once, and returns its result. If an earlier run was
// killed, it salvages that one instead. An error means that there is no result.
func (r Runner) Run(ctx context.Context, dir string) (Result, error) {
	return r.take(ctx, dir, true)
}

// Salvage is like [Runner.Run], but returns [ErrNoResult] for a job that never started.
func (r Runner) Salvage(ctx context.Context, dir string) (Result, error) {
	return r.take(ctx, dir, false)
}

// run is one job in its workspace.
type run struct {
	Runner
	job     Job
	dir     string
	lock    *confine.Held
	space   workspace
	env     []string
	session *preset.Session // nil unless a known client is at work
	output  *stream.Reader  // nil unless a worker ran here
	log     *jobLog
	ruleset *confine.Ruleset
	cache   *cache.Cache
	tree    git.Hash // that the checks began with
	result  Result
	landed  bool  // its tree is, or once was, the base's
	unsaved bool  // the workspace holds the only copy of the work
	noRoom  error // the disk was too full to save it
}

func (r Runner) take(ctx context.Context, dir string, mayStart bool) (Result, error) {
	job, err := ReadJob(dir)
	if err != nil {
		return Result{}, err
	}
	lock, err := confine.Lock(filepath.Join(dir, lockFile))
	if errors.Is(err, confine.ErrLocked) {
		return Result{}, ErrRunning
	}
	if err != nil {
		return Result{}, err
	}
	defer lock.Close()
	if result, err := Load(dir); !errors.Is(err, ErrNoResult) {
		return result, err
	}
	space, found, err := findWorkspace(dir)
	if err != nil {
		return Result{}, err
	}
	// The log is made before the first step. A run that was killed while cloning has done
	// nothing, and need not count as lost.
	started := found && exists(LogPath(dir))
	if !started {
		_ = space.remove() // what stays is only litter: the next run gets a new one
		if !mayStart {
			return Result{}, ErrNoResult
		}
	}

	j := &run{Runner: r, job: job, dir: dir, lock: lock, space: space}
	j.result = Result{Job: job.ID, Commit: job.Commit}
	if started {
		j.salvage(ctx)
	} else {
		j.execute(ctx)
	}
	j.release(ctx)
	if j.noRoom != nil { // with no result, a later tick salvages the work
		return Result{}, j.noRoom
	}
	j.prove(ctx)
	j.heedCounts(ctx)
	j.result.Tail = readTail(LogPath(dir))
	j.nameFailures()
	if j.job.Proof != nil || j.job.HeedsCounts { // a proof's counts are those of Runs
		j.result.Tally = nil
	}
	result := j.result.clipped()
	if err := writeJSON(filepath.Join(dir, resultFile), result); err != nil {
		return Result{}, err
	}
	if j.unsaved {
		return result, os.Remove(filepath.Join(dir, workspaceFile)) // so that Discard spares it
	}
	_ = j.space.remove() // Discard tries again, and reports
	return result, nil
}

func (j *run) execute(ctx context.Context) {
	j.recheck(ctx)
	if err := j.prepare(ctx); err != nil {
		j.endEarly(ctx, err)
		return
	}
	start := time.Now()
	var err error
	j.result.Status, err = j.runSteps(ctx)
	j.result.Elapsed = time.Since(start)
	j.judge(ctx, err)
	if j.workerStarted() {
		j.hearWorker()
	}
	j.closeLog()
	j.keepWork(ctx)
}

func (j *run) salvage(ctx context.Context) {
	j.end(Interrupted, "the tick that ran it was killed")
	j.result.Elapsed = activeTime(j.dir)
	if !j.workerStarted() {
		return
	}
	j.hearWorker()
	if err := j.confine(ctx); err != nil {
		j.failToSave(err)
		return
	}
	j.keepWork(ctx)
}

func (j *run) prepare(ctx context.Context) (err error) {
	if j.space, err = newWorkspace(j.dir); err != nil {
		return err
	}
	if err := j.makeClone(ctx); err != nil {
		return fmt.Errorf("making the clone: %w", err)
	}
	if j.job.Work != nil {
		if err := j.prepareWorker(ctx); err != nil {
			return err
		}
	}
	if err := j.confine(ctx); err != nil {
		return err
	}
	j.addNewSubmodules(ctx)
	j.expandPreset()
	return nil
}

func (j *run) end(outcome Outcome, format string, args ...any) {
	j.result.Outcome, j.result.Reason = outcome, fmt.Sprintf(format, args...)
}

// endEarly blames nobody.
func (j *run) endEarly(ctx context.Context, err error) {
	reason := text.Line(err.Error())
	if hint := problem.HintOf(err); hint != "" {
		reason += "; " + hint
	}
	switch _, signedOut := errors.AsType[*preset.LoginError](err); {
	case ctx.Err() != nil || errors.Is(err, confine.ErrStopped):
		j.end(Interrupted, "the tick was stopped")
	case signedOut:
		j.end(SignedOut, "%s", reason)
	default:
		j.end(Broken, "%s", reason)
	}
}

func (j *run) note(format string, args ...any) {
	j.result.Notes = append(j.result.Notes, fmt.Sprintf(format, args...))
}

// script is the only way that anything runs in a clone once the job has begun.
func (j *run) script(source string, args ...string) confine.Script {
	return confine.Script{
		Text: source, Args: args, Dir: j.space.clone(), Env: j.env,
		Ruleset: j.ruleset, Hold: j.lock,
	}
}
