package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Board is the missions of a run, with the busiest first.
type Board []BoardRow

// BoardRow is where a mission stands, in the few words that fit on a line.
type BoardRow struct {
	*mission.Mission
	Look
	// Remark is why it waits, or how far its work can be believed. It is not yet escaped.
	Remark      string
	RemarkStyle Style
	// Job is the zero one unless it is running.
	Job ledger.Claim
}

// Look is how a state is shown. Its sign tells it from the others without colour.
type Look struct {
	Sign  string
	Style Style
}

// boardOrder is the order of a board.
var boardOrder = []mission.State{
	mission.Running, mission.Waiting, mission.Blocked, mission.Failed, mission.Proposed,
	mission.Ready,
	mission.Queued, mission.Paused, mission.Pending,
	mission.Delivered, mission.DoneAlready, mission.Reverted, mission.Cancelled,
}

// LookOf returns the look of a state.
func LookOf(state mission.State) Look {
	switch state {
	case mission.Running:
		return Look{"●", Cyan}
	case mission.Waiting, mission.Blocked, mission.Proposed:
		return Look{"?", Yellow}
	case mission.Failed:
		return Look{"✗", Red}
	case mission.Ready, mission.Delivered, mission.DoneAlready:
		return Look{"✓", Green}
	case mission.Queued:
		return Look{"»", Blue}
	case mission.Paused:
		return Look{"‖", Yellow}
	case mission.Cancelled, mission.Reverted:
		return Look{"–", Faint}
	default:
		return Look{"○", Faint}
	}
}

// inDoubt is the look of ready work that has doubts, which must not pass for proven work.
var inDoubt = Look{"!", Yellow}

// BoardOf returns the open missions, and those that were closed since a time.
func BoardOf(summary status.Summary, since time.Time) Board {
	work, waits := summary.State.Work, map[mission.ID]status.Wait{}
	for _, m := range summary.Missions {
		waits[m.ID] = m.Wait
	}
	var board Board
	for _, m := range work.MissionList() {
		if m.Closed() && m.Since.Before(since.Truncate(time.Second)) {
			continue
		}
		wait := waits[m.ID]
		row := BoardRow{m, LookOf(m.Shown()), wait.Reason, Faint, work.Claims[m.Claim]}
		switch m.State() {
		case mission.Running:
			row.Remark = doing(m, row.Job)
		case mission.Ready:
			row.Remark, row.RemarkStyle = standingOf(m)
			if len(m.Doubts()) > 0 {
				row.Look = inDoubt
			}
			if wait.For == status.ForReplan {
				row.Remark, row.RemarkStyle = inBrief(wait, work), Red
			}
		case mission.Blocked:
			row.Remark = m.Question
		case mission.Pending, mission.Waiting, mission.Queued:
			row.Remark = inBrief(wait, work)
		case mission.Delivered:
			row.Remark = "landed as " + m.Landed.Short()
		case mission.Cancelled, mission.Reverted:
			row.Remark = m.Note
		default:
		}
		board = append(board, row)
	}
	slices.SortStableFunc(board, func(a, b BoardRow) int {
		return slices.Index(boardOrder, a.Shown()) - slices.Index(boardOrder, b.Shown())
	})
	return board
}

func doing(m *mission.Mission, job ledger.Claim) string {
	switch job.Job {
	case ledger.AttemptJob:
		return fmt.Sprint("attempt ", len(m.Attempts)+1)
	case ledger.ReviewJob:
		return "being reviewed"
	default:
		return "being checked"
	}
}

// inBrief words a wait so that its start says the most, since a narrow screen cuts off the rest.
func inBrief(wait status.Wait, work ledger.Work) string {
	switch wait.For {
	case status.ForTick, status.ForRoom:
		return "waits its turn"
	case status.ForLimit:
		return "until " + wait.Until.Local().Format("15:04") + ": " + wait.Reason
	default:
		return cmp.Or(wait.Brief, Titled(wait.Reason, work))
	}
}

var namedMission = text.Pattern(`(?:mission |uap/)([0-9a-f]{10})\b(?: \(.{0,50}\))?`)

// Titled calls the missions in a sentence by their titles, for a screen that shows no ids.
func Titled(sentence string, work ledger.Work) string {
	return namedMission().ReplaceAllStringFunc(sentence, func(named string) string {
		id := namedMission().FindStringSubmatch(named)[1]
		m := work.Missions[mission.ID(id)]
		if m == nil {
			return named
		}
		_, rest, _ := strings.Cut(named, id)
		return "“" + text.Clip(m.Title(), 32) + "”" + strings.TrimPrefix(rest,
			" ("+text.Clip(m.Title(), 50)+")")
	})
}

// StateCount is how many missions are in a state.
type StateCount struct {
	State mission.State
	Count int
}

// Tallies returns those that are not zero, in the board's order.
func (b Board) Tallies() (tallies []StateCount) {
	for _, row := range b {
		if last := len(tallies) - 1; last >= 0 && tallies[last].State == row.Shown() {
			tallies[last].Count++
		} else {
			tallies = append(tallies, StateCount{row.Shown(), 1})
		}
	}
	return tallies
}

// Headline counts the missions in each state.
func (b Board) Headline(p *Printer) string {
	doubted := len(list.Filter(b, func(row BoardRow) bool { return row.Look == inDoubt }))
	return strings.Join(list.Map(b.Tallies(), func(t StateCount) string {
		count := p.Paint(LookOf(t.State).Style, fmt.Sprint(t.Count, " ", t.State))
		if t.State == mission.Ready && doubted > 0 {
			count += p.Paint(inDoubt.Style, fmt.Sprintf(" (%d with doubts)", doubted))
		}
		return count
	}), p.Paint(Faint, " · "))
}

// Signs is [Board.Headline] for little room: it counts the rows that have each sign.
func (b Board) Signs(p *Printer) string {
	var looks []Look
	counts := map[Look]int{}
	for _, row := range b {
		looks = list.AppendNew(looks, row.Look)
		counts[row.Look]++
	}
	return strings.Join(list.Map(looks, func(look Look) string {
		return p.Paint(look.Style, fmt.Sprint(look.Sign, " ", counts[look]))
	}), "  ")
}

// The columns of a board that have a fixed width.
const (
	stateWidth   = 12
	figuresWidth = len(" ran 1h05m $10.00+")
)

// Columns returns a function that lays the board's rows out in a width, of which the titles leave
// at least forRemarks to the remarks. It gives a remark back if that had to be cut.
func (b Board) Columns(p *Printer, width, forRemarks int) func(BoardRow) (line, cut string) {
	const gap = 2
	title := 0
	for _, row := range b {
		title = max(title, ansi.StringWidth(Clipped(row.Title(), max(narrowest, width))))
	}
	room := width - stateWidth - gap
	title = min(title, max(narrowest, room-figuresWidth-forRemarks))
	return func(row BoardRow) (line, cut string) {
		var cost string
		if spend := row.Spend(); spend.Priced > 0 { // a bare "unknown" would not say of what
			cost = Cost(spend)
		}
		figures := fmt.Sprintf("%10s%8s", row.time(p.now()), cost)
		if strings.TrimSpace(figures) == "" {
			figures = ""
		}
		remark, left := text.Line(text.Flat(row.Remark)), room-title-len(figures)
		if ansi.StringWidth(remark) > left {
			cut = remark
		}
		state, _, _ := strings.Cut(string(row.Shown()), " ") // the column has room for a word
		return p.Paint(row.Style, Pad(row.Sign+" "+state, stateWidth)) +
			Fit(text.Line(row.Title()), title) + "  " +
			p.Paint(row.RemarkStyle, Fit(remark, left)) + p.Paint(Faint, figures), cut
	}
}

func (r BoardRow) time(now time.Time) string {
	worked := worked(r.Mission)
	if r.Job.Job == ledger.AttemptJob {
		worked += now.Sub(r.Job.Started)
	} else if len(r.Attempts) == 0 {
		return ""
	}
	return "ran " + text.Span(worked)
}

// Cost is a spend in a few characters. A "+" stands for a part that no client reported.
func Cost(spend mission.Spend) string {
	if spend.Priced > 0 && spend.Unknown > 0 {
		return mission.Dollars(spend.USD) + "+"
	}
	return spend.String()
}
