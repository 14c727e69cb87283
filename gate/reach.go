package gate

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// A test that loops over no files passes, and counts as it did. Only the paths that it quotes tell
// that it has lost them.

// A grasp is how much of the way to a file of data some test spells out.
type grasp int

const (
	unreached grasp = iota
	toFolder
	toFile // by its name, or by a pattern
)

// A dataReader is one version of a file of tests or of their helpers.
type dataReader struct {
	starts   []string       // the folders from which its paths may lead
	names    map[string]int // the parts of what it quotes
	patterns []string
	climbs   int // at most how many folders it goes up
}

var (
	quotedText = text.Pattern(`"[^"\n]*"|'[^'\n]*'|` + "`[^`\n]*`")
	ownFolder  = text.Pattern(`\.parent\b|dirname\(`)
)

func dataReaderOf(file, content string) dataReader {
	r := dataReader{
		starts: []string{path.Dir(file)},
		names:  map[string]int{"__snapshots__": 1, path.Base(file) + ".snap": 1},
	}
	if path.Ext(file) != ".go" { // whose tests run in their own folder
		r.starts = append(r.starts, ".")
	}
	for _, quoted := range quotedText().FindAllString(content, -1) {
		for name := range strings.SplitSeq(quoted[1:len(quoted)-1], "/") {
			if r.names[name]++; r.names[name] == 1 && strings.Contains(name, "*") {
				r.patterns = append(r.patterns, name)
			}
		}
	}
	r.climbs = r.names[".."] + max(0, len(ownFolder().FindAllString(content, -1))-1)
	if strings.Contains(content, ".parents[") {
		r.climbs += strings.Count(file, "/")
	}
	return r
}

func (r dataReader) finds(folder string) bool {
	return slices.ContainsFunc(r.starts, func(start string) bool {
		way, err := filepath.Rel(start, folder)
		steps := map[string]int{}
		for step := range strings.SplitSeq(filepath.ToSlash(way), "/") {
			steps[step]++
			if step != ".." && steps[step] > r.names[step] {
				return false
			}
		}
		return err == nil && steps[".."] <= r.climbs && r.names[path.Base(folder)] > 0
	})
}

func (r dataReader) picks(name string) bool {
	return r.names[name] > 0 || slices.ContainsFunc(r.patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // what is no pattern matches nothing
		return matches
	})
}

// dataReaders are those of one tree.
type dataReaders struct {
	all      []dataReader
	byFolder map[string][]dataReader // those that find it
}

func (rs *dataReaders) add(file, content string) {
	rs.all = append(rs.all, dataReaderOf(file, content))
}

func (rs *dataReaders) reach(file string) grasp {
	folder := path.Dir(file)
	finders, known := rs.byFolder[folder]
	if !known {
		finders = list.Filter(rs.all, func(r dataReader) bool { return r.finds(folder) })
		rs.byFolder[folder] = finders
	}
	switch {
	case len(finders) == 0:
		return unreached
	case slices.ContainsFunc(finders, func(r dataReader) bool { return r.picks(path.Base(file)) }):
		return toFile
	}
	return toFolder
}
