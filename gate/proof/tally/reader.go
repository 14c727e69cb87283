package tally

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Reader tallies the output that is written to it. Its zero value is ready. No write fails, since
// that would end the checks, whose status counts whether or not their output can be read.
type Reader struct {
	output, reports intake

	line     []byte
	previous string // the line before

	unbuilt, reportedUnbuilt string // in the output, and in a report

	golang, unittest, pytest, node, jest, vitest, mocha, cargo, rspec, minitest, junit count

	goStarted     map[string]bool // the tests of the current package, if go test names them
	goSubtests    int
	unittestRan   int    // in the run whose verdict comes next
	letters       string // and its line of progress
	progress      string // of those before it
	expectedNames []string
	nodeFailedAt  int // how far the last failure was indented
	nodeIndent    int // and the last result
	xmlFiles      int
}

// intake is how much has been read of one kind of input, and why no more is.
type intake struct {
	size    int64
	refusal string
}

func (in *intake) refuse(format string, args ...any) {
	in.refusal = cmp.Or(in.refusal, fmt.Sprintf(format, args...))
}

func (in *intake) add(size int64, what string) {
	if in.size += size; in.size > maxInput {
		in.refuse("%s over the limit of %d MiB", what, maxInput>>20)
	}
}

func (r *Reader) Write(p []byte) (int, error) {
	r.output.add(int64(len(p)), "the output is")
	for piece := range bytes.Lines(p) {
		if len(r.line)+len(piece) > maxLine {
			r.output.refuse("a line of the output is over the limit of %d MiB", maxLine>>20)
		}
		if r.output.refusal != "" {
			r.line = nil
			break
		}
		if r.line = append(r.line, piece...); piece[len(piece)-1] == '\n' {
			r.endLine()
		}
	}
	return len(p), nil
}

// Tally returns what has been read. Reports count only if no runner spoke, since most do both.
func (r *Reader) Tally() Tally {
	r.endLine()
	t := Tally{Unbuilt: r.unbuilt, Unreadable: r.output.refusal}
	if t.Unreadable != "" {
		return t
	}
	t.Progress, _, _ = strings.Cut(r.progress, lostLetters)
	t.ExpectedNames, t.Subtests = r.expectedNames, r.goSubtests
	for _, c := range []*count{
		&r.golang, &r.unittest, &r.pytest, &r.node,
		&r.jest, &r.vitest, &r.mocha, &r.cargo, &r.rspec, &r.minitest,
	} {
		c.addTo(&t)
	}
	if t.Ran() > 0 {
		return t
	}
	if t.Unreadable = r.reports.refusal; t.Unreadable == "" {
		r.junit.addTo(&t)
		t.Reported, t.Unbuilt = t.Ran() > 0, cmp.Or(t.Unbuilt, r.reportedUnbuilt)
	}
	return t
}

func (r *Reader) endLine() {
	line := string(r.line)
	r.line = r.line[:0]
	if strings.HasPrefix(line, `{"Time":`) { // go test -json wraps what it would have printed
		var event struct{ Output string }
		_ = json.Unmarshal([]byte(line), &event) // what only looks like one has nothing to tell
		line = event.Output
	}
	line = strings.TrimRight(ansi.Strip(line), " \r\n")
	noteUnbuilt(&r.unbuilt, line)
	for _, s := range sayings {
		if !strings.Contains(line, s.mark) {
			continue
		}
		if groups := s.pattern().FindStringSubmatch(line); groups != nil {
			s.note(r, groups)
		}
	}
	r.previous = line
}

// clip copies, so that a name does not keep its whole line in memory.
func clip(s string) string {
	return strings.Clone(strings.ToValidUTF8(s[:min(len(s), maxName)], ""))
}
