package confine

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/fspath"
	"git-uap/internal/list"
)

// Rules say what a script may reach. It may read whatever is not hidden.
// Of two paths that hold a file the deeper decides, and of equal paths the stricter.
type Rules struct {
	Hidden   []string // neither read nor written
	ReadOnly []string
	Writable []string
	Sockets  []string // where it may connect to sockets that it did not make

	// Hosts are the only ones that it may reach, unless the list is nil.
	Hosts []string
	// Scratch is a folder for srt's settings. No script may be able to write to it.
	Scratch string
}

// Compile makes the rules ready for scripts. It fails if it cannot enforce them.
func (r Rules) Compile(ctx context.Context) (*Ruleset, error) {
	if Probe().Files && r.Hosts == nil {
		return r.landlock(ctx)
	}
	box, err := newSandbox(r)
	if err != nil {
		return nil, err
	}
	return &Ruleset{srt: box}, nil
}

// grants is [Rules] in Landlock's terms, which can only allow.
type grants struct{ read, write, connect []string }

// grants is for rules that are [Rules.resolved].
func (r Rules) grants() grants {
	shown := list.Filter(r.ReadOnly, func(path string) bool { return belowAny(path, r.Hidden) })
	return grants{
		read:    around(append(shown, "/"), r.Hidden),
		write:   around(r.Writable, slices.Concat(r.Hidden, r.ReadOnly)),
		connect: around(r.Sockets, r.Hidden),
	}
}

func (r Rules) resolved() Rules {
	r.Hidden, r.ReadOnly = resolve(r.Hidden), resolve(r.ReadOnly)
	r.Writable, r.Sockets = resolve(r.Writable), resolve(r.Sockets)
	return r
}

// accessTo returns what resolved rules allow at a path.
func (r Rules) accessTo(path string) access {
	switch {
	case slices.Contains(r.Hidden, path):
		return noAccess
	case slices.Contains(r.ReadOnly, path):
		return readAccess
	case slices.Contains(r.Writable, path):
		return writeAccess
	case path == filepath.Dir(path):
		return readAccess
	}
	return r.accessTo(filepath.Dir(path))
}

// around returns paths that cover the roots, less the holes. A folder that holds a hole
// gives way to its other entries, so nothing new can be made directly in that folder.
func around(roots, holes []string) []string {
	var paths []string
	for _, root := range roots {
		inside := list.Filter(holes, func(hole string) bool { return below(hole, root) })
		switch {
		case slices.Contains(holes, root):
		case len(inside) == 0:
			paths = append(paths, root)
		default:
			paths = append(paths, around(children(root, inside), inside)...)
		}
	}
	return paths
}

// children lists dir without its links, which the kernel judges by their targets.
// The ways to the holes are known even where dir cannot be listed.
func children(dir string, holes []string) []string {
	var paths []string
	entries, _ := os.ReadDir(dir) // what cannot be listed is not granted
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink == 0 {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	for _, hole := range holes {
		next, _, _ := strings.Cut(strings.TrimPrefix(hole[len(dir):], "/"), "/")
		paths = append(paths, filepath.Join(dir, next))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func below(path, dir string) bool { return path != dir && fspath.Within(path, dir) }

func belowAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return below(path, dir) })
}

// resolve follows links, and drops paths that are not absolute.
func resolve(paths []string) []string {
	var resolved []string
	for _, path := range list.AppendNew(nil, paths...) {
		if filepath.IsAbs(path) {
			resolved = append(resolved, fspath.Real(filepath.Clean(path)))
		}
	}
	return resolved
}
