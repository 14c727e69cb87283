package ui

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"

	"git-uap/hooks/verdicts"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
	"git-uap/policies/guard/rule"
)

//go:embed page.html page.css
var pageFiles embed.FS

const (
	// pageRows is the most history that each part of the page holds.
	pageRows  = 50
	pageRules = 12
)

// Page is the morning report: the status with its history, as one file of HTML that loads nothing.
type Page struct {
	Status
	Project string
	Now     time.Time

	// Work is the whole of it, with the missions that are closed.
	Work   ledger.Work
	Recent []approvals.Request
	Calls  []verdicts.Row
	Agenda []Item
	// Dossier reads an item's work.
	Dossier func(Item) Dossier
}

// HTML returns the page.
func (p Page) HTML() (string, error) {
	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"atMinute": toMinute, "withZone": withZone, "calls": describeCalls,
		"count": text.Count, "span": text.Span, "clip": text.Clip, "cost": Cost, "tone": tone,
	}).ParseFS(pageFiles, "*")
	if err != nil {
		return "", err
	}
	var page strings.Builder
	err = layout.Execute(&page, p.layOut())
	// The template escapes markup. This shows the characters that would hide or reorder text.
	return text.Block(page.String()), err
}

// pageLayout is what the template reads.
type pageLayout struct {
	Page
	Tallies   []StateCount
	Spend     mission.Spend
	Cards     []card
	MoreCards int
	From      time.Time // where the timeline starts
	Timeline  []timelineRow
	Changes   []QueueRow
	Decided   Inbox
	Rules     []ruleRow
}

type timelineRow struct {
	*mission.Mission
	Bars  []bar
	Story []testedAttempt
	Wait  string
	Card  *card // nil if it has one among those that need a person
}

// card is a dossier, as much of it as the page has room for.
type card struct {
	Dossier
	Badge string
	Style Style
	Gist  string
	Facts []Fact
	Parts []pagePart
	Cut   bool
}

var tones = map[Style]string{Green: "green", Red: "red", Yellow: "yellow", Cyan: "blue"}

// tone names the style sheet's class for a style.
func tone(style Style) string { return cmp.Or(tones[style], "plain") }

type testedAttempt struct {
	mission.Attempt
	Evidence []mission.Evidence
}

type ruleRow struct {
	Rule           rule.Name
	Calls, Stopped int
	Bars           []bar
}

// bar is a stretch of a track, in percent. Its class names a colour of the style sheet.
type bar struct {
	Class       string
	Left, Width string
}

func barOf(class string, from, to float64) bar {
	percent := func(share float64) string { return fmt.Sprintf("%.2f", 100*share) }
	from, to = min(1, max(0, from)), min(1, to)
	return bar{class, percent(from), percent(max(0, to-from))}
}

func (p Page) layOut() pageLayout {
	isDecided := func(r approvals.Request) bool { return r.Status != approvals.Pending }
	left := list.Newest(p.Work.Queue.Left, pageRows)
	l := pageLayout{
		Page: p, From: p.Now.Add(-time.Second), Rules: countRules(p.Calls),
		Changes: slices.Concat(p.Queue, list.Map(left, leftRow)),
		Decided: InboxOf(list.Newest(list.Filter(p.Recent, isDecided), pageRows)),
	}
	missions := list.Newest(p.Work.MissionList(), pageRows)
	for _, m := range missions {
		if m.Created.Before(l.From) {
			l.From = m.Created
		}
	}
	room, carded := linesOfAPage, map[string]bool{}
	for _, item := range list.First(p.Agenda, pageRows) {
		l.Cards, carded[item.ID()] = append(l.Cards, p.card(item, &room)), true
	}
	l.MoreCards = len(p.Agenda) - len(l.Cards)
	for _, m := range missions {
		row := l.timelineRow(m)
		if !carded[string(m.ID)] {
			row.Card = new(p.card(Item{Mission: m, Awaited: p.Work.Awaited(m)}, &room))
		}
		l.Timeline = append(l.Timeline, row)
	}
	l.sumUp()
	return l
}

// sumUp counts the missions that are open or were closed in the last day, and what they cost.
func (l *pageLayout) sumUp() {
	board := BoardOf(status.Summary{State: ledger.State{Work: l.Work}}, l.Now.Add(-24*time.Hour))
	l.Tallies = board.Tallies()
	for _, row := range board {
		for _, attempt := range row.Attempts {
			l.Spend.Add(attempt.Account)
		}
	}
}

// card takes the lines of diff that it shows from the page's room.
func (p Page) card(item Item, room *int) card {
	c := card{Dossier: p.Dossier(item), Facts: factsOf(item, longestHeading), Gist: item.Reason}
	c.Badge, c.Style = item.Badge()
	switch {
	case item.Request != nil:
		c.Gist = "asked by " + item.Request.Requester + ", " + toMinute(item.Request.Asked)
	case item.Kind == QuestionItem:
		c.Gist = text.Clip(item.Mission.Question, 200)
	case item.Mission != nil:
		c.Gist = cmp.Or(effort(item.Mission), item.Reason)
	}
	if c.Work == nil {
		return c
	}
	share := min(*room, linesOfAMission)
	*room -= share
	if c.Revised() {
		c.Parts = pageParts(*c.Work.SinceNote, sinceNote, nil, &share)
	}
	c.Parts = append(c.Parts, pageParts(c.Work.Whole, "", item.Mission.Doubts(), &share)...)
	*room += share
	c.Cut = c.Work.Whole.Cut
	c.Gist = text.Count(len(c.Work.Whole.Files()), "file") + " · " + c.Gist
	return c
}

func (l pageLayout) timelineRow(m *mission.Mission) timelineRow {
	at := func(t time.Time) float64 { return t.Sub(l.From).Seconds() / l.Now.Sub(l.From).Seconds() }
	end := l.Now
	if m.Closed() {
		end = m.Since
	}
	row := timelineRow{Mission: m, Bars: []bar{barOf("life", at(m.Created), at(end))}}
	open, _ := list.Find(l.Missions, func(o OpenMission) bool { return o.ID == m.ID })
	row.Wait = open.Wait.Reason
	for i, attempt := range m.Attempts {
		fate, evidence := attempt.Ending, evidenceOf(m, i+1)
		if slices.ContainsFunc(evidence, func(e mission.Evidence) bool { return !clean(e) }) {
			fate = mission.WorkerFailed
		}
		row.Story = append(row.Story, testedAttempt{attempt, evidence})
		row.Bars = append(row.Bars, barOf(string(fate), at(attempt.Started), at(attempt.Ended)))
	}
	if claim, running := l.Work.Claims[m.Claim]; running {
		row.Bars = append(row.Bars, barOf(string(mission.Running), at(claim.Started), 1))
	}
	return row
}

func countRules(logged []verdicts.Row) []ruleRow {
	calls, stopped := map[rule.Name]int{}, map[rule.Name]int{}
	for _, v := range logged {
		calls[v.Rule]++
		if v.Fate.Stopped() {
			stopped[v.Rule]++
		}
	}
	delete(calls, "")
	rules := list.First(mostFirst(calls), pageRules)
	return list.Map(rules, func(rule rule.Name) ruleRow {
		share := func(n int) float64 { return float64(n) / float64(calls[rules[0]]) }
		row := ruleRow{rule, calls[rule], stopped[rule], []bar{barOf("all", 0, share(calls[rule]))}}
		if row.Stopped > 0 {
			row.Bars = append(row.Bars, barOf("stopped", 0, share(row.Stopped)))
		}
		return row
	})
}
