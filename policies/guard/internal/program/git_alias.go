package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// gitExtension judges a verb that is not git's own: an alias, or else a program named git-VERB.
func (c *call) gitExtension(verb string, args []string) {
	alias := slices.Concat(c.configured, c.overrides).Last("alias." + verb)
	here := c.courseAt(c.locate(".").Abs)
	if alias.Value == "" && here != nil && !c.inContainer {
		config, _ := c.shared(here).Config() // if git cannot read it, it runs no alias either
		alias = config.Last("alias." + verb)
	}
	if alias.Value == "" {
		c.run(append([]string{"git-" + verb}, args...))
		return
	}
	script, isShell := strings.CutPrefix(alias.Value, "!")
	if !isShell {
		script = "git " + script
	} else if here != nil {
		c.dir = here.Root
	}
	file := shell.File{Text: script + ` "$@"`}
	if alias.File != "" {
		file.Origin = c.originOfAlias(verb, shell.Join(here.Root, alias.File))
		c.remember("alias."+verb, alias.Value)
	}
	outer := c.configured
	c.configured = slices.Concat(outer, c.overrides) // git hands -c on to the commands of an alias
	c.once("alias."+verb, func() { c.execute(file, append([]string{verb}, args...)...) })
	c.configured = slices.Delete(c.configured, len(outer), len(outer)+len(c.overrides))
	c.is(rule.Reads)
}

func (c *call) originOfAlias(verb, file string) shell.Origin {
	target := c.locate(file)
	text, _ := c.Places.Text(target.Abs)
	line := slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool {
		key, _, _ := strings.Cut(line, "=")
		return strings.EqualFold(strings.TrimSpace(key), verb)
	})
	return shell.Origin{File: c.describe(target), Line: max(line, 0) + 1}
}
