package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Item is one thing that needs a person.
type Item struct {
	Kind    ItemKind `json:"kind"`
	Title   string   `json:"title"`
	Request *Card    `json:"request,omitempty"`
	View    *Mission `json:"mission,omitempty"`
	status.Wait

	// Key changes when there is something new to look at, so that a decision is of what was seen.
	Key     string           `json:"-"`
	Mission *mission.Mission `json:"-"`
	// Awaited are the missions that must land before it.
	Awaited []*mission.Mission `json:"-"`
	// Above are the open missions that are built on it.
	Above []*mission.Mission `json:"-"`
	// Asker is the mission whose worker made the request, if one did.
	Asker *mission.Mission `json:"-"`
	// Halted are the missions that one cause paused, if the item stands for several.
	Halted []*mission.Mission `json:"-"`
}

// ItemKind says what is asked of the person.
type ItemKind string

// The kinds of item.
const (
	RequestItem  ItemKind = "request"
	ReadyItem    ItemKind = "ready"
	QuestionItem ItemKind = "question"
	FailedItem   ItemKind = "failed"
	ProposedItem ItemKind = "proposed"
	PausedItem   ItemKind = "paused"
	// StuckItem takes the step that its hint names.
	StuckItem ItemKind = "stuck"
)

var kindOfState = map[mission.State]ItemKind{
	mission.Ready: ReadyItem, mission.Blocked: QuestionItem, mission.Failed: FailedItem,
	mission.Proposed: ProposedItem, mission.Paused: PausedItem,
}

// Agenda returns all that needs a person, the riskiest first. Work comes after what it builds on.
func Agenda(needs []status.Need, requests []approvals.Request) []Item {
	items := make([]Item, 0, len(needs)+len(requests))
	for _, r := range requests {
		item := Item{Kind: RequestItem, Key: string(r.Root), Request: new(CardOf(r))}
		item.Title = strings.Join(r.Commands(), "; ")
		items = append(items, item)
	}
	for _, need := range needs {
		if need.For != status.ForApproval { // its request is an item already
			items = append(items, itemOf(need))
		}
	}
	slices.SortStableFunc(items, riskiestFirst)
	return foundationsFirst(items)
}

func riskiestFirst(a, b Item) int {
	return cmp.Or(cmp.Compare(a.urgency(), b.urgency()), b.warnings()-a.warnings())
}

// foundationsFirst moves each mission up to just before the first that comes after it.
func foundationsFirst(items []Item) []Item {
	places := map[mission.ID]int{}
	for i, item := range items {
		if item.Mission != nil {
			places[item.Mission.ID] = i
		}
	}
	ordered, taken := make([]Item, 0, len(items)), make([]bool, len(items))
	var take func(int)
	take = func(i int) {
		if taken[i] {
			return
		}
		taken[i] = true
		if m := items[i].Mission; m != nil {
			for _, id := range m.After {
				if below, listed := places[id]; listed {
					take(below)
				}
			}
		}
		ordered = append(ordered, items[i])
	}
	for i := range items {
		take(i)
	}
	return ordered
}

func itemOf(need status.Need) Item {
	item := sketchOf(need)
	if m := item.Mission; m != nil {
		item.View, item.Title = new(MissionOf(m, need.Wait)), m.Title()
		item.Key = Seen(m) + string(item.Kind)
	}
	return item
}

// sketchOf returns as much of a need's item as it takes to rank it.
func sketchOf(need status.Need) Item {
	item := Item{Kind: StuckItem, Key: need.Key, Title: need.Subject, Wait: need.Wait}
	if need.Halted != nil {
		item.Halted, item.Title = need.Halted, text.Count(len(need.Halted), "mission")
	} else if m := need.Mission; m != nil {
		item.Kind, item.Mission = cmp.Or(kindOfState[m.State()], StuckItem), m
		if need.For == status.ForReplan { // even work that is ready cannot land
			item.Kind = StuckItem
		}
	}
	return item
}

// Seen stands for a mission as a person sees it.
func Seen(m *mission.Mission) string {
	return fmt.Sprintln(m.ID, m.State(), m.Head, m.Revision, len(m.Attempts), m.DoubtDigest())
}

// urgency is the order of the agenda.
type urgency int

const (
	stopsEverything urgency = iota
	onlyAPersonMay
	asksToRun
	doubted
	blockedBefore
	asksAQuestion
	stalled
	unproven
	proven
)

func (i Item) urgency() urgency {
	switch m := i.Mission; {
	case i.Kind == RequestItem && i.Request.HumanOnly:
		return onlyAPersonMay
	case i.Kind == RequestItem:
		return asksToRun
	case m == nil:
		return stopsEverything
	case i.Kind == QuestionItem:
		return asksAQuestion
	case i.Kind != ReadyItem:
		return stalled
	case len(m.Doubts()) > 0:
		return doubted
	case len(m.EarlierBlocks()) > 0:
		return blockedBefore
	case !m.Proof().Proven:
		return unproven
	}
	return proven
}

func (i Item) warnings() int {
	if i.Kind != ReadyItem {
		return 0
	}
	return len(i.Mission.Doubts()) + len(i.Mission.EarlierBlocks())
}

// HasWork reports whether there is a diff to show.
func (i Item) HasWork() bool { return i.Mission != nil && i.Mission.Head != "" }

// ID is what commands call the item, or "".
func (i Item) ID() string {
	switch {
	case i.Request != nil:
		return string(i.Request.ID)
	case i.Mission != nil:
		return string(i.Mission.ID)
	}
	return ""
}

// Badge is the item's state in a few words, and their colour.
func (i Item) Badge() (string, Style) {
	switch i.Kind {
	case ReadyItem:
		standing, style := standingOf(i.Mission)
		return "ready · " + standing, style
	case FailedItem, StuckItem:
		return string(i.Kind), Red
	default:
		return string(i.Kind), Yellow
	}
}

// kindWidth is the column of an item's kind in a list.
const kindWidth = 10

// Line is the item in a list. A long title leaves up to half of the room to the remark.
func (i Item) Line(p *Printer, width int) string {
	const gap = "  "
	remark, room := i.remark(), width-kindWidth
	if remark == "" {
		return i.heading(p, room)
	}
	line := i.heading(p, max(room/2, room-ansi.StringWidth(gap+remark)))
	return ansi.Truncate(line+gap+p.Paint(Faint, remark), width, "…")
}

// Lines is the item in a list that has room to put a long remark below the title.
func (i Item) Lines(p *Printer, width int) []string {
	remark, room := i.remark(), width-kindWidth
	if remark == "" || ansi.StringWidth(text.Line(i.Title)+"  "+remark) <= room {
		return []string{i.Line(p, width)}
	}
	return append([]string{i.heading(p, room)}, p.footnote(kindWidth, width, remark)...)
}

func (i Item) heading(p *Printer, room int) string {
	_, style := i.Badge()
	title := ansi.Truncate(text.Line(i.Title), max(narrowest, room), "…")
	return p.Paint(style, Pad(string(i.Kind), kindWidth)) + title
}

// remark says in a line, escaped, why the item needs a person.
func (i Item) remark() string {
	remark := i.Reason
	switch i.Kind {
	case ReadyItem:
		remark, _ = standingOf(i.Mission)
		if doubts := i.Mission.Doubts(); len(doubts) > 0 {
			remark += ": " + doubts[0].String()
		}
	case QuestionItem:
		remark = i.Mission.Question
	case RequestItem:
		remark = i.Request.Reason
	case FailedItem:
		remark = text.Because(remark, gist(crashLog(i.Mission)))
	case StuckItem:
		if i.Mission == nil && i.Halted == nil && i.Hint != "" { // the review has no key for it
			remark += "; " + i.Hint
		}
	case ProposedItem, PausedItem:
	}
	return text.Line(text.Flat(remark))
}

var complaint = text.Pattern(`(?i)error|fatal|panic|exception|not found|denied`)

// gist picks the line of a log that is likeliest to name a fault: the last that complains, or
// else the last of all.
func gist(log string) string {
	isOutput := func(line string) bool { return !strings.HasPrefix(line, "$ ") }
	lines := list.Filter(strings.Split(log, "\n"), isOutput)
	if complaints := list.Filter(lines, complaint().MatchString); len(complaints) > 0 {
		lines = complaints
	}
	return lastLines(strings.Join(lines, "\n"), 1)
}

// standingOf says how far work that passed can be believed.
func standingOf(m *mission.Mission) (string, Style) {
	switch doubts := len(m.Doubts()); {
	case doubts > 0:
		return text.Count(doubts, "doubt"), Yellow
	case len(m.EarlierBlocks()) > 0:
		return "sent back before", Yellow
	case m.Proof().Proven:
		return "proven", Green
	case m.Proof().Tested():
		return "tested", Plain
	}
	return "not proven", Plain
}
