// Package runner runs one job in a fresh clone, with no key and no ledger.
//
// A job is a folder, so the three steps of a tick can run on different machines:
//
//	plan    [Prepare]           writes job.json and job.bundle
//	run     [Runner.Run]        adds log, work.bundle and, last, result.json
//	settle  [Load], [Import]    read those as untrusted input
package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"git-uap/internal/attempt"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
)

const (
	jobFile    = "job.json"
	jobBundle  = "job.bundle"
	resultFile = "result.json"
	workBundle = "work.bundle"
	logFile    = "log"

	// These two mean something only on the machine that runs the job.
	lockFile      = "lock"
	workspaceFile = "workspace"
)

// Job is one claim's worth of work. With Work set it runs an agent; without, it runs Checks.
type Job struct {
	// ID names the claim. The result repeats it.
	ID string `json:"id"`
	// Mission is the one that it is for, if there is just one. Only messages use it.
	Mission string `json:"mission,omitempty"`
	// Commit is what gets checked out. No ref need point to it.
	Commit git.Hash `json:"commit"`
	// Base is a commit that the running machine already has: the tip of BaseBranch.
	Base       git.Hash `json:"base"`
	BaseBranch string   `json:"base_branch,omitempty"`

	Setup   []string      `json:"setup,omitempty"`  // shell commands that prepare the clone
	Checks  []string      `json:"checks,omitempty"` // shell commands, run until one fails
	Work    *Attempt      `json:"work,omitempty"`
	Timeout time.Duration `json:"timeout_ns"` // for the setup and the rest together; 0 is none
	Count   Counting      `json:"count,omitempty"`
	Proof   *ProofPlan    `json:"proof,omitempty"`
	Mixture bool          `json:"mixture,omitempty"` // the commit is part of another job's proof
	// HeedsCounts makes the tests' own word count beside the status, which their recipe may lose.
	HeedsCounts bool `json:"heeds_counts,omitempty"`

	Secrets []string `json:"secrets,omitempty"` // names of the variables that the job gets
	Write   []string `json:"write,omitempty"`   // more paths that it may write to
	Read    []string `json:"read,omitempty"`    // more paths that it may read

	// Network lists the only hosts that it may reach, unless it is nil.
	Network []string `json:"network,omitzero"`
	// Disposable lets it run on a machine that cannot confine it.
	Disposable bool `json:"disposable,omitempty"`
}

// Attempt is an attempt at a mission.
type Attempt struct {
	Worker string          `json:"worker"` // a preset's name, or a shell command
	Branch string          `json:"branch"` // without refs/heads/
	Brief  string          `json:"brief"`  // the worker's standard input
	Terms  attempt.Setting `json:"terms"`
	// Reviews says that the commit is another agent's work, which is not to meet this one's login.
	Reviews bool `json:"reviews,omitempty"`
	// SubjectForm is a regular expression for the first line of a commit, or empty.
	SubjectForm string `json:"subject_form,omitempty"`
	// CostCap is the most US dollars to spend, for a client that takes such a cap. 0 is none.
	CostCap float64 `json:"cost_cap_usd,omitempty"`
}

// Prepare makes dir the folder of job, with the commits of repo that lie past the job's base.
func Prepare(ctx context.Context, repo *git.Repo, dir string, job Job) error {
	if err := job.validate(); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if job.Commit != job.Base {
		bundle := filepath.Join(dir, jobBundle)
		if err := writeBundle(ctx, repo, bundle, job.Base, job.Commit); err != nil {
			return err
		}
	}
	if err := job.Proof.writeBundles(ctx, repo, dir, job.Base); err != nil {
		return err
	}
	return writeJSON(filepath.Join(dir, jobFile), job)
}

// ReadJob returns the job in dir.
func ReadJob(dir string) (Job, error) {
	var job Job
	if err := readJSON(filepath.Join(dir, jobFile), &job); err != nil {
		return Job{}, err
	}
	return job, job.validate()
}

// Withdraw keeps the job in dir, if there is one, from starting. Its log and any clone stay.
func Withdraw(dir string) error {
	return fspath.RemoveIfThere(filepath.Join(dir, jobFile))
}

// Discard removes the job in dir, with any clone that it left.
func Discard(dir string) error {
	for _, inner := range []string{RecheckDir(dir), filepath.Join(dir, innerFolder)} {
		if !exists(inner) {
			continue
		}
		if err := Discard(inner); err != nil {
			return err
		}
	}
	if space, found, err := findWorkspace(dir); err == nil && found {
		if err := space.remove(); err != nil {
			return err
		}
	}
	return os.RemoveAll(dir)
}

// HoldsWork reports whether the job in dir has saved work, or a clone that may have some to save.
func HoldsWork(dir string) bool {
	if exists(filepath.Join(dir, resultFile)) {
		return exists(filepath.Join(dir, workBundle))
	}
	return exists(filepath.Join(dir, workspaceFile)) && exists(LogPath(dir))
}

// ReleaseWork removes the job's copy of its work, once all of that is on branches.
func ReleaseWork(dir string) error { return os.RemoveAll(filepath.Join(dir, workBundle)) }

func (j Job) validate() error {
	switch {
	case j.ID == "":
		return errors.New("the job has no id")
	case !j.Commit.Valid():
		return fmt.Errorf("job %s does not name its commit in full", j.ID)
	case !j.Base.Valid():
		return fmt.Errorf("job %s does not name its base in full", j.ID)
	case j.Work != nil && j.Work.Worker == "":
		return fmt.Errorf("job %s does not name its worker", j.ID)
	case j.Work != nil && j.Work.Branch == "":
		return fmt.Errorf("job %s does not name its branch", j.ID)
	}
	return nil
}
