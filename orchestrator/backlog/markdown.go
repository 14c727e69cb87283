package backlog

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// task is an item of the list that stands for a piece of work, whether or not it is done.
type task struct {
	Spec
	done   bool
	title  line // the last of those that it is wrapped over
	detail []string
	// margin is the indent of its first line of text, which further lines are measured from.
	margin  int
	section *section
}

// entry is an item that later lines may be under.
type entry struct {
	indent int
	task   *task // the one that it is, or is a note of; nil for a note that is under none
	notes  int   // how many levels of notes lead down from that task to it
	// awaited is the place, from 1, of the mission that the tasks under it come after.
	awaited int
}

// noteIndent has a limit, since any number of lines with no indent can continue a deep note.
func (e entry) noteIndent() string {
	const deepest = 8
	return strings.Repeat("  ", min(e.notes, deepest))
}

// taskReader goes through an outline once, from the top.
type taskReader struct {
	// boxed says that the file marks its tasks with boxes. If not, every item is one.
	boxed   bool
	backlog Backlog
	tasks   []*task // those that are not done
	ticked  []*task

	section    *section
	open       []entry // outermost first
	afterBlank bool
	fence      line // that opened the latest block of code
}

func readMarkdown(markdown string) (Backlog, error) {
	lines, err := outline(markdown)
	if err != nil {
		return Backlog{}, err
	}
	file := &section{}
	r := taskReader{boxed: slices.ContainsFunc(lines, line.hasBox), section: file}
	for i, l := range lines {
		if r.isLabel(l, lines[i+1:]) {
			l.role = label
		}
		if err := r.read(l); err != nil {
			return Backlog{}, fmt.Errorf("line %d: %w", l.number, err)
		}
	}
	room := min(maxShared, maxSharedInAll/max(1, len(r.tasks)))
	if file.share("", room) < 0 {
		r.backlog.SharedLimit = room
	}
	for _, t := range r.tasks {
		if shared := t.section.shared; shared != "" && r.backlog.SharedLimit == 0 {
			t.Accept = []string{SharedIntro + shared}
		}
		t.Goal = strings.TrimSpace(t.Goal + "\n\n" + strings.Join(t.detail, "\n"))
		r.backlog.Specs = append(r.backlog.Specs, t.Spec)
	}
	r.backlog.tickedTitles = list.Map(r.ticked, func(t *task) string { return titleKey(t.Goal) })
	return r.backlog, nil
}

func (l line) hasBox() bool { return l.role == item && l.box != noBox }

// isLabel reports whether a line such as "strutils:" names the list of tasks that comes next.
// A whole sentence is none, since it may well be a rule for every list.
func (r *taskReader) isLabel(l line, after []line) bool {
	const mostWords = 4
	name := strings.Trim(l.text, "*_")
	isName := strings.HasSuffix(name, ":") && len(strings.Fields(name)) <= mostWords
	if l.role != prose || !isName || termPattern().MatchString(name) {
		return false
	}
	next, _ := list.Find(after, func(l line) bool { return l.role != blank && l.role != hidden })
	isTask := next.role == item && (next.hasBox() || !r.boxed)
	underOpenItem := len(r.open) > 0 && max(l.indent, next.indent) > r.open[0].indent
	return isTask && !underOpenItem
}

func (r *taskReader) read(l line) (err error) {
	switch l.role {
	case blank, hidden:
		r.afterBlank = true
		return nil
	case item:
		err = r.readItem(l)
	case label:
		r.open, r.section = nil, r.section.next(labelLevel, "")
		r.write(l.text)
	case code:
		r.afterBlank = false
		r.write(l.outdent(r.fence.indent))
	case fence:
		r.fence = l
		r.leave(l)
		r.write(l.text)
	case prose, divider:
		r.leave(l)
		err = r.readText(l)
	}
	r.afterBlank = false
	return err
}

// innermost returns the item that the current line is under.
func (r *taskReader) innermost() entry {
	if len(r.open) == 0 {
		return entry{}
	}
	return r.open[len(r.open)-1]
}

// leave closes the items that a line is not under. As in Markdown, text that follows an item with
// no blank line between needs no indent.
func (r *taskReader) leave(l line) {
	follows := !r.afterBlank && (l.role == prose || l.role == fence)
	if follows && len(r.open) > 0 {
		inLine, atMargin := l.indent >= r.innermost().indent, l.indent <= r.open[0].indent
		if inLine || atMargin {
			return
		}
	}
	for len(r.open) > 0 && r.innermost().indent >= l.indent {
		r.open = r.open[:len(r.open)-1]
	}
	switch {
	case len(r.open) > 0:
	case l.role == item:
		r.section = r.section.enclosing(itemLevel)
	default: // a label reaches to the end of its list
		r.section = r.section.enclosing(labelLevel)
	}
}

func (r *taskReader) readItem(l line) error {
	r.leave(l)
	e := r.innermost()
	isTerm, err := r.readTerm(l)
	switch {
	case isTerm || err != nil:
		return err
	case l.text == "" && l.box != unticked:
		return nil
	case l.box == noBox && r.boxed:
		if e.task == nil {
			r.backlog.Unboxed++
		}
		if len(r.open) == 0 {
			r.section = r.section.next(itemLevel, "")
		}
		r.write(e.noteIndent() + l.marker + " " + l.text)
		e.notes++
	default:
		e = r.start(l, e.awaited)
	}
	e.indent = l.indent
	r.open = append(r.open, e)
	return nil
}

var struckOut = text.Pattern(`^~~[^~]*~~$`)

func (r *taskReader) start(l line, awaited int) entry {
	t := &task{Spec: Spec{Goal: l.text, line: l.number, under: awaited}, title: l, margin: -1}
	t.section = r.section
	r.section.noteTask()
	if t.done = l.box == ticked || struckOut().MatchString(l.text); t.done {
		r.backlog.Ticked++
		r.ticked = append(r.ticked, t)
		return entry{task: t, awaited: awaited}
	}
	r.tasks = append(r.tasks, t)
	return entry{task: t, awaited: len(r.tasks)}
}

func (r *taskReader) readText(l line) error {
	e := r.innermost()
	isTerm, err := r.readTerm(l)
	switch {
	case isTerm:
	case len(r.open) == 0 && l.level > 0:
		r.section = r.section.next(l.level, strings.Trim(l.text, "#: \t"))
	case len(r.open) == 0:
		if l.role == prose {
			r.write(l.text)
		}
	case e.notes > 0:
		r.write(e.noteIndent() + l.text)
	case l.number == e.task.title.number+1 && e.task.title.runsOnInto(l):
		e.task.Goal, e.task.title = e.task.Goal+" "+l.text, l
	default:
		if e.task.margin < 0 {
			e.task.margin = l.indent
		}
		r.write(l.outdent(e.task.margin))
	}
	return err
}

// needsAStart matches a line that can only go on from another.
var needsAStart = text.Pattern(`^(?:to|of|into|than|that|which|and|or|but|so|instead of) `)

// runsOnInto reports whether an editor wrapped one sentence over the two lines.
func (l line) runsOnInto(next line) bool {
	const narrowestWrap = 56
	isFull := utf8.RuneCountInString(l.whole) >= narrowestWrap ||
		needsAStart().MatchString(next.text)
	isOpen := strings.TrimRight(l.text, ".?!:") == l.text
	first, _ := utf8.DecodeRuneInString(next.text)
	goesOn := unicode.IsLower(first) || strings.ContainsRune("`(", first)
	return isFull && isOpen && goesOn && next.role == prose
}

// write adds a line to the detail of the task that it is under, or else to its section.
func (r *taskReader) write(text string) {
	lines := &r.section.lines
	if t := r.innermost().task; t != nil {
		lines = &t.detail
	}
	if r.afterBlank && len(*lines) > 0 {
		*lines = append(*lines, "")
	}
	*lines = append(*lines, text)
}

var termPattern = text.Pattern(`(?i)^(checks?|scope|priority) ?:\s*(.*)$`)

// readTerm reports whether a line sets a term, and sets it.
func (r *taskReader) readTerm(l line) (bool, error) {
	// The bold marks of "**scope:** x" are no part of its value, but those of "scope: **/x" are.
	text := l.text
	if strings.HasPrefix(text, "**") {
		text = strings.Replace(text[2:], "**", "", 1)
	}
	if l.box != noBox {
		return false, nil
	}
	found := termPattern().FindStringSubmatch(text)
	if found == nil {
		return r.readAfter(text, l.number), nil
	}
	key, value := strings.ToLower(found[1]), found[2]
	priority, err := strconv.Atoi(value)
	isNumber := err == nil
	switch t := r.innermost().task; {
	case key == "priority" && !isNumber: // "Priority: high" is for the worker to read
		return false, nil
	case t == nil && key != found[1]: // "Scope: all that the release needs" is prose
		return false, nil
	case t == nil:
		return true, fmt.Errorf("this %s is under no task: indent it below one", key)
	case t.done:
	case key == "priority":
		t.Priority = priority
	case value == "":
		return true, fmt.Errorf("nothing follows %q: write its value on the same line",
			found[1]+":")
	case key == "scope":
		globs, err := readScope(value)
		t.Scope = append(t.Scope, globs...)
		return true, err
	case strings.EqualFold(value, "none"):
		t.NoCheck = true
	default:
		t.Check = append(t.Check, readChecks(value)...)
	}
	return true, nil
}

var codeSpan = text.Pattern("``\\s?(.+?)\\s?``|`([^`]+)`")

func codeSpans(value string) (spans []string) {
	for _, found := range codeSpan().FindAllStringSubmatch(value, -1) {
		spans = append(spans, found[1]+found[2])
	}
	return spans
}

// readChecks takes the commands out of their backticks, where a shell would run their output.
func readChecks(value string) []string {
	if spans := codeSpans(value); strings.HasPrefix(value, "`") && spans != nil {
		return spans
	}
	return []string{value}
}

var globPattern = text.Pattern(`(?:\{[^{}]*\}|[^\s,])+`)

// readScope refuses a sentence, since as globs its words would let no file change.
func readScope(value string) ([]string, error) {
	if spans := codeSpans(value); strings.HasPrefix(value, "`") && spans != nil {
		return spans, nil
	}
	globs := globPattern().FindAllString(value, -1)
	listed := len(globs) <= strings.Count(value, ",")+1
	for i, glob := range globs {
		if !listed && !strings.ContainsAny(glob, "/*.") {
			return nil, errors.New(
				"a scope is a list of paths or globs, such as `src/**`, `go.mod`")
		}
		globs[i] = strings.Trim(glob, `"'`)
	}
	return globs, nil
}
