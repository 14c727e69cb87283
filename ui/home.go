package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-uap/hooks/install"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Next is the one thing to do next.
type Next struct{ Command, Why string }

// Print puts the command first.
func (n Next) Print(p *Printer) {
	p.Printf("Next: %s  %s\n", p.Paint(Bold+";"+Cyan, n.Command), p.Paint(Faint, "("+n.Why+")"))
}

// Home is where a person stands, in a few lines.
type Home struct {
	Project string
	Host    status.Host
	// Remote has the ledger if it is published, and may have more of it than this clone.
	Remote string
	Agenda []Item
	// States counts the open missions, and Queued the changes in the queue.
	States map[mission.State]int
	Queued int
	// Backlog names a file with so many tasks that are not missions yet.
	Backlog string
	Tasks   int
	// Unenrolled is set if the person's key is not in the ledger.
	Unenrolled bool
	Unguarded  []install.Gap
}

// Next puts a person's decisions first, since work waits for those.
func (h Home) Next() Next {
	isLocal := func(item Item) bool { return item.Request != nil && !item.Request.Shared }
	switch needs := len(h.Agenda); {
	case h.Unenrolled && slices.ContainsFunc(h.Agenda, isLocal):
		return Next{"git uap approve", "an agent waits for your decision"}
	case h.Unenrolled:
		return Next{"git uap init", "it prints how an owner enrols you; then git uap sync"}
	case needs == 1 && h.Host == "" && h.Agenda[0].stepBeforeRun() != "":
		return Next{status.TickCommand, "but first " + text.Line(h.Agenda[0].stepBeforeRun())}
	case needs == 1:
		return Next{"git uap review", "1 thing needs you"}
	case needs > 1:
		return Next{"git uap review", fmt.Sprint(needs, " things need you")}
	}
	return h.nextWork()
}

// stepBeforeRun returns what a person must do so that a run gets past the item, or "" if it takes
// more, or if the review has a key for it.
func (i Item) stepBeforeRun() string {
	step, endsInRun := strings.CutSuffix(i.Hint, ", then `"+status.TickCommand+"`")
	if hasKey := i.Mission != nil || i.Halted != nil; hasKey || !endsInRun {
		return ""
	}
	return step
}

// asOfLastSync goes with what another clone may have moved on since.
const asOfLastSync = "as of the last `git uap sync`"

// nextWork starts no work on this machine if a host does that.
func (h Home) nextWork() Next {
	file := text.Line(text.Quote(cmp.Or(h.Backlog, "BACKLOG.md")))
	handOver := "git uap run " + file
	if h.Host != "" {
		handOver = "git uap mission create --file " + file
	}
	running := h.States[mission.Running] > 0
	due := h.States[mission.Pending]+h.States[mission.Waiting]+h.Queued > 0
	switch {
	case h.Tasks > 0:
		return Next{handOver, "it has " + text.Count(h.Tasks, "new task")}
	case h.Host != "" && (running || due):
		return Next{"git uap mission list", "it asks how far " + string(h.Host) + " has got"}
	case running:
		return Next{"git uap run", "to watch the work, and help it along"}
	case due:
		return Next{"git uap run", "there is work to go on with"}
	case h.States[mission.Paused] > 0:
		return Next{"git uap mission resume --all", "all that is open is paused"}
	}
	return Next{handOver, "once you have listed new tasks there"}
}

// Print shows the top of the agenda.
func (h Home) Print(p *Printer) {
	const most = 5
	open := cmp.Or(describeCounts(h.States), "no mission is open")
	if h.Remote != "" && len(h.States)+h.Queued+len(h.Agenda) > 0 {
		open += p.Paint(Faint, ", "+asOfLastSync)
	}
	p.Printf("%s %s\n\n", p.Paint(Bold, text.Line(h.Project)+":"), open)
	for _, item := range list.First(h.Agenda, most) {
		for _, line := range item.Lines(p, cmp.Or(p.Width(), usualWidth)-3) {
			p.Printf("  %s\n", line)
		}
	}
	if len(h.Agenda) > most {
		p.Printf("  %s\n", p.Paint(Faint, fmt.Sprint("and ", len(h.Agenda)-most, " more")))
	}
	if len(h.Agenda) > 0 {
		p.Printf("\n")
	}
	for _, gap := range list.First(h.Unguarded, shownGaps) {
		p.Printf("%s %s\n  fix: %s\n\n", p.Paint(Yellow, "Unguarded:"), text.Line(gap.Detail),
			text.Line(gap.Fix))
	}
	if h.Unenrolled {
		p.Printf("You are not enrolled, so you can decide only this clone's own requests.\n")
	}
	h.Next().Print(p)
}
