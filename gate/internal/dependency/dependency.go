// Package dependency finds the packages that a change makes a project depend on.
//
// A name may be invented, or one letter away from the real one, and a passing check does not show
// that. So each is a doubt, unless the project already had it: in another manifest, or in a lock
// file as the dependency of a dependency. Other versions and the project's own packages are not
// new.
package dependency

import (
	"iter"
	"path"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// Compare returns one doubt for each manifest that names new packages.
func Compare(work source.Submission) []source.Remark {
	added := map[*source.Delta][]string{}
	base := knowledge{asked: map[string]bool{}, has: map[*source.Delta][]string{}}
	for _, d := range work.Deltas {
		added[d] = addedTo(d)
		for _, name := range added[d] {
			base.asked[canonical(name)] = true
		}
	}
	var remarks []source.Remark
	for _, d := range work.Deltas {
		if len(added[d]) == 0 {
			continue
		}
		known := base.namesNear(work, d.Path)
		isKnown := func(name string) bool { return known[canonical(name)] }
		if names := slices.DeleteFunc(added[d], isKnown); len(names) > 0 {
			remarks = append(remarks, remarkOn(d, names))
		}
	}
	return remarks
}

// addedTo returns the packages that a file did not name before, if it is a manifest.
func addedTo(d *source.Delta) []string {
	read := readerOf(d.Path)
	if read == nil || source.IsForeign(d.Path) || source.IsSample(d.Path) {
		return nil
	}
	had := map[string]bool{}
	for _, name := range read(d.Before) {
		had[canonical(name)] = true
	}
	var added []string
	for _, name := range read(d.After) {
		if !had[canonical(name)] {
			added = append(added, name)
		}
		had[canonical(name)] = true
	}
	return added
}

const mostManifests = 20

func remarkOn(d *source.Delta, added []string) source.Remark {
	names := strings.Join(added, ", ")
	at, _ := list.Find(d.Added(), func(l source.Line) bool {
		return strings.Contains(l.Text, added[0])
	})
	return source.Remark{
		Path: d.Path, Offset: at.Offset, Doubt: doubt.Dependency, Content: names,
		Message: "the project now depends on " + text.Clip(names, 120),
	}
}

// canonical is the same for the spellings that registries take as one, and for Go's major versions.
func canonical(name string) string {
	bare := strings.TrimRight(name, "0123456789")
	if strings.HasSuffix(bare, "/v") || strings.HasSuffix(bare, ".v") {
		name = bare[:len(bare)-len("/v")]
	}
	return strings.ReplaceAll(strings.ToLower(name), "_", "-")
}

var lockFile = source.NewPattern(`(?:\.lock|-lock\.(?:json|yaml)|^go\.sum|^Package\.resolved)$`)

// knowledge is which of some packages the base's files have. Lock files are long, so each is read
// once for all manifests.
type knowledge struct {
	asked map[string]bool
	has   map[*source.Delta][]string
}

// namesNear returns those that are in the manifests and lock files near one.
func (k knowledge) namesNear(work source.Submission, manifest string) map[string]bool {
	holdsNames := func(file string) bool {
		return readerOf(file) != nil || lockFile.Match(path.Base(file))
	}
	files := source.Neighbours(work.Project, manifest, mostManifests, holdsNames)
	for _, d := range work.Deltas {
		if d.After == "" && holdsNames(d.Path) {
			files = append(files, d)
		}
	}
	known := map[string]bool{}
	for _, d := range files {
		for _, name := range k.in(d) {
			known[name] = true
		}
	}
	return known
}

func (k knowledge) in(d *source.Delta) []string {
	names, isRead := k.has[d]
	if !isRead {
		for name := range namesIn(d.Path, d.Before) {
			if name = canonical(name); k.asked[name] {
				names = append(names, name)
			}
		}
		k.has[d] = names
	}
	return names
}

// namesIn yields the packages of a manifest or a lock file.
func namesIn(file, text string) iter.Seq[string] {
	read := readerOf(file)
	if read == nil || path.Base(file) == "go.mod" { // which lists indirect ones too
		return readLock(text)
	}
	return slices.Values(read(text))
}

// readLock yields all that stands where any kind of lock file has a package's name: first on a
// line, or after the key "name".
func readLock(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			line = strings.TrimLeft(line, " \t\"'/")
			for _, key := range []string{`name = "`, `name": "`, "require ", "node_modules/"} {
				line = strings.TrimPrefix(line, key)
			}
			end := strings.IndexAny(line[min(1, len(line)):], " \"'@:")
			if end > 0 && !yield(line[:end+1]) {
				return
			}
		}
	}
}
