package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var gitBranchSyntax = rule.Syntax{
	Values: rule.Words{"-u|--set-upstream-to", "--sort", "--format", "--points-at"},
	Switches: rule.Words{
		"-d|--delete", "-f|--force", "-m|--move", "-c|--copy", "-l|--list", "-r|--remotes",
		"-a|--all",
	},
}

func (c *call) gitBranch(args []string) {
	a := gitBranchSyntax.Parse(args)
	changes := a.Has("-d", "-D", "-m", "-M", "-c", "-C", "-f")
	lists := a.Has("-l", "-r", "-a", "--contains", "--no-contains", "--merged", "--no-merged")
	switch {
	case a.Has("-u", "--unset-upstream", "--edit-description"):
		c.gitEdit(rule.Edits)
		if here := c.ownCourse(); here != nil && a.Has("-u") {
			c.tracks(cmp.Or(a.Operand(0), c.branches(here)[0]), a.Value("-u"))
		}
	case !changes && (len(a.Operands) == 0 || lists):
		c.is(rule.Reads)
		if a.Has("--show-current") {
			c.printsBranch()
		}
	default:
		c.gitEdit(rule.Branches)
		if !a.Has("-r") {
			c.changesBranches(a)
		}
	}
}

func (c *call) changesBranches(a rule.Args) {
	forced := a.Has("-f", "-D", "-M", "-C")
	switch {
	case a.Has("-d", "-D"):
		if forced {
			c.dropsBranches(a.Operands)
		}
	case a.Has("-m", "-M", "-c", "-C"):
		c.renamesBranch(a, forced)
	default:
		if forced {
			c.dropsBranches([]string{a.Operand(0)}, cmp.Or(a.Operand(1), "HEAD"))
		}
		c.makesBranch(a.Operand(0), a.Operand(1), !a.Has("--no-track"))
	}
}

// renamesBranch judges a branch that is renamed or copied, by default the one that is checked out.
func (c *call) renamesBranch(a rule.Args, forced bool) {
	source, name, here := "HEAD", a.Operand(len(a.Operands)-1), c.ownCourse()
	isCheckedOut := func(branch string) bool {
		return here != nil && slices.Contains(c.branches(here), branch)
	}
	if len(a.Operands) > 1 {
		source = a.Operand(0)
	}
	switch {
	case !forced:
	case len(a.Operands) > 1:
		c.dropsBranches([]string{name})
	// A new repository's first step is often git branch -M main, whatever its branch is called.
	case here != nil && c.mayBeBranch(name) && !isCheckedOut(name):
		c.dropsBranches([]string{name}, source)
	}
	c.makesRef(checkout.Heads + name)
	c.movesBranch(name, source)
	// It takes along an upstream that is not known.
	c.configures("branch."+name+".merge", checkout.Heads+"HEAD")
	if a.Has("-m", "-M") && (source == "HEAD" || isCheckedOut(source)) {
		c.switchesTo(name, false)
	}
}

// dropsBranches judges branches that are deleted, or else moved to a revision.
// It asks unless git shows that each of their commits is kept elsewhere.
func (c *call) dropsBranches(names []string, movedTo ...string) {
	here := c.ownCourse()
	if here == nil || c.Disposable {
		c.gitDrops()
		return
	}
	if slices.Contains(movedTo, "HEAD") && len(here.switches) > 0 {
		movedTo = nil // it is no longer the HEAD that git would see now
	}
	const maxBranches = 100
	c.dropped = append(c.dropped, names...)
	for _, name := range names {
		if len(c.dropped) > maxBranches || !c.isKept(here, name, movedTo) {
			c.because(rule.DiscardsHistory, "it drops commits that only the branch %s may have",
				name)
			return
		}
	}
}

// usualBases lists the refs that a branch most likely starts from, and is merged into.
var usualBases = []string{
	checkout.Remotes + "origin/HEAD", checkout.Remotes + "origin/main", checkout.Heads + "main",
	checkout.Heads + "master",
}

func (c *call) isKept(here *course, branch string, movedTo []string) bool {
	repo, ref := c.shared(here), checkout.Heads+branch
	refs, err := repo.Refs()
	given := branch + strings.Join(movedTo, "")
	switch {
	case err != nil, !shell.Evident(given), strings.ContainsAny(branch, "*@") || branch == "-":
		return false
	case here.merged[branch].Succeeded():
		return true
	case c.gained(branch):
		return false
	case !refs.Has(ref):
		return !c.madeRefs.Has(ref) || len(c.dropped) == 1
	}
	if strands, err := repo.Strands(ref, c.dropped, movedTo...); err != nil || !strands {
		return err == nil
	}
	return slices.ContainsFunc(usualBases, func(base string) bool {
		if !refs.Has(base) || slices.Contains(c.dropped, path.Base(base)) {
			return false
		}
		squashed, _ := repo.Squashed(ref, base) // if that fails, it asks
		return squashed
	})
}

func (c *call) gitSwitch(a rule.Args) {
	made, start := a.Value("-b", "-B", "--orphan"), a.Operand(0)
	if start != "" || made != "" || a.Has("--detach") {
		c.gitEdit(rule.Branches)
	}
	c.is(rule.Edits)
	if a.Has("-f") {
		c.gitLoses(nil, anyEdit)
	}
	if a.Has("-B") && c.mayBeBranch(made) {
		c.dropsBranches([]string{made}, cmp.Or(start, "HEAD"))
	}
	switch {
	case made != "":
		cannotFail := start == "" && !c.mayBeBranch(made)
		c.makesBranch(made, start, !a.Has("--no-track"))
		if a.Has("--orphan") { // it keeps none of the commits where it starts
			c.movesBranch(made, shell.Hole)
		}
		c.switchesTo(made, cannotFail)
	case a.Has("-t", "--track"):
		_, branch, _ := strings.Cut(start, "/")
		c.switchesTo(branch, false)
	case start == "-" && !a.Has("--detach", "-d"):
		c.switchesTo(c.previousBranch(), false)
	case strings.ContainsAny(start, "@~^"), a.Has("--detach", "-d"):
		c.switchesTo("", false)
	case start != "" && start != "HEAD":
		c.switchesTo(start, false)
	}
}

// isBranch knows the branches that have moved since git last packed its refs.
func (c *call) isBranch(name string) bool {
	return c.Places.GitDir != "" &&
		c.Places.Exists(path.Join(c.Places.GitDir, checkout.Heads, name))
}

// mayBeBranch also looks among the packed refs, without starting git.
func (c *call) mayBeBranch(name string) bool {
	packedRefs := path.Join(c.Places.GitDir, "packed-refs")
	packed, read := c.Places.Text(packedRefs)
	inReftable := c.Places.Exists(path.Join(c.Places.GitDir, "reftable"))
	unseen := inReftable || !read && c.Places.Exists(packedRefs)
	ref := checkout.Heads + name
	isPacked := strings.Contains(packed, " "+ref+"\n")
	return unseen || isPacked || c.isBranch(name) || c.madeRefs.Has(ref)
}
