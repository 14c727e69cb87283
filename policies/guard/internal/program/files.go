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

var removeSyntax = rule.Syntax{Switches: rule.Words{"-r|-R|--recursive", "--no-preserve-root"}}

func (c *call) remove() {
	syntax := removeSyntax
	if c.name == "shred" {
		syntax.Values = rule.Words{"-n|--iterations", "-s|--size"}
	}
	a := syntax.Parse(c.args)
	// A word that is not known may be flags, as in rm $FLAGS dir.
	hiddenFlags := func(arg string) bool {
		return strings.HasPrefix(arg, "-") && !shell.Evident(arg)
	}
	recursive := a.Has("-r") || slices.ContainsFunc(c.args, hiddenFlags)
	switch {
	case len(c.args) == 1 && c.asksForHelp(a):
	case len(a.Operands) == 0:
		c.is(rule.Deletes)
	case c.name == "rmdir":
		c.each(a.Operands, false, c.amendAt) // only empty folders go
	case c.name == "shred":
		c.deleteFile(a.Operands...)
		c.write(a.Operands...)
	case recursive:
		c.deleteTree(a.Operands...)
	default:
		c.deleteFile(a.Operands...)
	}
}

var copySyntax = rule.Syntax{
	Values: rule.Words{
		"-t|--target-directory", "-S|--suffix", "-m|--mode", "-o|--owner", "-g|--group",
		"--no-preserve", "--sparse",
	},
	Switches: rule.Words{
		"-T|--no-target-directory", "-s|--symbolic", "-d|--directory",
		"-r|-R|-a|--recursive|--archive",
	},
}

// copy is cp, mv, ln and install.
func (c *call) copy() {
	a := copySyntax.Parse(c.args)
	if c.asksForHelp(a) {
		return
	}
	sources, destination := a.Operands, a.Value("-t")
	switch {
	case c.name == "install" && a.Has("-d"):
		c.amend(sources...)
		return
	case destination == "" && len(sources) > 1:
		sources, destination = sources[:len(sources)-1], sources[len(sources)-1]
	case destination == "":
		destination = "."
	}
	c.is(rule.Edits)
	exact, symbolic, recursive := a.Has("-T"), a.Has("-s"), a.Has("-r")
	intoDir := a.Has("-t") || len(sources) > 1
	for _, source := range sources {
		target := destination
		if !exact {
			target = c.into(destination, source, intoDir)
		}
		// A copy that is named like a credential, as .env.bak is, stays as well guarded as its
		// source.
		staysGuarded := c.inWorkspace(source) && c.Places.IsCredential(c.locate(target))
		backups := c.backupsOf(a, source, target)
		switch c.name {
		case "mv":
			if !staysGuarded && c.Places.IsCredential(c.locate(source)) {
				c.read(source)
			}
			c.move(source, target)
		case "ln":
			c.link(source, target, symbolic)
		default:
			if !staysGuarded {
				c.readTree(source)
			}
			if c.replace(target, recursive); recursive {
				c.copiesKeys([]string{source})
			}
		}
		c.backups = append(c.backups, backups...)
		if content := c.command.Content(source); content != shell.Hole && c.name != "ln" {
			c.command.Wrote(target, content)
			c.overwrites(target, content)
		} else {
			c.swapsEnvFile(source, target)
		}
	}
}

// replace judges a path that is written, with what it holds if tree is set.
func (c *call) replace(word string, tree bool) {
	c.each([]string{word}, true, func(target place.Path) {
		isSubtree := tree && target.Zone == place.Workspace && target.Abs != c.Places.RealRoot()
		if isSubtree && c.Places.HoldsGuarded(target) {
			c.changesGuard(target)
		}
		c.writeAt(target)
	})
}

func (c *call) move(source, target string) {
	if c.locate(target).Zone == place.Stream {
		c.deleteTree(source)
		c.because(rule.DeletesOutside, "it moves files onto a device")
		return
	}
	c.replace(target, true)
	c.each([]string{source}, false, func(from place.Path) {
		switch {
		case from.Zone == place.Unresolved:
			c.writeAt(from)
		case from.Zone == place.Workspace && !c.holdsRepository(from) &&
			!c.Places.HoldsHistory(from):
			c.amendAt(from)
			if !from.Wild && c.Places.HoldsGuarded(from) {
				c.changesGuard(from)
			}
		default:
			c.deleteAt(from, !from.Wild && c.Places.IsDir(from.Abs))
		}
	})
}

func (c *call) link(source, name string, symbolic bool) {
	c.each([]string{name}, false, func(link place.Path) {
		c.writeAt(link)
		if symbolic && link.Zone != place.Unresolved && shell.Evident(source) {
			c.Places.Link(link.Abs, source)
		}
	})
	if !symbolic {
		c.read(source)
		c.amend(source) // a hard link is a second way to change the same file
	}
}

func (c *call) truncate() {
	a := rule.Syntax{Values: rule.Words{"-s|--size", "-r|--reference"}}.Parse(c.args)
	c.is(rule.Reads)
	for _, file := range a.Operands {
		c.write(file)
		if a.Value("-s") == "0" {
			c.overwrites(file, "")
		}
	}
}

func (c *call) dd() {
	c.is(rule.Reads)
	for _, arg := range c.args {
		key, file, _ := strings.Cut(arg, "=")
		file = c.homePath(file)
		switch key {
		case "if":
			c.read(file)
		case "of":
			c.write(file)
		}
	}
}

// copiesKeys judges folders that are copied or packed whole, and may hold the agent's key.
func (c *call) copiesKeys(sources []string) {
	leavesGitOut := func(arg string) bool {
		_, pattern, _ := strings.Cut(strings.TrimPrefix(arg, "--exclude"), "=")
		return rule.Glob("{,*/,\\*}{.git,.\\*}{,/,/\\*,\\*,/\\*\\*}", cmp.Or(pattern, arg))
	}
	excludes := rule.AnyGlob([]string{"--exclude*", "-x", "-C"}, c.args...)
	byPattern := excludes && slices.ContainsFunc(c.args, leavesGitOut)
	if byPattern || slices.Contains(c.args, "--exclude-vcs") {
		return
	}
	c.each(sources, true, func(source place.Path) {
		switch {
		case source.Wild || c.Places.PrivateBelow(source) == "":
		case path.Base(source.Abs) == ".git":
			c.because(rule.SelfProtection,
				"it copies .git with the agent's signing key; `git clone` leaves that out")
		default:
			c.because(rule.Secrets, "it copies %s with git uap's signing key in it; leave .git out",
				c.describe(source))
		}
	})
}
