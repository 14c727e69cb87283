package text

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"git-uap/internal/list"
)

// Span writes a length of time to the minute, or to the second if it is shorter.
func Span(d time.Duration) string {
	if d.Round(time.Second) < time.Minute {
		return max(0, d).Round(time.Second).String()
	}
	minutes := int(d.Round(time.Minute).Minutes())
	switch {
	case minutes < 60:
		return fmt.Sprintf("%dm", minutes)
	case minutes%60 == 0:
		return fmt.Sprintf("%dh", minutes/60)
	}
	return fmt.Sprintf("%dh%02dm", minutes/60, minutes%60)
}

// Count returns "1 file" or "2 files". The noun must take a plain s, or end in "ry".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "ry"); ok {
		noun = stem + "rie"
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Join is [strings.Join] for ids and other named strings.
func Join[S ~string](items []S, separator string) string {
	return strings.Join(list.Map(items, func(item S) string { return string(item) }), separator)
}

// Some lists names, as many as a person would read.
func Some(names []string) string {
	const most = 20
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Because puts a reason, if there is one, after what it explains.
func Because(what, reason string) string { return strings.TrimSuffix(what+": "+reason, ": ") }

// Place returns "FILE:LINE", or only the file for line 0.
func Place(file string, line int) string {
	if line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}

// At puts a [Place], if there is a file, before what is said about it.
func At(file string, line int, message string) string {
	if file == "" {
		return message
	}
	return Place(file, line) + ": " + message
}

// Flat runs the lines of a text together.
func Flat(s string) string { return strings.Join(strings.Fields(s), " ") }
