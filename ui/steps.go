package ui

import (
	"bytes"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"git-uap/internal/text"
	"git-uap/orchestrator/runner/stream"
)

// Steps returns a writer for a job's log. It paints each line by its kind, and keeps it text.
func (p *Printer) Steps() io.WriteCloser { return &steps{printer: p} }

type steps struct {
	printer *Printer
	pending []byte // a line that has not ended
}

func (s *steps) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		if s.pending = append(s.pending, piece...); piece[len(piece)-1] == '\n' {
			s.flush()
		}
	}
	return len(data), s.printer.Err()
}

func (s *steps) Close() error {
	if len(s.pending) > 0 {
		s.flush()
	}
	return s.printer.Err()
}

func (s *steps) flush() {
	line := logLine(string(s.pending))
	s.pending = s.pending[:0]
	s.printer.Printf("%s\n", s.printer.Paint(stepStyle(line), line))
}

// logLine makes a line of a job's log text, without the colours that it came in.
func logLine(raw string) string { return text.Block(ansi.Strip(strings.TrimRight(raw, "\r\n"))) }

func stepStyle(line string) Style {
	for start, style := range stepStyles {
		if strings.HasPrefix(line, start) {
			return style
		}
	}
	return Plain
}

var stepStyles = map[string]Style{
	stream.CommandMark: Bold, stream.SpeechMark: Green, stream.TroubleMark: Red,
	stream.Indent: Faint,
}
