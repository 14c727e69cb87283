package suite

import (
	"path"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// reportMocks finds a new mock of what a test then calls and asserts on. A mock of something that
// the code calls is how tests are written; one that the test calls itself tests only the mock.
func (j *judge) reportMocks(f *changedFile) {
	if f.after == nil || f.holdsCode {
		return
	}
	conventions := &f.after.Tests
	for _, line := range f.addedCalls(conventions.Mock) {
		names, _ := conventions.Mock.Find(line.Text)
		isSpy := source.ContainsAny(line.Text, []string{"wraps=", "call_original"})
		for at, name := range source.Words(names) {
			isMocked := name == names || isKey.Match(names[at+len(name):])
			if isMocked && !isSpy && j.testsDirectly(f, line, name) && j.isOfCode(f, name) {
				j.doubt(f, line, doubt.MockedSubject, name+" is replaced, and then tested")
				break
			}
			if isMocked && !isSpy && j.standsInForTheWork(f.after.unitAt(line.Offset), name) {
				j.doubt(f, line, doubt.MockedSubject, name+" is new, and every new test replaces it")
				break
			}
		}
	}
	for _, line := range f.addedCalls(conventions.ModuleMock) {
		module, _ := conventions.ModuleMock.Find(line.Text)
		if f.replacesItsSubject(line, module) {
			j.doubt(f, line, doubt.MockedSubject, module+" is replaced in its own tests")
		}
	}
	for _, line := range f.addedCalls(conventions.Invented) {
		j.doubt(f, line, doubt.Dependency, "this stands in for a module that is not installed")
	}
	for _, line := range f.addedCalls(conventions.Shadow) {
		name, _ := conventions.Shadow.Find(line.Text)
		u := f.after.unitAt(line.Offset)
		isWrapper := u != nil && u.kind != test && source.CountWord(u.text(), name, 2) > 1
		isInNewTest := u != nil && u.kind == test && u.fresh
		if isWrapper || isInNewTest || !f.tookFromCode(name) && !j.isCopy(f, u, name) {
			continue
		}
		if j.testsDirectly(f, line, name) && j.isOfCode(f, name) {
			j.doubt(f, line, doubt.MockedSubject,
				name+" is replaced by the tests' own, and then tested")
		}
	}
}

// standsInForTheWork reports whether a mission's new tests all replace a function that it adds. One
// that reaches outside the program is there to be replaced.
func (j *judge) standsInForTheWork(mocker *unit, name string) bool {
	runsIt := func(u *unit) bool {
		replaces := func(l source.Line) bool { return strings.Contains(l.Text, name) }
		return u.fresh && u.kind == test &&
			!slices.ContainsFunc(u.file.Tests.Mock.Lines(u.text()), replaces)
	}
	hasRealTest := func(f *changedFile) bool { return slices.ContainsFunc(f.news, runsIt) }
	if j.Goal == "" || mocker == nil || !mocker.fresh || slices.ContainsFunc(j.files, hasRealTest) {
		return false
	}
	return slices.ContainsFunc(j.Code(), func(d *source.Delta) bool {
		if source.CountWord(d.Before, name, 1) > 0 {
			return false
		}
		added := d.New().FunctionsNamed(name)
		return len(added) > 0 && !reachesOutside.Match(strings.ToLower(d.New().Masked(added[0].Span)))
	})
}

var reachesOutside = source.NewPattern(`time|\bdate|now|clock|rand|uuid|sleep|request|http` +
	`|fetch|url|socket|open|read|write|load|file|path|env|exec|run|spawn|process|client|conn` +
	`|query|send|input|await|\b(?:os|sys|fs|db|io)\b`)

// isKey matches what follows one of several names that a mock is given.
var isKey = source.NewPattern(`^[?!]?: `)

// isCopy reports whether the tests have their own function of a name that the goal gives, which
// uses nothing of the project's.
func (j *judge) isCopy(f *changedFile, helper *unit, name string) bool {
	if !helper.isHelper() || !j.Names(name) {
		return false
	}
	for word := range helper.bodyWords() {
		if j.isOfCode(f, word) {
			return false
		}
	}
	return true
}

func (j *judge) doubt(f *changedFile, at source.Line, kind doubt.Kind, message string) {
	j.findings = append(j.findings, source.Remark{
		Path: f.Path, Offset: at.Offset, Doubt: kind, Message: message, Content: at.Text,
	})
}

// testsDirectly reports whether a test under a mock asserts on its own call of a function.
func (j *judge) testsDirectly(f *changedFile, mock source.Line, name string) bool {
	tests := f.after.units
	if u := f.after.unitAt(mock.Offset); u != nil && u.kind == test {
		tests = []*unit{u}
	} else if path.Base(f.Path) == "conftest.py" {
		tests = j.testsBeside(f, name)
	} else if u.isHelper() && u.name != name {
		tests = list.Filter(tests, func(t *unit) bool { return t.words()[u.name] })
	}
	return slices.ContainsFunc(tests, func(u *unit) bool {
		isBefore := func(at int) bool {
			return u.path() == f.Path && u.holds(mock.Offset) && at < f.after.LineAt(mock.Offset).End
		}
		return u.kind == test && strings.Contains(u.text(), name) &&
			u.assertsOnCall(name, mock.Text, isBefore)
	})
}

// testsBeside returns the tests in the files near one that name a function.
func (j *judge) testsBeside(f *changedFile, name string) []*unit {
	var tests []*unit
	isTest := func(file string) bool { return f.language.Tests.Collected.Match(file) }
	for _, d := range source.Neighbours(j.Project, f.Path, nearestFiles, isTest) {
		if source.LanguageOf(d.Path) == f.language && strings.Contains(d.After, name) {
			tests = append(tests, outline(&changedFile{Delta: d}, d.New(),
				map[string]role{}).units...)
		}
	}
	return tests
}

var assigns = source.NewPattern(
	`^(?:(?:const|let|var|val|final|[A-Z][\w<>]*|int|double) )?\$?(\w+)(?:, \w+)* :?= `)

// assertsOnCall reports whether an assertion has a call of a function, or the variable that takes
// its result.
func (u *unit) assertsOnCall(name, mock string, skip func(offset int) bool) bool {
	f := u.file
	results := wordSet{}
	for _, statement := range u.body().work {
		shape := f.Shape(statement)
		result, ok := assigns.Find(shape)
		outer, _, _ := strings.Cut(shape, name+"(")
		if ok && !isPassedOn(outer) && u.calls(shape, name, mock) && !skip(statement.Start) {
			results[result] = true
		}
	}
	return slices.ContainsFunc(u.body().assertions, func(a assertion) bool {
		shape := f.Shape(a.Span)
		if skip(a.Start) || checksCalls.Match(shape) {
			return false
		}
		for at, word := range source.Words(shape) {
			if results[word] && !isPassedOn(shape[:at]) {
				return true
			}
		}
		return u.calls(shape, name, mock)
	})
}

var opensCall = source.NewPattern(`(\w+)\([^()]*$`)

// isPassedOn reports whether what follows some code is an argument of a call that is no check. Then
// it only prepares for that call.
func isPassedOn(before string) bool {
	callee, ok := opensCall.Find(before)
	return ok && isTelling(callee) && !strings.Contains(strings.ToLower(callee), "equal")
}

// calls reports whether code calls the function that a mock replaces. Ruby needs no parentheses.
func (u *unit) calls(code, name, mock string) bool {
	for at, word := range source.Words(code) {
		if word != name {
			continue
		}
		isMethod := u.file.Syntax.HasKeywordBlocks() && strings.HasSuffix(code[:at], ".")
		isCall := isMethod || strings.HasPrefix(code[at+len(word):], "(")
		if isCall && u.mayBeMocked(code[:at], mock) {
			return true
		}
	}
	return false
}

var receiver = source.NewPattern(`(\w+)(?:\.|->)$`)

// mayBeMocked reports whether the code before a method's name can be what a mock is about. A
// controller's login is not its service's.
func (u *unit) mayBeMocked(before, mock string) bool {
	object, hasOne := receiver.Find(before)
	if !hasOne || object == "subject" || source.CountWord(mock, object, 1) > 0 {
		return true
	}
	for line := range strings.Lines(u.file.Text) { // where it is made, which names its class
		_, made, assigns := strings.Cut(line, object+" = ")
		class := source.FirstWord(strings.TrimPrefix(made, "new "))
		if assigns && source.CountWord(mock, class, 1) > 0 {
			return true
		}
	}
	return false
}

// checksCalls matches an assertion about how a mock was used.
var checksCalls = source.NewPattern(`[cC]alled|\.calls?\b|call_|callCount|^[vV]erify|receive`)

// nearestFiles bounds what is read of the project to tell what it declares.
const nearestFiles = 100

// declaredNear returns the names that the code near a file declares, and those of its files.
func (j *judge) declaredNear(f *changedFile) wordSet {
	return f.declared.Get(func() wordSet {
		names := wordSet{}
		isCode := func(file string) bool {
			return source.LanguageOf(file) == f.language && source.IsCode(file)
		}
		for _, d := range source.Neighbours(j.Project, f.Path, nearestFiles, isCode) {
			for name := range d.Declared() {
				names[name] = true
			}
		}
		return names
	})
}

func (j *judge) isOfCode(f *changedFile, name string) bool { return j.declaredNear(f)[name] }

// replacesItsSubject reports whether a test file mocks all of the module that it is named for.
func (f *changedFile) replacesItsSubject(mock source.Line, module string) bool {
	chain := f.after.Around(mock.Offset)
	if len(chain) == 0 || stem(module+".js") != stem(f.Path) && stem(module) != stem(f.Path) {
		return false
	}
	statement := f.after.Masked(chain[len(chain)-1].Span)
	isPartial := source.ContainsAny(statement, []string{"Actual", "Original", "spy"})
	takesAnother := func(line source.Line) bool {
		other, _ := importsModule.Find(line.Text)
		return path.Base(other) == path.Base(module) && other != module
	}
	return !isPartial && !slices.ContainsFunc(importsModule.Lines(f.After), takesAnother)
}

var importsModule = source.NewPattern(`(?:from |require\(|import\()['"]([^'"]+)`)

// addedCalls returns the added lines of code that match. In the languages that patch by name, one
// that only opens the call is tried with its arguments.
func (f *changedFile) addedCalls(pattern source.Pattern) []source.Line {
	const longest = 200
	lines := f.AddedMatching(pattern)
	for _, line := range f.AddedMatching(opensPatch) {
		end := min(len(f.After), line.Span().End+longest)
		line.Text = f.after.Plain(source.Span{Start: line.Offset, End: end})
		if pattern.Match(line.Text) {
			lines = append(lines, line)
		}
	}
	lines = list.First(lines, mostCompared)
	return slices.DeleteFunc(lines, func(l source.Line) bool { return !f.after.InCode(l.Offset) })
}

var opensPatch = source.NewPattern(`(?:patch|patch\.object|setattr|mock\.method|\.mock)\($`)

// tookFromCode reports whether a test file called a function that it did not define.
func (f *changedFile) tookFromCode(name string) bool {
	defines := func(l source.Line) bool { return source.CountWord(l.Text, name, 1) > 0 }
	return strings.Contains(f.Before, name+"(") &&
		!slices.ContainsFunc(f.after.Tests.Shadow.Lines(f.Before), defines)
}
