// Package recipe reads the files of task runners, and says which shell lines a task would run.
//
// [Make], [Just], [Task] and [Package] each take a [Call] and return its steps in order, with those
// of prerequisites and hooks. They run nothing. A value that only running would show is left in
// the line for the shell: as the substitution that makes it, as the environment variable that
// holds it, or else as [Unknown]. Where a condition cannot be settled, both sides count.
//
// A short file can ask for endless work, as by a variable that holds itself twice. So whatever is
// copied or searched more than once counts towards [MaxText], and time and memory stay within that.
package recipe

import (
	"errors"
	"strings"
)

// Call is one run of a task runner.
type Call struct {
	// File names the runner's file, as Open takes it.
	File string
	// Open returns the text of a file. A relative name starts from the folder that File does.
	Open func(name string) (string, bool)
	// Args are the tasks, their arguments and any NAME=value settings, less the runner's own flags.
	Args []string
	// Extra are the words after "--", which a task hands on to its command.
	Extra []string
	// Env holds the NAME=value pairs that make inherits, which a makefile's own values replace.
	Env []string
}

// Step is some text that one shell runs.
type Step struct {
	// File and Line say where Script begins.
	File   string
	Line   int
	Script string
	// Dir is the folder that it runs in, if that is not the runner's.
	Dir string
	// Env holds the NAME=value pairs that the runner exports. A value may hold shell expansions.
	Env []string
	// Default names the task that the file chose, if the call names none.
	Default string
	// MayFail says that the runner goes on whatever its status.
	MayFail bool
}

// The names under which each runner looks for its file, in the order that it tries them.
var (
	Makefiles = []string{"GNUmakefile", "makefile", "Makefile"}
	Justfiles = []string{"justfile", "Justfile", ".justfile"}
	Taskfiles = []string{
		"Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml", "Taskfile.dist.yml",
		"Taskfile.dist.yaml",
	}
)

// Unknown stands in a line for a value that nothing shows.
const Unknown = "${UNKNOWN_VALUE}"

// The limits of one call.
const (
	MaxSteps = 2000
	MaxText  = 4 << 20 // read or expanded
	maxDepth = 64      // of includes, prerequisites and variables
)

// The reasons why there are no steps, or not all of them.
var (
	ErrNoTask   = errors.New("the file has no such task")
	ErrTooLarge = errors.New("the recipes are past the limit of 2000 steps, 64 levels or 4 MiB")
)

// plan gathers the steps of a call, within the limits.
type plan struct {
	Call
	byDefault   string
	steps       []Step
	err         error
	text, depth int
}

func (p *plan) fail(err error) {
	if p.err == nil || errors.Is(err, ErrTooLarge) {
		p.err = err
	}
}

// overhead is what any piece of text counts for, besides its length.
const overhead = 16

// spend counts some text, and reports whether there is room to go on.
func (p *plan) spend(bytes int) bool { return p.count(bytes + overhead) }

// skim is [plan.spend] for text that is only compared or handed on, which is far less work.
func (p *plan) skim(bytes int) bool { return p.count(1 + bytes/16) }

func (p *plan) count(bytes int) bool {
	if p.text += bytes; p.exhausted() {
		p.fail(ErrTooLarge)
	}
	return !p.exhausted()
}

// exhausted reports whether a limit was passed.
func (p *plan) exhausted() bool { return p.text > MaxText }

// descend runs deeper, unless that would pass a limit.
func (p *plan) descend(deeper func()) {
	if p.depth >= maxDepth {
		p.text = MaxText
	}
	if p.spend(0) {
		p.depth++
		deeper()
		p.depth--
	}
}

func (p *plan) add(step Step) {
	if len(p.steps) >= MaxSteps {
		p.text = MaxText
	}
	if p.spend(len(step.Script)+len(step.Dir)) && strings.TrimSpace(step.Script) != "" {
		step.Default = p.byDefault
		p.steps = append(p.steps, step)
	}
}

// read returns a file's text, less a byte-order mark and carriage returns.
func (p *plan) read(name string) (string, bool) {
	text, ok := p.Open(name)
	if !ok || !p.spend(len(text)) {
		return "", false
	}
	return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n"), true
}

// line is a line of a file, with those that a backslash joins to it.
type line struct {
	file   string
	number int
	text   string
}

func logicalLines(file, text string) []line {
	var lines []line
	physical := strings.Split(text, "\n")
	for i := 0; i < len(physical); i++ {
		first := i
		for strings.HasSuffix(physical[i], `\`) && i+1 < len(physical) {
			i++
		}
		lines = append(lines, line{file, first + 1, strings.Join(physical[first:i+1], "\n")})
	}
	return lines
}

// isPlain reports whether a value leaves nothing for the shell to find out.
func isPlain(value string) bool { return !strings.ContainsAny(value, "$`") }

func isName(word string) bool {
	isOther := func(r rune) bool {
		letter := 'a' <= r|0x20 && r|0x20 <= 'z'
		digit := '0' <= r && r <= '9'
		return !letter && !digit && r != '_'
	}
	return word != "" && !strings.ContainsFunc(word, isOther)
}

// fillBraces replaces each {{expression}} of text.
func fillBraces(text string, value func(expression string) string) string {
	var out strings.Builder
	for out.Len() <= MaxText {
		before, rest, opens := strings.Cut(text, "{{")
		expression, after, closes := strings.Cut(rest, "}}")
		if !opens || !closes {
			break
		}
		out.WriteString(before + value(strings.TrimSpace(expression)))
		text = after
	}
	return out.String() + text
}
