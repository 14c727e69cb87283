package plan

import (
	"testing"
	"time"

	"git-uap/internal/metering"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

func (m *model) worker(task *mission.Mission) string { return m.Work().Claims[task.Claim].Worker }

func costing(ending mission.Ending, usd float64) mission.Account {
	return mission.Account{Ending: ending, Usage: metering.Usage{Cost: &usd}, Elapsed: time.Minute}
}

func TestALimitSpendsNothingAndIsWaitedOut(t *testing.T) {
	for _, format := range []chain.Format{1, 2} {
		m := newModel(t, 1)
		m.State.Format = format
		task, other := m.create("a"), m.create("b")
		limit := func(resetsAt time.Time) {
			account := mission.Account{Ending: mission.Limited, Worker: "work", ResetsAt: resetsAt}
			if format == 1 {
				account = account.InFormat1()
			}
			m.attempt(task, account)
		}
		wantPause := func(pause time.Duration) {
			t.Helper()
			m.wantHeld(other, mission.Pending, "work is limited")
			expect.Equal(t, "pause", m.Outlook().Summary(m.waits).Wake.Sub(m.Now), pause)
			m.Now = m.Now.Add(pause)
		}
		for _, minutes := range []int{1, 2, 4, 8, 16, 30, 30} {
			limit(time.Time{})
			wantPause(time.Duration(minutes) * time.Minute)
		}
		limit(m.Now.Add(5 * time.Hour))
		wantPause(5 * time.Hour)
		limit(m.Now.Add(-time.Hour)) // a time that has passed is no time
		wantPause(30 * time.Minute)
		limit(m.Now.AddDate(70, 0, 0))
		wantPause(8 * 24 * time.Hour)

		expect.Equal(t, "spent", task.Spent, mission.Spent{})
		expect.Equal(t, "needs", len(m.Outlook().Needs()), 0)
		m.finish(task, true)
		expect.Equal(t, "limits once an attempt got through", len(m.Work().Limits), 0)
	}
}

func TestAnAttemptThatStartedBeforeALimitSaysNothingOfIt(t *testing.T) {
	m := newModel(t, 3)
	tasks := []*mission.Mission{m.create("a"), m.create("b"), m.create("c")}
	m.plan()
	reset := m.Now.Add(time.Hour)
	for i, account := range []mission.Account{
		{Ending: mission.Limited, ResetsAt: reset}, {Ending: mission.Limited}, {Ending: mission.Asked},
	} {
		m.Now = m.Now.Add(time.Second)
		account.Claim, account.Worker = tasks[i].Claim, "work"
		m.as(modelRunner, ledger.EndAttempt{Mission: tasks[i].ID, Account: account})
	}
	expect.Equal(t, "tries", m.Work().Limits["work"].Times, 1)
	expect.Equal(t, "reset", m.Outlook().Of(tasks[0]).Until, reset)
}

func TestTheNextWorkerTakesOverWhileOneIsLimited(t *testing.T) {
	m := newModel(t, 1)
	m.Policy.Missions.Workers = []string{"claude", "codex"}
	task := m.create("a")
	m.attempt(task, mission.Account{Ending: mission.Limited, ResetsAt: m.Now.Add(2 * time.Hour)})
	m.plan()
	expect.Equal(t, "worker", m.worker(task), "codex")
	m.attempt(task, mission.Account{Ending: mission.Limited, ResetsAt: m.Now.Add(3 * time.Hour)})
	m.wantHeld(task, mission.Pending, "claude is limited")
	m.Now = m.Now.Add(4 * time.Hour)
	m.plan()
	expect.Equal(t, "worker once both are back", m.worker(task), "claude")
}

func TestAFailedLoginCallsAPersonOnce(t *testing.T) {
	m := newModel(t, 1)
	task := m.create("a")
	m.create("b")
	for range 5 {
		m.attempt(task, mission.Account{Ending: mission.SignedOut, Reason: "run `claude login`"})
		m.wantHeld(task, mission.Pending, "work is signed out: run `claude login`")
		expect.Equal(t, "a run would wait for it", m.Outlook().Summary(m.waits).Wake, time.Time{})
		m.Now = m.Now.Add(time.Hour)
		m.plan()
		needs := m.Outlook().Needs()
		expect.Equal(t, "needs while it is tried again", len(needs), 1)
		expect.Equal(t, "need", needs[0].Key, "login work")
	}
	m.attempt(task, mission.Account{Ending: mission.SignedOut})
	m.Shift.Fresh = true // a new run does not wait
	m.finish(task, true)
	expect.Equal(t, "spent", task.Spent, mission.Spent{})
	expect.Equal(t, "limits", len(m.Work().Limits), 0)
}

func TestAQuestionBlocksUntilItIsAnswered(t *testing.T) {
	m := newModel(t, 1)
	task := m.create("a")
	m.attempt(task, mission.Account{Ending: mission.Questioned, Question: "Which zone?"})
	m.Now = m.Now.Add(48 * time.Hour)
	m.wantHeld(task, mission.Blocked, "its worker asks: Which zone?")
	expect.Equal(t, "need", m.Outlook().Needs()[0].For, status.ForAnswer)
	expect.Equal(t, "spent", task.Spent, mission.Spent{})
	m.refused(modelPerson, mission.Retry{Mission: task.ID}, "would ask again")

	m.as(modelPerson, mission.Retry{Mission: task.ID, Note: "UTC"})
	m.finish(task, false)
	m.plan()
	brief := Brief(m.Snapshot, m, task, m.Work().Claims[task.Claim])
	expect.Contains(t, brief, "asked:\n\n    Which zone?\n\nmember answered:\n\n    UTC\n")
	expect.Contains(t, brief, "$UAP_QUESTION")
}

func TestFormat1HasNoNewEndings(t *testing.T) {
	m := newModel(t, 1)
	m.State.Format = 1
	task := m.create("a")
	m.plan()
	account := mission.Account{Claim: task.Claim, Ending: mission.Limited}
	m.refused(modelRunner, ledger.EndAttempt{Mission: task.ID, Account: account}, "is not an ending")
	m.as(modelRunner, ledger.EndAttempt{Mission: task.ID, Account: account.InFormat1()})

	m.Policy.Missions.CostPerDay = 5
	m.wantHeld(task, mission.Pending, "missions.cost_per_day needs a newer format")
	expect.Contains(t, m.Outlook().Needs()[0].Hint, "git uap upgrade")
}

func TestAttemptsShareABudgetAndNeverExceedIt(t *testing.T) {
	m := newModel(t, 8)
	m.Policy.Missions.CostPerDay = 5
	tasks := []*mission.Mission{m.create("a"), m.create("b"), m.create("c"), m.create("d")}
	m.wantHeld(tasks[3], mission.Pending, "of today's budget of $5.00 is set aside")
	for i, share := range []float64{2, 2, 1} {
		expect.Equal(t, "share", m.Work().Claims[tasks[i].Claim].CostCap, share)
	}
	asked := costing(mission.Questioned, 0.5)
	asked.Question = "Why?"
	m.attempt(tasks[0], asked)
	m.plan()
	expect.Equal(t, "what the first left over", m.Work().Claims[tasks[3].Claim].CostCap, 1.5)
	for i, cost := range []float64{2, 1, 1.5} {
		m.attempt(tasks[i+1], costing(mission.Capped, cost))
	}
	m.wantHeld(tasks[1], mission.Pending, "today's budget of $5.00 is spent")
	expect.Equal(t, "spent", tasks[1].Spent, mission.Spent{})

	m.Now = m.Now.Add(24 * time.Hour)
	m.Shift = status.Shift{Budget: 3, Spent: 3}
	m.wantHeld(tasks[1], mission.Pending, "this run's budget of $3.00 is spent")
	m.Shift.Spent = 2.25
	m.wantHeld(tasks[1], mission.Running, "")
	expect.Equal(t, "the smaller budget counts", m.Work().Claims[tasks[1].Claim].CostCap, 0.75)
}

func TestUnknownCostIsNotZero(t *testing.T) {
	m := newModel(t, 1)
	m.Policy.Missions.CostPerDay = 10
	task := m.create("a")
	m.attempt(task, mission.Account{Ending: mission.Unfinished, Elapsed: 30 * time.Minute})
	expect.Equal(t, "cost", task.Spend().String(), "unknown")
	m.attempt(task, costing(mission.Unfinished, 0.5))
	expect.Equal(t, "cost", task.Spend().String(), "$0.50 and 1 attempt of unknown cost")
	m.wantHeld(task, mission.Pending, "is spent")
}

func TestABudgetIsNotBlamedWhileAllWorkersAreBusy(t *testing.T) {
	m := newModel(t, 8)
	m.Policy.Missions.CostPerDay, m.Policy.Missions.Parallel = 20, 1
	m.create("a")
	m.wantHeld(m.create("b"), mission.Pending, "missions.parallel allows 1 worker at once")
}

func TestAWorkerWithNoCostWaitsForARate(t *testing.T) {
	m := newModel(t, 1)
	task := m.create("a")
	m.Shift = status.Shift{Budget: 3, Unpriced: []string{m.Policy.Missions.Workers[0]}}
	m.wantHeld(task, mission.Pending, "reports no cost, so this run's budget cannot be kept")
	m.Shift.Spent = 1
	m.wantHeld(task, mission.Running, "")
}
