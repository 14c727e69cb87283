package program

import (
	"git-uap/internal/list"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/rule"
)

var gitCommitSyntax = rule.Syntax{
	Values: rule.Words{
		"-m|--message", "-F|--file", "-C|--reuse-message", "-c|--reedit-message", "-t|--template",
		"--author", "--date", "--fixup", "--squash", "--trailer", "--cleanup",
	},
	Switches: rule.Words{"-n|--no-verify", "--dry-run"},
}

func (c *call) gitCommit(verb string, args []string) {
	// The n of -uno is no flag.
	args = list.Without(args, func(arg string) bool { return arg == "-uno" || arg == "-unormal" })
	a := gitCommitSyntax.Parse(args)
	switch {
	case c.skipsHooks(a):
	case a.Has("--dry-run") && verb == "commit":
		c.is(rule.Checks)
	default:
		c.gitEdit(rule.Edits)
		c.read(a.Values("-F")...)
		c.commits()
	}
}

// skipsHooks refuses a command that would leave the hooks out, and reports whether it did.
// A repository in a temporary folder has none of the guard's.
func (c *call) skipsHooks(a rule.Args) bool {
	skips := (a.Has("--no-verify") || c.hooksAreOff()) && c.gitZone() != place.Scratch
	if skips {
		c.because(rule.SelfProtection, "it skips git's hooks")
	}
	return skips
}

func (c *call) gitMerge(verb string, args []string) {
	a := rule.Syntax{Values: rule.Words{"-m", "-x|--exec", "-s|--strategy", "-X", "--onto"},
		Switches: rule.Words{"--no-verify"}}.Parse(args)
	switch {
	case c.skipsHooks(a):
	case a.Has("--abort", "--continue", "--quit", "--skip"):
		c.gitEdit(rule.Edits)
	default:
		c.gitEdit(rule.Branches)
		c.merges(verb, a)
	}
	if verb == "pull" {
		c.gitRefspecs(a.Operands)
	}
	for _, script := range a.Values("-x") {
		c.script(script)
	}
}

// merges records what a merge, a pull or a rebase does to the branches.
func (c *call) merges(verb string, a rule.Args) {
	if verb == "rebase" && len(a.Operands) > 1 {
		c.switchesTo(a.Operand(1), false)
	}
	if onto := a.Value("--onto"); onto != "" { // it replays only some of the commits
		c.movesBranch("", onto)
	}
	c.commits()
	if here := c.ownCourse(); here != nil && verb == "merge" && !a.Has("--no-commit", "--squash") {
		for _, branch := range a.Operands {
			here.merged[branch] = c.command.Step
		}
	}
}
