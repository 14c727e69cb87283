package ui

import (
	"slices"
	"time"

	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Tick is what a tick, or a step of one, did and left.
type Tick struct {
	Events []status.Event `json:"events"`
	Jobs   []status.Job   `json:"jobs"` // those that plan leaves to be run
	status.Summary
	DryRun bool `json:"-"`
}

var eventStyles = map[status.EventKind]Style{
	status.Success: Green, status.Setback: Red, status.Note: Yellow,
}

// EventStyle returns the colour of an event.
func EventStyle(event status.Event) Style { return eventStyles[event.Kind] }

// Event prints one as it happens, or as a dry run plans it.
func (p *Printer) Event(event status.Event, dryRun bool) {
	line := p.Paint(EventStyle(event), text.Line(event.Text))
	margin := p.now().Format(time.TimeOnly)
	if event.Kind == status.Note {
		margin = "note:"
	} else if dryRun {
		margin = "plan:"
	}
	p.Printf("%s %s\n", p.Paint(Faint, margin), line)
	p.tail("         ", event.Detail, 5)
}

// Print lists what is held. After real work it keeps to a screenful.
func (report Tick) Print(p *Printer) {
	type held struct {
		name string
		wait status.Wait
	}
	var rows []held
	for _, m := range report.Missions {
		if m.State != mission.Queued {
			rows = append(rows, held{p.missionHeadline(m.ID, m.State, m.Mission.Title()), m.Wait})
		}
	}
	for _, place := range report.Queue {
		rows = append(rows, held{
			text.Line(place.Name()) + " is " + p.paintState(mission.Queued), place.Wait,
		})
	}
	isWork := func(event status.Event) bool { return event.Kind != status.Note }
	if len(rows) == 0 && !slices.ContainsFunc(report.Events, isWork) {
		p.Printf("Nothing to do.\n")
	}
	const screenful = 8
	for i, r := range rows {
		if i == screenful && !report.DryRun {
			p.Printf("And %d more; `git uap tick --dry-run` lists them all.\n", len(rows)-i)
			break
		}
		p.Printf("%s\n", r.name)
		p.printWait(r.wait)
	}
}
