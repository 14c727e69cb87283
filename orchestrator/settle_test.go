//go:build linux || darwin

package orchestrator

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
)

func TestResultsAreUntrusted(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	p.enqueueNew("a")
	for reason, forge := range map[string]func(result string) string{
		"unusable result":   func(string) string { return "{" },
		"is of another job": func(result string) string { return strings.Replace(result, `"job": "`, `"job": "0`, 1) },
	} {
		path := filepath.Join(p.start().Dir, "result.json")
		result, err := os.ReadFile(path)
		p.must(err)
		p.must(os.WriteFile(path, []byte(forge(string(result))), 0o600))
		_, err = p.tick().Settle(t.Context(), false)
		p.must(err)
		expect.Contains(t, p.story(), reason)
		p.wantBase("")
	}
}

func TestALeaseEndsOnlyAJobThatNobodyHereHolds(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	p.create("true")
	jobs, _, err := p.tick().Plan(t.Context())
	p.must(err)
	holder, err := ownJob(jobs[0].Dir)
	p.must(err)
	p.ledger.Now = func() time.Time { return time.Now().Add(time.Hour) }
	for _, state := range []mission.State{mission.Running, mission.Pending} {
		summary, err := p.tick().Settle(t.Context(), false)
		p.must(err)
		expect.Equal(t, "state", summary.Missions[0].State, state)
		holder.Close()
	}
}

func TestWorkWithACredentialIsNotPushed(t *testing.T) {
	t.Parallel()
	p := newProject(t, true, "missions: {attempts: 1, worker: 'ssh-keygen -q -t ed25519 -N \"\" -f key'}")
	id := p.create("true")
	expect.Contains(t, p.run().Needs[0].Reason, "the work was not pushed, because the gate blocks key")
	expect.Equal(t, "branches of the remote", p.truth.Git("branch", "--format=%(refname:short)"), "main")
	expect.Contains(t, p.Git("ls-tree", "uap/"+string(id)+"-attempt-1"), "key")
}

func TestWorkerIsHandedItsConflictsAndCannotLeaveThem(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, `
missions:
  merge: auto
  worker: case $(cat) in *"conflict marker"*) echo both >shared ;; *"Resolve them"*) touch evaded ;; *) echo mine >shared ;; esac
`)
	p.create("true")
	p.start()
	p.commitOn("main", "shared", "theirs\n")
	p.run()
	expect.Equal(t, "what landed", p.Git("show", "main:shared"), "both")
	p.wantBase("evaded shared")
}

func TestAttemptOverwritesNoPersonsPush(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	id := p.create("test -f mine")
	p.start()
	p.commitOn("uap/"+string(id), "mine", "")
	expect.Equal(t, "state", p.run().Missions[0].State, mission.Ready)
	expect.Contains(t, p.Git("ls-tree", "uap/"+string(id)+"-attempt-1"), "work")
	p.Git("merge", "--quiet", "uap/"+string(id))
	p.run()
	expect.Equal(t, "state after a merge by hand", p.state().Work.Missions[id].State(), mission.Delivered)
}

func TestGitKilledWhileTakingInWorkLosesNone(t *testing.T) {
	p := newProject(t, false, noBadFiles)
	id := p.create("true")
	p.start()
	realGit, err := exec.LookPath("git")
	p.must(err)
	bin, path := t.TempDir(), os.Getenv("PATH")
	shim := fmt.Sprintf("#!/bin/sh\ncase $* in *index-pack*) kill -KILL $$ ;; esac\nexec %s \"$@\"", realGit)
	p.must(os.WriteFile(filepath.Join(bin, "git"), []byte(shim), 0o755))

	t.Setenv("PATH", bin+":"+path)
	_, err = p.tick().Settle(t.Context(), false)
	expect.Contains(t, fmt.Sprint(err), "killed")
	t.Setenv("PATH", path)
	_, err = p.tick().Settle(t.Context(), false)
	p.must(err)
	expect.Equal(t, "how it ended", p.state().Work.Missions[id].Attempts[0].Ending, mission.Finished)
}
