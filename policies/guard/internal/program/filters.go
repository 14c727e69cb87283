package program

import (
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// input returns the content of files, or else what is piped in.
func (c *call) input(files []string) string {
	if len(files) == 0 {
		return c.command.Stdin
	}
	var content strings.Builder
	for _, file := range files {
		if content.Len() > shell.MaxBytes {
			return content.String() + shell.Hole
		}
		content.WriteString(c.command.Content(file))
	}
	return content.String()
}

// scriptsAndFiles reads the arguments of sed, awk or grep, whose first operand is its script
// unless a flag gives one.
func scriptsAndFiles(a rule.Args) (scripts, files []string) {
	if a.Has("-e", "-f") {
		return a.Values("-e"), a.Operands
	}
	return list.First(a.Operands, 1), a.Rest()
}

// someOfInput is the output of a filter. One that looks through a credential may not print it.
func (c *call) someOfInput(files []string) string {
	return shell.SomeOf(strings.ReplaceAll(c.input(files), shell.Secret, shell.Hole))
}

func (c *call) cat() {
	files := rule.Syntax{}.Parse(c.args).Operands
	c.is(rule.Reads)
	c.read(c.exposed(files)...)
	c.output = c.input(files)
	c.passesOn(files...)
}

// passesOn records files whose text goes to the next command, or into a value.
func (p part) passesOn(files ...string) {
	const maxPrinted = 32
	p.feed = nil
	for _, file := range files {
		p.feed = append(p.feed, shell.Join(p.dir, file))
		if abs := p.locate(file).Abs; len(p.printed) < maxPrinted {
			p.printed = append(p.printed, abs)
		}
	}
}

// exposed leaves out the workspace's own files if they only become variables, as they would with
// source.
func (c *call) exposed(files []string) []string {
	if !c.command.Loads {
		return files
	}
	return list.Without(files, c.inWorkspace)
}

func (c *call) tee() {
	c.is(rule.Reads)
	a := rule.Syntax{}.Parse(c.args)
	for _, file := range a.Operands {
		if a.Has("-a", "--append") {
			c.amend(file)
			c.command.Appended(file, c.command.Stdin)
		} else {
			c.write(file)
			c.command.Wrote(file, c.command.Stdin)
		}
	}
	c.output = c.command.Stdin
}
