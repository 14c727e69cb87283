package shell

import (
	"slices"
	"strings"
)

// File is shell text that was read from a file, such as a script or a line of a recipe.
//
// A line is walked in full, whatever its conditions. A file is walked only as far as the call can
// reach: its arguments are counted, a test of known values is settled, an exit ends it, and a
// variable that nothing sets takes its default.
type File struct {
	Origin
	Text string
}

// Origin is a place in a file. The zero value is the line itself.
type Origin struct {
	File string
	Line int
}

// source is the text that is being walked.
type source struct {
	text string
	// file and firstLine place it, if it is a [File].
	file      string
	firstLine int
}

// Execute walks a file as a new shell that the command starts, with params as $0, $1 and so on.
func (c Command) Execute(file File, params ...string) string {
	child := c.child(params)
	child.exact = true
	if len(params) > 0 {
		child.assign("BASH_SOURCE", params[0])
	}
	return c.walker.inFile(c.Text, func() string {
		return c.walker.process(child, file.source(), c.Stdin)
	})
}

// Source walks a file in the command's own shell, with params as its name and any arguments.
func (c Command) Source(file File, params ...string) string {
	s := c.scope
	exact, name, args := s.exact, s.lookup("BASH_SOURCE"), s.lookup("@")
	s.exact = true
	s.assign("BASH_SOURCE", params[0])
	if len(params) > 1 {
		s.setParams(params[1:])
		defer s.setParams(args)
	}
	output := c.walker.inFile(c.Text, func() string {
		return c.walker.eval(s, file.source(), c.Stdin)
	})
	s.assign("BASH_SOURCE", name...)
	if s.exact = exact; s.left != exits || !exact {
		s.left = stays
	}
	return output
}

// Expand returns text as a shell in a file would read it between double quotes.
func (c Command) Expand(text string) string {
	if !strings.ContainsAny(text, "$`") {
		return text
	}
	script := `printf %s "` + strings.ReplaceAll(text, `"`, `\"`) + `"`
	return c.Execute(File{Origin: c.walker.origin, Text: script})
}

func (f File) source() source {
	return source{text: strings.ReplaceAll(f.Text, "\r\n", "\n"), file: f.File, firstLine: f.Line}
}

// inFile walks within limits that all files share. Past them, the line is still walked to its end.
func (w *walker) inFile(text string, walk func() string) string {
	if w.err != nil || w.inFiles {
		return walk()
	}
	own := w.used
	w.used, w.inFiles = w.usedByFiles, true
	output := walk()
	w.used, w.usedByFiles, w.inFiles = own, w.used, false
	if w.err != nil {
		w.err = nil
		w.observer.Note(text, Unfinished)
	}
	return output
}

// Later returns the words of the commands that this one's output is piped through, in order.
// The list ends with nil at one that is not plain words, or that sends its output elsewhere.
func (c Command) Later() [][]string {
	var later [][]string
	for i, stage := range c.stages {
		words, diverted := literalWords(stage)
		if i > 0 {
			later = append(later, words)
		}
		if diverted || i > 0 && words == nil {
			return append(slices.Clip(later), nil)
		}
	}
	return later
}
