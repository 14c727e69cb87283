package program

import (
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/place"
	"git-uap/policies/guard/rule"
	"git-uap/policies/guard/touch"
)

// touches adds a place to the action's targets, if it lies in the workspace.
func (j *Judge) touches(target place.Path, kind touch.Kind) {
	if target.Zone != place.Workspace || j.inContainer {
		return
	}
	found := touch.Target{Path: target.Abs, Glob: target.Wild, Touch: kind}
	if j.touched == nil {
		j.touched = map[touch.Target]bool{}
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
				p.touches(target, touch.Named)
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
		c.touches(c.locate("."), touch.RunsIn)
	}
	isUnknown := func(m Match) bool { return m.Rule == rule.Unknown && m.Text == c.text }
	if slices.ContainsFunc(matches, isUnknown) {
		c.mayTouch(c.args...)
	}
}
