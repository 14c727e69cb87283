package program

import (
	"cmp"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var sedSyntax = rule.Syntax{
	Values:   rule.Words{"-e|--expression", "-f|--file", "-l|--line-length"},
	Switches: rule.Words{"-i|-I|--in-place"},
}

func (c *call) sed() {
	var args []string
	for i, arg := range c.args {
		// BSD gives the suffix a word of its own.
		isSuffix := i > 0 && c.args[i-1] == "-i" && (arg == "" || arg == ".bak")
		switch {
		case strings.HasPrefix(arg, "-i") && len(arg) > 2 && strings.Trim(arg[2:], "Enrsz") != "":
			args = append(args, "-i") // the rest is a backup's suffix
		case !isSuffix:
			args = append(args, arg)
		}
	}
	a := sedSyntax.Parse(args)
	scripts, files := scriptsAndFiles(a)
	c.is(rule.Reads)
	if a.Has("-i") {
		c.write(files...)
	} else {
		c.read(files...)
	}
	edit := sedEdit{call: c, lines: c.someOfInput(files)}
	for _, script := range scripts {
		for script != "" {
			script = edit.step(script)
		}
	}
	// Lines may come out changed or as they went in.
	c.output = edit.prefix + shell.Derived(edit.lines) + "\n" + edit.lines
}

type sedEdit struct {
	*call
	lines string
	// prefix is what it puts before each line, which may make a command of it.
	prefix string
}

// step judges the first command of a script, and returns the rest.
func (c *sedEdit) step(script string) string {
	script = strings.TrimLeft(script, " \t\n;{}!0123456789$,~+IM")
	if script == "" {
		return ""
	}
	letter, rest := script[0], script[1:]
	switch {
	case letter == '/':
		_, rest = cutUnescaped(rest, '/')
		return rest
	case letter == '\\' && rest != "":
		_, rest = cutUnescaped(rest[1:], rest[0])
		return rest
	case (letter == 's' || letter == 'y') && rest != "":
		delimiter := rest[0]
		pattern, rest := cutUnescaped(rest[1:], delimiter)
		replacement, rest := cutUnescaped(rest, delimiter)
		if pattern == "^" || pattern == ".*" {
			c.prefix, _, _ = strings.Cut(replacement, "&")
		}
		after := strings.TrimLeft(rest, "0123456789gpiImMe")
		if strings.Contains(rest[:len(rest)-len(after)], "e") {
			c.script(replacement + " " + shell.Derived(c.lines))
		}
		return after
	case strings.ContainsRune(":btT", rune(letter)): // a label follows
		if end := strings.IndexAny(rest, ";\n"); end >= 0 {
			return rest[end:]
		}
		return ""
	case !strings.ContainsRune("wWrRe#aic", rune(letter)):
		return rest
	}
	argument, rest := cutUnescaped(rest, '\n')
	argument = strings.TrimSpace(argument)
	switch letter {
	case 'w', 'W':
		c.write(argument)
	case 'r', 'R':
		c.read(argument)
	case 'e':
		c.script(cmp.Or(argument, c.lines))
	}
	return rest
}
