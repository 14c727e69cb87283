package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// gitLoses records that the files which lost picks are discarded, among those that the pathspecs
// cover.
func (c *call) gitLoses(pathspecs []string, lost func(checkout.File) bool) {
	c.gitEdit(rule.Edits)
	c.wherever(func(p part) {
		dir := p.locate(".")
		foreign := c.gitDir != "" && c.gitDir != c.dir && c.gitZone() != place.Workspace
		switch {
		case dir.Zone == place.Scratch:
		case dir.Zone != place.Workspace || foreign || dir.Wild:
			p.because(rule.DiscardsWork,
				"it discards whatever is not committed in another repository")
		default:
			p.discards(dir.Abs, func(f checkout.File) bool {
				names := func(spec string) bool { return c.locate(spec).Abs == f.Path }
				isTakenBack := func() bool {
					return slices.ContainsFunc(pathspecs, names) && p.takesBack(f)
				}
				return lost(f) && c.pathspecsCover(dir.Abs, pathspecs, f.Path) && !isTakenBack()
			})
		}
	})
}

// pathspecsCover reports whether git, run in dir, would take file to be among the pathspecs. None
// means all.
func (c *call) pathspecsCover(dir string, pathspecs []string, file string) bool {
	return len(pathspecs) == 0 || slices.ContainsFunc(pathspecs, func(spec string) bool {
		if strings.HasPrefix(spec, ":") || !shell.Evident(spec) {
			return true
		}
		full := path.Clean(shell.Join(dir, spec))
		if path.IsAbs(spec) {
			full = c.Places.Locate(dir, spec, false)[0].Abs
		}
		return place.Within(file, full) || place.Within(full, file) ||
			rule.Glob(place.NoBraces(full)+"{,/*}", file)
	})
}

// gitOverwrites judges pathspecs whose files are replaced, as far as they name a part of the guard.
func (c *call) gitOverwrites(pathspecs []string) {
	c.each(pathspecs, false, func(target place.Path) {
		if c.Places.IsGuarded(target) {
			c.changesGuard(target)
		}
	})
}

func unstagedEdit(f checkout.File) bool {
	return f.Edited() && f.Unstaged != ' ' && f.Unstaged != 'D'
}

func anyEdit(f checkout.File) bool {
	return f.Edited() && (f.Staged != ' ' || f.Unstaged != 'D')
}

var gitCheckoutSyntax = rule.Syntax{
	Values: rule.Words{
		"-b|-c|--create", "-B|-C|--force-create", "--orphan", "--pathspec-from-file", "--conflict",
	},
	Switches: rule.Words{"-f|--force|--discard-changes", "-p|--patch"},
}

func (c *call) gitCheckout(verb string, args []string) {
	a := gitCheckoutSyntax.Parse(args)
	pathspecs, dashes := a.AfterDashes()
	revisions := a.Operands[:len(a.Operands)-len(pathspecs)]
	if !dashes && verb == "checkout" && !a.Has("-b", "-B", "--orphan", "-t", "--track") {
		if len(revisions) > 0 && c.looksLikePath(revisions[0]) || a.Has("--ours", "--theirs") {
			revisions, pathspecs = nil, revisions
		} else if len(revisions) > 1 {
			revisions, pathspecs = revisions[:1], revisions[1:]
		}
	}
	switch {
	case len(pathspecs) > 0 && a.Has("--ours", "--theirs"):
		c.gitEdit(rule.Edits) // settles a conflict, of which both sides are committed
	case len(pathspecs) > 0, a.Has("--pathspec-from-file", "-p"):
		lost := unstagedEdit
		if len(revisions) > 0 {
			lost = anyEdit
		}
		c.gitOverwrites(pathspecs)
		c.gitLoses(pathspecs, lost)
	default:
		c.gitSwitch(a)
	}
}

// looksLikePath tells a pathspec from a revision, as git does when there is no "--".
func (c *call) looksLikePath(word string) bool {
	if strings.IndexAny(word, ".:") == 0 || strings.HasSuffix(word, "/") || place.IsGlob(word) {
		return true
	}
	if c.isBranch(word) {
		return false
	}
	extension := strings.TrimPrefix(path.Ext(word), ".")
	isVersion := extension == "x" || strings.ContainsAny(extension, "0123456789-") // as in 2.x
	isFileType := extension != "" && len(extension) <= len("yaml") && !isVersion
	return isFileType || c.Places.Exists(c.Places.Locate(c.dir, word, false)[0].Abs)
}

var gitDiscardSyntax = rule.Syntax{
	Values: rule.Words{"-s|--source", "-e|--exclude", "--pathspec-from-file"},
	Switches: rule.Words{
		"--hard", "--merge", "--keep", "-S|--staged", "-W|--worktree", "-f|--force", "-n|--dry-run",
		"--cached", "-i|--interactive",
	},
}

func (c *call) gitDiscard(verb string, args []string) {
	a := gitDiscardSyntax.Parse(args)
	c.mayHaveUntracked = c.mayHaveUntracked || verb != "clean"
	afterDashes, _ := a.AfterDashes()
	mayNameRevision := verb == "reset" && len(a.Operands) == 1 && len(afterDashes) == 0
	if mayNameRevision && !c.looksLikePath(a.Operand(0)) {
		c.movesBranch("", a.Operand(0))
	}
	switch {
	case a.Has("-n") && (verb == "clean" || verb == "rm"):
		c.is(rule.Checks)
	case verb == "clean":
		c.gitClean(a)
	case verb == "restore" && (a.Has("-W") || !a.Has("-S")):
		c.gitOverwrites(a.Operands)
		if a.Has("-S", "-s") {
			c.gitLoses(a.Operands, anyEdit)
		} else {
			c.gitLoses(a.Operands, unstagedEdit)
		}
	case verb == "rm" && !a.Has("--cached"):
		c.gitOverwrites(a.Operands)
		c.gitEdit(rule.Deletes)
		if a.Has("-f") {
			c.gitLoses(a.Operands, anyEdit)
		}
	case verb == "reset" && a.Has("--hard", "--merge"),
		verb == "checkout-index" && a.Has("-f"), verb == "read-tree" && a.Has("-u"):
		c.gitLoses(nil, anyEdit)
	default:
		c.gitEdit(rule.Edits)
	}
}

// gitClean counts edits to tracked files only if a command earlier in the line may untrack them.
func (c *call) gitClean(a rule.Args) {
	pathspecs, takesIgnored := a.Operands, a.Has("-x", "-X")
	if len(pathspecs) == 0 {
		pathspecs = []string{"."}
	}
	if takesIgnored {
		for _, target := range c.removesIgnored(pathspecs) {
			c.touches(target, touch.Deleted)
		}
	}
	c.gitLoses(pathspecs, func(f checkout.File) bool {
		if f.Ignored() {
			return takesIgnored
		}
		return c.mayHaveUntracked || f.Untracked() && !a.Has("-X")
	})
}

// removesIgnored returns the ignored files and folders that go, and looks among them for the
// guard's own hook files.
func (c *call) removesIgnored(pathspecs []string) (removed []place.Path) {
	repo := c.locate(".")
	if repo.Zone != place.Workspace || c.inContainer {
		return nil
	}
	files, _ := c.uncommitted(repo.Abs) // whoever discards them reports a failure
	for _, f := range files {
		if !f.Ignored() || !c.pathspecsCover(repo.Abs, pathspecs, f.Path) {
			continue
		}
		target := c.Places.Locate("/", f.Path, false)[0]
		if c.Places.IsGuarded(target) || c.Places.HoldsGuarded(target) {
			c.is(rule.RemovesHooks)
		}
		removed = append(removed, target)
	}
	return removed
}

func (c *call) gitStash(args []string) {
	a := rule.Syntax{Values: rule.Words{"-m|--message"},
		Switches: rule.Words{"-a|--all"}}.Parse(args)
	switch a.Operand(0) {
	case "list", "show":
		c.is(rule.Reads)
	case "drop", "clear":
		c.gitEdit(rule.Edits)
		pops := a.Operand(0) == "drop" && c.follows.step.Succeeded() &&
			c.follows.stash == c.stashOf(a)
		if c.gitZone() != place.Scratch && !pops {
			c.because(rule.DiscardsWork, "it discards stashed work")
		}
	case "branch":
		c.gitEdit(rule.Branches)
		c.switchesTo(a.Operand(1), false)
		c.bringsWork()
	case "pop", "apply":
		c.gitEdit(rule.Edits)
		if a.Operand(0) == "apply" && shell.Evident(c.stashOf(a)) && !a.AsksForHelp() {
			c.applied = appliedStash{c.command.Step, c.stashOf(a)}
		}
		c.bringsWork()
	default:
		c.gitEdit(rule.Edits)
		pathspecs, _ := a.AfterDashes()
		if a.Has("-a") {
			c.removesIgnored(pathspecs)
		}
		whole := slices.Contains([]string{"", "push"}, strings.Join(a.Operands, " ")) ||
			a.Operand(0) == "save"
		if whole && !a.Has("-p", "--patch", "-S", "--staged", "--pathspec-from-file") {
			c.setsAside(a.Has("-a", "-u", "--include-untracked"))
		}
	}
}

// appliedStash is a git stash apply. With a drop as the very next command, it makes a pop.
type appliedStash struct {
	step  *shell.Step
	stash string
}

// stashOf identifies the entry that git stash is given, with its repository.
func (c *call) stashOf(a rule.Args) string {
	return c.dir + "\x00" + c.gitDir + "\x00" + cmp.Or(a.Operand(1), "stash@{0}")
}
