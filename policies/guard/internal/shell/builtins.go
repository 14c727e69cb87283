package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"git-uap/internal/list"
)

// changeShell applies a builtin that changes the shell itself, and returns what that prints.
func (w *walker) changeShell(s *scope, c Command) string {
	args := c.Args[1:]
	switch c.Args[0] {
	case "cd":
		s.cd(operands(args), c.Step)
	case "pushd":
		stack := s.lookup(dirStack)
		s.assign(dirStack, slices.Concat(stack[max(0, len(stack)-maxNesting):], []string{s.dir})...)
		s.cd(append(operands(args), Hole), c.Step)
	case "popd":
		s.popd()
	case "eval":
		w.remarkOnCode(c.Text, join(args))
		return w.eval(s, source{text: join(args)}, c.Stdin)
	case "source", ".":
		if len(args) > 0 && c.Content(args[0]) != Hole {
			w.remarkOnCode(c.Text, c.Content(args[0]))
			return w.eval(s, source{text: c.Content(args[0])}, "")
		}
	case "trap", "alias":
		w.deferCode(s, c)
	case "read", "mapfile", "readarray":
		s.read(operands(args), c.Stdin)
	case "unset":
		for _, name := range operands(args) {
			s.assign(name, "")
			s.define(name, nil)
			w.observer.Set(Assignment{Text: c.Text, Name: name})
		}
	case "set":
		if i := slices.Index(args, "--"); i >= 0 {
			s.setParams(args[i+1:])
		}
		s.setOptions(args)
	case "shift":
		s.shift(args)
	case "printf":
		if len(args) > 1 && args[0] == "-v" {
			s.assign(args[1], Printf(args[2:]))
		}
	case "exit":
		s.left = exits
	case "return":
		s.left = returns
	case "break":
		s.left = max(s.left, breaks)
	case "continue":
		s.left = max(s.left, continues)
	}
	return ""
}

// setOptions follows set -e and set -x, and their opposites.
func (s *scope) setOptions(args []string) {
	for i, arg := range args {
		isFlags := len(arg) > 1 && (arg[0] == '-' || arg[0] == '+')
		switch {
		case arg == "--":
			return
		case isFlags && strings.Contains(arg, "e"):
			s.errexit = arg[0] == '-'
		case arg == "errexit" && i > 0:
			s.errexit = args[i-1] == "-o"
		}
		// A file's tracing mostly hangs on a debugging switch, which cannot be settled.
		if isFlags && strings.Contains(arg, "x") {
			s.xtrace = arg[0] == '-' && !s.exact
		} else if arg == "xtrace" && i > 0 {
			s.xtrace = strings.HasPrefix(args[i-1], "-") && !s.exact
		}
	}
}

// stray is where a shell stays when its cd to a missing folder fails.
type stray struct {
	dir string
	cd  *Step
}

// folder returns "" where the next command runs only if the cd succeeded after all.
func (s stray) folder() string {
	if s.cd.Succeeded() {
		return ""
	}
	return s.dir
}

// strayAfter returns where the shell may really be after a cd.
func (s *scope) strayAfter(target string, cd *Step) stray {
	earlier := s.stray.folder()
	from := cmp.Or(earlier, s.dir)
	switch next := path.Clean(Join(from, target)); {
	case !Evident(from + target):
		return stray{}
	case s.machine.Lacks(next):
		return stray{from, cd}
	case earlier != "" && !path.IsAbs(target):
		return stray{next, s.stray.cd}
	}
	return stray{}
}

// deferCode has the code of a trap or an alias walked at the end of its shell.
func (w *walker) deferCode(s *scope, c Command) {
	scripts := operands(c.Args[1:])
	if c.Args[0] == "trap" {
		scripts = scripts[:max(0, min(1, len(scripts)-1))]
	}
	for _, script := range scripts {
		if c.Args[0] == "alias" {
			_, script, _ = strings.Cut(script, "=")
		}
		w.remarkOnCode(c.Text, script)
		later := source{script, w.origin.File, w.origin.Line}
		w.deferred = append(w.deferred, func() {
			last := s.fork()
			last.exact = last.exact || later.file != ""
			w.eval(last, later, "")
		})
	}
}

func operands(args []string) []string {
	return list.Without(args, func(arg string) bool { return len(arg) > 1 && arg[0] == '-' })
}

func (s *scope) cd(args []string, step *Step) {
	var target string
	switch {
	case len(args) == 0:
		target = join(s.lookup("HOME"))
	case args[0] == "-":
		target = join(s.lookup("OLDPWD"))
	default:
		target = args[0]
	}
	s.assign("OLDPWD", s.dir)
	s.stray = s.strayAfter(target, step)
	s.dir = Join(s.dir, target)
	if len(s.dir) > MaxPath {
		s.dir = Hole
	} else if !StartsUnknown(s.dir) {
		s.dir = path.Clean(s.dir) // as the shell does: cd .. undoes a symlink
	}
}

func (s *scope) popd() {
	stack := s.lookup(dirStack)
	if len(stack) == 0 {
		s.dir = Hole
		return
	}
	s.dir, s.stray = stack[len(stack)-1], stray{}
	s.assign(dirStack, stack[:len(stack)-1]...)
}

// read sets variables from standard input. One line, such as the pattern of what find prints, is
// kept.
func (s *scope) read(names []string, stdin string) {
	names = slices.DeleteFunc(names, func(name string) bool { return !syntax.ValidName(name) })
	line := strings.TrimSuffix(stdin, "\n")
	if line == "" || len(names) > 1 || strings.Contains(line, "\n") {
		line = Derived(line)
	}
	for _, name := range names {
		s.assign(name, line)
	}
}

func (s *scope) shift(args []string) {
	n, values := 1, s.lookup(params)
	if len(args) > 0 {
		var err error
		if n, err = strconv.Atoi(args[0]); err != nil {
			n = -1
		}
	}
	if _, counted := s.arguments(); counted && n >= 0 {
		s.setParams(values[min(n, len(values)):])
		return
	}
	if n < 1 || n >= len(values) {
		s.setParams([]string{Hole})
		return
	}
	s.setParams(values[n:])
}
