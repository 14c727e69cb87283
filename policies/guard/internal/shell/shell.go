// Package shell turns a shell line into the commands that it would run.
//
// It is an interpreter that runs nothing: it follows variables, folders, loops and
// functions as far as the text shows them, and hands each command to an [Observer].
// What the text does not show is a mark in the value; see [Hole]. Where the observer finds that a
// command runs a file, it hands that back as a [File], which is walked as part of the line.
package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Observer is told what a line does, in the order in which it would happen.
type Observer interface {
	// Run is given each simple command, and returns what it would print.
	Run(Command) string
	// Open is given each file that a redirect opens.
	Open(Redirect)
	// Replace is given each file whose whole content a redirect replaces, once that content is
	// known.
	Replace(r Redirect, content string)
	// Set is given each variable that is assigned or unset.
	Set(Assignment)
	// Note is given what only the shell can see.
	Note(text string, remark Remark)
	// At is told where the text comes from that the calls after it are about.
	At(Origin)
}

// Machine answers what a line asks of its surroundings.
type Machine interface {
	// Getenv returns a variable that a file inherits. A line's own shell may have changed it.
	Getenv(name string) string
	// Stat reports whether a path surely exists at this point of the line.
	Stat(path string) (exists, isDir bool)
	// Lacks reports whether a folder surely does not.
	Lacks(dir string) bool
	// HasProgram reports whether a program is surely installed.
	HasProgram(name string) bool
}

// Command is one program with its expanded arguments.
type Command struct {
	Text  string   // as written
	Args  []string // the program first; globs are left as they are
	Env   []string // the NAME=value pairs written before it
	Dir   string
	Stdin string // empty if nothing is piped or redirected in
	// Loads says that its output becomes variables, as in export $(cat .env).
	Loads bool
	// Captured says that its output goes into a substitution.
	Captured bool
	// Stray is the folder that it runs in if an earlier cd failed, as it is bound to; or else "".
	Stray string
	Step  *Step

	stages []*syntax.Stmt // of its pipeline, from itself on
	walker *walker
	scope  *scope
}

// Redirect is a file that the shell opens for a command.
type Redirect struct {
	Text, Dir, Path string
	Write, Appends  bool

	reader *syntax.Stmt
}

// Reader returns the words of the command that the file is opened for, if they are plain.
func (r Redirect) Reader() []string {
	if words, diverted := literalWords(r.reader); !diverted {
		return words
	}
	return nil
}

// Assignment is a change to a variable. An unset one has no value.
type Assignment struct {
	Text, Name, Value string
	// Lasts says that it is exported from the agent's own shell, and so may hold for later lines.
	Lasts bool
}

// Remark is a fact about a line that belongs to no one command.
type Remark int

// The remarks.
const (
	// The value of a substitution, or the text of a script, is not evident.
	Opaque      Remark = iota
	RunsFetched        // the shell runs text that came from the network
	RunsDecoded        // the shell runs text that was decoded on the way
	ForkBomb           // a function starts copies of itself without waiting
	// The files that a command runs are past the limits, and were walked only in part.
	Unfinished
)

// Shell is where a line starts.
type Shell struct {
	Dir      string
	Env      map[string]string
	Machine  Machine
	Observer Observer
}

// Walk tells the observer what line would do, and returns what it would print.
// An error is a [*LimitError] or a fault of syntax.
func (sh Shell) Walk(line string) (string, error) {
	w, start := sh.start()
	output := w.process(start, source{text: line}, "")
	return output, w.err
}

// Host hands run a command that no line spells, such as a tool's, so that it can start others.
func (sh Shell) Host(text string, run func(Command) string) (string, error) {
	w, start := sh.start()
	step := &Step{ranIn: w.stretch}
	output := run(Command{
		Text: text, Args: []string{text}, Dir: sh.Dir, Step: step, walker: w, scope: start,
	})
	return output, w.err
}

func (sh Shell) start() (*walker, *scope) {
	start := &scope{dir: sh.Dir, machine: sh.Machine, own: true}
	for name, value := range sh.Env {
		start.set(name, variable{values: []string{value}, exported: true})
	}
	return &walker{observer: sh.Observer, stretch: &stretch{}, files: map[string]*lineFile{}}, start
}

// Script walks text as a new shell that the command starts, with params as $0, $1 and so on.
func (c Command) Script(text string, params ...string) string {
	return c.start(text, params, false)
}

// Snippet is like [Command.Script], for text that need not be meant for a shell.
// If it does not parse, it is walked line by line, less the lines that do not.
func (c Command) Snippet(text string, params ...string) string {
	return c.start(text, params, true)
}

func (c Command) start(text string, params []string, lenient bool) string {
	child := c.child(params)
	child.lenient = child.lenient || lenient
	c.walker.remarkOnCode(c.Text, text)
	return c.walker.process(child, source{text: text}, c.Stdin)
}

// Traced reports whether the shell prints each command and assignment, as after set -x.
func (c Command) Traced() bool { return c.scope.xtrace }

// child returns the scope of a shell that the command starts.
func (c Command) child(params []string) *scope {
	child := c.scope.fork()
	if child.dir != c.Dir {
		child.dir, child.stray = c.Dir, stray{}
	}
	child.newProcess, child.errexit, child.xtrace = true, false, false
	for _, pair := range c.Env {
		name, value, _ := strings.Cut(pair, "=")
		child.set(name, variable{values: []string{value}, exported: true})
	}
	child.setParams(params[min(1, len(params)):])
	if len(params) > 0 {
		child.assign("0", params[0])
	}
	return child
}

// Run hands the observer a command that this one starts, as a wrapper does.
func (c Command) Run(args []string) string {
	if len(args) == 0 || !c.walker.enter() {
		return ""
	}
	defer c.walker.leave()
	for _, arg := range args {
		c.walker.spend(len(arg) + 1)
	}
	c.Args = args
	return c.walker.observe(c)
}

// Var returns the value that a variable has for the command, or a [Hole].
func (c Command) Var(name string) string {
	value := join(c.scope.lookup(name))
	for _, pair := range c.Env {
		if rest, ok := strings.CutPrefix(pair, name+"="); ok {
			value = rest
		}
	}
	return value
}

// Stopped reports whether the walk has failed, so that there is no use in going on.
func (c Command) Stopped() bool { return c.walker.err != nil }
