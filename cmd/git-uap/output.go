package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
)

// stream is standard output or standard error. It keeps the first failure to write
// for the exit status, so that no command has to check each line that it prints.
type stream struct {
	file *os.File
	err  error
}

func (s *stream) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	s.err = cmp.Or(s.err, err)
	return n, err
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func (e *env) printf(format string, args ...any) { fmt.Fprintf(e.stdout, format, args...) }

// aside returns a view that prints to standard error, in colour only if that is a terminal.
func (e *env) aside() *env {
	aside := *e
	aside.stdout = e.stderr
	return &aside
}

// warn tells of a fault that does not change the command's answer.
func (e *env) warn(err error) { e.aside().printf("warning: %s\n", describeError(err)) }

func describeError(err error) string { return text.Block(problem.Explain(err)) }

// answer prints a report as JSON if --json was given, and else leaves it to inWords.
func (e *env) answer(report any, inWords func()) error {
	if e.json {
		return e.printJSON(report)
	}
	inWords()
	return nil
}

func (e *env) printJSON(report any) error {
	encoder := text.JSONEncoder(e.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

// row is a line of a table. Colour counts as width, so paint all of a column or none of it.
type row []string

func (e *env) printTable(rows []row) {
	table := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	for _, cells := range rows {
		fmt.Fprintln(table, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	_ = table.Flush() // the stream keeps the error
}

// clipped is someone's text as a part of one line, escaped and at most limit characters long.
func clipped(s string, limit int) string { return text.Clip(text.Line(s), limit) }

// field labels a value, unless it is empty. Its further lines get a margin, so that none can pass for another field.
func (e *env) field(name, value string) string {
	if value == "" {
		return ""
	}
	value = strings.ReplaceAll(text.Block(strings.TrimSpace(value)), "\n", "\n         | ")
	return fmt.Sprintf("  %s %s\n", e.paint(faint, fmt.Sprintf("%-8s", name)), value)
}

func (e *env) printField(name, value string) { e.printf("%s", e.field(name, value)) }

// style is the parameter of an ANSI colour sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// paint colours s if standard output is a terminal that wants colour.
func (e *env) paint(st style, s string) string {
	if s == "" || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" || !isTerminal(e.stdout.file) {
		return s
	}
	return "\x1b[" + string(st) + "m" + s + "\x1b[0m"
}

// showProgress counts the entries of a long fold: in place on a terminal, and more rarely in a log.
func (e *env) showProgress(done, total int) {
	const step, logStep = 1000, 20_000
	switch {
	case total < 5*step || done%step != 0 && done != total:
	case !isTerminal(e.stderr.file):
		if done%logStep == 0 {
			fmt.Fprintf(e.stderr, "verified %d of %d entries\n", done, total)
		}
	case done < total:
		fmt.Fprintf(e.stderr, "\rverified %d of %d entries", done, total)
	default:
		fmt.Fprint(e.stderr, "\r\x1b[K")
	}
}

// shownPath is short for a path in this worktree, and whole for any other.
func shownPath(repo *git.Repo, path string) string {
	if relative, err := filepath.Rel(repo.Worktree, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return text.Line(path)
}
