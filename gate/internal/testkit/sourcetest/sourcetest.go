// Package sourcetest makes submissions in memory, for the tests of the checks that read them.
package sourcetest

import (
	"maps"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// Files are a project's texts, by path.
type Files map[string]string

// Of returns the submission that turns one project into another.
func Of(before, after Files) source.Submission {
	all := Files{}
	maps.Copy(all, before)
	maps.Copy(all, after)
	p := project{}
	work := source.Submission{Project: p}
	for _, path := range list.Keys(all) {
		d := &source.Delta{Path: path, Before: before[path], After: after[path]}
		if d.Before != d.After {
			work.Deltas = append(work.Deltas, d)
		}
		if d.After != "" {
			p[path] = d
		}
	}
	return work
}

type project map[string]*source.Delta

func (p project) Paths() []string { return list.Keys(p) }

func (p project) Read(paths []string) []*source.Delta {
	return list.Map(paths, func(path string) *source.Delta { return p[path] })
}
