package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// search is what a find has asked for so far.
type search struct {
	roots    []string
	names    []string // any of which a file's name matches
	narrowed bool     // by a test that only running it can settle
	shallow  bool
	group    group   // the innermost
	outer    []group // those around it
}

// group is what the tests in a pair of parentheses say about content. Links and empty files and
// folders have none.
type group struct {
	empty      bool // the present alternative finds nothing with content
	othersFull bool // an earlier one may
}

// onlyEmpty reports whether an action here reaches nothing with content.
func (s search) onlyEmpty() bool {
	return s.group.empty || slices.ContainsFunc(s.outer, func(g group) bool { return g.empty })
}

// follow takes the operators, since a test holds only for its own alternative.
func (s *search) follow(word string) {
	switch last := len(s.outer) - 1; {
	case word == "(":
		s.outer, s.group = append(s.outer, s.group), group{}
	case word == "-o" || word == "-or" || word == ",":
		s.group = group{othersFull: s.group.othersFull || !s.group.empty}
	case word == ")" && last >= 0:
		inner := s.group
		s.group, s.outer = s.outer[last], s.outer[:last]
		s.group.empty = s.group.empty || inner.empty && !inner.othersFull
	}
}

// found returns globs that cover what the search finds.
func (s search) found() []string {
	names := s.names
	if len(names) == 0 {
		names = []string{"*"}
	}
	var globs []string
	for _, name := range names {
		lines := below(s.roots, name)
		if s.shallow {
			lines = strings.ReplaceAll(lines, "/**/", "/")
		}
		if s.narrowed || len(s.names) > 0 && name != "*" {
			lines = shell.SomeOf(lines)
		}
		globs = append(globs, strings.Split(strings.TrimSuffix(lines, "\n"), "\n")...)
	}
	return globs
}

// below returns a line for each root: the glob of what lies at any depth in it, and matches name.
func below(roots []string, name string) string {
	if len(roots) == 0 {
		roots = []string{"."}
	}
	var globs strings.Builder
	for _, root := range roots {
		globs.WriteString(strings.TrimSuffix(root, "/") + "/**/" + name + "\n")
	}
	return globs.String()
}

const maxSearchTerms = 64

func (c *call) find() {
	var s search
	args := c.args
	for len(args) > 0 && slices.Contains([]string{"-H", "-L", "-P", "-E", "-x", "--"}, args[0]) {
		args = args[1:]
	}
	for len(args) > 0 && strings.IndexAny(args[0], "-(!") != 0 {
		s.roots, args = append(s.roots, args[0]), args[1:]
	}
	c.is(rule.Reads)
	if len(s.roots) > maxSearchTerms {
		s.roots = []string{shell.Hole}
	}
	for negated := false; len(args) > 0 && !c.command.Stopped(); {
		word := args[0]
		s.follow(word)
		args = c.findPrimary(&s, word, args[1:], negated)
		negated = word == "!" || word == "-not"
	}
	c.output = strings.Join(s.found(), "\n") + "\n"
	if s.narrowed || len(s.names) > 0 {
		c.output = shell.SomeOf(c.output)
	}
}

// findPrimary takes one test or action, and returns the arguments after it.
func (c *call) findPrimary(s *search, word string, args []string, negated bool) []string {
	value, rest := "", args
	if len(args) > 0 {
		value, rest = args[0], args[1:]
	}
	switch word {
	case "-name", "-iname", "-path", "-ipath", "-wholename", "-regex", "-iregex":
		s.narrowed = s.narrowed || negated || !strings.HasSuffix(word, "name")
		if !negated && len(s.names) < maxSearchTerms {
			s.names = append(s.names, nameIn(word, value))
		}
		return rest
	case "-maxdepth":
		s.shallow = value == "1"
		return rest
	case "-type", "-mindepth", "-printf":
		if word == "-type" && !strings.ContainsAny(value, "fd") {
			s.group.empty, s.narrowed = !negated, true
		}
		return rest
	case "-size":
		s.group.empty, s.narrowed = !negated && value == "0", true
		return rest
	case "-prune":
		s.narrowed = true
		if value == "-o" || value == "-or" {
			s.names = nil // the names so far are what it leaves out
		}
	case "-empty":
		s.group.empty, s.narrowed = !negated, true
	case "-fprint", "-fprint0", "-fprintf", "-fls":
		c.write(value)
		return rest
	case "-delete":
		c.findDelete(*s)
	case "-exec", "-execdir", "-ok", "-okdir":
		end := slices.IndexFunc(args, func(arg string) bool { return arg == ";" || arg == "+" })
		if end < 0 {
			end = len(args)
		}
		c.runOnEach(args[:end], "{}", s.found())
		s.narrowed = true
		return args[min(end+1, len(args)):]
	case "-depth", "-xdev", "-mount", "-print", "-print0", "-ls", "-follow", "-o", "-or", "-a",
		"-and", "-not":
	default:
		s.narrowed = s.narrowed || strings.HasPrefix(word, "-")
	}
	return args
}

// nameIn returns a glob for a name that everything which passes a test has, or lies below.
func nameIn(test, pattern string) string {
	if !strings.HasSuffix(test, "regex") {
		return path.Base(cmp.Or(strings.TrimSuffix(pattern, "/*"), "*"))
	}
	_, extension, ok := strings.Cut(strings.TrimSuffix(pattern, "$"), `\.`)
	if ok && !strings.ContainsAny(extension, `\.*+?[(|/`) {
		return "*." + extension
	}
	return "*"
}

func (c *call) findDelete(s search) {
	c.because(rule.Unknown, "what it deletes is known only when it runs")
	onlyEmpty := s.onlyEmpty()
	for _, glob := range s.found() {
		c.wherever(func(p part) {
			p.each([]string{glob}, false, func(target place.Path) {
				if !onlyEmpty || target.Zone != place.Workspace {
					p.deleteAt(target, false)
				}
			})
		})
	}
}

var fdSyntax = rule.Syntax{
	Values: rule.Words{
		"-e|--extension", "-t|--type", "-d|--max-depth", "-E|--exclude", "-S|--size",
		"-j|--threads",
	},
}

func (c *call) fd() {
	own, command := c.args, []string(nil)
	executes := func(arg string) bool { return rule.Glob("{-x,-X,--exec,--exec-batch}", arg) }
	if i := slices.IndexFunc(own, executes); i >= 0 {
		own, command = own[:i], own[i+1:]
	}
	a := fdSyntax.Parse(own)
	s := search{roots: a.Rest(), narrowed: true}
	if extension := a.Value("-e"); extension != "" {
		s.names = []string{"*." + extension}
	} else if pattern := a.Operand(0); pattern != "" && !strings.ContainsAny(pattern, `.*+?^$[(\`) {
		s.names = []string{"*" + pattern + "*"}
	}
	c.is(rule.Reads)
	if len(command) > 0 {
		if !strings.Contains(strings.Join(command, " "), "{}") {
			command = append(slices.Clip(command), "{}")
		}
		c.runOnEach(command, "{}", s.found())
	}
	c.output = strings.Join(s.found(), "\n") + "\n"
}
