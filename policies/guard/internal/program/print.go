package program

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// shellBuiltin is a command that changes only the shell, which has already followed it.
func (c *call) shellBuiltin() {
	c.is(rule.Reads)
	c.output = ""
	if c.name == "set" && len(c.args) == 0 {
		c.printsEnvironment()
	}
}

// prints is a program that only reads, and whose output a later command may use as a path or as
// code.
func (c *call) prints() {
	c.is(rule.Reads)
	a := rule.Syntax{}.Parse(c.args)
	first := a.Operand(0)
	switch c.name {
	case "echo":
		c.output = shell.Echo(c.args)
	case "printf":
		c.output = shell.Printf(c.args)
	case "pwd":
		c.output = c.dir + "\n"
	case "mktemp":
		c.mktemp()
	case "date":
		syntax := rule.Syntax{Values: rule.Words{"-d|--date", "-I", "-s|--set"}}
		if syntax.Parse(c.args).Has("-s") {
			c.because(rule.HostChange, "it sets the clock")
		}
		c.output = "1" + shell.Hole
	case "dirname":
		if shell.Evident(first) {
			c.output = path.Dir(path.Clean(first)) + "\n"
		}
	case "basename":
		if shell.Evident(first) && first != "" {
			c.output = strings.TrimSuffix(path.Base(first), a.Operand(1)) + "\n"
		}
	case "realpath", "readlink":
		if target := c.locate(first); target.Zone != place.Unresolved && !target.Guessed {
			c.output = target.Abs + "\n"
		}
	case "ls":
		isPlain := func(operand string) bool { return !place.IsGlob(operand) }
		if len(a.Operands) == 0 {
			c.output = "*" + shell.Some
		} else if !slices.ContainsFunc(a.Operands, isPlain) {
			c.output = shell.SomeOf(strings.Join(a.Operands, "\n"))
		}
	case "printenv":
		if slices.ContainsFunc(a.Operands, c.isCredential) {
			c.output = shell.Secret
		} else if first == "" {
			c.printsEnvironment()
		}
	case "uname":
		onlyName := len(c.args) == 0 || slices.Equal(c.args, []string{"-s"})
		if onlyName && c.inFile() && !c.inContainer {
			names := map[string]string{"linux": "Linux", "darwin": "Darwin"}
			c.output = cmp.Or(names[runtime.GOOS], shell.Hole)
		}
	case "which":
		c.output = pathOf(first)
	}
}

// pathOf returns a path that stands for wherever a program is installed.
func pathOf(program string) string { return shell.SomeOf("/usr/local/bin/" + program) }

func (c *call) mktemp() {
	a := rule.Syntax{Values: rule.Words{"-p", "--suffix"}}.Parse(c.args)
	dir, name := a.Value("-p", "--tmpdir"), a.Operand(0)
	if dir == "" && (name == "" || a.Has("-t", "--tmpdir")) {
		dir = c.command.Var("TMPDIR")
	}
	name = cmp.Or(name, "tmp.XXXXXXXXXX")
	if dir != "" {
		name = dir + "/" + name
	}
	c.write(name)
	c.output = name + "\n"
}
