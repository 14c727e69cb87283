package guard

import "git-uap/policies/guard/touch"

// Footprint is what an action may do to files, for whoever saves them first.
type Footprint struct {
	// MayChange is false only if the action surely changes no file.
	MayChange bool
	// Bounded says that it changes nothing in the workspace but its targets, as a file tool does.
	Bounded bool
	// Targets lists the paths of the workspace that it names, whether or not git ignores them.
	Targets []touch.Target
}
