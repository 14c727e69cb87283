package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"git-uap/internal/attempt"
	"git-uap/internal/confine"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/orchestrator/internal/runner"
)

// Job is a claim with a folder.
type Job struct {
	ID   ledger.ClaimID `json:"id"`
	Kind ledger.JobKind `json:"kind"`
	Dir  string         `json:"dir"`
}

// job is one that this process answers for, which it shows by holding a lock in the folder.
// The lock goes with the process, so the next tick need not wait out a killed one's lease.
type job struct {
	Job
	lock    *confine.Held
	title   string
	started time.Time
	told    int                // how many times people have heard that it is still running
	stop    context.CancelFunc // nil until it runs
	running bool
	stopped bool  // on purpose
	err     error // why its run left no result
}

const (
	ownerLock = "owner"
	// keepLogs is how long the folder of a finished job stays.
	keepLogs = 7 * 24 * time.Hour
)

func (t *Tick) jobDir(id ledger.ClaimID) string {
	return filepath.Join(cmp.Or(t.Dir, t.Repo.Private("jobs")), string(id))
}

// LogPath returns where a job that ran in this clone left its whole log, or "" if it is not there.
func LogPath(repo *git.Repo, claim ledger.ClaimID) string {
	path := runner.LogPath(repo.Private("jobs", string(claim)))
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// adopt takes on a job whose folder is here. It returns nil if there is none, or another process has it.
func (t *Tick) adopt(id ledger.ClaimID) (*job, error) {
	if j := t.jobs[id]; j != nil {
		return j, nil
	}
	lock, err := confine.Lock(filepath.Join(t.jobDir(id), ownerLock))
	t.step.beside[id] = errors.Is(err, confine.ErrLocked)
	if errors.Is(err, fs.ErrNotExist) || t.step.beside[id] {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	t.jobs[id] = &job{Job: Job{ID: id, Dir: t.jobDir(id)}, lock: lock}
	return t.jobs[id], nil
}

func (t *Tick) release(j *job) {
	j.lock.Close()
	delete(t.jobs, j.ID)
}

func (t *Tick) releaseJobs() {
	for _, j := range t.jobs {
		t.release(j)
	}
}

// carryOut records a plan's entries and prepares the jobs that they claim. A folder comes before
// its claim and is filled after it, so a claim with an empty folder is one that never started.
func (t *Tick) carryOut(ctx context.Context, w *world, entries []ledger.Entry) error {
	var claims []ledger.Claim
	for _, entry := range entries {
		if claim, ok := entry.(ledger.Claim); ok {
			claims = append(claims, claim)
			if err := os.MkdirAll(t.jobDir(claim.ID), 0o700); err != nil {
				return err
			}
		}
	}
	if err := t.write(ctx, w, entries); err != nil {
		if errors.Is(err, errStale) {
			for _, claim := range claims {
				_ = os.Remove(t.jobDir(claim.ID))
			}
		}
		return err
	}
	for _, claim := range claims {
		spec, err := t.specify(ctx, w, claim)
		if err == nil {
			err = runner.Prepare(ctx, t.Repo, t.jobDir(claim.ID), spec)
		}
		if err != nil {
			return err
		}
		j, err := t.adopt(claim.ID)
		if err != nil {
			return err
		}
		if j != nil {
			j.Kind, j.title = claim.Job, jobTitle(w.work(), claim)
		}
	}
	return nil
}

// specify says what a claim's job is to do, and spends its grants into it.
func (t *Tick) specify(ctx context.Context, w *world, claim ledger.Claim) (runner.Job, error) {
	policy := w.policy.Missions
	spec := runner.Job{
		ID: string(claim.ID), Commit: claim.Commit, Base: w.base.tip, BaseBranch: w.base.branch,
		Setup: policy.Setup, Checks: claim.Checks, Timeout: time.Duration(w.policy.Queue.Timeout), Write: policy.Writable,
	}
	if claim.Job != ledger.AttemptJob {
		return spec, nil
	}
	m := w.work().Missions[claim.Mission]
	terms := attempt.Terms{Mission: string(m.ID), Revision: m.Revision, Goal: m.Goal, Acceptance: acceptance(m.Terms), Policy: w.policyText}
	for _, id := range claim.Grants {
		request, err := t.book().SpendInto(ctx, t.Signer, w.requests[id], claim.ID)
		if problem.IsRefusal(err) { // revoked this moment: the worker will have to ask again
			delete(w.requests, id)
			continue
		}
		if err != nil {
			return spec, err
		}
		for _, action := range request.Actions {
			terms.Grants = append(terms.Grants, attempt.Grant{ID: string(id), Digest: action.Digest, Folder: action.Folder})
		}
	}
	spec.Timeout, spec.Secrets = time.Duration(policy.Timeout), policy.Secrets
	spec.Work = &runner.Work{Worker: policy.Worker, Branch: m.Branch(), Brief: briefFor(w, t.bench(), m, claim), Terms: terms}
	return spec, nil
}

// prune removes old jobs from the clone's own folder. What it cannot remove now, it will another time.
func (t *Tick) prune(work ledger.Work) {
	entries, _ := os.ReadDir(t.Repo.Private("jobs"))
	for _, entry := range entries {
		_, open := work.Claims[ledger.ClaimID(entry.Name())]
		if info, err := entry.Info(); err == nil && !open && t.Ledger.Now().Sub(info.ModTime()) > keepLogs {
			_ = runner.Discard(t.Repo.Private("jobs", entry.Name()))
		}
	}
}

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
