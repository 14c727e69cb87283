package program

import (
	"cmp"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

// gitDrops records a change that can lose commits.
func (c *call) gitDrops() {
	c.gitEdit(rule.Edits)
	if c.gitZone() != place.Scratch {
		c.is(rule.DiscardsHistory)
	}
}

func (c *call) gitRefs(verb string, args []string) {
	a := rule.Syntax{
		Values:   rule.Words{"-m|--message", "-F|--file", "--sort", "--format", "--points-at"},
		Switches: rule.Words{"-d|--delete", "-l|--list", "--dry-run", "-f|--force"},
	}.Parse(args)
	first := a.Operand(0)
	movesBranch := first == "HEAD" || strings.HasPrefix(first, checkout.Heads) ||
		a.Has("--stdin", "-d")
	switch {
	case onlyShowsRefs(verb, a):
		c.is(rule.Reads)
		if verb == "symbolic-ref" && a.Has("--short") && first == "HEAD" {
			c.printsBranch()
		}
	case verb != "tag" && isOwnRef(first),
		a.Has("--stdin") && strings.Contains(c.command.Stdin, "refs/uap"):
		c.movesOwnRef()
	case verb == "symbolic-ref", verb == "update-ref" && movesBranch:
		c.gitEdit(rule.Branches)
		if branch, ok := strings.CutPrefix(first, checkout.Heads); ok && verb == "update-ref" {
			c.movesBranch(branch, cmp.Or(a.Operand(1), shell.Hole))
		}
		c.switchesTo("", false)
		if a.Has("-d", "--stdin") {
			c.gitDrops()
		}
	case verb == "tag":
		c.gitEdit(rule.Edits)
		c.makesRef(checkout.Tags + first)
	case verb == "update-ref", verb == "gc" && !a.Has("--prune=now", "--prune=all"):
		c.gitEdit(rule.Edits)
	default:
		c.gitDrops()
	}
}

func onlyShowsRefs(verb string, a rule.Args) bool {
	switch verb {
	case "tag":
		lists := a.Has("-l", "-n", "-v", "--verify", "--contains", "--merged", "--no-merged")
		return !a.Has("-d") && (len(a.Operands) == 0 || lists)
	case "reflog":
		return a.Has("--dry-run") ||
			!slices.Contains([]string{"expire", "delete", "drop"}, a.Operand(0))
	case "symbolic-ref":
		return len(a.Operands) < 2 && !a.Has("-d")
	}
	return a.Has("--dry-run", "--analyze") || verb == "prune" && a.Has("-n")
}

func isOwnRef(ref string) bool {
	ref = strings.TrimPrefix(ref, "+")
	// Git takes uap/ledger for refs/uap/ledger, but other names below uap/ are branches.
	return ref == "refs/*" || rule.Glob("{refs/uap/*,uap/ledger,uap/approvals/*}", ref)
}

func (c *call) movesOwnRef() {
	c.because(rule.SelfProtection, "it changes refs/uap/, which only git uap may write")
}

// gitRefspecs judges what a fetch writes.
func (c *call) gitRefspecs(operands []string) {
	for _, refspec := range operands {
		if _, destination, ok := strings.Cut(refspec, ":"); ok && isOwnRef(destination) {
			c.movesOwnRef()
		}
	}
}
