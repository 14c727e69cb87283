// Package touch says what an action may do to a path of the workspace. The guard works that out,
// and the hooks go by it to save work first.
package touch

// Kind is what an action may do to a path.
type Kind int

// The kinds, mildest first.
const (
	// RunsIn is the folder of a command that may change files.
	RunsIn Kind = iota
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
	Touch Kind
}
