package ui

import (
	"cmp"
	"fmt"
	"time"

	"git-uap/hooks/undo"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// Point is what was saved before one call.
type Point struct {
	ID     string    `json:"id"`
	Time   time.Time `json:"time"`
	Before string    `json:"before"`
	Folder string    `json:"folder"`
	Files  int       `json:"files"`
}

// PointOf returns a point as it is shown.
func PointOf(p undo.Point) Point { return Point{p.ID(), p.Time, p.Before, p.Root, p.Files} }

// describe gives the day only if it is not today.
func (point Point) describe(p *Printer) string {
	when := toMinute(point.Time)
	if day := len(time.DateOnly); when[:day] == toMinute(p.now())[:day] {
		when = when[day+1:]
	}
	return when + " before " + Clipped(point.Before, 70)
}

// Points is a list of points, as seen from the folder Here.
type Points struct {
	Here   string  `json:"folder"`
	Points []Point `json:"points"`
}

// Print gives each a line.
func (saved Points) Print(p *Printer) {
	if len(saved.Points) == 0 {
		p.Printf("Nothing is saved for this folder. Work is saved when an agent is about to " +
			"change it.\n")
	}
	p.Table(list.Map(saved.Points, func(point Point) Row {
		held := text.Count(point.Files, "file")
		if point.Folder != saved.Here {
			held += ", in " + text.Line(point.Folder)
		}
		return Row{point.ID, point.describe(p), p.Paint(Faint, held)}
	}))
}

// Restoration is what an undo does.
type Restoration struct {
	Here  string         `json:"folder"`
	Files []RestoredFile `json:"files"`
	// UndoneBy is the point that holds what was replaced, once it is done.
	UndoneBy string `json:"undone_by,omitempty"`
}

// RestoredFile is one step of an undo.
type RestoredFile struct {
	Path   string      `json:"path"`
	Effect undo.Effect `json:"effect"`
	Size   int64       `json:"size"`
	Pruned bool        `json:"pruned,omitempty"`
	From   Point       `json:"from"`
}

// RestorationOf returns the steps as seen from a folder.
func RestorationOf(here string, steps []undo.Step) Restoration {
	return Restoration{Here: here, Files: list.Map(steps, func(s undo.Step) RestoredFile {
		return RestoredFile{s.Path, s.Effect, s.Size, s.Pruned, PointOf(s.From)}
	})}
}

// Print lists every file, under the point that it comes from.
func (r Restoration) Print(p *Printer) {
	styles := map[undo.Effect]Style{undo.Recreate: Green, undo.Replace: Yellow, undo.Remove: Red}
	from := ""
	for _, file := range r.Files {
		if file.From.ID != from {
			from = file.From.ID
			p.Printf("From %s, saved at %s:\n", from, file.From.describe(p))
		}
		effect, note := string(file.Effect), byteSize(file.Size)
		switch {
		case file.Pruned:
			effect, note = "lost", "pruned to make room"
		case file.Effect == undo.Remove:
			note = "it was not there"
		}
		effect = p.Paint(cmp.Or(styles[undo.Effect(effect)], Red), fmt.Sprintf("%-8s", effect))
		p.Printf("  %s  %s %s\n", effect, pathFrom(r.Here, file.Path), p.Paint(Faint, "("+note+")"))
	}
}

// Result says what was done, as in "Restored 2 files and removed 1".
func (r Restoration) Result() string {
	var restored, removed int
	for _, file := range r.Files {
		switch {
		case file.Effect == undo.Remove:
			removed++
		case !file.Pruned:
			restored++
		}
	}
	switch {
	case removed == 0:
		return "Restored " + text.Count(restored, "file")
	case restored == 0:
		return "Removed " + text.Count(removed, "file")
	}
	return fmt.Sprintf("Restored %s and removed %d", text.Count(restored, "file"), removed)
}

func byteSize(n int64) string {
	switch {
	case n >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
	case n >= 1<<10:
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	}
	return text.Count(int(n), "byte")
}
