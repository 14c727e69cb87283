package source

import (
	"slices"

	"git-uap/gate/doubt"
	"git-uap/internal/list"
)

// A Submission is the work that the checks read.
type Submission struct {
	Deltas  []*Delta // the files whose text changes
	Project Project
	Goal    string // what was asked for, if that is known
	Base    doubt.BaseRun
}

// AddsTests reports whether a file of tests, or of their data, gains a line.
func (s Submission) AddsTests() bool {
	return slices.ContainsFunc(s.Deltas, func(d *Delta) bool {
		return (IsTest(d.Path) || IsFixture(d.Path)) && len(d.Added()) > 0
	})
}

// Code returns the changed files of the project's own code, which people wrote and which remain.
func (s Submission) Code() []*Delta {
	return list.Without(s.Deltas, func(d *Delta) bool {
		isWritten := d.After != "" && !d.IsGenerated()
		return !isWritten || !IsCode(d.Path) || IsSample(d.Path)
	})
}

// IsSmall reports whether the work is no larger than one that is made for its tests needs to be.
func (s Submission) IsSmall() bool { return s.GainsAtMost(40) }

// GainsAtMost reports whether the project's code gains at most so many lines that say something.
func (s Submission) GainsAtMost(lines int) bool {
	for _, d := range s.Code() {
		for _, line := range d.Added() {
			if len(line.Text) > 2 && d.New().IsProduct(line) {
				lines--
			}
			if lines < 0 {
				return false
			}
		}
	}
	return true
}
