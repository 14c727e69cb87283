package program

import (
	"cmp"
	"path"
	"strings"

	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

var gitWorktreeSyntax = rule.Syntax{
	Values: rule.Words{"-b", "-B", "--reason"}, Switches: rule.Words{"-f|--force", "-d|--detach"},
}

func (c *call) gitWorktree(args []string) {
	a := gitWorktreeSyntax.Parse(args)
	switch a.Operand(0) {
	case "list", "":
		c.is(rule.Reads)
	case "prune", "repair", "lock", "unlock":
		c.gitEdit(rule.Edits)
	case "remove":
		c.gitEdit(rule.Branches)
		c.removesWorktree(a.Operand(1), a.Has("-f"))
	case "add":
		c.gitEdit(rule.Branches)
		c.addsWorktree(a)
	default:
		c.gitEdit(rule.Branches)
		if target := c.locate(a.Operand(len(a.Operands) - 1)); target.Zone == place.System {
			c.writeAt(target)
		}
	}
}

// addsWorktree follows git, which makes one only in a new or empty folder, by custom beside this
// one.
func (c *call) addsWorktree(a rule.Args) {
	target, start := c.locate(a.Operand(1)), a.Operand(2)
	if target.Zone == place.System && !c.isBesideCheckout(target.Abs) {
		c.writeAt(target)
		return
	}
	if a.Has("-B") && c.mayBeBranch(a.Value("-B")) {
		c.dropsBranches(a.Values("-B"), cmp.Or(start, "HEAD"))
	}
	isNew := target.Zone != place.Unresolved && !target.Wild && !c.Places.Exists(target.Abs)
	if !isNew || c.ownCourse() == nil || !c.Places.AllWorktrees {
		return
	}
	c.Places.MakesWorktree(target.Abs)
	c.Places.Makes(target.Abs)
	branch := cmp.Or(a.Value("-b", "-B"), start, path.Base(target.Abs))
	if a.Has("-b", "-B") {
		c.makesBranch(branch, start, !a.Has("--no-track"))
	}
	if a.Has("-d") || !shell.Evident(branch) {
		branch = ""
	}
	c.courseAt(target.Abs).switches = []branchSwitch{{branch: branch, step: c.command.Step}}
}

// isBesideCheckout reports whether a path is in a folder of projects, such as /var/www, that also
// holds this one.
func (c *call) isBesideCheckout(abs string) bool {
	projects := path.Dir(c.Places.RealRoot())
	return rule.Glob("/{opt/*,srv/*,var/www,usr/src}{,/*}", projects) && place.Within(abs, projects)
}

// removesWorktree looks for work in a worktree, which is named by its path or by the end of that.
// Git looks for itself unless it is forced, but overlooks ignored files either way.
func (c *call) removesWorktree(name string, forced bool) {
	target := c.locate(name)
	for _, dir := range c.Places.OtherWorktrees() {
		if strings.HasSuffix(dir, "/"+name) && !c.Places.Exists(target.Abs) {
			target = c.locate(dir)
		}
	}
	c.touches(target, touch.Deleted)
	switch exists := c.Places.Exists(target.Abs); {
	case !forced, target.Zone == place.Scratch:
	case exists && c.Places.IsWorktree(target.Abs):
		c.deletesCheckout(target)
	case !exists && (c.Places.IsWorktree(target.Abs) || c.isVouchedFor()): // the line's own
	default:
		c.because(rule.DiscardsWork, "it removes a worktree, with whatever is not committed there")
	}
}
