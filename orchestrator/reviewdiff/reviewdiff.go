// Package reviewdiff reads a change as a reviewer does: file by file, with the tests apart.
//
// A [Span] is the two ends of a change, and [Between] finds where some work starts, given all that
// it was built on. No setting or driver of this machine changes what a [Patch] holds.
package reviewdiff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-uap/gate"
	"git-uap/internal/git"
)

// maxSize is the most of git's output that a patch holds: some 500,000 lines.
const maxSize = 32 << 20

// Patch is what differs between two commits.
type Patch struct {
	// Code and Tests are in the order of their paths.
	Code, Tests []File
	// Cut says that it was too large, so that files are missing from its end.
	Cut bool
}

// File is the change to one file.
type File struct {
	*gitdiff.File
	Added, Deleted int
}

// Path is where the file is, or was if it is gone.
func (f File) Path() string { return cmp.Or(f.NewName, f.OldName) }

// Files returns them all, the code first.
func (p Patch) Files() []File { return slices.Concat(p.Code, p.Tests) }

// Read returns the patch of a span. The judges are scripts that checks run, and go with the tests.
func (s Span) Read(ctx context.Context, repo *git.Repo, judges ...string) (Patch, error) {
	var out boundedBuffer
	err := repo.Stream(ctx, nil, &out, "diff-tree", "-p", "-r", "--find-renames", "--histogram",
		"--ignore-submodules=none", string(s.From), string(s.To))
	if err != nil && !out.full {
		return Patch{}, err
	}
	if out.full {
		out.data = out.data[:bytes.LastIndex(out.data, []byte("\ndiff --git "))+1]
	}
	files, _, err := gitdiff.Parse(bytes.NewReader(out.data))
	if err != nil {
		return Patch{}, fmt.Errorf("cannot read git's diff: %w", err)
	}
	p := Patch{Cut: out.full}
	for _, parsed := range files {
		file := File{File: parsed}
		for _, hunk := range file.TextFragments {
			file.Added += int(hunk.LinesAdded)
			file.Deleted += int(hunk.LinesDeleted)
		}
		if gate.OnTestSide(file.Path()) || slices.Contains(judges, file.Path()) {
			p.Tests = append(p.Tests, file)
		} else {
			p.Code = append(p.Code, file)
		}
	}
	return p, nil
}

// boundedBuffer fails a write past [maxSize], which ends the git that makes it.
type boundedBuffer struct {
	data []byte
	full bool
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.full = len(b.data)+len(data) > maxSize; b.full {
		return 0, errors.New("the diff is too large")
	}
	b.data = append(b.data, data...)
	return len(data), nil
}

// Diff is a mission's change.
type Diff struct {
	Whole Patch
	// SinceNote is what changed after a person last sent it back, if one has.
	SinceNote *Patch
}
