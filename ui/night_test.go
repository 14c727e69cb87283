package ui

import (
	"os"
	"testing"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

func plainPrinter(t *testing.T) *Printer {
	file := expect.Must(os.Open(os.DevNull))
	t.Cleanup(func() { file.Close() })
	return NewPrinter(file, time.Now)
}

func TestWorkWithDoubtsDoesNotLookLikeProvenWork(t *testing.T) {
	proven := doubting()
	proven.Proof.Proven = true
	missions := []*mission.Mission{
		missionIn(mission.Ready, "Sound", proven),
		missionIn(mission.Ready, "Shaky", doubting(mission.Doubt{Message: "look"})),
		missionIn(mission.Queued, "Accepted", doubting(mission.Doubt{Message: "look"})),
	}
	var summary status.Summary
	summary.State.Work.Missions = map[mission.ID]*mission.Mission{}
	for _, m := range missions {
		summary.State.Work.Missions[m.ID] = m
	}
	p := plainPrinter(t)

	night := p.Sprint(Night{Summary: summary})
	expect.Matches(t, night, `\n2 ready \(1 with doubts\) · 1 queued\n`)
	expect.Matches(t, night, `✓ ready +Sound +proven`)
	expect.Matches(t, night, `! ready +Shaky +1 doubt`)
	expect.Matches(t, night, `» queued +Accepted`)

	views := list.Map(missions, func(m *mission.Mission) Mission { return MissionOf(m, status.Wait{}) })
	listed := p.Sprint(Missions(views))
	expect.Matches(t, listed, `  ready +Sound\n`)
	expect.Matches(t, listed, `  ready, 1 doubt +Shaky\n`)
	expect.Matches(t, listed, `  queued +Accepted\n`)
}

type narrowBoard Board

func (b narrowBoard) Print(p *Printer) { Board(b).print(p, 80) }

// A row with a time and a cost has less room, so the same remark may fit only beside the next.
func TestEveryRowOfABoardKeepsItsRemark(t *testing.T) {
	const shared = "paused by ada until the design is settled"
	row := func(title, remark string, attempts int) BoardRow {
		m := missionIn(mission.Pending, title)
		m.Attempts = make([]mission.Attempt, attempts)
		return BoardRow{Mission: m, Remark: remark}
	}
	board := narrowBoard{row("A", shared, 1), row("B", shared, 0), row("C", shared+", or given up for good", 0)}
	printed := plainPrinter(t).Sprint(board)
	expect.Matches(t, printed, ` A .*\n +└ `+shared+`\n.* B +`+shared+`\n.* C\n +└ `+shared+`, or`)
}

func TestACardSquaresItsAttemptsWithThoseThatFailed(t *testing.T) {
	m := missionIn(mission.Failed, "Task")
	m.Attempts, m.Failures = make([]mission.Attempt, 4), 3
	expect.Contains(t, effort(m), "4 attempts in 0s, 3 of them counted as failed")
	m.Failures = 4
	expect.Matches(t, effort(m), `4 attempts in 0s$`)
}
