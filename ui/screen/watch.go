package screen

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/ui"
)

// Watch is the screen that puts waiting requests to a person, one at a time. Each card is printed
// whole above the prompt, so it stays in the terminal's history however long it is.
type Watch struct {
	// Sightings says what waits. The screen ends when it is closed.
	Sightings <-chan approvals.Sighting
	Decider
}

// Decider signs decisions on requests. The terminal is its own meanwhile, since a key may ask for
// its passphrase.
type Decider struct {
	Approve func(approvals.Request) (approvals.Request, error)
	Deny    func(r approvals.Request, message string) (approvals.Request, error)
	// Always offers the standing allowances that would cover the request, and signs the chosen one.
	Always func(approvals.Request) (approvals.Request, error)
}

// Run returns when the person quits, or ctx ends.
func (w Watch) Run(ctx context.Context, t Terminal) error {
	t.Printf("Watching. A stopped call waits here for your decision; q quits.\n")
	passed := map[mission.RequestID]bool{}
	return t.run(ctx, &watching{Watch: w, printer: t.Printer, passed: passed, message: newPrompt()})
}

// watching is the state of a [Watch] that runs.
type watching struct {
	Watch
	printer *ui.Printer
	width   int

	seen    approvals.Sighting
	passed  map[mission.RequestID]bool // decided or skipped here
	current *approvals.Request
	arrived bool   // another request has come since the current one was put up
	news    string // is still to be printed
	busy    bool   // with printing or signing

	guard   keyGuard
	message prompt
}

// The screen's own messages.
type (
	printed struct{}
	signed  struct {
		request approvals.Request
		err     error
	}
)

func (m *watching) Init() tea.Cmd { return await(m.Sightings, tea.Quit()) }

func (m *watching) View() tea.View {
	switch {
	case m.message.Focused():
		return tea.NewView(m.standing() + m.message.View())
	case m.current == nil || m.busy:
		return tea.NewView("")
	}
	keys := "[y] approve  [n] deny  [m] deny with a message  [s] skip  [q] quit"
	if m.offersAlways() {
		keys += "  [a] always"
	}
	return tea.NewView(m.standing() + keys)
}

// standing shows no other request's command, which could be taken for the one being decided.
func (m *watching) standing() string {
	others := m.others()
	if len(others) == 0 {
		return ""
	}
	var notice string
	if m.arrived {
		notice = "A new request has come. Decide or skip this one to see it."
		if others[0].Awaited {
			notice = "An agent is waiting on a new request. Decide or skip this one to see it."
		}
		notice = m.printer.Paint(ui.Yellow, notice) + "\n"
	}
	return fmt.Sprintf("%s%s wait. You are deciding %s, shown above.\n", notice,
		text.Count(len(others)+1, "request"), m.current.ID)
}

// others returns the requests still to be shown: those that agents wait on, in their turn, and
// then the newest, which is the likeliest to have brought the person here.
func (m *watching) others() []approvals.Request {
	left := list.Without(m.seen.Pending, func(r approvals.Request) bool {
		return m.passed[r.ID] || m.current != nil && r.ID == m.current.ID
	})
	isAwaited := func(r approvals.Request) bool { return r.Awaited }
	rest := list.Without(left, isAwaited)
	slices.Reverse(rest)
	return append(list.Filter(left, isAwaited), rest...)
}

// see leaves the current request up. A key that is pressed just as another comes decides nothing.
func (m *watching) see(seen approvals.Sighting) tea.Cmd {
	before := m.seen.Pending
	m.seen = seen
	isNew := func(r approvals.Request) bool {
		old, known := list.Find(before, func(old approvals.Request) bool { return old.ID == r.ID })
		return !known || r.Awaited && !old.Awaited
	}
	if m.current == nil || !slices.ContainsFunc(m.others(), isNew) {
		return nil
	}
	m.arrived = true
	m.guard.pause()
	return tea.Raw("\a")
}

func (m *watching) offersAlways() bool {
	return m.current.Mission == "" && len(m.current.Actions) == 1
}

func (m *watching) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case approvals.Sighting:
		if msg.Err != nil && m.seen.Err == nil {
			m.news += "warning: " + ui.Explain(msg.Err) + "\n"
		}
		cmd = tea.Batch(m.see(msg), m.Init())
	case tea.WindowSizeMsg:
		m.width = msg.Width
	case tea.KeyPressMsg, tea.PasteMsg:
		cmd = m.press(msg)
	case quiet:
		cmd = m.act(m.guard.alone(msg))
	case printed:
		m.busy = false
	case signed:
		m.busy = false
		// After a mistyped passphrase or a lost connection it comes up again. A refusal is final.
		m.passed[m.current.ID] = msg.err == nil || problem.IsRefusal(msg.err)
		if msg.err != nil {
			m.finish(ui.Explain(msg.err) + "\n")
		} else {
			m.finish(m.printer.Sprint(ui.Decided{Card: ui.CardOf(msg.request)}))
		}
	}
	return m, tea.Batch(cmd, m.advance())
}

// advance prints the news, and the next request. It waits while a message is being typed, since
// the rest of its letters would be taken for decisions.
func (m *watching) advance() tea.Cmd {
	if m.busy || m.message.Focused() {
		return nil
	}
	isCurrent := func(r approvals.Request) bool { return r.Root == m.current.Root }
	if m.current != nil && !slices.ContainsFunc(m.seen.Pending, isCurrent) {
		m.finish(fmt.Sprintf("%s no longer waits.\n", m.current.ID))
	}
	var bell tea.Cmd
	if others := m.others(); m.current == nil && len(others) > 0 {
		m.current, m.arrived, bell = &others[0], false, tea.Raw("\a")
		m.news += "\n" + m.printer.Sprint(ui.CardOf(*m.current))
		m.guard.burst = nil
	}
	if m.news == "" {
		return nil
	}
	news := tea.Println(strings.TrimSuffix(m.news, "\n"))
	m.news, m.busy = "", true
	return tea.Sequence(news, bell, func() tea.Msg { return printed{} })
}

func (m *watching) press(msg tea.Msg) tea.Cmd {
	if m.message.Focused() {
		entered, cmd := m.message.update(msg)
		if entered {
			return m.deny(m.message.words())
		}
		return cmd
	}
	press, _ := msg.(tea.KeyPressMsg)
	key := strings.ToLower(press.String())
	if key == "q" || key == "ctrl+c" || key == "ctrl+d" {
		return tea.Quit
	}
	return m.guard.press(key)
}

func (m *watching) act(key string) tea.Cmd {
	if m.current == nil || m.busy {
		return nil
	}
	switch key {
	case "y":
		return m.sign(m.Approve)
	case "a":
		if m.offersAlways() {
			return m.sign(m.Always)
		}
	case "n", "d":
		return m.deny("")
	case "m":
		return m.message.open("Tell the agent: ", m.width)
	case "s":
		m.passed[m.current.ID] = true
		m.finish(fmt.Sprintf("Skipped. It waits for `git uap approve %s`.\n", m.current.ID))
	}
	return nil
}

func (m *watching) deny(message string) tea.Cmd {
	return m.sign(func(r approvals.Request) (approvals.Request, error) {
		return m.Deny(r, message)
	})
}

func (m *watching) sign(decide func(approvals.Request) (approvals.Request, error)) tea.Cmd {
	result := signed{request: *m.current}
	m.busy = true
	run := func() { result.request, result.err = decide(result.request) }
	return tea.Exec(withTerminal(run), func(error) tea.Msg { return result })
}

func (m *watching) finish(news string) {
	m.news += news
	m.current = nil
	m.guard.pause()
}
