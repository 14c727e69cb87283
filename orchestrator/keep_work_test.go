package orchestrator

import (
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
)

func TestCommitsThatLeaveAMissionsBranchStayOnAnother(t *testing.T) {
	for name, c := range map[string]struct {
		worker          string
		published, kept bool
	}{
		"reset":  {"git reset -q --hard main; touch other", true, true},
		"amend":  {"touch other; git add other; git commit -q --amend -m Other", false, true},
		"commit": {"touch other", false, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, c.published, "missions: {worker: '"+c.worker+"'}")
			branch := "uap/" + string(p.create("test -f other"))
			p.commitOn(branch, "mine", "a person's\n")
			mine := p.truth.Git("rev-parse", branch)
			expect.Equal(t, "state", p.run().Missions[0].State, mission.Ready)
			if c.kept {
				branch += "-before-1"
			}
			holders := p.truth.Git("branch", "--format=%(refname:short)", "--contains", mine)
			expect.Equal(t, "branches with the person's commit", holders, branch)
		})
	}
}

func TestWorkThatOutlivesItsClaimGetsABranch(t *testing.T) {
	t.Parallel()
	p := newProject(t, true, noBadFiles)
	p.create("true")
	job := p.start()
	p.ledger.Now = func() time.Time { return time.Now().Add(24 * time.Hour) }
	elsewhere := p.tick()
	elsewhere.Dir = t.TempDir()
	_, err := elsewhere.Settle(t.Context(), false)
	p.must(err)
	expect.Equal(t, "open claims", len(p.state().Work.Claims), 0)

	_, err = p.tick().Settle(t.Context(), false)
	p.must(err)
	branch := "uap/job-" + string(job.ID) + "-left-1"
	expect.Contains(t, p.truth.Git("ls-tree", branch), "work")
	expect.Contains(t, p.story(), "outlived its claim, and left its work, kept on the branch "+branch)
}
