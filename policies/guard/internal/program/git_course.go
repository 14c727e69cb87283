package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
)

// course is a checkout, with what the action's earlier commands have done to it.
type course struct {
	*checkout.Checkout
	switches []branchSwitch
	setAside setAside
	// committed holds the branches that the line has added commits to. "" stands for any.
	committed map[string]bool
	// merged holds the step by which each branch was merged into another.
	merged map[string]*shell.Step
}

// branchSwitch is a command that checks out a branch, or "" if that is none or is not known.
type branchSwitch struct {
	branch string
	step   *shell.Step
	// cannotFail is set for a new branch that starts where the checkout is.
	cannotFail bool
}

// setAside is a stash or a commit that took all uncommitted work.
type setAside struct {
	step      *shell.Step
	untracked bool
}

// courseAt returns the course of the checkout that holds a path, or nil if none does.
func (j *Judge) courseAt(abs string) *course {
	root := j.Places.CheckoutOf(abs)
	if root == "" {
		return nil
	}
	if j.courses == nil {
		j.courses = map[string]*course{}
	}
	if j.courses[root] == nil {
		j.courses[root] = &course{
			Checkout:  checkout.At(root, j.Git),
			committed: map[string]bool{}, merged: map[string]*shell.Step{},
		}
	}
	return j.courses[root]
}

// ownCourse returns the course of the worktree that the call works in, if that is one of this
// repository's, and otherwise nil.
func (c *call) ownCourse() *course {
	here := c.locate(".")
	elsewhere := c.gitDir != "" && c.gitDir != c.dir
	if here.Zone != place.Workspace || elsewhere || c.inContainer || c.Places.GitDir == "" {
		return nil
	}
	if found := c.courseAt(here.Abs); found != nil && c.Places.IsWorktree(found.Root) {
		return found
	}
	return nil
}

// shared returns the checkout to ask about refs and settings. One that the line adds is not there
// yet.
func (c *call) shared(here *course) *checkout.Checkout {
	if c.Places.Exists(here.Root) {
		return here.Checkout
	}
	return c.courseAt(c.Places.RealRoot()).Checkout
}

// gitSettings returns the configuration as the call finds it.
func (c *call) gitSettings(here *course) (checkout.Config, error) {
	config, err := c.shared(here).Config()
	return slices.Concat(config, c.configured, c.overrides), err
}

// branches lists those that may be checked out at this point of the line. "" is none, or unknown.
func (c *call) branches(here *course) []string {
	var possible []string
	for _, moved := range slices.Backward(here.switches) {
		possible = append(possible, moved.branch)
		if moved.step.Succeeded() || moved.cannotFail && moved.step.Ran() {
			return slices.Compact(possible)
		}
	}
	if !c.Places.Exists(here.Root) && len(possible) > 0 {
		return slices.Compact(possible)
	}
	return slices.Compact(append(possible, c.branchOnDisk(here)))
}

// previousBranch returns the branch that the line's last switch left, or "" if that is not known.
func (c *call) previousBranch() string {
	here := c.ownCourse()
	if here == nil || len(here.switches) == 0 {
		return ""
	}
	before, last := *here, len(here.switches)-1
	before.switches = here.switches[:last]
	possible := c.branches(&before)
	// Only a switch that surely happened, to a known branch, says where - leads.
	moved := here.switches[last]
	if len(possible) != 1 || !moved.step.Succeeded() || moved.branch == "" {
		return ""
	}
	return possible[0]
}

// branchOnDisk reads HEAD, and starts git only where refs are not kept in files.
func (c *call) branchOnDisk(here *course) string {
	gitDir := here.Root + "/.git"
	if pointer, isFile := c.Places.Text(gitDir); isFile {
		gitDir = shell.Join(here.Root,
			place.Slashed(strings.TrimSpace(strings.TrimPrefix(pointer, "gitdir:"))))
	}
	head, _ := c.Places.Text(path.Join(gitDir, "HEAD"))
	branch, onBranch := strings.CutPrefix(strings.TrimSpace(head), "ref: "+checkout.Heads)
	if !onBranch || branch == ".invalid" {
		branch, _ = here.Branch() // if git fails too, it is not known
	}
	return branch
}

// printsBranch gives a substitution such as $(git branch --show-current) its value.
func (c *call) printsBranch() {
	if here := c.ownCourse(); here != nil && c.command.Captured {
		if possible := c.branches(here); len(possible) == 1 && possible[0] != "" {
			c.output = possible[0] + "\n"
		}
	}
}

// switchesTo records a checkout of a branch.
func (c *call) switchesTo(branch string, cannotFail bool) {
	if !shell.Evident(branch) {
		branch = ""
	}
	if here := c.ownCourse(); here != nil {
		here.switches = append(here.switches, branchSwitch{branch, c.command.Step, cannotFail})
	}
}

// makesRef records a branch or a tag that the line makes.
func (j *Judge) makesRef(ref string) {
	if j.madeRefs == nil {
		j.madeRefs = checkout.Refs{}
	}
	j.madeRefs[ref] = ref
}

// makesBranch records a new branch. It may come to track where it starts, unless that is here.
func (c *call) makesBranch(name, start string, tracks bool) {
	c.makesRef(checkout.Heads + name)
	c.movesBranch(name, cmp.Or(start, "HEAD"))
	if tracks && start != "" && start != "HEAD" {
		c.tracks(name, start)
	}
}

// tracks records a branch's upstream, given as REMOTE/BRANCH or as a local branch.
func (c *call) tracks(branch, upstream string) {
	upstream = strings.TrimPrefix(upstream, checkout.Remotes)
	if _, below, ok := strings.Cut(upstream, "/"); ok {
		upstream = below
	}
	c.configures("branch."+branch+".merge", checkout.Heads+upstream)
}

// configures records a setting that holds for the rest of the line.
func (j *Judge) configures(key, value string) {
	j.configured = append(j.configured, checkout.Setting{Key: key, Value: value})
}

// commits records that the branch which is checked out gains commits.
func (c *call) commits() {
	here := c.ownCourse()
	if here == nil {
		return
	}
	if len(here.switches) == 0 {
		here.committed["HEAD"] = true // which branch that is can wait until someone asks
		return
	}
	for _, branch := range c.branches(here) {
		here.committed[branch] = true
	}
}

// gained reports whether the line may have added commits to a branch.
func (c *call) gained(branch string) bool {
	for _, other := range c.courses {
		atStart := other.committed["HEAD"] && c.branchOnDisk(other) == branch
		if atStart || other.committed[branch] || other.committed[""] {
			return true
		}
	}
	return false
}

// setsAside records that the call saves all edits, and perhaps the untracked files.
func (c *call) setsAside(untracked bool) {
	if here := c.ownCourse(); here != nil {
		here.setAside = setAside{c.command.Step, untracked}
	}
}

// bringsWork records that there may again be uncommitted work.
func (j *Judge) bringsWork() {
	for _, here := range j.courses {
		here.setAside = setAside{}
	}
}
