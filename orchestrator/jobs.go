package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"git-uap/internal/confine"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/status"
)

// job is one that this process answers for, which it shows by holding a lock in the folder.
// The lock goes with the process, so the next tick need not wait out a killed one's lease.
type job struct {
	status.Job
	lock    *confine.Held
	title   string
	costCap float64

	stop    context.CancelFunc // nil until it runs
	started time.Time
	told    time.Duration // its age when people last heard that it is still running
	running bool
	stopped bool  // on purpose
	err     error // why its run left no result
}

// keepLogs is how long the folder of a finished job stays.
const keepLogs = 7 * 24 * time.Hour

func (t *Tick) jobsDir() string { return cmp.Or(t.Dir, projects.JobsDir(t.Repo)) }

func (t *Tick) jobDir(id mission.ClaimID) string { return filepath.Join(t.jobsDir(), string(id)) }

// ownJob makes this process answer for the job in dir, or fails with [confine.ErrLocked].
func ownJob(dir string) (*confine.Held, error) { return confine.Lock(filepath.Join(dir, "owner")) }

// adopt takes on a claim whose folder is here. It returns nil if there is none, or another process
// has it.
func (s *step) adopt(snap *plan.Snapshot, claim ledger.Claim) (*job, error) {
	if j := s.jobs[claim.ID]; j != nil {
		return j, nil
	}
	dir := s.jobDir(claim.ID)
	lock, err := ownJob(dir)
	s.beside[claim.ID] = errors.Is(err, confine.ErrLocked)
	if errors.Is(err, fs.ErrNotExist) || s.beside[claim.ID] {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	j := &job{
		Job:  status.Job{ID: claim.ID, Kind: claim.Job, Dir: dir, Mission: claim.Mission},
		lock: lock, title: status.JobTitle(snap.Work(), claim), costCap: claim.CostCap,
	}
	s.jobs[claim.ID] = j
	return j, nil
}

func (r *reconciler) release(j *job) {
	j.lock.Close()
	delete(r.jobs, j.ID)
}

func (r *reconciler) releaseJobs() {
	for _, j := range r.jobs {
		r.release(j)
	}
}

// withdrawDropped keeps a later run step from starting a job whose claim these entries have
// dropped. A job that some process is at work on is left to it, and one that holds work is left
// whole, to be salvaged.
func (s *step) withdrawDropped(entries []ledger.Entry) {
	for _, entry := range entries {
		drop, ok := entry.(ledger.DropClaim)
		j := s.jobs[drop.Claim]
		atWork := s.beside[drop.Claim] || j != nil && j.running
		if !ok || atWork || runner.HoldsWork(s.jobDir(drop.Claim)) {
			continue
		}
		if err := runner.Withdraw(s.jobDir(drop.Claim)); err != nil {
			s.noteOn("", drop.Claim, "Could not withdraw a dropped job: "+err.Error())
		}
	}
}

// prune removes old jobs from the clone's own folder. What it cannot remove now, it will another
// time. Work that could not be given a branch yet stays, however old.
func (t *Tick) prune(work ledger.Work) {
	t.runner().PruneRuns()
	accounted := accountedFor(&work)
	entries, _ := os.ReadDir(projects.JobsDir(t.Repo))
	for _, entry := range entries {
		id := mission.ClaimID(entry.Name())
		dir := filepath.Join(projects.JobsDir(t.Repo), entry.Name())
		_, open := work.Claims[id]
		info, err := entry.Info()
		old := err == nil && !open && t.Ledger.Now().Sub(info.ModTime()) > keepLogs
		if old && (accounted[id] || !runner.HoldsWork(dir)) {
			_ = runner.Discard(dir)
		}
	}
}
