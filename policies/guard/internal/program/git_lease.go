package program

import (
	"errors"
	"fmt"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/shell"
)

// branchMove is a command that puts a branch at a revision, as git reset does.
type branchMove struct {
	in *course
	// branch is "" for the one that is checked out.
	branch, revision string
	// checkedOut is nil until the line switches. Which branch that is can wait until someone asks.
	checkedOut []string
	step       *shell.Step
}

// movesBranch records that a branch is put at a revision. "" is the one that is checked out.
func (c *call) movesBranch(branch, revision string) {
	here := c.ownCourse()
	if here == nil {
		return
	}
	move := branchMove{in: here, branch: branch, revision: revision, step: c.command.Step}
	if len(here.switches) > 0 {
		move.checkedOut = c.branches(here)
	}
	c.moves = append(c.moves, move)
}

// tips has where the line has put each branch that it moved, as a revision that git can look up
// before the line runs. A hole stands for a branch or a revision that is not known.
type tips map[string]string

func (c *call) movedTips() tips {
	moved := tips{}
	for _, move := range c.moves {
		if move.checkedOut == nil {
			move.checkedOut = []string{c.branchOnDisk(move.in)}
		}
		isSure := move.step.Ran() && len(move.checkedOut) == 1
		for _, current := range move.checkedOut {
			head := move.in.head(current)
			branch, tip := move.branch, shell.Hole
			if branch == "" {
				branch = strings.TrimPrefix(head, checkout.Heads)
			}
			if isSure {
				tip = moved.resolve(move.revision, head)
			}
			moved[branch] = tip
		}
	}
	return moved
}

// head returns what HEAD stands for, given the branch that is checked out or else "".
func (here *course) head(branch string) string {
	switch {
	case branch != "":
		return checkout.Heads + branch
	case len(here.switches) > 0:
		return shell.Hole
	}
	return "HEAD"
}

// resolve rewrites a revision such as HEAD~2 as one that git can look up before the line runs.
func (t tips) resolve(revision, head string) string {
	end := strings.IndexAny(revision+"~", "~^")
	name, ancestry := revision[:end], revision[end:]
	if name == "HEAD" || name == "@" {
		name = head
	}
	if tip, moved := t[strings.TrimPrefix(name, checkout.Heads)]; moved {
		return tip + ancestry
	}
	_, movedAny := t[shell.Hole]
	setByEarlierCommands := strings.Contains(name, "@{") || strings.HasSuffix(name, "_HEAD")
	if movedAny || setByEarlierCommands {
		return shell.Hole
	}
	return name + ancestry
}

// keepsOthersWork reports a push that would drop someone else's commit. A lease does not prevent
// that, once the commit has been fetched.
func (c *call) keepsOthersWork(here *course, update checkout.Update, push checkout.Push) error {
	branch := strings.TrimPrefix(update.Ref, checkout.Heads)
	tracking := checkout.Remotes + push.Destination() + "/" + branch
	if !push.Refs.Has(tracking) || update.Source == "" {
		return nil
	}
	source := c.movedTips().resolve(update.Source, here.head(push.Branch))
	if strings.TrimPrefix(source, checkout.Heads) == branch && !push.Refs.Has(update.Ref) {
		return nil // git makes it from the remote's
	}
	author, err := "", errUnknownTip
	if shell.Evident(source) {
		author, err = c.shared(here).Displaced(tracking, source)
	}
	would := "would"
	if base, found := list.Find(usualBases, push.Refs.Has); err != nil && found {
		// Wherever the line puts the branch, it most likely keeps what the base has.
		would = "may"
		author, err = c.shared(here).Displaced(tracking, base)
	}
	switch {
	case err != nil:
		return fmt.Errorf("what it would drop from %s is not known: %w", branch, err)
	case author != "":
		return fmt.Errorf("it %s drop a commit by %s from %s", would, author, branch)
	}
	return nil
}

var errUnknownTip = errors.New("the line does not show where it puts the branch")
