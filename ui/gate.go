package ui

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"git-uap/gate"
	"git-uap/internal/text"
)

// Gate is the gate's report on a change.
type Gate gate.Report

// Findings are some of the gate's, with no word on waiving them.
type Findings []gate.Finding

// Print lists them by file.
func (findings Findings) Print(p *Printer) { p.printFindings(p, findings, severityOf, "") }

// Print lists the findings by file, and then gives the result.
func (g Gate) Print(p *Printer) {
	report, out := gate.Report(g), bufio.NewWriter(p)
	defer out.Flush()
	p.printFindings(out, report.Findings, severityOf, waiveFlags(report))
	blocking := len(report.Blocking())
	counts := text.Count(report.Files, "changed file")
	if warnings := len(report.Findings) - blocking; warnings > 0 {
		counts += ", " + text.Count(warnings, "warning")
	}
	switch {
	case blocking > 0:
		fmt.Fprintf(out, "%s by %s (%s).\n", p.Paint(Red, "Blocked"),
			text.Count(blocking, "finding"), counts)
	case report.Files > 0 || len(report.Findings) > 0:
		fmt.Fprintf(out, "%s (%s).\n", p.Paint(Green, "Passed"), counts)
	case report.Head == "":
		fmt.Fprintln(out, "Nothing is staged.")
	default:
		fmt.Fprintf(out, "Nothing to check: %s changes no file since the base. For uncommitted "+
			"work, use --staged, or commit it for --run.\n", report.Head.Short())
	}
}

// severityOf is the word that a finding's line starts with.
func severityOf(f gate.Finding) (Style, string) {
	if f.Severity == gate.Block {
		return Red, "block"
	}
	return Yellow, "warn "
}

// printFindings gives each finding that blocks its waive command, unless there are no flags for
// one.
func (p *Printer) printFindings(
	w io.Writer, findings []gate.Finding, grade func(gate.Finding) (Style, string),
	waiveFlags string,
) {
	for i, f := range findings {
		if i == 0 || f.Path != findings[i-1].Path {
			fmt.Fprintln(w, p.Paint(Bold, text.Line(cmp.Or(f.Path, "(the whole change)"))))
		}
		fmt.Fprintf(w, "  %s  %s: %s\n", p.Paint(grade(f)), f.Check, text.Line(f.Message))
		if f.Excerpt != "" {
			fmt.Fprintf(w, "  %s %s\n", p.Paint(Faint, gutter(f)),
				text.Line(strings.ReplaceAll(f.Excerpt, "\t", " ")))
		}
		switch {
		case f.Waiver != nil:
			fmt.Fprintf(w, "         waived by %s: %s\n", text.Line(f.Waiver.By),
				text.Line(f.Waiver.Reason))
		case f.Severity == gate.Block && f.Waivable() && waiveFlags != "":
			const waive = "a person can waive it: git uap waive %s %s -m REASON"
			fmt.Fprintf(w, "         %s\n", p.Paint(Faint, fmt.Sprintf(waive, f.ID, waiveFlags)))
		}
		if i == len(findings)-1 || f.Path != findings[i+1].Path {
			fmt.Fprintln(w)
		}
	}
}

// gutter numbers a line, with a minus if the change removed it.
func gutter(f gate.Finding) string {
	switch {
	case f.Line == 0:
		return "      |"
	case f.Removed:
		return fmt.Sprintf("%5d -", f.Line)
	}
	return fmt.Sprintf("%5d |", f.Line)
}

func waiveFlags(report gate.Report) string {
	switch {
	case report.Head == "":
		return "--staged"
	case report.Base == "":
		return "--root --head " + report.Head.Short()
	}
	return "--base " + report.Base.Short() + " --head " + report.Head.Short()
}
