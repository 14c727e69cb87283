package projects

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/policies"
)

// OffBase is the work in a checkout that the base lacks, and that no agent will therefore see.
type OffBase struct {
	Base, Remote string
	// Branch is the checkout's, which has so many Commits. It is empty if HEAD is detached.
	Branch  string
	Commits int
	// Files have changes that are not committed.
	Files []string
}

// OffBase goes by the base as this clone last saw it. It passes over the policy, which has a note
// of its own, and over the backlog, whose path is from the top of the checkout.
func (p Project) OffBase(backlog string) (off OffBase, err error) {
	if p.Repo.Worktree == "" {
		return off, nil
	}
	src, base, err := p.lastSeenBase()
	if err != nil {
		return off, err
	}
	off.Base, off.Remote = base.Branch, src.Remote
	if off.Branch, err = p.Repo.CurrentBranch(); err != nil {
		return off, err
	}
	noWork := list.Filter([]string{policies.Path, backlog}, func(s string) bool { return s != "" })
	if off.Commits, err = p.commitsBeyond(base.Tip, noWork); err != nil {
		return off, err
	}
	edits, err := p.Repo.Uncommitted()
	files := slices.Concat(edits.Changed, list.Without(edits.Untracked, isClutter))
	off.Files = list.Without(files, func(file string) bool { return slices.Contains(noWork, file) })
	return off, err
}

// isClutter reports whether an untracked file is likely a tool's settings, or a run's own output.
func isClutter(file string) bool {
	return strings.HasPrefix(file, ".") || slices.Contains([]string{".log", ".out"}, path.Ext(file))
}

// commitsBeyond counts those of HEAD that the base lacks, and that change more than these files.
func (p Project) commitsBeyond(base git.Hash, except []string) (int, error) {
	head, err := p.Repo.Lookup("HEAD")
	if err != nil || head == "" || head == base {
		return 0, err
	}
	args := []string{"rev-list", "--count", "--no-merges", string(base + ".." + head), "--", "."}
	for _, file := range except {
		args = append(args, ":(exclude,literal)"+file)
	}
	count, err := p.Repo.Run(args...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(count)
}

// Warning says in one line what agents go without, or is "" if that is nothing.
func (off OffBase) Warning() string {
	const named = 3
	var lacks []string
	if off.Commits > 0 {
		where := "your " + off.Branch
		if off.Branch == "" {
			where = "your checkout"
		}
		lacks = append(lacks, text.Count(off.Commits, "commit")+" of "+where)
	}
	if len(off.Files) > 0 {
		files := strings.Join(list.First(off.Files, named), ", ")
		if more := len(off.Files) - named; more > 0 {
			files += fmt.Sprintf(" and %d more", more)
		}
		lacks = append(lacks, "your uncommitted changes to "+files)
	}
	if lacks == nil {
		return ""
	}
	return text.Line(fmt.Sprintf("agents start from %s, without %s",
		path.Join(off.Remote, off.Base), strings.Join(lacks, ", or ")))
}
