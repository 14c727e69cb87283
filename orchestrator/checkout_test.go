//go:build linux || darwin

package orchestrator

import (
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

func TestLandingWaitsForARebaseOfTheBase(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, "queue: {checks: none}")
	p.enqueueNew("a")
	p.Git("-c", "sequence.editor=echo break >", "rebase", "--quiet", "--interactive", "HEAD")
	expect.Contains(t, p.run().Queue[0].Wait.Reason, "a rebase is under way")
	p.Git("rebase", "--abort")
	p.Git("switch", "--quiet", "--detach")
	p.run()
	p.wantBase("a")
}

func TestLandingOverwritesNoIgnoredFile(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, "queue: {checks: none}")
	p.commitOn("main", ".gitignore", "local")
	p.Write("local", "precious")
	p.enqueueNew("local")
	expect.Contains(t, p.run().Queue[0].Wait.Reason, "ignored files are in the way: local")
	waiting := p.state().Tip
	p.run()
	expect.Equal(t, "the ledger after an idle tick", p.state().Tip, waiting)
	p.Git("clean", "--force", "-X")
	p.run()
	p.wantBase(".gitignore local")
}

func TestWorkerDoesNotRunForEverAgainstAPersonsEdit(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, "missions: {worker: 'echo more >>work'}")
	id := p.create("true")
	p.run()
	branch := p.state().Work.Missions[id].Branch()
	p.Git("switch", "--quiet", branch)
	p.Write("work", "mine")
	p.sign(mission.Retry{Mission: id, Note: "again"})
	need := p.run().Needs[0]
	expect.Equal(t, "what it waits for", need.For, status.ForResume)
	expect.Contains(t, need.Reason, "uncommitted changes are in the way")
	expect.Contains(t, need.Reason, "commit or stash them first")
	expect.Contains(t, p.story(), "the work is on the branch "+branch+"-attempt-2")
	expect.Equal(t, "attempts", strings.Count(p.story(), "Started an attempt"), 2)

	p.Git("restore", "work")
	p.sign(mission.Resume{Mission: id})
	expect.Equal(t, "state", p.run().Missions[0].State, mission.Ready)
	expect.Equal(t, "changes in the checkout", p.Git("status", "--porcelain"), "")
}
