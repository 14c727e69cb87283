package screen

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/list"
	"git-uap/ui"
)

// reviewChrome is how many lines are above and below a review's text.
const reviewChrome = 5

func (m *reviewing) View() tea.View {
	body := m.pager.visible()
	if m.helping {
		body = m.help()
	}
	return m.view(m.header(), body, m.footer())
}

func (m *reviewing) header() []string {
	current := m.stops[m.at]
	badge, style := current.Badge()
	place := m.Paint(ui.Faint, fmt.Sprintf("Review %d of %d  ", m.at+1, len(m.stops)))
	return []string{
		m.bar(place+m.trail(), m.Paint(ui.Faint, current.ID())),
		m.bar(m.Paint(ui.Bold, ui.Clipped(current.Title, m.width+1)), m.Paint(style, badge)),
		m.rule(m.Paint(ui.Cyan, m.pager.markAbove(m.pager.top-1).Title), ""),
	}
}

var actSigns = map[ui.Act]notice{
	ui.Land: {ui.Green, "✓"}, ui.Approve: {ui.Green, "✓"}, ui.Confirm: {ui.Green, "✓"},
	ui.Resume: {ui.Green, "✓"}, ui.Retry: {ui.Cyan, "↺"}, ui.Open: {ui.Cyan, "»"},
	ui.Close: {ui.Green, "✓"}, ui.Drop: {ui.Red, "✗"}, ui.Deny: {ui.Red, "✗"},
	ui.Replan: {ui.Cyan, "↺"},
}

// trail has a sign for each of the items around this one.
func (m *reviewing) trail() string {
	const most = 20
	first := max(0, min(m.at-most/2, len(m.stops)-most))
	var signs []string
	for i, s := range list.First(m.stops[first:], most) {
		sign := notice{ui.Faint, "·"}
		_, style := s.Badge()
		switch {
		case s.outcome != "":
			sign = actSigns[s.act]
		case first+i == m.at:
			sign = notice{style, "●"}
		case !s.gone:
			sign = notice{style, "○"}
		}
		signs = append(signs, m.Paint(sign.style, sign.text))
	}
	return strings.Join(signs, " ")
}

func (m *reviewing) footer() []string {
	position := m.Paint(ui.Faint, m.pager.position())
	if m.prompt.Focused() {
		question := "Find (Enter alone finds the next)"
		if m.asking != nil {
			question = m.asking.Prompt
		}
		keys := m.hints(hint{"enter", "ok"}, hint{"esc", "cancel"})
		return []string{m.rule(m.Paint(ui.Bold, question), keys), m.prompt.View()}
	}
	// A notice that does not fit in the rule gets lines of its own.
	said := m.notice.text
	if !strings.Contains(said, "\n") && (m.notice.style != ui.Red || len(said) < m.width-20) {
		return []string{m.rule(m.Paint(m.notice.style, said), position), m.keys()}
	}
	wrapped := strings.Split(ansi.Wrap(said, m.width-2, ""), "\n")
	lines := list.Map(wrapped, func(line string) string {
		return " " + m.Paint(m.notice.style, line)
	})
	lines = list.First(lines, max(1, m.height/3))
	return slices.Concat([]string{m.rule("", position)}, lines, []string{m.keys()})
}

func (m *reviewing) keys() string {
	var left string
	switch current := m.stops[m.at]; {
	case m.busy:
		left = m.Paint(ui.Faint, "Signing…")
	case current.outcome != "":
		left = strings.ReplaceAll(current.outcome, "\n", " ")
	case current.gone:
		left = m.Paint(ui.Yellow, "This no longer waits.")
	case m.reading:
		left = m.Paint(ui.Faint, "Reading the change…")
	default:
		hints := list.Map(current.Choices(), func(c ui.Choice) hint { return hint{c.Key, c.Label} })
		if m.dossier.Revised() {
			other := "whole"
			if m.whole {
				other = "revised"
			}
			hints = append(hints, hint{"w", other})
		}
		left = m.hints(hints...)
	}
	others := []hint{{"→", "next"}, {"?", "keys"}, {"q", "quit"}}
	for len(others) > 1 && ansi.StringWidth(left+m.hints(others...))+4 > m.width {
		others = others[1:]
	}
	return m.bar(left, m.hints(others...))
}

var reviewKeys = []hint{
	{"y", "land the work, approve the request, or confirm or resume the mission"},
	{"s", "send it back to its worker, with a note"},
	{"a", "answer the worker's question"},
	{"c", "close a task that was done already, so that those under it go on"},
	{"x", "drop the mission for good; its branch stays"},
	{"r", "replan a stuck mission, so that it goes on without the dropped work"},
	{"o", "open the work in a worktree, to finish it by hand"},
	{"n  m", "deny the request, or deny it with a message"},
	{},
	{"→  ←", "go to the next item or the one before, deciding nothing"},
	{"↓  ↑", "scroll a line; space and b scroll a page, g and G to the ends"},
	{"]  [", "go to the next file or the one before"},
	{"t", "go to the tests"},
	{"/", "find some text"},
	{"w", "switch between the whole change and what came since your note"},
	{},
	{"q", "quit; what you have not decided goes on waiting"},
}

func (m *reviewing) help() []string {
	return append([]string{""}, list.Map(reviewKeys, func(h hint) string {
		return "   " + m.Paint(ui.Bold, ui.Pad(h.key, 7)) + h.does
	})...)
}
