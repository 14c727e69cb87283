package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// scope is the state of one shell. A fork holds only what it changed, so forking is cheap.
type scope struct {
	parent     *scope
	newProcess bool // sees only the parent's exported variables
	lenient    bool // skips what does not parse
	own        bool // it is the agent's own shell, and no fork of it
	exact      bool // it walks a [File]
	errexit    bool // set -e
	xtrace     bool // set -x
	source     source
	machine    Machine
	stages     []*syntax.Stmt // of the pipeline that it was forked for, from its own on

	dir       string
	stray     stray
	variables map[string]variable
	functions map[string]*function
	left      leaving
}

type variable struct {
	values   []string   // one, unless it is an array
	choices  [][]string // if branches gave it different values
	exported bool
}

// leaving is how far out a shell has jumped, nearest first.
type leaving int

const (
	stays leaving = iota
	continues
	breaks
	returns
	exits
)

// hasLeft reports whether the next statement is surely not reached.
func (s *scope) hasLeft() bool { return s.exact && s.left != stays }

// endsLoop takes in a break or a continue, and reports whether that was the last round.
func (s *scope) endsLoop() bool {
	ends := s.exact && s.left > continues
	if s.left <= breaks {
		s.left = stays
	}
	return ends
}

const (
	params   = "@"
	dirStack = "DIRSTACK"
)

func (s *scope) fork() *scope {
	return &scope{
		parent: s, lenient: s.lenient, exact: s.exact, errexit: s.errexit, source: s.source,
		machine: s.machine, dir: s.dir, stray: s.stray, xtrace: s.xtrace,
	}
}

func (s *scope) set(name string, v variable) {
	if s.variables == nil {
		s.variables = map[string]variable{}
	}
	s.variables[name] = v
}

// assign sets a variable, which stays exported if it was.
func (s *scope) assign(name string, values ...string) {
	old, _ := s.find(name)
	s.set(name, variable{values: values, exported: old.exported})
}

func (s *scope) setParams(values []string) { s.set(params, variable{values: values}) }

func (s *scope) find(name string) (variable, bool) {
	for inherited := false; s != nil; s = s.parent {
		if v, ok := s.variables[name]; ok {
			return v, v.exported || !inherited
		}
		inherited = inherited || s.newProcess
	}
	return variable{}, false
}

// lookup returns the values of a parameter, with a mark for one that the line does not show.
func (s *scope) lookup(name string) []string {
	switch name {
	case "PWD":
		return []string{s.dir}
	case "*":
		name = params
	case "#":
		if args, counted := s.arguments(); counted {
			return []string{strconv.Itoa(len(args))}
		}
		fallthrough
	case "$", "?", "!", "RANDOM", "SECONDS", "LINENO", "PPID", "UID", "EUID":
		return []string{"1" + Hole} // a number, so neither empty nor a path of its own
	}
	if v, ok := s.find(name); ok {
		return v.values
	}
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		if all, ok := s.find(params); ok && n <= len(all.values) {
			return all.values[n-1 : n]
		} else if _, counted := s.arguments(); counted {
			return []string{""}
		}
		return []string{Hole}
	}
	begins := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case name == "IFS":
		return []string{" "}
	case NamesSecret(name):
		return []string{Secret}
	case !s.exact && mayHoldSecret(name) && strings.Contains(s.machine.Getenv(name), Secret):
		return []string{s.machine.Getenv(name)}
	case !s.exact || !syntax.ValidName(name) || slices.ContainsFunc(shellsOwn, begins):
		return []string{Hole}
	}
	return []string{cmp.Or(s.machine.Getenv(name), Unset)}
}

// shellsOwn lists how the names begin of the variables that a shell sets by itself.
var shellsOwn = []string{"BASH", "ZSH", "OSTYPE", "HOST", "PIPESTATUS", "FUNCNAME", "REPLY", "npm_"}

// arguments returns $1 and so on, and whether their number is known.
func (s *scope) arguments() ([]string, bool) {
	all, ok := s.find(params)
	return all.values, ok && s.exact && !slices.ContainsFunc(all.values, StartsUnknown)
}

// count forgets the variable that an arithmetic expression such as n++ or n += 2 changes.
func (s *scope) count(node syntax.Node) {
	var changed syntax.ArithmExpr
	switch node := node.(type) {
	case *syntax.UnaryArithm:
		changed = node.X
	case *syntax.BinaryArithm:
		op := node.Op.String()
		compares := slices.Contains([]string{"==", "!=", "<=", ">="}, op)
		if strings.HasSuffix(op, "=") && !compares {
			changed = node.X
		}
	}
	if word, ok := changed.(*syntax.Word); ok && syntax.ValidName(word.Lit()) {
		s.assign(word.Lit(), "1"+Hole)
	}
}

func (s *scope) function(name string) *function {
	for ; s != nil; s = s.parent {
		if f, ok := s.functions[name]; ok {
			return f
		}
		if s.newProcess {
			break
		}
	}
	return nil
}

func (s *scope) define(name string, f *function) {
	if s.functions == nil {
		s.functions = map[string]*function{}
	}
	s.functions[name] = f
}
