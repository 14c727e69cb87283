package orchestrator

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"git-uap/ledger"
	"git-uap/policies"
)

func (m *model) create(goal string, after ...ledger.MissionID) *ledger.Mission {
	id := ledger.NewID[ledger.MissionID]()
	m.as(modelPerson, ledger.CreateMissions{Missions: []ledger.Draft{{ID: id, Terms: ledger.Terms{Goal: goal, Checks: []string{"accept"}, After: after}}}})
	return m.work().Missions[id]
}

// attempt plans, and ends the attempt that this must start.
func (m *model) attempt(mission *ledger.Mission, report ledger.Report) {
	m.tb.Helper()
	m.plan()
	if m.work().Claims[mission.Claim].Job != ledger.AttemptJob {
		m.tb.Fatalf("no attempt started: %v", m.waits.missions[mission.ID])
	}
	report.Claim = mission.Claim
	if report.Ending == ledger.Finished || report.Ending == ledger.Unfinished {
		report.Head = m.branch(fmt.Sprint(mission.Goal, len(mission.Attempts)))
		m.branches[mission.Branch()] = report.Head
	}
	m.as(modelRunner, ledger.EndAttempt{Mission: mission.ID, Report: report})
}

// finish takes a mission through an attempt and its checks.
func (m *model) finish(mission *ledger.Mission, passed bool) {
	m.tb.Helper()
	m.attempt(mission, ledger.Report{Ending: ledger.Finished})
	m.plan()
	m.as(modelRunner, ledger.RecordEvidence{Mission: mission.ID, Outcome: ledger.Outcome{Claim: mission.Claim, Passed: passed, Reason: "accept failed"}})
}

func (m *model) wantHeld(mission *ledger.Mission, state ledger.MissionState, reason string) {
	m.tb.Helper()
	m.plan()
	want(m.tb, "state", mission.State(), state)
	wantIn(m.tb, m.waits.missions[mission.ID].Reason, reason)
}

func TestCrashesBackOffAndThenFail(t *testing.T) {
	m := newModel(t, 1)
	mission, crash := m.create("a"), ledger.Report{Ending: ledger.WorkerFailed, Reason: "status 1"}
	for _, pause := range []time.Duration{time.Minute, 2 * time.Minute} {
		m.attempt(mission, crash)
		m.now = m.now.Add(pause - time.Second)
		m.wantHeld(mission, ledger.Pending, "backing off for 1s more")
		m.now = m.now.Add(time.Second)
	}
	m.attempt(mission, crash)
	m.wantHeld(mission, ledger.Failed, "3 attempts failed: status 1")
	m.as(modelPerson, ledger.RetryMission{Mission: mission.ID})
	m.finish(mission, true)
	m.wantHeld(mission, ledger.Ready, "waits for a person")
}

func TestOnlyACrashIsFollowedByABackoff(t *testing.T) {
	for _, ending := range []ledger.Ending{ledger.Interrupted, ledger.Lost, ledger.Asked} {
		m := newModel(t, 1)
		mission := m.create("a")
		m.attempt(mission, ledger.Report{Ending: ledger.WorkerFailed})
		want(t, "what it waits for", m.outlook().Of(mission).For, ForBackoff)
		m.now = m.now.Add(time.Minute)
		m.attempt(mission, ledger.Report{Ending: ending})
		m.wantHeld(mission, ledger.Running, "")
	}
}

func TestCancelledDependencyIsDroppedWithoutTheOthers(t *testing.T) {
	m := newModel(t, 1)
	kept, cancelled := m.create("a"), m.create("b")
	mission := m.create("c", kept.ID, cancelled.ID)
	m.as(modelPerson, ledger.CancelMission{Mission: cancelled.ID})
	need := m.outlook().Needs()[0]
	wantIn(t, need.Reason, "which was cancelled")
	want(t, "hint", need.Hint, fmt.Sprintf("git uap mission replan %s --after %s", mission.ID, kept.ID))
}

func TestFailuresAndContinuationsHaveSeparateBudgets(t *testing.T) {
	m := newModel(t, 1)
	m.policy.Missions.Attempts, m.policy.Missions.Continuations = 2, 2
	mission, timeout := m.create("a"), ledger.Report{Ending: ledger.Unfinished, Reason: "timed out"}
	m.attempt(mission, timeout)
	m.finish(mission, false)
	m.attempt(mission, timeout)
	m.attempt(mission, ledger.Report{Ending: ledger.Interrupted})
	m.attempt(mission, timeout)
	m.wantHeld(mission, ledger.Failed, "has no continuation left")

	m.as(modelPerson, ledger.RetryMission{Mission: mission.ID, Fresh: true})
	m.plan()
	want(t, "where a fresh attempt starts", m.work().Claims[mission.Claim].Commit, m.base.tip)
}

func TestWorkersThatDieAtOncePauseEverything(t *testing.T) {
	m := newModel(t, 1)
	missions := []*ledger.Mission{m.create("a"), m.create("b"), m.create("c"), m.create("d")}
	for _, mission := range missions[:3] {
		m.attempt(mission, ledger.Report{Ending: ledger.WorkerFailed, Reason: "not logged in", AtOnce: true})
	}
	m.wantHeld(missions[3], ledger.Paused, "not logged in")
	needs := m.outlook().Needs()
	want(t, "needs", len(needs), 1)
	want(t, "hint", needs[0].Hint, "git uap mission resume --all")
	m.as(modelPerson, ledger.ResumeMission{Mission: missions[0].ID})
	m.finish(missions[0], true)
}

func TestDailyCapAndParallelLimit(t *testing.T) {
	m := newModel(t, 8)
	m.policy.Missions.Parallel, m.policy.Missions.MinutesPerDay = 1, 45
	first, second := m.create("a"), m.create("b")
	m.wantHeld(second, ledger.Pending, "allows 1 worker")
	m.attempt(first, ledger.Report{Ending: ledger.Unfinished, Elapsed: 45 * time.Minute})
	m.wantHeld(second, ledger.Pending, "today's 45 minutes")
	m.now = m.now.Add(24 * time.Hour)
	m.wantHeld(first, ledger.Running, "runner started its worker")
}

func TestDependenciesWaitForDelivery(t *testing.T) {
	m := newModel(t, 4)
	first := m.create("a")
	second := m.create("b", first.ID)
	third := m.create("c", second.ID)
	m.finish(first, true)
	m.wantHeld(second, ledger.Pending, "which is ready")
	m.policy.Missions.Merge = policies.MergeAuto
	m.plan()
	want(t, "checks of the trial", strings.Join(m.claims()[0].Checks, " "), "test accept")
	m.endTrial(m.claims()[0], true)
	m.wantHeld(second, ledger.Running, "")
	want(t, "where it starts", m.work().Claims[second.Claim].Commit, m.base.tip)
	m.as(modelPerson, ledger.CancelMission{Mission: second.ID})
	m.wantHeld(third, ledger.Pending, "which was cancelled")
}

func TestReplanVoidsEvidenceAndWhatIsRunning(t *testing.T) {
	m := newModel(t, 1)
	mission := m.create("a")
	replan := func() {
		m.as(modelPerson, ledger.ReplanMission{Seen: ledger.Revision{Mission: mission.ID, Number: mission.Revision}, Terms: &ledger.Terms{Goal: "b", NoCheck: true}})
	}
	m.finish(mission, true)
	m.as(modelPerson, missionChange(mission))
	replan()
	want(t, "exits", m.left(), mission.Branch()+":removed")
	m.plan()
	replan()
	want(t, "the running attempt is wanted", m.work().Wanted(mission.Claim), false)
	m.attempt(mission, ledger.Report{Ending: ledger.Finished})
	want(t, "its work is offered", mission.Offered, false)
	want(t, "its work is kept", mission.Head, m.branches[mission.Branch()])
}

func TestEjectionStartsAContinuationOnTheNewBase(t *testing.T) {
	m := newModel(t, 1)
	mission := m.create("a")
	m.finish(mission, true)
	m.moveBase("other")
	m.as(modelPerson, missionChange(mission))
	for _, passed := range []bool{false, true, false} {
		m.plan()
		m.endTrial(m.claims()[0], passed)
	}
	m.plan()
	claim := m.work().Claims[mission.Claim]
	want(t, "what the attempt starts with", fmt.Sprint(m.holds[claim.Commit]), "[a0 other]")
	want(t, "spent", mission.Spent, ledger.Spent{Continuations: 1})
	brief := briefFor(m.snapshot, m, mission, claim)
	wantIn(t, brief, "the merge queue ejected it: merged with main, it failed twice")
	wantIn(t, brief, "must pass once your branch is merged with main:\n\n    test\n")
}

func TestAutoMergeRespectsAPersonsRemoval(t *testing.T) {
	m := newModel(t, 1)
	m.policy.Missions.Merge = policies.MergeAuto
	mission := m.create("a")
	m.finish(mission, true)
	m.wantHeld(mission, ledger.Queued, "it is being tested")
	m.as(modelPerson, ledger.Dequeue{Change: m.work().Queue.Changes[0].ID})
	m.wantHeld(mission, ledger.Ready, "waits for a person")
}

func TestPersonsPushGetsFreshEvidenceAndSpendsNothing(t *testing.T) {
	m := newModel(t, 1)
	mission := m.create("a")
	m.finish(mission, true)
	m.branches[mission.Branch()] = m.branch("by hand")
	m.wantHeld(mission, ledger.Running, "runner started its checks")
	m.as(modelRunner, ledger.RecordEvidence{Mission: mission.ID, Outcome: ledger.Outcome{Claim: mission.Claim}})
	want(t, "spent", mission.Spent, ledger.Spent{})
	delete(m.branches, mission.Branch())
	m.wantHeld(mission, ledger.Paused, "its branch was deleted")
}

func TestMissionThatWasSquashedByHandIsDeliveredOnceItsBranchGoes(t *testing.T) {
	for base, state := range map[string]ledger.MissionState{"a0": ledger.Delivered, "something-else": ledger.Paused} {
		m := newModel(t, 1)
		mission := m.create("a")
		m.finish(mission, true)
		m.moveBase(base, "later")
		delete(m.branches, mission.Branch())
		m.wantHeld(mission, state, "")
	}
}

func TestReviewSendsAMissionBackOnce(t *testing.T) {
	m := newModel(t, 1)
	mission := m.create("a")
	m.finish(mission, true)
	m.as(modelRunner, ledger.LinkPull{Mission: mission.ID, Pull: 7})
	review := &Review{ID: 1, By: "reviewer", Text: "rename it"}
	m.pulls = map[int]Pull{7: {Head: mission.Head, Rework: review}}
	m.plan()
	wantIn(t, briefFor(m.snapshot, m, mission, m.work().Claims[mission.Claim]), "reviewer asked for changes\n\n    rename it")
	m.finish(mission, true)
	m.pulls[7] = Pull{Head: mission.Head, Rework: review}
	m.wantHeld(mission, ledger.Ready, "")
}
