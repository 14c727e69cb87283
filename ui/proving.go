package ui

import (
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/gate/proof"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
)

// Proving is the gate's report on a change, with what running its checks showed.
type Proving struct {
	gate.Report
	Run   proof.Proving `json:"run"`
	Proof proof.Proof   `json:"proof,omitzero"`
	// Doubts are those from running, and then those among the findings.
	Doubts []doubt.Doubt `json:"doubts"`
}

// ProvingOf puts the two together.
func ProvingOf(report gate.Report, run proof.Proving) Proving {
	doubts := list.OrEmpty(slices.Concat(run.Proof.Doubts, report.Doubts()))
	return Proving{report, run, run.Proof, doubts}
}

// gradeOf tells the doubts from the other warnings, since the result counts them.
func gradeOf(f gate.Finding) (Style, string) {
	if f.Severity == gate.Warn && f.Doubt != "" {
		return Yellow, "doubt"
	}
	return severityOf(f)
}

// Print ends with one result on both.
func (v Proving) Print(p *Printer) {
	p.printFindings(p, v.Findings, gradeOf, waiveFlags(v.Report))
	checks := text.Line(strings.Join(v.Run.Checks, "; "))
	if v.Run.Passed {
		p.Printf("%s %s: %s\n", p.Paint(Bold, "Checks"), p.Paint(Green, "passed"), checks)
	} else {
		p.Printf("%s %s: %s\n", p.Paint(Bold, "Checks"), p.Paint(Red, "failed"),
			text.Line(v.Run.Reason))
		p.tail("  ", v.Run.Output, 3*storyTail)
	}
	p.printProof(mission.Proof{
		Proven: v.Proof.Proven, Summary: v.Proof.Summary, Notes: v.Proof.Notes,
	})
	for _, d := range v.Proof.Doubts {
		p.labelled(Yellow, "doubt", d.String())
	}
	files := text.Count(v.Files, "changed file")
	switch blocking := len(v.Blocking()); {
	case blocking > 0:
		p.Printf("\n%s by %s (%s).\n", p.Paint(Red, "Blocked"), text.Count(blocking, "finding"),
			files)
	case !v.Run.Passed:
		p.Printf("\n%s by its checks (%s).\n", p.Paint(Red, "Blocked"), files)
	case len(v.Doubts) > 0:
		p.Printf("\n%s with %s (%s).\n", p.Paint(Yellow, "Passed"),
			text.Count(len(v.Doubts), "doubt"), files)
	default:
		p.Printf("\n%s (%s).\n", p.Paint(Green, "Passed"), files)
	}
}
