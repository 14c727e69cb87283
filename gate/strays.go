package gate

import (
	"path"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// A Stray is a file of test data that a move may have parted from its tests. Its content stays.
type Stray struct {
	Path string
	To   string // empty if it stays, and its tests move
	// OutOfReach says that the tests spelled out the way to it, and no longer do.
	OutOfReach bool
}

// Strays returns the data that is not seen to stay within the reach of its tests.
func (d Diff) Strays() ([]Stray, error) {
	parts, err := d.Parts()
	if !slices.ContainsFunc(parts, Part.DeletesTestSide) || err != nil {
		return nil, err
	}
	files, _ := d.awaitContent() // Parts has had them
	project := d.project(files)
	m := movesOf(files, textChanges(files), project)
	before, now := dataReadersOf(files, project)
	var strays []Stray
	for i, f := range files {
		if !parts[i].movesData() {
			continue
		}
		was, is := before.reach(f.path), now.reach(parts[i].MovedTo)
		isPicked := was == toFile && is == toFile
		if is < was || !isPicked && !m.follows(f) {
			strays = append(strays, Stray{f.path, parts[i].MovedTo, is < was})
		}
	}
	return append(strays, m.leftBehind(before, now)...), project.failure()
}

// mostReaders bounds how many files that the change leaves alone are read.
const mostReaders = 200

// dataReadersOf reads the tests that change, and those in the folders above what is deleted.
func dataReadersOf(files []file, project source.Project) (before, now *dataReaders) {
	before = &dataReaders{byFolder: map[string][]dataReader{}}
	now = &dataReaders{byFolder: map[string][]dataReader{}}
	mayRead := func(file string) bool { return OnTestSide(file) && !isData(file) }
	changes, isAbove := map[string]bool{}, map[string]bool{".": true}
	for _, f := range files {
		changes[f.path] = true
		for folder := path.Dir(f.path); !f.new.exists() && !isAbove[folder]; folder = path.Dir(folder) {
			isAbove[folder] = true
		}
		if mayRead(f.path) && f.old.exists() {
			before.add(f.path, f.old.sourceText())
		}
		if mayRead(f.path) && f.new.exists() {
			now.add(f.path, f.new.sourceText())
		}
	}
	near := list.Filter(project.Paths(), func(file string) bool {
		return isAbove[path.Dir(file)] && !changes[file] && mayRead(file)
	})
	for _, d := range project.Read(list.First(near, mostReaders)) {
		r := dataReaderOf(d.Path, d.After)
		before.all, now.all = append(before.all, r), append(now.all, r)
	}
	return before, now
}

// leftBehind finds data that loses its tests, while one of them names its folder from a new place
// and finds none.
func (m *moves) leftBehind(before, now *dataReaders) []Stray {
	data := list.Filter(m.project.Paths(), func(file string) bool {
		return isData(file) && OnTestSide(file)
	})
	folders := slices.Compact(slices.Sorted(slices.Values(list.Map(data, path.Dir))))
	var searching []dataReader
	for _, f := range m.added {
		if !isTestCode(f.path) {
			continue
		}
		if r := dataReaderOf(f.path, f.new.sourceText()); !slices.ContainsFunc(folders, r.finds) {
			searching = append(searching, r)
		}
	}
	var strays []Stray
	for _, file := range data {
		seeksIt := func(r dataReader) bool { return r.names[path.Base(path.Dir(file))] > 0 }
		if now.reach(file) < before.reach(file) && slices.ContainsFunc(searching, seeksIt) {
			strays = append(strays, Stray{Path: file, OutOfReach: true})
		}
	}
	return strays
}

// followsData returns a test of whether a line changes only as the paths of data do.
func followsData(parts []Part) func(old, now string) bool {
	dropped, gained := map[string]bool{}, map[string]bool{}
	for _, p := range list.Filter(parts, Part.movesData) {
		from, to := strings.Split(p.Path, "/"), strings.Split(p.MovedTo, "/")
		if path.Base(p.Path) == path.Base(p.MovedTo) {
			from, to = from[:len(from)-1], to[:len(to)-1]
		}
		for _, name := range from {
			dropped[name] = true
		}
		for _, name := range to {
			gained[name] = true
		}
	}
	rest := func(line string, moved map[string]bool) []string {
		pieces := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(`"'/`, r) })
		return list.Without(pieces, func(piece string) bool { return moved[piece] })
	}
	return func(old, now string) bool {
		return len(dropped) > 0 && now != "" && slices.Equal(rest(old, dropped), rest(now, gained))
	}
}
