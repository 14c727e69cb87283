package program

import (
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/checkout"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// uncommitted returns what no commit holds in the checkout around a path, at this point of the
// line.
func (j *Judge) uncommitted(abs string) ([]checkout.File, error) {
	here := j.courseAt(abs)
	if here == nil || !j.Places.Exists(here.Root) {
		return nil, nil
	}
	if j.Places.GitDir == "" && !j.Places.Exists(here.Root+"/.git") {
		return nil, nil // a plain folder stands in for the workspace
	}
	files, err := here.Status()
	// Git will not stash a conflict.
	if !here.setAside.step.Ran() || slices.ContainsFunc(files, checkout.File.Conflicted) {
		return files, err
	}
	return list.Without(files, func(f checkout.File) bool {
		return f.Edited() || f.Untracked() && here.setAside.untracked
	}), err
}

// discards records that work is lost, if the checkout around abs has a file that lost picks.
func (p part) discards(abs string, lost func(checkout.File) bool) {
	if p.Disposable || p.inContainer {
		return
	}
	files, err := p.uncommitted(abs)
	isGone := func(f checkout.File) bool { return lost(f) && !p.isBackedUp(f, files, lost) }
	if err != nil {
		p.because(rule.DiscardsWork,
			"it may discard uncommitted work, and looking for that failed: %v", err)
	} else if i := slices.IndexFunc(files, isGone); i >= 0 {
		p.because(rule.DiscardsWork, "it discards uncommitted work, such as %s",
			p.describe(place.Path{Abs: files[i].Path, Zone: place.Workspace}))
	}
}

// takesBack reports whether all that a named file loses is the agent's own edit, which it then
// leaves to undo to save. Undo would not keep a staged version.
func (j *Judge) takesBack(f checkout.File) bool {
	isOwn := f.Edited() && f.Staged == ' ' && j.IsOwnEdit != nil && j.IsOwnEdit(f.Path)
	if isOwn {
		j.touches(place.Path{Abs: f.Path, Zone: place.Workspace}, touch.Written)
	}
	return isOwn
}

// isCommitted reports whether a file of the workspace is as its last commit has it.
func (j *Judge) isCommitted(abs string) bool {
	here := j.courseAt(abs)
	if here == nil || j.Places.GitDir == "" {
		return false
	}
	files, err := here.Status()
	holds := func(f checkout.File) bool { return place.Within(abs, f.Path) }
	return err == nil && !slices.ContainsFunc(files, holds)
}

// deletesWork looks for uncommitted work in what is deleted. An untracked file or folder
// that is named outright is left to undo, since agents clear away their own scratch files.
func (p part) deletesWork(target place.Path, recursive bool) {
	if target.Wild && !target.Some && p.Places.IsWorktree(target.Everything()) {
		p.because(rule.DiscardsWork, "it empties the workspace, with whatever is not committed")
		return
	}
	// The matches of a plain glob are judged one by one, and what is not there spares asking git.
	if !strings.Contains(target.Abs, "**") && !p.Places.Exists(target.Abs) {
		return
	}
	if recursive && p.Places.Exists(target.Abs+"/.git") {
		p.deletesCheckout(target)
		return
	}
	p.discards(target.Abs, func(f checkout.File) bool {
		if f.Ignored() || f.Removed() || !p.Places.Covers(target, f.Path) {
			return false
		}
		inFolder := recursive && !target.Wild && f.Path != target.Abs
		return f.Edited() || inFolder
	})
}

// deletesCheckout looks for work of its own in a worktree or a nested repository that goes whole.
func (p part) deletesCheckout(target place.Path) {
	if p.Disposable || p.inContainer {
		return
	}
	p.discards(target.Abs, func(f checkout.File) bool { return !f.Ignored() && !f.Removed() })
	here := p.courseAt(target.Abs)
	holdsCommits := func() (bool, error) { return here.Strands("HEAD", nil) }
	if p.Places.IsDir(target.Abs + "/.git") {
		holdsCommits = here.HasUnpushed
	}
	if holds, err := holdsCommits(); holds || err != nil {
		p.because(rule.DiscardsHistory,
			"it deletes %s, which may have the only copy of some commits", p.describe(target))
	}
}

// committed stands for what git prints of a commit, such as a file as it was then.
const committed = shell.Hole + " committed"

// overwrites looks for uncommitted work in a file that is emptied, or put back as a commit has it.
// Any other content makes it an edit.
func (p part) overwrites(file, content string) {
	if content != committed && strings.TrimSpace(content) != "" {
		return
	}
	p.each([]string{file}, true, func(target place.Path) {
		if target.Zone == place.Workspace && p.Places.Exists(target.Abs) {
			p.discards(target.Abs, func(f checkout.File) bool {
				return f.Edited() && f.Path == target.Abs && !p.takesBack(f)
			})
		}
	})
}
