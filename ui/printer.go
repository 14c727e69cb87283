// Package ui is what people see: its views are text for a terminal, a pipe or a program.
//
// A [View] is one command's answer. It marshals as that command's --json, and prints itself in
// words on a [Printer], so the two cannot tell different stories. Views only show what they are
// given. Package screen has the live screens; [Page] is the morning report.
//
// Whatever an agent or a stranger wrote is escaped on its way in, so that it can neither act on
// the terminal nor pass for a line of ours.
package ui

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
)

// View is something to show a person.
type View interface{ Print(*Printer) }

// Text is words of our own.
type Text string

// Print escapes nothing.
func (t Text) Print(p *Printer) { p.Printf("%s", t) }

// Printer writes to standard output or standard error. It keeps the first failure to write for
// the exit status, so that nobody has to check each line.
type Printer struct {
	file   *os.File
	colour bool
	now    func() time.Time

	mu  sync.Mutex
	out io.Writer
	err error
}

// NewPrinter returns one that uses colour only if the file is a terminal that wants it.
func NewPrinter(file *os.File, now func() time.Time) *Printer {
	plain := os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb"
	return &Printer{out: file, file: file, colour: !plain && IsTerminal(file), now: now}
}

// IsTerminal reports whether a person is at the other end of a file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// IsTerminal reports whether a person is reading.
func (p *Printer) IsTerminal() bool { return IsTerminal(p.file) }

// Now returns the time that it tells others from.
func (p *Printer) Now() time.Time { return p.now() }

// File returns what it prints to, for a screen or a pager to take over.
func (p *Printer) File() *os.File { return p.file }

// Width returns the terminal's, or 0 if there is none.
func (p *Printer) Width() int {
	width, _, _ := term.GetSize(int(p.file.Fd()))
	return max(0, width)
}

// Hold keeps back what is printed until release is called, since a screen has the terminal.
func (p *Printer) Hold() (release func()) {
	var held bytes.Buffer
	p.mu.Lock()
	defer p.mu.Unlock()
	p.out = &held
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.out = p.file
		_, err := held.WriteTo(p.file)
		p.err = cmp.Or(p.err, err)
	}
}

func (p *Printer) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n, err := p.out.Write(data)
	p.err = cmp.Or(p.err, err)
	return n, err
}

// Err returns the first failure to write.
func (p *Printer) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err
}

// Printf escapes nothing: pass other people's words through [text.Line] or [text.Block].
func (p *Printer) Printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

// Sprint returns what a view would print here.
func (p *Printer) Sprint(view View) string {
	var out strings.Builder
	view.Print(&Printer{out: &out, file: p.file, colour: p.colour, now: p.now})
	return out.String()
}

// Explain gives an error with its hint, fit for a terminal.
func Explain(err error) string { return text.Block(problem.Explain(err)) }

// Style is the parameter of an ANSI colour sequence.
type Style string

// The styles that every terminal has.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Faint   Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Cyan    Style = "36"
	Reverse Style = "7"
)

// Paint colours s, if this printer uses colour.
func (p *Printer) Paint(style Style, s string) string {
	if s == "" || style == Plain || !p.colour {
		return s
	}
	return "\x1b[" + string(style) + "m" + s + "\x1b[0m"
}

// Row is a line of a table.
type Row []string

// Table prints rows in columns, each as wide on the screen as its widest cell.
func (p *Printer) Table(rows []Row) {
	widths := map[int]int{}
	for _, cells := range rows {
		for i := range len(cells) - 1 { // a row's last cell may run on
			widths[i] = max(widths[i], ansi.StringWidth(cells[i]))
		}
	}
	for _, cells := range rows {
		var line strings.Builder
		for i, cell := range cells {
			line.WriteString(Pad(cell, widths[i]) + "  ")
		}
		p.Printf("%s\n", strings.TrimRight(line.String(), " "))
	}
}

// fieldWidth is the column of a field's name.
const fieldWidth = 8

// Field labels a value, unless it is empty. Its further lines get a margin, so that none can pass
// for another field.
func (p *Printer) Field(name, value string) {
	if value == "" {
		return
	}
	value = strings.ReplaceAll(text.Block(strings.TrimSpace(value)), "\n", "\n         | ")
	p.Printf("  %s %s\n", Pad(p.Paint(Faint, name), fieldWidth), value)
}

// tail shows the last lines of someone's output, set apart from ours.
func (p *Printer) tail(indent, output string, most int) {
	if output = strings.Trim(output, "\n"); output == "" {
		return
	}
	lines := strings.Split(text.Block(output), "\n")
	for _, line := range lines[max(0, len(lines)-most):] {
		p.Printf("%s%s\n", indent, p.Paint(Faint, "| "+text.Clip(line, 300)))
	}
}

// Clipped is someone's text as a part of one line, escaped and at most limit characters long.
func Clipped(s string, limit int) string { return text.Clip(text.Line(s), limit) }

// ShortPath is short for a path in this worktree, and whole for any other.
func ShortPath(repo *git.Repo, path string) string { return pathFrom(repo.Worktree, path) }

func pathFrom(folder, path string) string { return text.Line(fspath.Shorten(folder, path)) }

// toMinute is how a time is shown, in the local zone.
func toMinute(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// toSecond is how a time is shown in a log.
func toSecond(t time.Time) string { return t.Local().Format(time.DateTime) }

// withZone is [toMinute] for a reader who may be elsewhere.
func withZone(t time.Time) string { return toMinute(t) + t.Local().Format(" MST") }

func (p *Printer) since(t time.Time) string { return text.Span(p.now().Sub(t)) }
func (p *Printer) until(t time.Time) string { return text.Span(t.Sub(p.now())) }
