package program

import (
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/rule"
)

// Touch is what an action may do to a path, mildest first.
type Touch int

// The touches.
const (
	// RunsIn is the folder of a command that may change files.
	RunsIn Touch = iota
	// Named is a path that is changed and keeps its content, as by mv or >>, or one that exists and
	// is given to a program whose effect is not known.
	Named
	// Written is a file whose content is replaced, or a folder that files are put into.
	Written
	// Deleted is a path that is removed, with all that it holds.
	Deleted
)

// Target is a path of the workspace that an action may change.
type Target struct {
	// Path is absolute, with forward slashes and its symlinks resolved. It need not exist.
	Path string
	// Glob says that Path is a doublestar pattern, as for what find deletes.
	Glob  bool
	Touch Touch
}

// touches adds a place to the action's targets, if it lies in the workspace.
func (j *Judge) touches(target place.Path, touch Touch) {
	if target.Zone != place.Workspace || j.inContainer {
		return
	}
	found := Target{Path: target.Abs, Glob: target.Wild, Touch: touch}
	if j.touched == nil {
		j.touched = map[Target]bool{}
	}
	if !j.touched[found] {
		j.touched[found] = true
		j.Targets = append(j.Targets, found)
	}
}

// mayTouch takes each word that names an existing path for a target, also as in --db=FILE.
func (p part) mayTouch(words ...string) {
	const maxWords, maxName = 64, 512 // the rest is data
	for _, word := range list.First(words, maxWords) {
		if _, value, assigns := strings.Cut(word, "="); assigns {
			word = value
		}
		for _, scheme := range []string{"sqlite:///", "sqlite3:", "sqlite:", "file:"} {
			word = strings.TrimPrefix(word, scheme)
		}
		if word == "" || word[0] == '-' || len(word) > maxName {
			continue
		}
		for _, target := range p.Places.Locate(p.dir, word, true) {
			if p.Places.Exists(target.Abs) {
				p.touches(target, Named)
			}
		}
	}
}

// MayChangeFiles is false for a part that only reads. A substitution's commands are parts too.
func (m Match) MayChangeFiles() bool { return m.Rule != rule.Reads && m.Rule != rule.Substitution }

// addFootprint adds what a call may change besides the paths that it is known to, going by its
// matches from start on.
func (c *call) addFootprint(start int) {
	matches := c.Matches[min(start, len(c.Matches)):]
	if slices.ContainsFunc(matches, Match.MayChangeFiles) {
		c.touches(c.locate("."), RunsIn)
	}
	isUnknown := func(m Match) bool { return m.Rule == rule.Unknown && m.Text == c.text }
	if slices.ContainsFunc(matches, isUnknown) {
		c.mayTouch(c.args...)
	}
}
