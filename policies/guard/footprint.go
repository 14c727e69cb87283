package guard

import (
	"git-uap/policies/guard/internal/program"
)

// Footprint is what an action may do to files, for whoever saves them first.
type Footprint struct {
	// MayChange is false only if the action surely changes no file.
	MayChange bool
	// Bounded says that it changes nothing in the workspace but its targets, as a file tool does.
	Bounded bool
	// Targets lists the paths of the workspace that it names, whether or not git ignores them.
	Targets []Target
}

type (
	// Target is a path of the workspace that an action may change.
	Target = program.Target
	// Touch is what an action may do to a target.
	Touch = program.Touch
)

// The touches, mildest first.
const (
	RunsIn  = program.RunsIn
	Named   = program.Named
	Written = program.Written
	Deleted = program.Deleted
)
