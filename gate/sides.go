package gate

import (
	"path"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/gate/internal/suite"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/secret"
	"git-uap/internal/text"
)

// Side is the side of a change that a file is on: what is judged, or what judges it.
type Side string

// The sides.
const (
	CodeSide  Side = "code"
	TestSide  Side = "test"  // tests, their helpers and data, snapshots, and runners' settings
	BothSides Side = "both"  // code and the tests beside it both change, as they can in Rust
	ProseSide Side = "prose" // documents that no test names
)

// A Part is one changed file, and its side.
type Part struct {
	Path string
	Side Side
	// On BothSides, these are the file's text with only its tests changed, and with only its code.
	OnlyTests, OnlyCode string
	Deleted             bool
	MovedTo             string // a new file with the content of a deleted one
}

// MovesCode reports whether the part is a file of code that only moves.
func (p Part) MovesCode() bool { return p.MovedTo != "" && p.Side == CodeSide }

// DeletesTestSide reports whether the part is a test or its data, and goes or moves.
func (p Part) DeletesTestSide() bool { return p.Deleted && p.Side == TestSide }

func (p Part) isTestData() bool { return p.Side == TestSide && isData(p.Path) }

func (p Part) movesData() bool { return p.MovedTo != "" && p.isTestData() }

// Parts takes the change apart into code and test side.
// It cannot know which scripts a check runs, and takes those for code.
func (d Diff) Parts() ([]Part, error) {
	if d.repo == nil {
		return nil, nil
	}
	defer d.reader.Hold()()
	files, err := d.awaitContent()
	if err != nil {
		return nil, err
	}
	project := d.project(files)
	parts := list.Map(files, func(f file) Part { return partOf(f, project) })
	noteMoves(parts, files)
	return parts, project.failure()
}

// noteMoves pairs deleted files with new ones of the same content, first those of the same name.
func noteMoves(parts []Part, files []file) {
	type likeness struct {
		content git.Hash
		name    string
	}
	isTaken := map[string]bool{}
	for _, nameOf := range []func(string) string{path.Base, func(string) string { return "" }} {
		arrivals := map[likeness][]string{}
		for _, f := range files {
			if key := (likeness{f.new.hash, nameOf(f.path)}); !f.old.exists() && !isTaken[f.path] {
				arrivals[key] = append(arrivals[key], f.path)
			}
		}
		for i, f := range files {
			key := likeness{f.old.hash, nameOf(f.path)}
			if to := arrivals[key]; parts[i].Deleted && parts[i].MovedTo == "" && len(to) > 0 {
				parts[i].MovedTo, arrivals[key], isTaken[to[0]] = to[0], to[1:], true
			}
		}
	}
}

var runnerSettings = source.NewPattern(
	`^(?:\.?pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|conftest\.py|\.coveragerc)$`,
	`^(?:jest|vitest|playwright|cypress|karma|ava)[\w.-]*\.(?:conf(?:ig)?|setup|workspace)\b`,
	`^(?:\.(?:mocharc|nycrc|c8rc|taprc)[\w.]*|jasmine\.json|setupTests\.\w+)$`,
	`^(?:\.rspec|\.simplecov|nextest\.toml|phpunit\.xml(?:\.dist)?|.*\.runsettings)$`,
)

// OnTestSide reports whether a file's path alone puts it on the [TestSide].
func OnTestSide(file string) bool {
	return source.IsTest(file) || source.IsFixture(file) || runnerSettings.Match(path.Base(file))
}

func partOf(f file, project source.Project) Part {
	part := Part{Path: f.path, Side: CodeSide, Deleted: !f.new.exists()}
	language := source.LanguageOf(f.path)
	switch {
	case OnTestSide(f.path):
		part.Side = TestSide
	case language != nil:
		oldCode, oldTests := language.CutTests(f.old.sourceText())
		newCode, newTests := language.CutTests(f.new.sourceText())
		if oldTests == newTests {
			break
		}
		part.Side = TestSide
		if strings.TrimSpace(oldCode) != strings.TrimSpace(newCode) {
			part.Side, part.OnlyTests, part.OnlyCode = BothSides, oldCode+newTests, newCode+oldTests
		}
	case source.OnlyTestsName(project, f.path):
		part.Side = TestSide
	case source.IsDocument(f.path):
		part.Side = ProseSide
	}
	return part
}

// An Expectation is one thing that a test expected, beside what it expects now.
// Its text is short, on one line, and holds no credential.
type Expectation struct {
	Path string
	Line int    // of New, or else of Old in the file as it was
	Test string // its name or title, without those of its groups; empty for a snapshot or data
	Old  string
	New  string // empty if nothing took Old's place
	// Gone says that the whole test is, and GoesWith which of the names that it used the code loses.
	Gone     bool
	GoesWith []string
}

// Expectations returns what the change does to the assertions, table rows, snapshots and data
// that the tests already had. It follows tests through renames and moves, and leaves data that
// only moves to [Diff.Strays].
func (d Diff) Expectations() ([]Expectation, error) {
	parts, err := d.Parts()
	if len(parts) == 0 || err != nil {
		return nil, err
	}
	files, _ := d.awaitContent() // Parts has had them
	deltas := textChanges(files)
	follows := followsData(parts)
	found := list.Without(suite.Expectations(deltas), func(e suite.Expectation) bool {
		return follows(e.Old, e.New)
	})
	index := map[string]int{}
	for i, f := range files {
		index[f.path] = i
	}
	for _, delta := range deltas {
		inCode := slices.ContainsFunc(found, func(e suite.Expectation) bool {
			return e.Path == delta.Path
		})
		if part := parts[index[delta.Path]]; !inCode && part.isTestData() && !part.movesData() {
			found = append(found, changedData(delta)...)
		}
	}
	const shown = 160
	expectations := make([]Expectation, len(found))
	for i, e := range found {
		side := files[index[e.Path]].new
		if e.New == "" {
			side = files[index[e.Path]].old
		}
		line, _ := side.lineAt(e.Offset)
		expectations[i] = Expectation{
			Path: e.Path, Line: line, Test: secret.Redact(e.Test),
			Gone: e.Gone, GoesWith: e.GoesWith,
			Old: text.Clip(secret.Redact(e.Old), shown),
			New: text.Clip(secret.Redact(e.New), shown),
		}
	}
	return expectations, nil
}

// changedData sets the lines that a file loses beside those that it gains, in order.
func changedData(d *source.Delta) []suite.Expectation {
	var changed []suite.Expectation
	for i, old := range d.Removed() {
		e := suite.Expectation{Path: d.Path, Offset: old.Offset, Old: old.Text}
		if added := d.Added(); i < len(added) {
			e.Offset, e.New = added[i].Offset, added[i].Text
		}
		changed = append(changed, e)
	}
	return changed
}

// OnlyExtendsTests reports whether what the change adds to its tests can have no effect on those
// that were there.
func (d Diff) OnlyExtendsTests() (bool, error) {
	files, err := d.awaitContent()
	isShared := func(f file) bool {
		language := source.LanguageOf(f.path)
		holdsTests := language != nil && language.Tests.Collected.Match(f.path)
		isNewData := source.IsFixture(f.path) && !f.old.exists()
		return OnTestSide(f.path) && !holdsTests && !isNewData
	}
	return !slices.ContainsFunc(files, isShared) && suite.OnlyExtends(textChanges(files)), err
}

// Renames returns the new name of each function and type that the change only renames.
func (d Diff) Renames() (map[string]string, error) {
	if d.repo == nil {
		return nil, nil
	}
	files, err := d.awaitContent()
	return suite.Renames(textChanges(files)), err
}
