package screen

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

// Desk is what a review reads from, and hands decisions to. Its methods may be slow, and are
// called from other goroutines.
type Desk interface {
	// Agenda returns all that needs a person now.
	Agenda() ([]ui.Item, error)
	// Dossier reads an item's work.
	Dossier(ui.Item) ui.Dossier
	// Decide acts on the item as it was shown, or refuses if it has changed. It says what it did.
	Decide(item ui.Item, act ui.Act, words string) (string, error)
	// MayPrompt reports whether deciding needs the terminal, as to ask for a passphrase.
	MayPrompt() bool
}

// Review is the screen that steps through all that needs a person.
type Review struct {
	Desk
	Items []ui.Item
	// News tells of the landings that go on meanwhile.
	News <-chan status.Event
}

// Run returns when all is decided, or the person quits, or ctx ends.
func (r Review) Run(ctx context.Context, t Terminal) error {
	m := newReviewing(r.Desk, r.Items, frame{Printer: t.Printer})
	m.news, m.leave = r.News, tea.Quit
	return t.run(ctx, m)
}

// agendaEvery is how often a review looks for what has come up, or was decided elsewhere.
const agendaEvery = 2 * time.Second

// reviewing is the state of a review.
type reviewing struct {
	frame
	desk  Desk
	news  <-chan status.Event // may be nil
	leave tea.Cmd

	stops   []stop
	at      int
	dossier ui.Dossier // of the stop that it is at
	reading bool       // its work
	whole   bool       // and not only what came since the note
	pager   pager

	guard   keyGuard
	prompt  prompt
	asking  *ui.Choice // that the prompt is for, or nil if it is a search
	sought  string
	draft   string // the words of a decision that failed, for the next try
	busy    bool   // with a decision
	helping bool
	notice  notice
}

// stop is an item of the review, and what has become of it.
type stop struct {
	ui.Item
	outcome string // empty while it waits
	act     ui.Act
	gone    bool // it stopped waiting without a decision here
}

func (s stop) waits() bool { return s.outcome == "" && !s.gone }

// notice is the latest news, for the foot of the screen. It is escaped.
type notice struct {
	style ui.Style
	text  string
}

// The review's own messages.
type (
	agendaRead struct {
		review *reviewing
		items  []ui.Item
		err    error
	}
	decided struct {
		act     ui.Act
		outcome string
		err     error
		after   *agendaRead // is set if the decision bears on other items
	}
)

func newReviewing(desk Desk, items []ui.Item, f frame) *reviewing {
	stops := list.Map(items, func(item ui.Item) stop { return stop{Item: item} })
	return &reviewing{frame: f, desk: desk, stops: stops, prompt: newPrompt()}
}

func (m *reviewing) Init() tea.Cmd {
	return tea.Batch(m.goTo(m.at), m.readAgenda(), m.awaitNews())
}

func (m *reviewing) awaitNews() tea.Cmd {
	if m.news == nil {
		return nil
	}
	return await(m.news, nil)
}

func (m *reviewing) readAgenda() tea.Cmd {
	return tea.Tick(agendaEvery, func(time.Time) tea.Msg {
		items, err := m.desk.Agenda()
		return agendaRead{m, items, err}
	})
}

func (m *reviewing) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		m.layOut()
	case ui.Dossier:
		if msg.Key == m.dossier.Key {
			m.dossier, m.reading = msg, false
			m.layOut()
		}
	case agendaRead:
		if msg.review == m {
			m.takeAgenda(msg.items, msg.err)
			cmd = m.readAgenda()
		}
	case status.Event:
		m.notice, cmd = notice{ui.EventStyle(msg), text.Line(msg.Text)}, m.awaitNews()
	case decided:
		cmd = m.takeOutcome(msg)
	case quiet:
		cmd = m.choose(m.guard.alone(msg))
	case tea.KeyPressMsg, tea.PasteMsg:
		if m.prompt.Focused() {
			cmd = m.typed(msg)
		} else if press, ok := msg.(tea.KeyPressMsg); ok {
			cmd = m.press(press.String())
		}
	}
	return m, cmd
}

func (m *reviewing) goTo(i int) tea.Cmd {
	item := m.stops[i].Item
	m.at, m.dossier, m.reading = i, ui.Dossier{Item: item}, item.HasWork()
	m.whole, m.pager.top, m.draft = false, 0, ""
	m.layOut()
	if !m.reading {
		return nil
	}
	return func() tea.Msg { return m.desk.Dossier(item) }
}

func (m *reviewing) layOut() {
	sheet := m.NewSheet(m.width)
	m.dossier.Lay(m.Printer, sheet, m.whole)
	m.pager.show(sheet, m.height-reviewChrome)
}

// takeAgenda keeps each stop in its place, so that nothing moves under the person's hand.
func (m *reviewing) takeAgenda(items []ui.Item, err error) {
	if err != nil {
		m.complain(err)
		return
	}
	known, waiting := map[string]bool{}, map[string]ui.Item{}
	for _, s := range m.stops {
		known[s.Key] = true
	}
	for _, item := range items {
		if waiting[item.Key] = item; !known[item.Key] {
			m.stops = append(m.stops, stop{Item: item})
		}
	}
	for i, s := range m.stops {
		now, waits := waiting[s.Key]
		if m.stops[i].gone = !waits; waits {
			m.stops[i].Awaited = now.Awaited // which a decision here may have sent back
		}
	}
	same := func(a, b *mission.Mission) bool {
		return a.Title() == b.Title() && a.State() == b.State()
	}
	if here := m.stops[m.at]; !slices.EqualFunc(here.Awaited, m.dossier.Awaited, same) {
		m.dossier.Awaited = here.Awaited
		m.layOut()
	}
}

func (m *reviewing) complain(err error) { m.notice = notice{ui.Red, ui.Explain(err)} }

func (m *reviewing) press(key string) tea.Cmd {
	quits := key == "q" || key == "ctrl+c" || key == "ctrl+d" || key == "esc"
	switch {
	case m.busy:
		return nil
	case m.helping:
		m.helping = false
		return nil
	case quits:
		return m.leave
	case strings.Contains(m.notice.text, "\n") || m.notice.style == ui.Red:
		m.notice = notice{} // it has been read, and may cover the text
	}
	// Every key goes by the guard, since any of them may be a part of pasted text.
	guarded := m.guard.press(key)
	switch key {
	case "right", "tab", "l":
		return tea.Batch(guarded, m.goTo((m.at+1)%len(m.stops)))
	case "left", "shift+tab", "h":
		return tea.Batch(guarded, m.goTo((m.at+len(m.stops)-1)%len(m.stops)))
	case "w":
		m.whole = !m.whole
		m.layOut()
	case "/":
		m.asking = nil
		return tea.Batch(guarded, m.prompt.open(" / ", m.width))
	case "?":
		m.helping = true
	default:
		m.pager.press(key)
	}
	return guarded
}

func (m *reviewing) choose(key string) tea.Cmd {
	choices := m.stops[m.at].Choices()
	i := slices.IndexFunc(choices, func(c ui.Choice) bool { return c.Key == key })
	listens := m.stops[m.at].waits() && !m.reading && !m.busy
	if i < 0 || !listens {
		return nil
	}
	if choices[i].Act == ui.Approve && m.pager.top < m.pager.end() {
		m.notice = notice{ui.Red, "It goes on below. Scroll to its end to approve it."}
		return nil
	}
	if choices[i].Prompt != "" {
		m.asking = &choices[i]
		focus := m.prompt.open(" › ", m.width)
		m.prompt.SetValue(m.draft)
		return focus
	}
	return m.decide(choices[i].Act, "")
}

func (m *reviewing) typed(msg tea.Msg) tea.Cmd {
	entered, cmd := m.prompt.update(msg)
	switch words := m.prompt.words(); {
	case !entered:
		return cmd
	case m.asking == nil:
		if m.sought = cmp.Or(words, m.sought); !m.pager.find(m.sought) {
			m.notice = notice{ui.Red, "No line holds " + text.Line(m.sought)}
		}
	case words == "" && m.asking.NeedsWords:
		return m.prompt.Focus()
	default:
		return m.decide(m.asking.Act, words)
	}
	return nil
}

func (m *reviewing) decide(act ui.Act, words string) tea.Cmd {
	item, result := m.stops[m.at].Item, decided{act: act}
	m.busy, m.draft = true, words
	run := func() tea.Msg {
		result.outcome, result.err = m.desk.Decide(item, act, words)
		if act == ui.Drop && len(item.Above) > 0 {
			items, err := m.desk.Agenda()
			result.after = &agendaRead{m, items, err}
		}
		return result
	}
	if !m.desk.MayPrompt() {
		return run
	}
	return tea.Exec(withTerminal(func() { run() }), func(error) tea.Msg { return result })
}

// takeOutcome moves on to the next item that waits, and leaves after the last.
func (m *reviewing) takeOutcome(d decided) tea.Cmd {
	m.busy = false
	m.guard.pause()
	if d.err != nil {
		m.complain(d.err)
		return nil
	}
	m.stops[m.at].outcome, m.stops[m.at].act = text.Block(d.outcome), d.act
	m.notice = notice{ui.Plain, text.Block(d.outcome)}
	if d.after != nil {
		m.takeAgenda(d.after.items, d.after.err)
	}
	for step := range len(m.stops) {
		if next := (m.at + step) % len(m.stops); m.stops[next].waits() {
			return m.goTo(next)
		}
	}
	return m.leave
}
