//go:build linux || darwin

package orchestrator

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
)

// fillDisk leaves git no room to take in a pack, until free is called.
func fillDisk(t *testing.T, p *project) (free func()) {
	program, err := exec.LookPath("git")
	p.must(err)
	const script = "#!/bin/sh\n[ \"$1\" != index-pack ] || { trap '' XFSZ; ulimit -f 0; }\nexec '%s' \"$@\"\n"
	dir, path := t.TempDir(), os.Getenv("PATH")
	p.must(os.WriteFile(filepath.Join(dir, "git"), fmt.Appendf(nil, script, program), 0o700))
	t.Setenv("PATH", dir+":"+path)
	return func() { t.Setenv("PATH", path) }
}

func TestAFullDiskCostsNeitherAnAttemptNorItsWork(t *testing.T) {
	p := newProject(t, false, noBadFiles)
	id := p.create("true")
	p.start()
	free := fillDisk(t, p)
	if _, err := p.tick().Settle(t.Context(), false); !git.OutOfRoom(err) {
		t.Fatalf("got %v after:\n%s", err, p.story())
	}
	free()
	_, err := p.tick().Settle(t.Context(), false)
	p.must(err)
	expect.Equal(t, "failures", p.mission(id).Failures, 0)
	expect.Contains(t, p.Git("ls-tree", "uap/"+string(id)), "work")
}

func TestAnOldJobIsPrunedOnlyOnceItsWorkHasABranch(t *testing.T) {
	p := newProject(t, false, noBadFiles)
	p.create("true")
	job := p.start()
	p.ledger.Now = func() time.Time { return time.Now().Add(2 * keepLogs) }
	tick := p.tick()
	tick.QueueOnly = true
	elsewhere := *tick
	elsewhere.Dir = t.TempDir()
	_, err := elsewhere.Settle(t.Context(), false) // which ends the claim
	p.must(err)

	free := fillDisk(t, p)
	_, err = tick.Run(t.Context(), false)
	p.must(err)
	free()
	_, err = tick.Run(t.Context(), false)
	p.must(err)
	expect.Contains(t, p.Git("ls-tree", "uap/job-"+string(job.ID)+"-left-1"), "work")
	_, err = os.Stat(job.Dir)
	expect.Equal(t, "the folder is gone", os.IsNotExist(err), true)
}

func TestWorkThatAFullDiskKeptFromBeingSavedGetsABranchLater(t *testing.T) {
	p := newProject(t, false, noBadFiles)
	id := p.create("true")
	jobs, _, err := p.tick().Plan(t.Context())
	p.must(err)
	free := fillDisk(t, p)
	_, err = p.tick().RunJobs(t.Context())
	expect.Contains(t, fmt.Sprint(err), "the disk is too full to save the work")
	free()
	p.run()
	expect.Equal(t, "failures", p.mission(id).Failures, 0)
	expect.Equal(t, "the first attempt", p.mission(id).Attempts[0].Claim, jobs[0].ID)
	expect.Contains(t, p.Git("ls-tree", string(p.mission(id).Attempts[0].Head)), "work")
}

func TestUnsavedWorkGetsABranchAlsoAfterItsJobIsDropped(t *testing.T) {
	p := newProject(t, false, noBadFiles)
	p.create("true")
	jobs, _, err := p.tick().Plan(t.Context())
	p.must(err)
	free := fillDisk(t, p)
	_, _ = p.tick().RunJobs(t.Context())
	free()
	_, err = p.tick().Settle(t.Context(), true)
	p.must(err)
	expect.Contains(t, p.story(), "its runner left no result")

	tick := p.tick()
	tick.QueueOnly = true
	_, err = tick.Run(t.Context(), false)
	p.must(err)
	expect.Contains(t, p.Git("ls-tree", "uap/job-"+string(jobs[0].ID)+"-left-1"), "work")
}
