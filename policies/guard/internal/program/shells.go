package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var shellSyntax = rule.Syntax{
	Values: rule.Words{"-o", "-O", "--rcfile", "--init-file"}, Switches: rule.Words{"-c|--command"},
}

func (c *call) shell() {
	args := slices.Clone(c.args)
	for i := 0; i < len(args) && strings.IndexAny(args[i], "+-") == 0; i++ {
		args[i] = "-" + args[i][1:] // +e is read like -e
	}
	a := shellSyntax.ParseLeading(args)
	switch {
	case a.Has("--help", "--version"):
		c.is(rule.Reads)
	case a.Has("-n") && !a.Has("-i"):
		c.is(rule.Checks)
	case a.Has("-c") && len(a.Operands) > 0:
		c.is(rule.Reads)
		c.output = c.command.Script(a.Operands[0], a.Operands[1:]...)
	case len(a.Operands) > 0 && a.Operands[0] != "-" && !a.Has("-s"):
		c.is(rule.Unknown)
		script := c.args[len(c.args)-len(a.Operands):]
		c.runsShellFile(script)
		c.namesScript(script)
	default:
		c.shellOnInput(append([]string{c.name}, a.Operands...))
	}
}

// shellOnInput judges a shell that takes its commands from standard input.
func (c *call) shellOnInput(params []string) {
	script := c.command.Stdin
	if script == "" {
		c.opensShell()
		return
	}
	c.is(rule.Reads)
	if file, ok := c.fed(); ok {
		c.within(file, params, func() { c.execute(file, params...) })
	}
	c.command.Stdin = shell.Hole
	c.output = c.here().Script(script, params...)
}

func (c *call) opensShell() {
	if c.inContainer {
		c.is(rule.Unknown)
	} else {
		c.is(rule.OpenShell)
	}
}

// commandBuiltin is the shell's command, which finds or runs a program.
func (c *call) commandBuiltin() {
	if a := (rule.Syntax{}).ParseLeading(c.args); a.Has("-v", "-V") || len(a.Operands) == 0 {
		c.is(rule.Reads)
		c.output = pathOf(a.Operand(0))
	} else {
		c.run(a.Operands)
	}
}
