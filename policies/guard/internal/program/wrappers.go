package program

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"git-uap/policies/guard/rule"
)

var sudoSyntax = rule.Syntax{
	Values: rule.Words{
		"-u|--user", "-g|--group", "-p|--prompt", "-C|--close-from", "-D|--chdir", "-h|--host",
		"-R|--chroot", "-r|--role", "-t|--type", "-T|--command-timeout", "-U|--other-user",
	},
	Switches: rule.Words{"-e|--edit", "-l|--list", "-s|--shell", "-i|--login"},
}

func (c *call) sudo() {
	a := sudoSyntax.ParseLeading(c.args)
	c.chdir(a.Value("-D"))
	command := c.takeAssignments(a.Operands)
	c.asAnotherUser(func() {
		switch {
		case a.Has("-e"), c.name == "sudoedit":
			c.write(command...)
		case len(command) == 0 && a.Has("-s", "-i"):
			c.shellOnInput(nil)
		case len(command) == 0, a.Has("-l"):
			c.is(rule.Reads)
		case len(command) == 1 && a.Has("-s", "-i"):
			c.script(command[0])
		default:
			c.run(command)
		}
	})
}

func (c *call) su() {
	a := rule.Syntax{Values: rule.Words{"-c|--command|--session-command", "-s|--shell",
		"-g|--group", "-u|--user"}}.Parse(c.args)
	c.asAnotherUser(func() {
		switch {
		case a.Has("-u") && len(a.Operands) > 0:
			c.run(a.From(0))
		case a.Has("-c"):
			c.script(a.Value("-c"))
		case !c.asksForHelp(a):
			c.shellOnInput(nil)
		}
	})
}

// takeAssignments moves the leading NAME=value words into the command's environment.
func (c *call) takeAssignments(words []string) []string {
	c.command.Env = slices.Clone(c.command.Env)
	for len(words) > 0 {
		name, value, ok := strings.Cut(words[0], "=")
		if !ok || !syntax.ValidName(name) {
			break
		}
		c.setVariable(name, value)
		c.command.Env, words = append(c.command.Env, words[0]), words[1:]
	}
	return words
}

var envSyntax = rule.Syntax{
	Values:   rule.Words{"-u|--unset", "-C|--chdir", "-S|--split-string", "-P", "-a|--argv0"},
	Switches: rule.Words{"-i|--ignore-environment"},
}

func (c *call) env() {
	a := envSyntax.ParseLeading(c.args)
	for _, name := range a.Values("-u") {
		c.setVariable(name, "")
	}
	c.chdir(a.Value("-C"))
	words, cleared := a.Operands, a.Has("-i")
	if a.Operand(0) == "-" {
		words, cleared = words[1:], true
	}
	command := c.takeAssignments(words)
	changed := c.setting
	changed.unmarked = c.unmarked || cleared
	c.with(changed, func() {
		switch {
		case a.Has("-S"):
			c.script("env "+a.Value("-S")+` "$@"`, append([]string{"env"}, command...)...)
		case len(command) > 0:
			c.run(command)
		default:
			c.printsEnvironment()
		}
	})
}
