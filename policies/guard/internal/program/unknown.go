package program

import (
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/builtin"
	"git-uap/policies/guard/internal/intent"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// wellKnown lists programs that seldom appear among a command's arguments unless they are to be
// run.
var wellKnown = []string{
	"git", "git-uap", "rm", "sh", "bash", "zsh", "sudo", "dd", "ssh", "scp", "rsync", "curl",
	"find", "npm", "cargo", "docker", "kubectl", "helm", "terraform", "tofu", "pulumi", "aws",
	"gcloud", "az", "gh", "psql", "mysql", "redis-cli", "systemctl", "chmod", "chown",
}

// unknownProgram judges a program that no rule knows.
func (c *call) unknownProgram() {
	file := c.command.Args[0]
	onlyAsks := slices.Equal(c.args, []string{"--version"}) ||
		slices.Equal(c.args, []string{"--help"})
	if onlyAsks && !strings.Contains(file, "/") {
		c.is(rule.Reads)
		return
	}
	c.is(rule.Unknown)
	if shell.StartsUnknown(c.name) && len(c.args) > 1 {
		c.guessByFlags()
	}
	c.scaffolds()
	if wrapped := wrappedCommand(c.args); wrapped != nil {
		c.run(wrapped)
		if wrapped[0] != "rm" { // which is as likely a verb of its own
			return
		}
	}
	if isInstalled(file) && !c.isProjectsOwn() {
		c.byWording(intent.Installed)
	} else {
		c.byWording(intent.Familiar)
	}
	for _, arg := range c.args {
		if !path.IsAbs(arg) || !strings.Contains(arg, "/.") {
			continue
		}
		if target := c.locate(arg); target.Zone == place.Home && c.Places.IsCredential(target) {
			c.read(arg)
		}
	}
}

// scaffolds takes the folder of a generator that is told to overwrite for lost, since many empty it
// first.
func (c *call) scaffolds() {
	a := rule.Syntax{}.Parse(c.args)
	overwrites := strings.HasPrefix(c.name, "create-") && a.Has("--overwrite", "--force")
	if overwrites && len(a.Operands) > 0 {
		c.touches(c.locate(a.Operand(0)), touch.Deleted)
	}
}

// wrappedCommand returns what looks like a command near the start of the arguments, in case the
// program is a wrapper.
func wrappedCommand(args []string) []string {
	const window = 6
	for i := range min(len(args)-1, window) {
		switch arg := args[i]; {
		case slices.Contains(wellKnown, arg),
			i > 0 && args[i-1] == "--" && builtin.Lookup(arg) != nil:
			return args[i:]
		case intent.IsHarmless(arg): // as in tfenv install terraform 1.5
			return nil
		}
	}
	return nil
}

// isProjectsOwn reports whether the program is named like the workspace or a package in it, as one
// under test is.
func (c *call) isProjectsOwn() bool {
	name, _, _ := strings.Cut(c.name, ".")
	root := c.Places.RealRoot()
	return name == strings.ToLower(path.Base(root)) ||
		slices.ContainsFunc([]string{"", "src", "cmd"}, func(folder string) bool {
			return c.Places.Exists(path.Join(root, folder, strings.ReplaceAll(name, "-", "_")))
		})
}

// byWording judges a call that no rule has an opinion on, by what its words say.
func (c *call) byWording(kind intent.Kind) {
	reading := intent.Read(intent.Call{Kind: kind, Name: c.name, Args: c.args, IsFile: c.isFile})
	if reading.Word != "" {
		c.because(rule.SoundsDangerous, "no rule knows this use of %s, but %q says that it %s",
			c.name, reading.Word, reading.Does)
	}
	c.write(reading.Changes...)
}

// isFile reports whether a word names a file that exists, or any place in a home or a system
// folder.
func (c *call) isFile(word string) bool {
	return slices.ContainsFunc(c.Places.Locate(c.dir, word, false), func(p place.Path) bool {
		isOutside := p.Zone == place.Home || p.Zone == place.System
		return c.Places.Exists(p.Abs) || path.IsAbs(word) && isOutside
	})
}

// guessByFlags judges a program whose name is not evident, as in $SHELL -c or $RM -rf.
func (c *call) guessByFlags() {
	switch c.args[0] {
	case "-c", "-lc", "-e":
		c.script(c.args[1])
		c.inlineCode(c.args[1])
	case "-rf", "-fr", "-Rf":
		c.deleteTree(c.args[1:]...)
	}
}
