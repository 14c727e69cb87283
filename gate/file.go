package gate

import (
	"fmt"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"git-uap/gate/internal/source"
	"git-uap/internal/git"
)

// A file is one changed path. A rename is two files: checks follow content, not names.
type file struct {
	path     string
	old, new version
}

// A version is one side of a changed file. It has no hash on the side where the file is absent.
type version struct {
	hash git.Hash
	mode filemode.FileMode
	*blob
}

func (v version) exists() bool { return v.hash != "" }

func (v version) hasBlob() bool { return v.exists() && v.mode != filemode.Submodule }

// sourceText is empty for a link or a binary file.
func (v version) sourceText() string {
	if v.mode == filemode.Symlink || v.isBinary() {
		return ""
	}
	return v.text
}

// An edit is a file as one commit of the change left it.
type edit struct {
	commit  git.Hash // empty for the net diff
	path    string
	new     version
	parents []version
}

func (e edit) written() git.Hash { return e.new.hash }

func (f file) asEdit() edit { return edit{path: f.path, new: f.new, parents: []version{f.old}} }

func (f file) verb() string {
	switch {
	case !f.old.exists():
		return "adds"
	case !f.new.exists():
		return "deletes"
	case f.old.hash == f.new.hash:
		return "changes the mode of"
	}
	return "changes"
}

// fingerprint stands for the edit rather than for its result, so that it is
// the same after a rebase that brings in changes elsewhere in the file.
func (f file) fingerprint() string {
	if f.old.text == "" || f.new.text == "" {
		return fmt.Sprint(f.old.mode, f.new.mode, f.old.hash, "\x00", f.new.hash)
	}
	from, oldEnd, newEnd := f.changedSpan()
	context := strings.LastIndexByte(f.old.text[:max(from-1, 0)], '\n') + 1
	return fmt.Sprint(f.old.mode, f.new.mode, oldEnd-context, f.old.text[context:oldEnd],
		f.new.text[from:newEnd])
}

// changedSpan returns the offset of the first line that differs, and those after the last one on
// each side.
func (f file) changedSpan() (from, oldEnd, newEnd int) {
	before, after := f.old.text, f.new.text
	from = strings.LastIndexByte(before[:source.CommonLength(before, after)], '\n') + 1
	oldEnd, newEnd = len(before), len(after)
	for min(oldEnd, newEnd) > from && before[oldEnd-1] == after[newEnd-1] {
		oldEnd, newEnd = oldEnd-1, newEnd-1
	}
	rest, _, _ := strings.Cut(before[oldEnd:], "\n")
	return from, oldEnd + len(rest), newEnd + len(rest)
}
