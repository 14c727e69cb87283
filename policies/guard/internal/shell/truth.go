package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// truth is what is known of an exit status. Nothing is, outside a [File].
type truth struct {
	known, holds bool
	// assumed says that it rests on a variable being unset, which the agent's shell may yet have.
	// That is reason enough to skip a branch, but not to believe that the script ends.
	assumed bool
}

func surely(holds bool) truth { return truth{known: true, holds: holds} }

func (t truth) is(holds bool) bool { return t.known && t.holds == holds }

func (t truth) not() truth {
	t.holds = !t.holds
	return t
}

func (t truth) and(other truth) truth {
	switch {
	case t.is(false):
		return t
	case other.is(false), t.known && other.known:
		other.assumed = other.assumed || t.assumed
		return other
	}
	return truth{}
}

func (t truth) or(other truth) truth { return t.not().and(other.not()).not() }

// settle returns the status of a command that only tests something.
func (s *scope) settle(args []string) truth {
	switch last := len(args) - 1; {
	case !s.exact:
	case args[0] == "true", args[0] == ":", args[0] == "false":
		return surely(args[0] != "false")
	case args[0] == "test":
		return s.test(args[1:])
	case args[0] == "[" && last > 0:
		return s.test(args[1:last])
	case args[0] == "getopts" && last == 2:
		return s.getopts(args[1], args[2])
	case slices.Contains([]string{"command", "which", "type", "hash"}, args[0]):
		if names := operands(args[1:]); len(names) == 1 && s.machine.HasProgram(names[0]) {
			return surely(true)
		}
	}
	return truth{}
}

// test is the program of that name.
func (s *scope) test(args []string) truth {
	const longest = 16
	if len(args) > longest {
		return truth{}
	}
	if i := slices.Index(args, "-o"); i > 0 && len(args) > 3 {
		return s.test(args[:i]).or(s.test(args[i+1:]))
	}
	if i := slices.Index(args, "-a"); i > 0 && len(args) > 3 {
		return s.test(args[:i]).and(s.test(args[i+1:]))
	}
	switch {
	case len(args) == 0:
		return surely(false)
	case len(args) == 1:
		return s.unary("-n", args[0])
	case args[0] == "!":
		return s.test(args[1:]).not()
	case len(args) == 2:
		return s.unary(args[0], args[1])
	case len(args) == 3:
		return compare(args[0], args[1], args[2])
	}
	return truth{}
}

// expression is what stands in [[ ]].
func (w *walker) expression(s *scope, node syntax.TestExpr) truth {
	if !w.enter() {
		return truth{}
	}
	defer w.leave()
	switch node := node.(type) {
	case *syntax.Word:
		return s.unary("-n", w.text(s, node))
	case *syntax.ParenTest:
		return w.expression(s, node.X)
	case *syntax.UnaryTest:
		if word, ok := node.X.(*syntax.Word); ok && node.Op != syntax.TsNot {
			return s.unary(node.Op.String(), w.text(s, word))
		}
		return w.expression(s, node.X).not()
	case *syntax.BinaryTest:
		x, _ := node.X.(*syntax.Word)
		y, _ := node.Y.(*syntax.Word)
		switch node.Op {
		case syntax.AndTest:
			return w.expression(s, node.X).and(w.expression(s, node.Y))
		case syntax.OrTest:
			return w.expression(s, node.X).or(w.expression(s, node.Y))
		case syntax.TsMatch, syntax.TsMatchShort:
			return matches(w.text(s, x), w.text(s, y))
		case syntax.TsNoMatch:
			return matches(w.text(s, x), w.text(s, y)).not()
		}
		return compare(w.text(s, x), node.Op.String(), w.text(s, y))
	}
	return truth{}
}

// unary knows of a file only that it is there, since the script may yet make one that is not.
func (s *scope) unary(operator, operand string) truth {
	switch operator {
	case "-z":
		return s.unary("-n", operand).not()
	case "-n":
		if Fill(operand, "") != "" {
			return surely(true)
		}
		return compare(operand, "!=", "")
	case "-e", "-f", "-d", "-x", "-r":
		exists, isDir := s.machine.Stat(Join(s.dir, operand))
		if exists && operator != "-x" && operator != "-r" {
			return surely(operator == "-e" || isDir == (operator == "-d"))
		}
	}
	return truth{}
}

// plain returns the value that a test sees. A glob may stand for the files that it matches.
func plain(value string) (text string, basis truth) {
	text = strings.ReplaceAll(value, Unset, "")
	known := Evident(text) && !strings.Contains(text, "*")
	return text, truth{known: known, assumed: text != value}
}

func compare(left, operator, right string) truth {
	a, result := plain(left)
	b, other := plain(right)
	if !result.known || !other.known {
		return truth{}
	}
	result.assumed = result.assumed || other.assumed
	if operator == "=" || operator == "==" || operator == "!=" {
		result.holds = (a == b) == (operator != "!=")
		return result
	}
	x, errX := strconv.Atoi(a)
	y, errY := strconv.Atoi(b)
	orders, isOrder := map[string][]int{
		"-eq": {0}, "-ne": {-1, 1}, "-lt": {-1}, "-le": {-1, 0}, "-gt": {1}, "-ge": {0, 1},
	}[operator]
	if errX != nil || errY != nil || !isOrder {
		return truth{}
	}
	result.holds = slices.Contains(orders, cmp.Compare(x, y))
	return result
}

// matches holds a value against a pattern, in which * also crosses slashes.
func matches(value, pattern string) truth {
	if pattern == "*" {
		return surely(true)
	}
	text, result := plain(value)
	if !result.known || !Evident(pattern) || len(text)+len(pattern) > MaxPath {
		return truth{}
	}
	flat := strings.NewReplacer("/", "\x01", "[!", "[^")
	holds, err := path.Match(flat.Replace(pattern), flat.Replace(text))
	result.known, result.holds = err == nil && !strings.Contains(pattern, "[:"), holds
	return result
}

// getopts takes the next of the script's flags.
func (s *scope) getopts(letters, name string) truth {
	args, counted := s.arguments()
	at, err := strconv.Atoi(strings.Replace(join(s.lookup("OPTIND")), Unset, "1", 1))
	s.assign(name, Hole)
	s.assign("OPTARG", Hole)
	switch {
	case !counted || err != nil || at < 1:
		return truth{}
	case at > len(args) || !strings.HasPrefix(args[at-1], "-"):
		s.assign("OPTIND", strconv.Itoa(at))
		return surely(false)
	}
	letter := args[at-1][1:]
	takesValue := strings.Contains(letters, letter+":")
	lacksValue := takesValue && at == len(args)
	if len(letter) != 1 || !strings.Contains(letters, letter) || lacksValue {
		s.assign("OPTIND", Hole)
		return truth{}
	}
	if takesValue {
		s.assign("OPTARG", args[at])
		at++
	}
	s.assign(name, letter)
	s.assign("OPTIND", strconv.Itoa(at+1))
	return surely(true)
}
