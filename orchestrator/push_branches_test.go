//go:build linux || darwin

package orchestrator

import (
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
)

func TestMissionsOutlivePublishingTheLedger(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	first := p.create("true")
	p.run()
	p.publish("main")
	expect.Equal(t, "state", p.run().Missions[0].State, mission.Ready)
	expect.Equal(t, "the remote's work", p.truth.Git("show", "uap/"+string(first)+":work"), "done")

	p.truth.Git("branch", "-D", "uap/"+string(first))
	expect.Equal(t, "state once someone deletes it there", p.run().Missions[0].State, mission.Paused)
}

func TestBranchWithACredentialIsNotPublishedWithTheLedger(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, "missions: {attempts: 1, worker: 'ssh-keygen -q -t ed25519 -N \"\" -f key'}")
	p.create("true")
	p.run()
	p.publish("main")
	p.run()
	expect.Contains(t, p.story(), "stays in this clone, because the gate blocks key")
	expect.Equal(t, "branches of the remote", p.truth.Git("branch", "--format=%(refname:short)"), "main")
}

func TestMissionWaitsUntilItsBaseHoldsItsDependency(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	first := p.create("true")
	p.commitOn("uap/"+string(first), "ground", "")
	p.run()
	p.Git("merge", "--quiet", "uap/"+string(first))
	p.run()
	p.publish("main~")
	p.create("true", first)
	expect.Contains(t, p.run().Missions[0].Wait.Reason, "and origin/main lacks that")
	p.push("main")
	p.dryRun()
	expect.Contains(t, p.told[len(p.told)-1], "Start an attempt")
}
