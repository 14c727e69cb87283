package ui

import (
	"strconv"

	"git-uap/hooks/stats"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// Stats is what was stopped, and what would have spared the stops.
type Stats stats.Stats

// Print gives a line to each rule, and a command to each suggestion.
func (s Stats) Print(p *Printer) {
	if len(s.Rules) == 0 {
		p.Printf("Nothing has been stopped; %s passed.\n", text.Count(s.Passed, "call"))
		return
	}
	rows := []Row{{
		"RULE", "STOPS", "APPROVED", "DENIED", "WAITING", "EXPIRED", "PROMPTED", "REFUSED",
		"ALLOWED",
	}}
	for _, t := range s.Rules {
		counts := []int{
			t.Stops, t.Approved, t.Denied, t.Waiting, t.Expired, t.Prompted, t.Refused, t.Allowed,
		}
		rows = append(rows, append(Row{text.Line(t.Rule)}, list.Map(counts, strconv.Itoa)...))
	}
	p.Table(rows)
	p.Printf("\nA request is one stop, however often its call was tried.\n"+
		"Of the recent calls, %d passed with no stop.\n", s.Passed)
	if len(s.Suggestions) > 0 {
		p.Printf("\nThese allowances would have saved the most, " +
			"and cover nothing that was denied:\n")
	}
	for _, one := range s.Suggestions {
		how := "--always"
		if one.Digest == "" {
			how += "=rule"
		}
		p.Printf("  %s: %s, in %s\n    git uap approve %s --global %s\n",
			text.Count(one.Saves, "stop"), Clipped(describeCoverage(one.Coverage), 80),
			text.Line(one.Repository), one.Request, how)
	}
}
