package plan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/forge"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

func (m *model) create(goal string, after ...mission.ID) *mission.Mission {
	id := mission.NewID()
	m.as(modelPerson, mission.Create{Missions: []mission.Draft{{ID: id, Terms: mission.Terms{Goal: goal, Checks: []string{"accept"}, After: after}}}})
	return m.Work().Missions[id]
}

// attempt plans, and ends the attempt that this must start.
func (m *model) attempt(task *mission.Mission, report mission.Account) {
	m.tb.Helper()
	m.plan()
	if m.Work().Claims[task.Claim].Job != ledger.AttemptJob {
		m.tb.Fatalf("no attempt started: %v", m.waits.Missions[task.ID])
	}
	report.Claim, report.Worker = task.Claim, m.worker(task)
	if report.Ending == mission.Finished || report.Ending == mission.Unfinished {
		start := m.holds[m.Work().Claims[task.Claim].Commit]
		report.Head = m.commitOf(append(slices.Clone(start), fmt.Sprint(task.Goal, len(task.Attempts)))...)
		m.push(task.Branch(), report.Head)
	}
	m.as(modelRunner, ledger.EndAttempt{Mission: task.ID, Account: report})
}

// finish takes a mission through an attempt and its checks.
func (m *model) finish(task *mission.Mission, passed bool) {
	m.tb.Helper()
	m.attempt(task, mission.Account{Ending: mission.Finished})
	m.check(task, passed)
}

// check plans, and ends the run of a mission's checks that this must start.
func (m *model) check(task *mission.Mission, passed bool) {
	m.tb.Helper()
	m.plan()
	m.as(modelRunner, ledger.RecordEvidence{Mission: task.ID, CheckRun: mission.CheckRun{Claim: task.Claim, Passed: passed, Reason: "accept failed"}})
}

func (m *model) wantHeld(mission *mission.Mission, state mission.State, reason string) {
	m.tb.Helper()
	m.plan()
	expect.Equal(m.tb, "state", mission.State(), state)
	expect.Contains(m.tb, m.waits.Missions[mission.ID].Reason, reason)
}

func TestCrashesBackOffAndThenFail(t *testing.T) {
	m := newModel(t, 1)
	task, crash := m.create("a"), mission.Account{Ending: mission.WorkerFailed, Reason: "status 1"}
	for _, pause := range []time.Duration{time.Minute, 2 * time.Minute} {
		m.attempt(task, crash)
		m.Now = m.Now.Add(pause - time.Second)
		m.wantHeld(task, mission.Pending, "backing off for 1s more")
		m.Now = m.Now.Add(time.Second)
	}
	m.attempt(task, crash)
	m.wantHeld(task, mission.Failed, "3 attempts failed: status 1")
	m.as(modelPerson, mission.Retry{Mission: task.ID})
	m.finish(task, true)
	m.wantHeld(task, mission.Ready, "waits for a person")
}

func TestOnlyACrashIsFollowedByABackoff(t *testing.T) {
	for _, ending := range []mission.Ending{mission.Interrupted, mission.Lost, mission.Asked} {
		m := newModel(t, 1)
		task := m.create("a")
		m.attempt(task, mission.Account{Ending: mission.WorkerFailed})
		expect.Equal(t, "what it waits for", m.Outlook().Of(task).For, status.ForBackoff)
		m.Now = m.Now.Add(time.Minute)
		m.attempt(task, mission.Account{Ending: ending})
		m.wantHeld(task, mission.Running, "")
	}
}

func TestCancelledDependencyIsDroppedWithoutTheOthers(t *testing.T) {
	m := newModel(t, 1)
	kept, cancelled := m.create("a"), m.create("b")
	task := m.create("c", kept.ID, cancelled.ID)
	m.as(modelPerson, mission.Cancel{Mission: cancelled.ID})
	need := m.Outlook().Needs()[0]
	expect.Contains(t, need.Reason, "which was cancelled")
	expect.Equal(t, "hint", need.Hint, fmt.Sprintf("git uap mission replan %s --after %s", task.ID, kept.ID))
}

func TestFailuresAndContinuationsHaveSeparateBudgets(t *testing.T) {
	m := newModel(t, 1)
	m.Policy.Missions.Attempts, m.Policy.Missions.Continuations = 2, 2
	task, timeout := m.create("a"), mission.Account{Ending: mission.Unfinished, Reason: "timed out"}
	m.attempt(task, timeout)
	m.finish(task, false)
	m.attempt(task, timeout)
	m.attempt(task, mission.Account{Ending: mission.Interrupted})
	m.attempt(task, timeout)
	m.wantHeld(task, mission.Failed, "has no continuation left")

	m.as(modelPerson, mission.Retry{Mission: task.ID, Fresh: true})
	m.plan()
	expect.Equal(t, "where a fresh attempt starts", m.Work().Claims[task.Claim].Commit, m.Base.Tip)
}

func TestWorkersThatDieAtOncePauseEverything(t *testing.T) {
	m := newModel(t, 1)
	missions := []*mission.Mission{m.create("a"), m.create("b"), m.create("c"), m.create("d")}
	for _, task := range missions[:3] {
		m.attempt(task, mission.Account{Ending: mission.WorkerFailed, Reason: "not logged in", AtOnce: true})
	}
	m.wantHeld(missions[3], mission.Paused, "not logged in")
	needs := m.Outlook().Needs()
	expect.Equal(t, "needs", len(needs), 1)
	expect.Equal(t, "hint", needs[0].Hint, "git uap mission resume --all")
	m.as(modelPerson, mission.Resume{Mission: missions[0].ID})
	m.finish(missions[0], true)
}

func TestDailyCapAndParallelLimit(t *testing.T) {
	m := newModel(t, 8)
	m.Policy.Missions.Parallel, m.Policy.Missions.MinutesPerDay = 1, 45
	first, second := m.create("a"), m.create("b")
	m.wantHeld(second, mission.Pending, "allows 1 worker")
	m.attempt(first, mission.Account{Ending: mission.Unfinished, Elapsed: 45 * time.Minute})
	m.wantHeld(second, mission.Pending, "today's 45 minutes")
	m.Now = m.Now.Add(24 * time.Hour)
	m.wantHeld(first, mission.Running, "runner started its worker")
}

func TestDependenciesWaitForDeliveryInFormat1(t *testing.T) {
	m := newModel(t, 4)
	m.State.Format = 1
	first := m.create("a")
	second := m.create("b", first.ID)
	third := m.create("c", second.ID)
	m.finish(first, true)
	m.wantHeld(second, mission.Pending, "which is ready; after `git uap upgrade`")
	m.Policy.Missions.Merge = policies.MergeAuto
	m.plan()
	expect.Equal(t, "checks of the trial", strings.Join(m.claims()[0].Checks, " "), "test accept")
	m.endTrial(m.claims()[0], true)
	m.wantHeld(second, mission.Running, "")
	expect.Equal(t, "where it starts", m.Work().Claims[second.Claim].Commit, m.Base.Tip)
	m.as(modelPerson, mission.Cancel{Mission: second.ID})
	m.wantHeld(third, mission.Pending, "which was cancelled")
}

func TestReplanVoidsEvidenceAndWhatIsRunning(t *testing.T) {
	m := newModel(t, 1)
	task := m.create("a")
	replan := func() {
		m.as(modelPerson, mission.Replan{Seen: mission.Revision{Mission: task.ID, Number: task.Revision}, Terms: &mission.Terms{Goal: "b", NoCheck: true}})
	}
	m.finish(task, true)
	m.as(modelPerson, queue.ChangeOf(task))
	replan()
	expect.Equal(t, "exits", m.left(), task.Branch()+":removed")
	m.plan()
	replan()
	expect.Equal(t, "the running attempt is wanted", m.Work().Wanted(task.Claim), false)
	m.attempt(task, mission.Account{Ending: mission.Finished})
	expect.Equal(t, "its work is offered", task.Offered, false)
	expect.Equal(t, "its work is kept", task.Head, m.Branches[task.Branch()])
}

func TestEjectionStartsAContinuationOnTheNewBase(t *testing.T) {
	m := newModel(t, 1)
	task := m.create("a")
	m.finish(task, true)
	m.moveBase("other")
	m.as(modelPerson, queue.ChangeOf(task))
	for _, passed := range []bool{false, true, false} {
		m.plan()
		m.endTrial(m.claims()[0], passed)
	}
	m.plan()
	claim := m.Work().Claims[task.Claim]
	expect.Equal(t, "what the attempt starts with", fmt.Sprint(m.holds[claim.Commit]), "[a0 other]")
	expect.Equal(t, "spent", task.Spent, mission.Spent{Continuations: 1})
	brief := Brief(m.Snapshot, m, task, claim)
	expect.Contains(t, brief, "the merge queue ejected it: merged with main, it failed twice")
	expect.Contains(t, brief, "must pass once your branch is merged with main:\n\n    test\n")
}

func TestAutoMergeRespectsAPersonsRemoval(t *testing.T) {
	m := newModel(t, 1)
	m.Policy.Missions.Merge = policies.MergeAuto
	task := m.create("a")
	m.finish(task, true)
	m.wantHeld(task, mission.Queued, "it is being tested")
	m.as(modelPerson, queue.Dequeue{Change: m.Work().Queue.Changes[0].ID})
	m.wantHeld(task, mission.Ready, "waits for a person")
}

func TestPersonsPushGetsFreshEvidenceAndSpendsNothing(t *testing.T) {
	m := newModel(t, 1)
	task := m.create("a")
	m.finish(task, true)
	m.Branches[task.Branch()] = m.branch("by hand")
	m.wantHeld(task, mission.Running, "runner started its checks")
	m.as(modelRunner, ledger.RecordEvidence{Mission: task.ID, CheckRun: mission.CheckRun{Claim: task.Claim}})
	expect.Equal(t, "spent", task.Spent, mission.Spent{})
	delete(m.Branches, task.Branch())
	m.wantHeld(task, mission.Paused, "its branch was deleted")
}

func TestMissionThatWasSquashedByHandIsDeliveredOnceItsBranchGoes(t *testing.T) {
	for base, state := range map[string]mission.State{"a0": mission.Delivered, "something-else": mission.Paused} {
		m := newModel(t, 1)
		mission := m.create("a")
		m.finish(mission, true)
		m.moveBase(base, "later")
		delete(m.Branches, mission.Branch())
		m.wantHeld(mission, state, "")
	}
}

func TestReviewSendsAMissionBackOnce(t *testing.T) {
	m := newModel(t, 1)
	task := m.create("a")
	m.finish(task, true)
	m.as(modelRunner, mission.LinkPull{Mission: task.ID, Pull: 7})
	review := &forge.Review{ID: 1, By: "reviewer", Text: "rename it"}
	m.Pulls = map[int]forge.Pull{7: {Head: task.Head, Rework: review}}
	m.plan()
	expect.Contains(t, Brief(m.Snapshot, m, task, m.Work().Claims[task.Claim]), "reviewer asked for changes\n\n    rename it")
	m.finish(task, true)
	m.Pulls[7] = forge.Pull{Head: task.Head, Rework: review}
	m.wantHeld(task, mission.Ready, "")
}
