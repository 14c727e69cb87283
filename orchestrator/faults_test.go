//go:build linux || darwin

package orchestrator

import (
	"os"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// These are the faults that merge queues are known for, with real git.

func TestRefusedPushIsNoLanding(t *testing.T) {
	t.Parallel()
	p := newProject(t, true, noBadFiles)
	p.enqueueNew("unwanted", "a")
	hook := p.hook("update", `[ $1 != refs/heads/main ] || ! git cat-file -e $3:unwanted 2>/dev/null || { echo not that file; exit 1; }`)
	for range 2 {
		if _, err := p.tick().Run(t.Context(), true); !problem.IsRefusal(err) || !strings.Contains(err.Error(), "not that file") {
			t.Fatalf("got %v after:\n%s", err, p.story())
		}
	}
	p.wantBase("a")
	expect.Equal(t, "changes still queued", len(p.state().Work.Queue.Changes), 1)
	expect.Equal(t, "escalations", strings.Count(p.story(), "A person is needed"), 1)

	p.must(os.Remove(hook))
	expect.Equal(t, "needs", len(p.run().Needs), 0)
	p.wantBase("a unwanted")
}

func TestBranchDeletedOrMovedWhileQueued(t *testing.T) {
	inBothModes(t, func(_ *testing.T, p *project) {
		p.enqueueNew("deleted", "moved", "a")
		p.start()
		p.truth.Git("branch", "-D", "deleted")
		p.commitOn("moved", "more", "")
		p.run()
		p.wantBase("a")
		p.wantLeft("deleted", queue.Outdated, "was deleted")
		p.wantLeft("moved", queue.Outdated, "moved from")
	})
}

func TestNothingLandsForACancelledMission(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	id := p.create("test -f work")
	p.run()
	p.enqueue(string(id))
	p.start()
	p.sign(mission.Cancel{Mission: id})
	p.truth.Git("branch", "copy", "uap/"+string(id)) // nor under another name
	p.sign(queue.Enqueue{ID: queue.NewChangeID(), Branch: "copy", Head: p.state().Work.Missions[id].Head})
	p.run()
	p.wantBase("")
	p.wantLeft("copy", queue.Blocked, "mission "+string(id))
}

func TestBaseThatMovesDuringATestIsTestedAgain(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *project) {
		p.enqueueNew("a")
		p.start()
		p.commitOn("main", "pushed", "")
		p.run()
		p.wantBase("a pushed")
		expect.Equal(t, "tests", strings.Count(p.story(), "Started a test"), 2)
	})
}

func TestOneBadEntryStallsNoOther(t *testing.T) {
	t.Parallel()
	p := newProject(t, true, noBadFiles)
	p.commitOn("clash", "shared", "theirs")
	p.commitOn("loosen", ".uap/policy.yaml", "")
	p.commitOn("main", "shared", "ours")
	orphan := git.Hash(p.Git("commit-tree", "-m", "Unrelated", "main^{tree}"))
	p.Git("branch", "orphan", string(orphan))
	p.push("orphan")
	p.sign(queue.Enqueue{ID: queue.NewChangeID(), Branch: "orphan", Head: orphan})
	p.enqueue("clash", "loosen")
	p.enqueueNew("a")
	p.run()
	p.wantBase("a shared")
	p.wantLeft("clash", queue.Conflicted, "conflicts with main in shared")
	p.wantLeft("loosen", queue.Blocked, "protected")
	p.wantLeft("orphan", queue.Conflicted, "no history in common with main")
}

func TestChangeMergedByHandMeanwhile(t *testing.T) {
	inBothModes(t, func(t *testing.T, p *project) {
		p.enqueueNew("merged", "squashed")
		p.start()
		p.Git("merge", "--quiet", "merged")
		p.commitOn("main", "squashed", "squashed")
		byHand := p.tip()
		p.run()
		expect.Equal(t, "the base", p.tip(), byHand)
		p.wantLeft("merged", queue.Merged, "by hand")
		p.wantLeft("squashed", queue.Merged, "already holds")
	})
}

func TestNoChangeLandsTwice(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	p.commitOn("picked", "a", "a")
	p.enqueueNew("a")
	p.enqueue("picked")
	p.run()
	landed := p.tip()
	p.enqueue("a")
	p.run()
	expect.Equal(t, "the base", p.tip(), landed)
	expect.Equal(t, "merges", p.truth.Git("rev-list", "--count", "--merges", "main"), "1")
}

func TestChangesThatPassAloneAndFailTogether(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, noBadFiles)
	p.enqueueNew("x", "y")
	p.run()
	p.wantBase("x")
	p.wantLeft("y", queue.ChecksFailed, "failed twice")
}

func TestCheckoutsAttributesDecideNoMerge(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, "queue: {checks: none}")
	p.commitOn("clash", "shared", "theirs\n")
	p.commitOn("main", "shared", "ours\n")
	p.enqueue("clash")
	p.Git("switch", "--quiet", "--create", "union")
	p.Write(".gitattributes", "* merge=union\n")
	p.CommitAll("Merge anything")
	p.run()
	p.wantLeft("clash", queue.Conflicted, "shared")
}
