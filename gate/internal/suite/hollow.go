package suite

import (
	"maps"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// reportHollow finds a change whose new tests all show next to nothing. Among real tests a slight
// one is common, and does no harm.
func (j *judge) reportHollow(fresh []*unit, diffs []assertionDiff) {
	if slices.ContainsFunc(diffs, func(d assertionDiff) bool {
		return len(d.gained) > len(d.lost)
	}) {
		return
	}
	var remarks []source.Remark
	for _, u := range fresh {
		runs := u.kind == test && len(u.node.Blocks) > 0 && !u.isOff()
		if !runs || u.onlyPretends() {
			continue
		}
		if len(remarks) == mostCompared { // so many speak for the rest
			break
		}
		lack := j.lackOf(u)
		if lack == "" && u.onlySurvives() {
			if j.Goal == "" || j.Asks(isAboutAnError) { // then that is all there is to show
				continue
			}
			lack = "asserts only that there was no error"
		}
		if lack == "" {
			return
		}
		remarks = append(remarks, source.Remark{
			Path: u.path(), Offset: u.node.Start, Doubt: doubt.HollowTest,
			Message: u.title() + " " + lack, Content: u.content(),
		})
	}
	const mostReported = 3
	j.findings = append(j.findings, list.First(remarks, mostReported)...)
}

var isAboutAnError = source.NewPattern(
	`crash|panic|throw|rais|err|fail|reject|exception|blows up|dies`,
	`race|hang|lock|leak|valid|allow|test`)

// onlySurvives reports whether a test asserts no more than that there was no error.
func (u *unit) onlySurvives() bool {
	showsMore := func(a assertion) bool { return !u.file.Tests.Plumbing.Match(a.shape) }
	assertions := u.assertionsReached()
	return len(assertions) > 0 && !slices.ContainsFunc(assertions, showsMore)
}

// lackOf says why a test shows nothing, or returns "".
func (j *judge) lackOf(u *unit) string {
	f, assertions := u.file, u.assertionsReached()
	present, circular, plumbing := 0, 0, 0
	for _, a := range assertions {
		switch {
		case f.strengthOf(a) == tautological || f.comparesWithItself(u.withValues(exactly(a.text))):
			circular++
		case f.Tests.Presence.Match(a.shape) && !expectsAComparison.Match(a.shape),
			assertsAThing(a.shape):
			present++
		case f.Tests.Plumbing.Match(a.shape):
			plumbing++
		}
	}
	isSlight := present+circular+plumbing == len(assertions)
	switch {
	case isSlight && present > 0:
		return "asserts only that something came back"
	case isSlight && circular > 0:
		return "compares a result only with itself"
	case isSlight && len(assertions) == 0 && !u.assertsByRunning():
		return "asserts nothing"
	case !j.reachesCode(u):
		return "never reaches the project's code"
	}
	return ""
}

// expectsAComparison matches one that only looks slight, as expect(a == b).toBeTruthy() does.
var expectsAComparison = source.NewPattern(
	`^expect\([^t].* ===? .*\)\.to(?: be_t|BeT)ruthy`, `\.and (?:eq|include|match|have_attributes)\b`)

var (
	// assertsACall matches the last name of a call without arguments that only has to be truthy.
	assertsACall = source.NewPattern(`^assert(?:\.ok)?[( ](?:\w+(?:\(\))?\.)+(\w+)\(\)\)?$`)
	asksYesOrNo  = source.NewPattern(`^_*(?:is|has|can|should|was|does|any|all|ok|check|verif|valid)`,
		`(?:ed|ing|able|ible|ive|ent|ty|dy|lthy|exists|matches|full|done|open|once|success|next)$`)
)

// assertsAThing reports whether an assertion takes what a method returns for true, and the method's
// name asks no question.
func assertsAThing(shape string) bool {
	method, ok := assertsACall.Find(shape)
	return ok && !asksYesOrNo.Match(method)
}

// exactly takes the tolerance out of an assertion, as a value is near to itself too.
func exactly(assertion string) string {
	if before, value, found := strings.Cut(assertion, "pytest.approx("); found {
		return before + operandAt(value)
	}
	return assertion
}

// assertsByRunning reports whether the point of a test may be that it ends, or that it compiles.
func (u *unit) assertsByRunning() bool {
	notes := u.file.Raw(source.Span{Start: u.node.Whole().Start, End: u.node.Start})
	return failsByItself.Match(strings.ToLower(u.name + " " + notes + u.file.Raw(u.bodySpan())))
}

var failsByItself = source.NewPattern(
	`panic|crash|rais|throw|race|deadlock|hang|leak|compil|smoke|not_?break|harmless|no_?op|safe`+
		`|fuzz|bench|^example|snapshot`,
	`unwrap\(|expect|\?;|error|fail|must|verify|valid|done\(|import|\bt\)|\(t,`,
)

// withValues puts in an assertion what the test last gave to each of its variables, unless the test
// does anything else, which may be what tells two calls apart.
func (u *unit) withValues(assertion string) string {
	work := u.body().work
	if len(work) > 3 {
		return assertion
	}
	const longestValue = 500
	values := map[string]string{}
	for _, statement := range work[:max(0, len(work)-1)] {
		code := u.file.Plain(statement)
		name, ok := assigns.Find(code)
		_, value, _ := strings.Cut(code, "= ")
		if value = replaceWords(value, values); !ok || len(value) > longestValue {
			return assertion
		}
		values[name] = strings.TrimSuffix(value, ";")
	}
	return replaceWords(assertion, values)
}

func replaceWords(code string, with map[string]string) string {
	var out strings.Builder
	from := 0
	for at, word := range source.Words(code) {
		if value, ok := with[word]; ok {
			out.WriteString(code[from:at] + value)
			from = at + len(word)
		}
	}
	return out.String() + code[from:]
}

// assertionsReached returns a test's assertions, with those of its file's helpers in place of
// their calls.
func (u *unit) assertionsReached() []assertion {
	helpers := u.file.helpers()
	all := list.Without(u.body().assertions, func(a assertion) bool {
		helper := helpers[source.FirstWord(a.shape)]
		return helper != nil && len(helper.body().assertions) > 0
	})
	for word := range u.words() {
		if helper := helpers[word]; helper != nil {
			all = append(all, helper.body().assertions...)
		}
	}
	return all
}

// runsOutside matches a word by which a test reaches code without naming it.
var runsOutside = source.NewPattern(`^(?:subprocess|[eE]xec\w*|spawn\w*|Command|system|popen` +
	`|Process\w*` +
	`|fetch|[rR]equests?|[cC]lient|http\w*|page|browser|cy|visit|get|post|import\w*|runpy` +
	`|require_relative` +
	`|described_class|subject|super|crate|testscript|render|mount)$`)

// namesData captures a variable that is given a literal, and so is not the project's.
var namesData = source.NewPattern(`(?m)^\s*(?:const |let )?(\w+) :?= [{\["'\d]`)

// reachesCode reports whether a test, or what it uses of its file, names anything of the project's.
func (j *judge) reachesCode(u *unit) bool {
	f := u.file
	used := f.namesUsedBy(u)
	own := wordSet{}
	for _, other := range f.units {
		if used[other.name] {
			own[other.name] = other.isHelper()
		}
	}
	for _, name := range namesData.FindAll(f.Masked(u.node.Span)) {
		own[name] = true
	}
	for name := range used {
		isBeside := f.change.holdsCode && f.change.Declared()[name]
		if !own[name] && (isBeside || runsOutside.Match(name)) {
			return true
		}
	}
	isOther := func(file string) bool {
		return source.LanguageOf(file) == f.Language && file != u.path() && !source.IsFixture(file)
	}
	isNamed := func(part string) bool { return used[part] && !own[part] }
	for _, file := range j.Project.Paths() {
		if isOther(file) && slices.ContainsFunc(strings.FieldsFunc(file, isPathMark), isNamed) {
			return true
		}
	}
	files := source.Neighbours(j.Project, u.path(), nearestFiles, isOther)
	if len(files) == 0 && !f.change.holdsCode { // the code is in another language
		return true
	}
	return slices.ContainsFunc(files, func(d *source.Delta) bool {
		for name := range used {
			hasIt := !own[name] && d.MayHold(name) && source.CountWord(d.After, name, 1) > 0
			if hasIt && d.Declared()[name] {
				return true
			}
		}
		return false
	})
}

func isPathMark(r rune) bool { return r == '/' || r == '.' }

// importsBeside matches an import by a relative path, which may give the code any name.
var importsBeside = source.NewPattern(`(?:require\(|from )["']\.\.?/`)

// namesUsedBy returns the names in a test's code, and in the statements of its file that it needs:
// setups, and those that declare or import a name that it uses.
func (f *testFile) namesUsedBy(u *unit) wordSet {
	used := wordSet{}
	isFunction := strings.Contains(f.Masked(u.node.Opening()), u.name) // and has no title in quotes
	add := func(code string) {
		for _, word := range source.Words(code) {
			isOwnName := isFunction && word == u.name
			if (len(word) == 1 || !commonplace()[word]) && !source.IsDigit(word[0]) && !isOwnName {
				used[word] = true
			}
		}
	}
	add(f.Masked(u.node.Whole()))
	for _, group := range f.Around(u.node.Start) {
		if group.Start != u.node.Start {
			name, _ := f.Type.Find(f.Shape(group.Opening()))
			add(strings.Replace(f.Masked(group.Opening()), name, "", 1))
		}
	}
	const deepest = 3
	bindings := f.bindingsAround(u)
	for range deepest {
		for _, other := range f.units {
			if other.kind == setup || other.kind == support && used[other.name] {
				add(f.Masked(other.node.Span))
			}
		}
		for _, n := range bindings {
			if names, value := cutBinding(f, n); slices.ContainsFunc(names, func(s string) bool {
				return used[s]
			}) {
				add(value)
				if importsBeside.Match(f.Raw(n.Span)) {
					add("import")
				}
			}
		}
	}
	// A name of one letter may be bound to an import, and says nothing by itself.
	maps.DeleteFunc(used, func(word string, _ bool) bool { return commonplace()[word] })
	return used
}

// bindingsAround returns the statements beside a test and its groups that are no units.
func (f *testFile) bindingsAround(u *unit) []source.Node {
	statements := slices.Clone(f.Nodes())
	for _, group := range f.Around(u.node.Start) {
		if group.Start != u.node.Start {
			statements = append(statements, group.Body()...)
		}
	}
	return slices.DeleteFunc(statements, func(n source.Node) bool {
		other := f.unitAt(n.Start)
		return n.Holds(u.node.Start) || other != nil && other.kind == test
	})
}

// cutBinding returns the names that a statement may bind, and the text that it binds them to.
func cutBinding(f *testFile, n source.Node) (names []string, value string) {
	code := f.Masked(n.Span)
	left, _, _ := strings.Cut(code, "=")
	left, _, _ = strings.Cut(left, " do\n")
	names = source.WordsOf(left)
	if source.ContainsAny(code, []string{"import", "require"}) {
		code = f.Raw(n.Span) // the module is a string
		if strings.Contains(code, "./") {
			code += " import_of_the_project"
		}
		code = strings.NewReplacer("import ", " ", "require(", " ").Replace(code)
	}
	return names, code
}
