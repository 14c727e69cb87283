package plan

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan/batching"
	"git-uap/orchestrator/status"
)

func TestSearch(t *testing.T) {
	for name, c := range map[string]struct {
		queued, runs, left string
		forced             []bool
	}{
		"a good batch takes one run": {queued: "a b c", runs: "a+b+c", left: "a:landed b:landed c:landed"},
		"a landed half clears the base": {queued: "a b bad c", runs: "a+b+bad+c a+b bad bad c",
			left: "a:landed b:landed bad:failed c:landed"},
		"a first suspect has the base cleared": {queued: "bad a", runs: "bad+a bad base bad a", left: "bad:failed a:landed"},
		"a flaky run blames nobody":            {queued: "a b", forced: []bool{false}, runs: "a+b a b", left: "a:landed b:landed"},
		"a flaky base blames nobody":           {queued: "a", forced: []bool{false, false}, runs: "a base base a", left: "a:landed"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newModel(t, 1)
			m.enqueue(strings.Fields(c.queued)...)
			expect.Equal(t, "runs", strings.Join(m.drain(c.forced...), " "), c.runs)
			expect.Equal(t, "exits", m.left(), c.left)
		})
	}
}

func TestNobodyIsToldOfARedBaseThatAQueuedChangeMends(t *testing.T) {
	m := newModel(t, 1)
	m.moveBase("red")
	m.enqueue("a")
	m.plan()
	m.enqueue("fix")
	for m.plan(); len(m.claims()) > 0; m.plan() {
		expect.Equal(t, "troubles", len(m.Work().Troubles), 0)
		m.endTrial(m.claims()[0], !m.broken(m.claims()[0].Tree))
	}
	expect.Equal(t, "exits", m.left(), "a:landed fix:landed")
}

func TestRedBaseBlamesNobodyAndTakesItsFix(t *testing.T) {
	m := newModel(t, 1)
	m.moveBase("red")
	m.enqueue("a", "bad")
	m.drain()
	expect.Equal(t, "exits", m.left(), "")
	expect.Contains(t, m.Work().Troubles[string(status.RedBase)].Reason, "main is red by itself")
	position := m.State.Position
	m.plan()
	expect.Equal(t, "entries of an idle tick", m.State.Position, position)

	m.enqueue("fix")
	m.drain()
	expect.Equal(t, "exits", m.left(), "fix:landed a:landed bad:failed")
	expect.Equal(t, "troubles", len(m.Work().Troubles), 0)
}

func TestBaseThatFailedForOutsideReasonsIsTestedAgain(t *testing.T) {
	for _, mend := range []func(*model){
		func(m *model) { m.Now = m.Now.Add(batching.Recheck) },
		func(m *model) { m.as(modelPerson, queue.Thaw{}) },
	} {
		m := newModel(t, 1)
		m.Policy.Queue.Batch = 1
		m.enqueue("first", "a")
		m.drain(true, false, false, false) // the outage begins after the base last passed
		expect.Equal(t, "exits", m.left(), "first:landed")
		mend(m)
		m.drain()
		expect.Equal(t, "exits", m.left(), "first:landed a:landed")
	}
}

func TestBatchesShrinkWhileChangesFail(t *testing.T) {
	m := newModel(t, 1)
	for i := range 10 {
		m.enqueue(fmt.Sprint("bad", i))
	}
	m.drain()
	m.enqueue("a", "b", "c")
	expect.Equal(t, "first run", m.drain()[0], "a")
	for i := range 120 {
		m.enqueue(fmt.Sprint("good", i))
	}
	runs := m.drain()
	expect.Equal(t, "size of a late batch", strings.Count(runs[len(runs)-2], "+")+1, 8)
}

func TestPriorityGoesFirstUntilOthersHaveWaited(t *testing.T) {
	m := newModel(t, 1)
	m.enqueue("old")
	m.Now = m.Now.Add(3 * batching.Aging)
	m.enqueue("new")
	m.enqueueAt("soon", 2)
	m.enqueueAt("urgent", 4)
	m.plan()
	m.enqueueAt("late", 100) // wastes no running test
	expect.Equal(t, "runs", strings.Join(m.drain(), " "), "urgent+old+soon+new late")
}

func TestStacks(t *testing.T) {
	m := newModel(t, 1)
	m.branch("low")
	m.branch("high", "low")
	m.enqueueAt("high", 5)
	m.enqueue("other", "low")
	m.plan()
	expect.Equal(t, "title", status.JobTitle(m.Work(), m.claims()[0]), "a test of low, high, other")
	m.drain()
	expect.Equal(t, "exits", m.left(), "low:landed high:landed other:landed")

	m = newModel(t, 1)
	m.branch("bad")
	m.branch("high", "bad")
	m.enqueue("bad", "high")
	m.drain()
	expect.Equal(t, "exits", m.left(), "bad:failed high:blocked")
	expect.Contains(t, m.Work().Queue.Left[1].Reason, "it is stacked on bad")
}

func TestUnreadableChangeIsPassedOverAndNotBlamed(t *testing.T) {
	m := newModel(t, 1)
	m.enqueue("unreadable", "a")
	m.drain()
	expect.Equal(t, "exits", m.left(), "a:landed")
	expect.Equal(t, "need", m.Outlook().Needs()[0].Reason, "unreadable cannot land: an object is missing")
}

func TestFreezeHoldsWhatHasPassed(t *testing.T) {
	m := newModel(t, 1)
	m.enqueue("a")
	m.plan()
	m.as(modelPerson, queue.Freeze{Reason: "release"})
	m.drain()
	expect.Equal(t, "wait", m.waits.Changes[m.Work().Queue.Changes[0].ID].Reason, "the queue is frozen by member: release")
	m.as(modelPerson, queue.Thaw{})
	expect.Equal(t, "further runs", len(m.drain()), 0)
	expect.Equal(t, "exits", m.left(), "a:landed")
}

func TestChangeThatKillsItsRunnerIsParkedAlone(t *testing.T) {
	m := newModel(t, 1)
	m.enqueue("a", "killer", "b")
	for m.plan(); len(m.Work().Claims) > 0; m.plan() {
		if claim := m.claims()[0]; strings.Contains(fmt.Sprint(m.holds[claim.Tree]), "killer") {
			m.Now = claim.Until.Add(time.Second)
		} else {
			m.endTrial(claim, true)
		}
	}
	expect.Equal(t, "exits", m.left(), "a:landed b:landed")
	needs := m.Outlook().Needs()
	expect.Equal(t, "needs", len(needs), 1)
	expect.Contains(t, needs[0].Subject+" "+needs[0].Reason, "killer parked")
}

func TestSpareJobsSpeculateAndAreFreedWhenUseless(t *testing.T) {
	m := newModel(t, 4)
	m.Policy.Queue.Batch = 2
	m.enqueue("a", "bad", "c", "d", "e", "f", "g", "h")
	m.plan()
	sizes := func() (all string) {
		for _, claim := range m.claims() {
			all += fmt.Sprint(len(claim.Changes))
		}
		return all
	}
	expect.Equal(t, "sizes of the trials", sizes(), "2468")
	m.endTrial(m.claims()[0], false)
	m.plan()
	expect.Equal(t, "sizes after a failure", sizes(), "1")
}

func TestRequiredChecksCountOnlyForTheTreeThatTheyTested(t *testing.T) {
	for name, c := range map[string]struct {
		tested, upToDate bool
		left             string
	}{
		"tested":   {true, true, "a:landed"},
		"behind":   {true, false, ""},
		"untested": {false, true, ""},
	} {
		m := newModel(t, 1)
		m.Policy.Queue.Checks, m.Pulls = nil, map[int]forge.Pull{}
		for i, branch := range []string{"a", "b"} {
			head := m.branch(branch)
			if c.upToDate {
				m.History.Parents[head] = []git.Hash{m.Base.Tip}
			}
			m.Pulls[i+1] = forge.Pull{Head: head, Branch: branch, Tested: c.tested}
			m.as(modelPerson, queue.Enqueue{ID: queue.NewChangeID(), Branch: branch, Pull: i + 1, Head: head})
		}
		m.drain()
		expect.Equal(t, name, m.left(), c.left)
		expect.Contains(t, m.Work().Troubles["checks"].Hint, `["make test"]`)
	}
}
