package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

// logChrome is how many lines are above and below a log.
const logChrome = 4

func (m *running) View() tea.View {
	switch {
	case m.review != nil:
		return m.review.View()
	case m.log != nil && len(m.board) > 0:
		return m.logView()
	}
	header := []string{m.headline(), m.progress()}
	keys := []string{m.rule("", ""), m.keys()}
	// The missions get the room that they need, down to a line or two for each of the other parts.
	most := max(1, m.height/12)
	panels := slices.Concat(m.queue(most), m.needs(most))
	room := m.height - len(header) - len(keys) - len(panels)
	rows := m.rows(max(1, room-most-1))
	return m.view(header, slices.Concat(rows, panels, m.latest(room-len(rows))), keys)
}

// headline gives up the project's name, and then the states' names, rather than lose a count.
func (m *running) headline() string {
	name, meters := m.Paint(ui.Bold, text.Line(m.Project))+"  ", m.meters()
	counts, signs := m.board.Headline(m.Printer), m.board.Signs(m.Printer)
	for _, words := range []string{name + counts, counts, name + signs} {
		if ansi.StringWidth(words) <= m.besides(meters) {
			return m.bar(words, meters)
		}
	}
	return m.bar(signs, meters)
}

// meters gives the time and the money, each against its limit.
func (m *running) meters() string {
	meters := []string{text.Span(m.Now().Sub(m.Started))}
	if !m.Until.IsZero() {
		meters[0] = "until " + m.Until.Local().Format("15:04")
	}
	spent := ui.Cost(m.summary.Spent)
	if m.summary.Spent.Priced == 0 && spent != "" {
		spent = "cost " + spent
	}
	if m.Budget > 0 {
		spent = cmp.Or(spent, "$0") + " of " + strings.TrimSuffix(mission.Dollars(m.Budget), ".00")
	}
	if spent != "" {
		meters = append(meters, spent)
	}
	return m.Paint(ui.Faint, strings.Join(meters, " · "))
}

// progress is a bar that fills as missions come to rest.
func (m *running) progress() string {
	tallies := m.board.Tallies()
	order := []mission.State{
		mission.Delivered, mission.Queued, mission.Ready, mission.Failed, mission.Blocked,
		mission.Waiting, mission.DoneAlready, mission.Cancelled, mission.Reverted, mission.Running,
	}
	var bar strings.Builder
	width, counted, drawn := max(0, m.width-2), 0, 0
	for _, state := range order {
		i := slices.IndexFunc(tallies, func(t ui.StateCount) bool { return t.State == state })
		if i >= 0 {
			counted += tallies[i].Count
			stroke, end := "━", width*counted/len(m.board)
			if state == mission.Running {
				stroke = "╍"
			}
			bar.WriteString(m.Paint(ui.LookOf(state).Style, strings.Repeat(stroke, end-drawn)))
			drawn = end
		}
	}
	return " " + bar.String() + m.Paint(ui.Faint, strings.Repeat("─", width-drawn))
}

// rows draws as many missions as fit, around the selected one.
func (m *running) rows(room int) []string {
	if m.summary.Base == "" {
		return []string{m.Paint(ui.Faint, "   Starting…")}
	}
	cursor, layOut := m.cursor(), m.board.Columns(m.Printer, m.width-4, (m.width-30)/3)
	draw := func(i int) []string {
		row, pointer := m.board[i], "   "
		line, cut := layOut(row)
		below := m.steps[row.Claim]
		if i == cursor {
			pointer, below = m.Paint(ui.Bold, " › "), cmp.Or(below, cut)
		}
		if below == "" {
			return []string{pointer + line}
		}
		const underTitle = "               "
		return []string{pointer + line, underTitle + m.Paint(ui.Faint, "└ "+text.Line(below))}
	}
	if len(m.board) == 0 {
		return []string{m.Paint(ui.Faint, "   No mission is open.")}
	}
	lines, first, end := draw(cursor), cursor, cursor+1
	fits := func(i int) bool {
		hidden := min(1, len(m.board)-(end-first)-1) // takes a line to tell of
		return 0 <= i && i < len(m.board) && len(lines)+len(draw(i))+hidden <= room
	}
	for ; fits(first - 1); first-- {
		lines = append(draw(first-1), lines...)
	}
	for ; fits(end); end++ {
		lines = append(lines, draw(end)...)
	}
	if hidden := len(m.board) - (end - first); hidden > 0 {
		lines = append(lines, m.Paint(ui.Faint, fmt.Sprintf("     and %d more", hidden)))
	}
	return lines
}

func (m *running) panel(title string, count int, lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	if count > len(lines) {
		title += fmt.Sprintf(" (%d)", count)
	}
	return append([]string{m.rule(m.Paint(ui.Bold, title), "")}, lines...)
}

func (m *running) queue(most int) []string {
	changes := m.summary.Queue
	line := func(c status.QueuedChange) string {
		name := c.Name()
		if queued := m.summary.State.Work.Missions[c.Mission]; queued != nil {
			name = queued.Title()
		}
		return "   " + ui.Clipped(name, max(1, m.width/2)) + "  " + m.Paint(ui.Faint,
			text.Line(text.Flat(c.Wait.Reason)))
	}
	return m.panel("Queue", len(changes), list.Map(list.First(changes, most), line))
}

func (m *running) needs(most int) []string {
	line := func(item ui.Item) string { return "   " + item.Line(m.Printer, m.width-4) }
	return m.panel("Needs you", len(m.agenda), list.Map(list.First(m.agenda, most), line))
}

// latest fills the room that is left with the newest events.
func (m *running) latest(room int) []string {
	events := m.events[max(0, len(m.events)-max(0, room-1)):]
	return m.panel("Latest", 0, list.Map(events, func(event status.Event) string {
		at := m.Paint(ui.Faint, event.Time.Local().Format("15:04"))
		words := text.Line(text.Flat(ui.Titled(event.Text, m.summary.State.Work)))
		return "   " + at + "  " + m.Paint(ui.EventStyle(event), ui.Fit(words, m.width-11))
	}))
}

func (m *running) keys() string {
	if m.stopping {
		return m.bar(m.Paint(ui.Yellow, "Stopping, and keeping the work so far…"), "")
	}
	hints := []hint{{"↑↓", "select"}, {"enter", "follow its log"}}
	if len(m.agenda) > 0 {
		hints = append(hints, hint{"r", "review and decide"})
	}
	return m.bar(m.hints(hints...), m.hints(hint{"q", "stop"}))
}

func (m *running) logView() tea.View {
	row := m.board[m.cursor()]
	state := m.Paint(row.Style, row.Sign+" "+string(row.Shown())) + "  " + m.Paint(ui.Faint,
		string(row.ID))
	header := []string{m.bar(m.Paint(ui.Bold, text.Line(row.Title())), state), m.rule("", "")}
	footer := []string{
		m.rule("", m.Paint(ui.Faint, m.log.position())),
		m.bar(m.hints(hint{"↑↓", "scroll"}, hint{"G", "follow"}), m.hints(hint{"esc", "back"})),
	}
	return m.view(header, m.log.visible(), footer)
}
