package gate

import (
	"path"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/gate/internal/suite"
	"git-uap/internal/git"
	"git-uap/internal/list"
)

// Tests often find their cases by a pattern, so data that moves may have moved out of their reach.
// Where their text does not tell, a move is harmless if one of code or tests explains it, and
// leaves none of its kind behind.

// moves is where the files of a change go.
type moves struct {
	project     source.Project
	gone, added []file // of code and tests
	arrivals    map[git.Hash][]string
	renames     map[string]string
	whole       map[route]bool // what movesWhole has found
}

func movesOf(files []file, deltas []*source.Delta, project source.Project) *moves {
	m := &moves{
		project: project, renames: suite.Renames(deltas),
		arrivals: map[git.Hash][]string{}, whole: map[route]bool{},
	}
	for _, f := range files {
		switch {
		case !f.old.exists():
			m.arrivals[f.new.hash] = append(m.arrivals[f.new.hash], f.path)
			if !isData(f.path) {
				m.added = append(m.added, f)
			}
		case !f.new.exists() && !isData(f.path):
			m.gone = append(m.gone, f)
		}
	}
	return m
}

func isData(file string) bool { return source.LanguageOf(file) == nil || source.IsFixture(file) }

func isTestCode(file string) bool { return !isData(file) && source.IsTest(file) }

// follows reports whether a deleted file of data is now where its code or its tests went.
func (m *moves) follows(data file) bool {
	return slices.ContainsFunc(m.arrivals[data.old.hash], func(to string) bool {
		return m.isCarried(data.path, to) || m.isRenamed(data.path, to)
	})
}

// isCarried reports whether data moves with all of its package, or with a test that names it.
func (m *moves) isCarried(old, now string) bool {
	from, to := old, now
	for from != "." && to != "." && path.Base(from) == path.Base(to) {
		from, to = path.Dir(from), path.Dir(to)
	}
	route := route{from, to, path.Dir(old)}
	if _, known := m.whole[route]; !known {
		m.whole[route] = m.movesWhole(route)
	}
	namesIt := func(f file) bool {
		has := func(text string) bool { return source.CountWord(text, stemOf(old), 1) > 0 }
		return isTestCode(f.path) && (has(f.path) || has(f.old.sourceText()) || has(f.new.sourceText()))
	}
	movesWithItsTest := func() bool {
		return slices.ContainsFunc(under(m.gone, from), namesIt) &&
			slices.ContainsFunc(under(m.added, to), namesIt)
	}
	return m.whole[route] || movesWithItsTest()
}

// A route is the move of one folder to another, which takes a folder of data along.
type route struct{ from, to, data string }

// movesWhole reports whether code takes a route, with all its tests and all of the data.
func (m *moves) movesWhole(r route) bool {
	left, came := under(m.gone, r.from), under(m.added, r.to)
	isNew, gainsTests := map[string]bool{}, map[string]bool{}
	for _, f := range came {
		if isNew[f.path] = true; isTestCode(f.path) {
			gainsTests[path.Dir(f.path)] = true
		}
	}
	goesElsewhere := func(f file) bool {
		folder := path.Dir(path.Join(r.to, strings.TrimPrefix(f.path, r.from+"/")))
		return isTestCode(f.path) && !gainsTests[folder]
	}
	stays := func(other string) bool {
		return path.Dir(other) == r.data || isUnder(other, r.from) && !isNew[other] && isTestCode(other)
	}
	return len(left) > 0 && len(came) > 0 && !slices.ContainsFunc(left, goesElsewhere) &&
		!slices.ContainsFunc(m.project.Paths(), stays)
}

// isRenamed reports whether a path changes only as the name of a function, a type or a file does.
func (m *moves) isRenamed(old, now string) bool {
	folder := path.Dir(old)
	for !isUnder(now, folder) {
		folder = path.Dir(folder)
	}
	rest := func(file string) string { return strings.ToLower(strings.TrimPrefix(file, folder+"/")) }
	explains := func(was, is string) bool {
		was, is = strings.ToLower(was), strings.ToLower(is)
		stays := func(file string) bool {
			keepsName := strings.Contains(strings.ReplaceAll(rest(file), is, ""), was)
			return isUnder(file, folder) && path.Ext(file) == path.Ext(old) && keepsName
		}
		return path.Ext(old) == path.Ext(now) && strings.ReplaceAll(rest(old), was, is) == rest(now) &&
			!slices.ContainsFunc(m.project.Paths(), stays)
	}
	for was, is := range m.renames {
		if explains(was, is) {
			return true
		}
	}
	return slices.ContainsFunc(m.gone, func(f file) bool {
		succeeds := func(g file) bool { return explains(stemOf(f.path), stemOf(g.path)) }
		return strings.Contains(rest(old), strings.ToLower(stemOf(f.path))) &&
			slices.ContainsFunc(m.added, succeeds)
	})
}

func under(files []file, folder string) []file {
	return list.Filter(files, func(f file) bool { return isUnder(f.path, folder) })
}

func isUnder(file, folder string) bool {
	return folder == "." || strings.HasPrefix(file, folder+"/")
}

// stemOf returns a file's name up to its first dot, so that a test and its snapshots share one.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(strings.TrimPrefix(path.Base(file), "."), ".")
	return stem
}
