package ui

import (
	"strconv"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
)

// QueueRow is a change that is in the queue, or has left it.
type QueueRow struct {
	// State is queued, ejected, or another way of leaving.
	State string `json:"state"`
	*queue.Change
	WaitsFor status.Wait `json:"waits_for,omitzero"`
}

// QueueRows lists the queued changes, and then those that left.
func QueueRows(queued []status.QueuedChange, left []*queue.Change) []QueueRow {
	return append(list.Map(queued, queuedRow), list.Map(left, leftRow)...)
}

func queuedRow(place status.QueuedChange) QueueRow {
	return QueueRow{string(mission.Queued), place.Change, place.Wait}
}

func leftRow(change *queue.Change) QueueRow {
	if change.Exit.Ejected() {
		return QueueRow{State: "ejected", Change: change}
	}
	return QueueRow{State: string(change.Exit), Change: change}
}

// Queue is the merge queue.
type Queue struct {
	Rows   []QueueRow
	Freeze *mission.Hold
}

// MarshalJSON gives only the rows.
func (q Queue) MarshalJSON() ([]byte, error) { return text.JSON(q.Rows) }

// Print numbers the queued changes, and says why each of the others left.
func (q Queue) Print(p *Printer) {
	var rows []Row
	for i, c := range q.Rows {
		if c.State == string(mission.Queued) {
			name, wait := text.Line(c.Name()), text.Line(c.WaitsFor.Reason)
			rows = append(rows, Row{
				strconv.Itoa(i + 1), name, c.Head.Short(), "queued " + p.since(c.Since) + " ago", wait,
			})
		}
	}
	switch {
	case len(rows) > 0:
		p.Table(rows)
	case q.Freeze != nil:
		const frozen = "The queue is empty, and frozen by %s until `git uap queue thaw`.\n"
		p.Printf(frozen, text.Line(q.Freeze.By))
	default:
		p.Printf("The queue is empty.\n")
	}
	for _, c := range q.Rows[len(rows):] {
		p.Printf("%s %s, %s ago", p.Paint(Bold, text.Line(c.Name())), c.State, p.since(c.LeftAt))
		if c.Reason != "" {
			p.Printf(": %s", text.Line(c.Reason))
		}
		p.Printf("\n")
		p.tail("  ", c.Detail, storyTail)
	}
}
