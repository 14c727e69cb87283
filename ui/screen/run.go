package screen

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

// Run is the screen that shows missions at work.
type Run struct {
	Project        string
	Started, Until time.Time
	Budget         float64

	// Summaries says where things stand. The screen ends when it is closed.
	Summaries <-chan status.Summary
	Events    <-chan status.Event
	// Step returns what a job on this machine did last, and Log the end of a mission's latest log.
	Step func(mission.ClaimID) string
	Log  func(ledger.Work, *mission.Mission) (string, error)
	// Stop asks the run to end, keeping its work.
	Stop func()
	Desk
}

// Run returns when the summaries end, or if the person will not wait for that.
func (r Run) Run(t Terminal) error {
	return t.run(context.Background(), &running{Run: r, frame: frame{Printer: t.Printer}})
}

const (
	// pulseEvery is how often times, steps and an open log are brought up to date.
	pulseEvery = time.Second
	// KeptEvents is how many of the latest events there can be room for.
	KeptEvents = 50
)

// running is the state of a [Run]. It shows the board, or else a log or a review.
type running struct {
	Run
	frame

	summary  status.Summary
	board    ui.Board
	agenda   []ui.Item
	steps    map[mission.ClaimID]string
	events   []status.Event // the latest, oldest first
	selected mission.ID
	stopping bool
	ended    bool

	log    *pager // of the selected mission
	review *reviewing
}

// The run's own messages.
type (
	pulse    struct{}
	ended    struct{}
	reviewed struct{}
	awaiting []ui.Item
)

func (m *running) Init() tea.Cmd {
	return tea.Batch(await(m.Summaries, ended{}), await(m.Events, nil), nextPulse())
}

func nextPulse() tea.Cmd {
	return tea.Every(pulseEvery, func(time.Time) tea.Msg { return pulse{} })
}

func (m *running) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.readLog()
	case status.Summary:
		m.summary, m.board = msg, ui.BoardOf(msg, m.Started)
		m.readSteps()
		cmd = tea.Batch(await(m.Summaries, ended{}), m.readAgenda)
	case awaiting:
		m.agenda = msg
	case status.Event:
		if msg.Type != status.JobRunning { // the board shows that
			m.events = append(m.events[max(0, len(m.events)-KeptEvents):], msg)
		}
		return m, await(m.Events, nil)
	case pulse:
		m.readSteps()
		m.readLog()
		cmd = nextPulse()
	case ended:
		m.ended = true
	case reviewed:
		m.review, cmd = nil, m.readAgenda
	case tea.KeyPressMsg:
		if m.review == nil {
			return m, m.press(msg.String())
		}
	}
	if m.review != nil {
		_, theirs := m.review.Update(msg)
		return m, tea.Batch(cmd, theirs)
	}
	if m.ended { // but not under the hands of a person who is deciding something
		return m, tea.Quit
	}
	return m, cmd
}

func (m *running) readAgenda() tea.Msg {
	items, err := m.Agenda()
	if err != nil { // the run's next step meets the same fault, and tells of it
		return nil
	}
	return awaiting(items)
}

func (m *running) readSteps() {
	m.steps = map[mission.ClaimID]string{}
	for id := range m.summary.State.Work.Claims {
		m.steps[id] = m.Step(id)
	}
}

// readLog keeps to the end of the log, unless the person has scrolled away from it.
func (m *running) readLog() {
	if m.log == nil || len(m.board) == 0 {
		return
	}
	log, err := m.Log(m.summary.State.Work, m.board[m.cursor()].Mission)
	if err != nil {
		log = problem.Explain(err)
	}
	sheet, following := m.NewSheet(m.width), m.log.top >= m.log.end()
	sheet.Log(log)
	if m.log.show(sheet, m.height-logChrome); following {
		m.log.jump(m.log.end())
	}
}

// cursor is the place of the selected mission, which stays selected as the rows move.
func (m *running) cursor() int {
	return max(0, slices.IndexFunc(m.board, func(row ui.BoardRow) bool {
		return row.ID == m.selected
	}))
}

func (m *running) moveCursor(by int) {
	if len(m.board) > 0 {
		m.selected = m.board[max(0, min(m.cursor()+by, len(m.board)-1))].ID
	}
}

func (m *running) press(key string) tea.Cmd {
	if m.log != nil && key != "ctrl+c" {
		if !m.log.press(key) && slices.Contains([]string{"esc", "q", "enter", "left", "l"}, key) {
			m.log = nil
		}
		return nil
	}
	switch key {
	case "q", "ctrl+c":
		if m.stopping {
			return tea.Quit
		}
		m.stopping, m.log = true, nil
		m.Stop()
	case "down", "j":
		m.moveCursor(1)
	case "up", "k":
		m.moveCursor(-1)
	case "pgdown", "space":
		m.moveCursor(m.height / 2)
	case "pgup", "b":
		m.moveCursor(-m.height / 2)
	case "enter", "l", "right":
		if m.moveCursor(0); m.selected != "" {
			m.log = &pager{}
			m.readLog()
		}
	case "r":
		return m.startReview()
	}
	return nil
}

// startReview starts at a request, or at the selected mission, or else at the riskiest item.
func (m *running) startReview() tea.Cmd {
	if len(m.agenda) == 0 {
		return nil
	}
	m.review = newReviewing(m.Desk, m.agenda, m.frame)
	m.review.leave = func() tea.Msg { return reviewed{} }
	m.review.at = max(0, slices.IndexFunc(m.agenda, func(item ui.Item) bool {
		return item.Request != nil || item.Mission != nil && item.Mission.ID == m.selected
	}))
	m.review.guard.pause()
	return m.review.Init()
}
