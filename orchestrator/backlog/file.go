package backlog

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/policies"
)

// maxSize bounds a backlog, as text.
const maxSize = 1 << 20

// The hints for a file that cannot be read.
const (
	markdownForm = "write each task as `- [ ] Add a parser`, with any `check:` line under it"
	yamlForm     = "write a list such as `- {goal: Add a parser, check: make test}`; " +
		"the other keys are accept, no_check, scope, after, priority and name"
)

// Backlog is the missions that a file asks for.
type Backlog struct {
	Name     string
	Specs    []Spec
	Markdown bool
	// Ticked counts the tasks that are done, and Unboxed the items that were taken for notes
	// because the file's tasks have boxes.
	Ticked, Unboxed int
	// SharedLimit is set if the text outside the tasks is left out, for having more bytes than this.
	SharedLimit int

	tickedTitles []string
}

// Read reads a backlog in Markdown or YAML. One that asks for nothing is an error, unless that is
// because all of its tasks are ticked.
func Read(name string, file io.Reader) (Backlog, error) {
	data, err := io.ReadAll(io.LimitReader(text.Decode(file), maxSize+1))
	if err != nil {
		return Backlog{}, problem.Newf("cannot read %s: %w", name, err).Hint(markdownForm)
	}
	if len(data) > maxSize {
		return Backlog{}, problem.Newf("%s is larger than the limit of %d KiB", name, maxSize>>10).
			Hint("split it into several files")
	}
	read, form := fromMarkdown, markdownForm
	if isYAML(name, data) {
		read, form = fromYAML, yamlForm
	}
	b, err := read(data)
	switch {
	case err != nil:
		return b, problem.Newf("%s: %w", name, err).Hint("%s", form)
	case len(b.Specs)+b.Ticked == 0:
		return b, problem.Newf("%s lists nothing%s", name, b.whyEmpty(data)).Hint("%s", form)
	}
	b.Name = name
	for i := range b.Specs {
		b.Specs[i].id = mission.NewID()
	}
	return b, nil
}

func (b Backlog) whyEmpty(data []byte) string {
	switch {
	case strings.TrimSpace(string(data)) == "":
		return ": it is empty"
	case b.Markdown:
		return ": outside code and comments, no line is an item of a list"
	}
	return ""
}

var (
	goalKey    = text.Pattern(`(?m)(?:^|[{,])[ \t-]*"?goal"?:`)
	startsYAML = text.Pattern(`^(?:\s*(?:#.*|---)?\n)*\s*(?:- +)?(?:[a-z_]+:\s|[\[{])`)
	anyBox     = text.Pattern(`(?m)^\s*\S*\s*\[[ xX]\]`)
)

// isYAML goes by the name if that says, and else by how the text looks.
func isYAML(name string, data []byte) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml", ".json":
		return true
	case ".md", ".markdown":
		return false
	}
	return !anyBox().Match(data) && (goalKey().Match(data) || startsYAML().Match(data))
}

func fromYAML(data []byte) (b Backlog, err error) {
	err = policies.Decode(data, &b.Specs)
	return b, err
}

var (
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	colourCodes = text.Pattern(`\x1b\[[\d;]*m`) // as a list saved from a terminal has
)

func fromMarkdown(data []byte) (Backlog, error) {
	markdown := colourCodes().ReplaceAllString(lineEnds.Replace(string(data)), "")
	for i, line := range strings.Split(markdown, "\n") {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return Backlog{}, fmt.Errorf("line %d is in another encoding: save the file as UTF-8",
				i+1)
		}
	}
	b, err := readMarkdown(markdown)
	b.Markdown = true
	return b, err
}
