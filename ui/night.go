package ui

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

// Night is what a run leaves.
type Night struct {
	Type    string    `json:"type"` // is "summary", among the run's events
	Started time.Time `json:"started"`
	Ended   time.Time `json:"time"`
	status.Summary
	// Delivered are the missions that landed meanwhile.
	Delivered []mission.ID `json:"delivered"`
}

// NightOf returns what a run that ended in a summary has left.
func NightOf(summary status.Summary, started, ended time.Time) Night {
	night := Night{"summary", started, ended, summary, []mission.ID{}}
	for _, row := range BoardOf(summary, started) {
		if row.Stage == mission.Delivered {
			night.Delivered = append(night.Delivered, row.ID)
		}
	}
	return night
}

// Print gives each mission a line.
func (n Night) Print(p *Printer) {
	const most = 40
	board := BoardOf(n.Summary, n.Started)
	if len(board) == 0 {
		return
	}
	ran := "Ran for " + text.Span(n.Ended.Sub(n.Started))
	if n.Spent.Priced > 0 {
		ran += ", and spent " + n.Spent.String()
	}
	p.Printf("\n%s\n%s\n\n", p.Paint(Bold, ran+"."), board.Headline(p))
	Board(list.First(board, most)).print(p, min(cmp.Or(p.Width(), widest), widest)-1)
	if len(board) > most {
		p.Printf(" And %d more; `git uap mission list` has them all.\n", len(board)-most)
	}
	p.Printf("\n")
}

// print puts long remarks below their rows, and one that several rows share below the last of them.
func (b Board) print(p *Printer, width int) {
	const short = len("landed as 0123456789 ")
	forRemarks := 0
	for _, row := range b {
		if needs := len(row.Remark) + 1; needs <= short {
			forRemarks = max(forRemarks, needs)
		}
	}
	idWidth := len(b[0].ID) + 2
	layOut, sharing := b.Columns(p, width-idWidth, forRemarks), 0
	// The same remark may fit beside a row that has no figures.
	nextShares := func(i int, cut string) bool {
		if i+1 == len(b) {
			return false
		}
		_, next := layOut(b[i+1])
		return next == cut
	}
	for i, row := range b {
		line, cut := layOut(row)
		if cut != "" {
			row.Remark = ""
			line, _ = layOut(row)
		}
		p.Printf(" %s %s\n", p.Paint(Faint, string(row.ID)), strings.TrimRight(line, " "))
		if cut == "" {
			continue
		}
		if sharing++; nextShares(i, cut) {
			continue
		}
		if sharing > 1 {
			cut = fmt.Sprintf("these %d: %s", sharing, cut)
		}
		sharing = 0
		p.Printf("%s\n", strings.Join(p.footnote(idWidth+stateWidth, width, cut), "\n"))
	}
}
