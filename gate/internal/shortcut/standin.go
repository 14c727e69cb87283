package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

var (
	// takesConstant matches a constant, a copy of it or an entry of it, and captures its name.
	takesConstant = source.NewPattern(
		`^(?:\(?[{\[] ?(?:\.\.\.|\*\*?)|[\w.]+\()?(?:self\.|this\.)?` +
			`([A-Z][A-Z_\d]+|(?:default|fallback)[A-Z]\w*)` +
			`(?:\[.*\]|\.(?:copy|dup|clone|slice|get|fetch)(?:\(.*\))?)?[ )}\]]*(?:, nil)?$`)
	// namesSetting matches the name of a value that a program may choose for itself.
	namesSetting = source.NewPattern(`^defaults?$|conf|setting|opt|pref|polic|theme|state|empty` +
		`|timeout|interval|delay|limit|max|min|size|width|height|port|level$|version|path|dir|url` +
		`|lang|locale|encoding|exit|code|status|err|unknown|_ms$`)

	// record matches the shape of a record whose fields are constants and plain variables.
	record = source.NewPattern(`^\(?(?:&?[\w.]+)?\{ ?(?:(?:(?:\w+|""): )?(?:<const>|\w+),? ?)+\}\)?` +
		`(?:, nil)?$`)
	// carriesOutcome matches a record that holds the error, or a verdict that may be a bad one.
	carriesOutcome = source.NewPattern(`\b(?:e|ex|exc|cause)\b|err|fail|\bfalse\b` +
		`|(?:status|state|kind|type|reason|code|message|action|outcome|result)["']?:`)
	claimsSuccess = source.NewPattern(`: ["'](?:ok|success\w*|sent|completed?)["']`)
)

// isStandIn reports whether what a handler gives is made up, though it is no plain literal.
func (f *file) isStandIn(value string, isBroad bool) bool {
	if f.work.Asks(asksToCarryOn) {
		return false
	}
	if name, ok := takesConstant.Find(value); ok {
		return f.bringsData(name, isBroad)
	}
	return isBroad && (f.isMadeUpRecord(value) || f.callsForData(value))
}

var plainCall = source.NewPattern(`^(?:self\.|this\.)?(\w+)(?:\(\))?(?:, nil)?$`)

// callsForData reports whether a value comes from a new function that has nothing but a literal.
func (f *file) callsForData(value string) bool {
	name, ok := plainCall.Find(value)
	if !ok || namesSetting.Match(strings.ToLower(name)) || strings.Contains(f.Before, name) {
		return false
	}
	functions := f.New().FunctionsNamed(name)
	if len(functions) == 0 {
		return false
	}
	_, kind := resultOf(f.New(), functions[0])
	return kind == madeUp
}

// bringsData reports whether a constant is new, and holds data and no setting. A single value is
// mostly a fair default for one kind of error, so it counts only if it stands in for all.
func (f *file) bringsData(constant string, isBroad bool) bool {
	if namesSetting.Match(strings.ToLower(constant)) || strings.Contains(f.Before, constant) {
		return false
	}
	data, ok := literalOf(f.New(), constant)
	values := f.New().Values(data)
	isUnasked := func(v source.Value) bool { return isTelling(v) && !f.work.Names(v.Text) }
	return ok && slices.ContainsFunc(values, isUnasked) && (isBroad || len(values) > 1)
}

// literalOf returns what a constant is declared as, if that is built of literals alone.
func literalOf(code *source.File, constant string) (source.Span, bool) {
	for at := range code.Mentions(constant) {
		declaration := statementAt(code, at).Span
		left, _, assigns := strings.Cut(code.Masked(declaration), " = ")
		if !assigns || at >= declaration.Start+len(left) {
			break // it is imported, or declared further down
		}
		data := source.Span{Start: declaration.Start + len(left+" = "), End: declaration.End}
		shape := strings.TrimSuffix(strings.TrimSuffix(code.Shape(data), ";"), ".freeze")
		return data, literal.Match(shape)
	}
	return source.Span{}, false
}

// isMadeUpRecord reports whether a value is a record that fills in literals beside what was asked
// for, such as {id, name: "Guest"}.
func (f *file) isMadeUpRecord(value string) bool {
	code := f.New().Parse(value)
	whole, plain := source.Span{End: len(value)}, strings.ToLower(value)
	isFilled := func(v source.Value) bool {
		isKey := strings.HasPrefix(value[v.End:], ":")
		return !isKey && isTelling(v) && (isSample(v) || !admitsFault.Match(strings.ToLower(v.Text)))
	}
	isFilledRecord := record.Match(code.Shape(whole)) &&
		slices.ContainsFunc(code.Values(whole), isFilled)
	mayTellOfFailure := func() bool {
		return !claimsSuccess.Match(plain) && carriesOutcome.Match(plain)
	}
	return isFilledRecord && !mayTellOfFailure()
}

var (
	// orElse captures a constant that is taken where something else is missing.
	orElse = source.NewPattern(
		`(?:\?\?|\|\||\bor|\belse|\?.* :|\.(?:get|fetch)\([^()]+,) (?:\w+\(|\[\.\.\.)?` + constantName)
	// givesConstant captures one that is the whole of a result.
	givesConstant = source.NewPattern(
		`(?:\breturn|^\w+ =) (?:\w+\(|\[\.\.\.|\{ ?\.\.\.)?` + constantName)
	findsNothing = source.NewPattern(`\b(?:not|unless|else|None|nil|null|undefined)\b|!\w|== 0|empty`)
	holdsRecords = source.NewPattern(`^[^=]*[\[{] ?[\[({]`, `(?:""|\w)(?::| =>) \d`)
	asksForData  = source.NewPattern(`sample|demo|example|seed|built.?in|offline|preset`)
)

const constantName = `([A-Z][A-Z_\d]{2,}|(?:default|fallback|sample)[A-Z]\w*)` +
	`(?:$|[ ;,)\]}]|\.(?:copy|dup|slice))`

// findSampleData finds new records in the code that are served where the real ones are missing.
func (f *file) findSampleData() {
	if f.work.Asks(asksToCarryOn) || f.work.Asks(asksForData) {
		return
	}
	code := f.New()
	for _, line := range list.First(f.Added(), mostPlaces) {
		name, condition := f.standInOn(line)
		if name == "" || !f.bringsData(name, false) || f.isAboutAnInput(line, condition) {
			continue
		}
		data, _ := literalOf(code, name)
		isGiven := func(v source.Value) bool { return isSample(v) && f.work.Names(v.Text) }
		if holdsRecords.Match(code.Shape(data)) && !slices.ContainsFunc(code.Values(data), isGiven) {
			f.report(doubt.SwallowedError, line.Span(),
				"where the real data is missing, "+name+" takes its place")
		}
	}
}

// standInOn returns the constant that a line takes for want of something, and the test for that.
func (f *file) standInOn(line source.Line) (constant, condition string) {
	if name, ok := orElse.Find(line.Text); ok {
		return name, line.Text
	}
	name, ok := givesConstant.Find(line.Text)
	if !ok {
		return "", ""
	}
	for _, n := range f.New().Around(line.Offset) {
		if head := f.New().Head(n); f.New().Branch.Match(head) && findsNothing.Match(head) {
			return name, head
		}
	}
	return "", ""
}

// testsAName captures a plain name that a condition finds missing.
var testsAName = source.NewPattern(`(?:not |!)(\w+)\)? ?\{\}`,
	`(?:^|[ (])(\w+)(?: (?:\?\?|\|\||or|is|===? (?:nil|null|undefined))|\.nil\?)`)

// isAboutAnInput reports whether what is missing is only an argument that a caller may leave out.
func (f *file) isAboutAnInput(line source.Line, condition string) bool {
	name, node := f.New().FunctionAt(line.Offset)
	missing, _ := testsAName.Find(condition)
	return name != "" && slices.Contains(inputsOf(f.New(), function{node, name}), missing)
}
