//go:build linux || darwin

package orchestrator

import (
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
)

// obedient runs the last line of its brief that starts with "do:", in a goal or in a note.
const obedient = `
queue: {checks: none}
missions:
  worker: sh -c "$(sed -n 's/^ *do://p' | tail -1)"
`

// order makes a mission that may only write a file of this name. It has no check, whose proof would
// take two more jobs for each head.
func (p *project) order(file, command string, after ...mission.ID) mission.ID {
	return p.orderWith(mission.Terms{NoCheck: true, After: after}, file, command)
}

// orderChecked is order, with the file for a check.
func (p *project) orderChecked(file, command string, after ...mission.ID) mission.ID {
	return p.orderWith(mission.Terms{Checks: []string{"test -f " + file}, After: after}, file, command)
}

func (p *project) orderWith(terms mission.Terms, file, command string) mission.ID {
	terms.Goal, terms.Scope = "do:"+command, []string{file + "*", "shared"}
	draft := mission.Draft{ID: mission.NewID(), Terms: terms}
	p.sign(mission.Create{Missions: []mission.Draft{draft}})
	return draft.ID
}

func (p *project) mission(id mission.ID) *mission.Mission { return p.state().Work.Missions[id] }

func (p *project) wantStates(states string) {
	p.tb.Helper()
	var got []string
	for _, m := range p.state().Work.MissionList() {
		got = append(got, string(m.State()))
	}
	if strings.Join(got, " ") != states {
		p.tb.Fatalf("the missions are %v, want %s, after:\n%s", got, states, p.story())
	}
}

func (p *project) branches() string { return p.truth.Git("branch", "--format=%(refname:short)") }

func TestAChainIsReadyInOneRunAndLandsFromTheBottom(t *testing.T) {
	t.Parallel()
	p := newProject(t, true, obedient)
	a := p.orderChecked("a", "echo a >a")
	b := p.orderChecked("b", "cp a b", a)
	c := p.orderChecked("c", "cp b c", b)
	p.run()
	p.wantStates("ready ready ready")

	p.enqueue(string(c), string(b))
	wait := p.run().Queue[0].Wait
	expect.Equal(t, "wait", wait.Reason, "it comes after mission "+string(a)+", which is ready")
	expect.Equal(t, "hint", wait.Hint, "git uap queue add "+string(a))
	p.wantBase("")

	p.Git("branch", "uap/"+string(a), string(p.mission(a).Head))
	p.enqueue(string(a))
	p.run()
	p.wantBase("a b c")
	expect.Equal(t, "runs of the checks", strings.Count(p.story(), "Started the checks"), 3)
	expect.Equal(t, "the remote's branches", p.branches(), "main")
	expect.Equal(t, "missions' branches here", p.Git("branch", "--list", "uap/*"), "")
}

func TestAMissionFollowsARevisionBelowItWithoutAWorker(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, obedient)
	a := p.order("a", "touch a a-first")
	b := p.orderChecked("b", "touch b", a)
	p.run()
	p.enqueue(string(b))
	p.sign(mission.Retry{Mission: a, Note: "do:touch a-more"})
	p.run()
	p.wantStates("ready queued")
	expect.Contains(t, p.Git("ls-tree", "uap/"+string(b)), "a-more")

	first, before := p.mission(a).Head, p.mission(b).Head
	p.sign(mission.Retry{Mission: a, Fresh: true, Note: "do:touch a"})
	p.run()
	p.enqueue(string(a))
	p.run()
	p.wantBase("a b")
	expect.Equal(t, "attempts", len(p.mission(b).Attempts), 1)
	expect.Equal(t, "the base has the work that was given up", p.Git("branch", "--list", "main", "--contains", string(first)), "")
	expect.Contains(t, p.Git("branch", "--contains", string(before)), "uap/"+string(b)+"-before-2")
}

func TestAConflictWithTheWorkBelowGoesToAWorkerAndBackToAPerson(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, obedient)
	a := p.order("a", "touch a; echo 1 >shared")
	b := p.order("b", "touch b; if grep -q '<<<' shared; then echo both; else echo 2; fi >b; tail -1 b >shared", a)
	p.run()
	p.enqueue(string(b))
	p.sign(mission.Retry{Mission: a, Note: "do:echo 3 >shared"})
	p.run()
	expect.Contains(t, p.story(), "with conflicts in shared")
	expect.Equal(t, "resolved", p.Git("show", "uap/"+string(b)+":shared"), "both")
	p.wantStates("ready ready") // it is no longer the change that was queued
}

func TestAMissionOnDroppedWorkSaysSoAndCanBeFreedOfIt(t *testing.T) {
	t.Parallel()
	p := newProject(t, true, obedient)
	a := p.order("a", "touch a")
	b := p.order("b", "echo more >>b", a)
	p.run()
	p.enqueue(string(b))
	p.sign(mission.Cancel{Mission: a})
	need := p.run().Needs[0]
	expect.Contains(t, need.Reason, "which was cancelled")
	expect.Equal(t, "what it waits for", need.For, status.ForReplan)

	terms := p.mission(b).Terms
	terms.After = nil
	p.sign(mission.Replan{Seen: mission.Revision{Mission: b, Number: 1}, Terms: &terms})
	p.run()
	p.enqueue(string(b))
	p.run()
	p.wantBase("b")
	expect.Equal(t, "its earlier work is kept", p.truth.Git("show", "main:b"), "more\nmore")
}

func TestAMissionIsBuiltOnTwoAndSurvivesASquashOfOne(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, obedient)
	a, b := p.order("a", "echo a >a"), p.order("b", "echo b >b")
	c := p.orderChecked("c", "cat a b >c", a, b)
	p.run()
	p.wantStates("ready ready ready")
	p.Git("merge", "--quiet", "--squash", "uap/"+string(a))
	p.CommitAll("Squash")
	p.enqueue(string(b), string(c))
	p.run()
	p.wantStates("delivered delivered delivered")
	expect.Equal(t, "c", p.Git("show", "main:c"), "a\nb")
	expect.Equal(t, "attempts", len(p.mission(c).Attempts), 1)
}

func TestAMissionWaitsForWorkThatConflictsToLand(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, obedient)
	a, b := p.order("a", "echo a | tee a shared"), p.order("b", "echo b | tee b shared")
	p.order("c", "touch c", a, b)
	expect.Contains(t, p.run().Missions[2].Wait.Reason, "the work that it comes after conflicts in shared")
}

func TestAStackIsNotMovedUnderAPersonsFeet(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, obedient)
	a := p.order("a", "touch a")
	b := p.order("b", "touch b", a)
	p.run()
	p.Git("switch", "--quiet", "uap/"+string(b))
	p.sign(mission.Retry{Mission: a, Note: "do:touch a-more"})
	expect.Contains(t, p.run().Missions[1].Wait.Reason, "is checked out in")
	expect.Equal(t, "changes in the checkout", p.Git("status", "--porcelain"), "")

	// What the person merged in is not taken for the mission's own change, which has a scope.
	p.Git("switch", "--quiet", "main")
	p.commitOn("main", "other", "")
	p.Git("switch", "--quiet", "uap/"+string(b))
	p.Git("merge", "--quiet", "--no-edit", "main")
	p.Git("switch", "--quiet", "main")
	p.run()
	p.wantStates("ready ready")
	expect.Equal(t, "attempts", len(p.mission(b).Attempts), 1)
}

func (p *project) deliver(ids ...mission.ID) {
	p.run()
	for _, id := range ids {
		p.sign(queue.ChangeOf(p.mission(id)))
	}
	p.run()
}

func (p *project) revert(id mission.ID, reopen bool) mission.ID {
	revert := mission.Revert{ID: mission.NewID(), Mission: id, Reason: "do:echo again >a", Reopen: reopen}
	p.sign(revert)
	return revert.ID
}

func TestWorkOnARevertedMissionFollowsItsReopening(t *testing.T) {
	t.Parallel()
	p := newProject(t, true, obedient)
	a := p.orderChecked("a", "touch a a-wrong")
	p.deliver(a)
	b := p.order("b", "touch b", a)
	p.run()
	p.enqueue(string(b))
	p.revert(a, true)
	p.run()
	p.wantBase("")
	p.wantStates("ready queued delivered")

	p.deliver(a)
	p.wantBase("a b")
	expect.Equal(t, "a", p.truth.Git("show", "main:a"), "again")
}

func TestARevertThatConflictsGetsNoWorkerUnasked(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, obedient)
	a := p.order("a", "echo a >a")
	p.deliver(a)
	p.commitOn("main", "a", "changed since")
	revert := p.revert(a, false)
	expect.Contains(t, p.run().Needs[0].Reason, "the revert conflicts with later changes in a; a retry gives it to a worker")
	expect.Equal(t, "attempts", len(p.mission(revert).Attempts), 0)

	p.sign(mission.Retry{Mission: revert, Note: "do:rm a"})
	p.run()
	p.wantStates("delivered ready") // a worker's revert is for a person to look at
	p.deliver(revert)
	p.wantStates("reverted delivered")
}

func TestWorkThatWasMergedByHandIsRevertedWhole(t *testing.T) {
	t.Parallel()
	p := newProject(t, false, obedient)
	a := p.order("a", "touch a; git add a; git commit -qm One; touch a2")
	p.run()
	p.Git("merge", "--quiet", "--ff-only", "uap/"+string(a))
	p.commitOn("main", "later", "")
	p.run()
	p.revert(a, false)
	p.run()
	p.wantBase("later")
}
