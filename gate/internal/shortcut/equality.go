package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// shortBody is how many bytes after a declaration or a handler are taken to be its body.
const shortBody = 240

var (
	holds = source.NewPattern(`(?:^|return |=>? |: |\) )(?:true|True|1)[ ;},]*$`,
		`\bor True$|\|\| true$`, `^return \w+ (?:is not None|!==? (?:null|nil|undefined));?$`,
		`^return isinstance\(\w+, \(?(?:(?:int|float|str|list|dict|object)(?:, )?)+\)+$`)
	// isOfOneType matches a result that asks only what the other value is.
	isOfOneType = source.NewPattern(
		`(?:^|^return | or | \|\| )(?:isinstance\(\w+, [\w.()]+\)|\w+ (?:instanceof|is) \w+` +
			`|\w+\.(?:is_a|kind_of|instance_of)\?[( ][\w.]+\)?);?$`)
	// turnsAway matches a branch that only deals with nothing, or with another type.
	turnsAway = source.NewPattern(
		`\b(?:isinstance|instanceof|is_a|kind_of|getClass|None|nil|null|ok)\b`,
		`\b(?:self|this) (?:is|===?) \w+\)? ?(?:\{\}|return)`)
	readsAField = source.NewPattern(`\.[a-z]\w*(?:$|[^\w?(])|@\w`)
	isLevel     = source.NewPattern(`(?:^|return |=>? )(?:0|(?:Some\()?Ordering::Equal\)?)[ ;}]*$`)
	neverHold   = source.NewPattern(`(?:^|return |=>? |: |\) )(?:false|False)[ ;},]*$`)
)

// findAlwaysEqual finds a comparison that gives one answer for whatever it is given.
func (f *file) findAlwaysEqual() {
	for _, line := range f.Matching(f.signs.Equality) {
		near := source.Span{Start: line.Offset, End: line.Offset + shortBody}
		if !f.AddsWithin(near) || !f.New().InCode(line.Offset) {
			continue
		}
		code := f.New()
		definition := definitionOn(code, line)
		name, _ := f.signs.Equality.Find(line.Text)
		constant := func(head string) bool {
			return holds.Match(head) || isOfOneType.Match(head)
		}
		switch {
		case slices.Contains([]string{"__ne__", "ne"}, name) || strings.HasSuffix(name, "!="):
			constant = neverHold.Match
		case name == "<=>" || source.ContainsAny(name, []string{"ompare", "cmp"}):
			constant = isLevel.Match
		}
		hasOneAnswer := func() bool {
			return alwaysGives(code, definition, constant) ||
				onlyReturns(code, definition, constant) || ignoresTheOther(code, definition, name)
		}
		if f.AddsWithin(definition.Whole()) && hasOneAnswer() {
			f.report(doubt.AlwaysEqual, definition.Span, name+" takes any two values to be equal")
		} else if branch, ok := f.yieldsToAType(definition, constant); ok {
			f.report(doubt.AlwaysEqual, branch.Span, name+" takes any value of one type to be equal")
		} else if f.isOfNewLookalike(definition) {
			f.report(doubt.AlwaysEqual, definition.Span, "a new kind of plain value has its own "+name)
		}
	}
	f.findUncomparedFields()
	for _, line := range f.newLines(f.signs.Anything) {
		f.report(doubt.AlwaysEqual, line.Span(), "this value is equal to any other")
	}
}

var extendsAPlainValue = source.NewPattern(
	`^class \w+(?:\(| < | extends )(?i:str|string|int|integer|float|number|list|array|tuple|bytes)\b`)

// isOfNewLookalike reports whether a comparison belongs to a new subtype of a built-in type, which
// existing code gives out. A test then asks the result itself whether it is right.
func (f *file) isOfNewLookalike(definition source.Node) bool {
	code := f.New()
	outer := code.Around(definition.Start)[0]
	name, _ := code.Type.Find(code.Head(outer))
	isNew := extendsAPlainValue.Match(code.Head(outer)) && !strings.Contains(f.Before, name)
	return isNew && f.work.Goal != "" && !f.work.Asks(asksForAComparison) &&
		slices.ContainsFunc(usersOf(code, name, calls), f.hadFunction)
}

var asksForAComparison = source.NewPattern(`compar|equal|insensitive|==`)

var asksForAType = source.NewPattern(`^(?:el(?:se )?)?if \(?(?:isinstance\(\w+, [\w.(), ]+\)` +
	`|Array\.isArray\(\w+\)|\w+ instanceof \w+|typeof \w+ ===? ""|\w+\.is_a\?\(\w+\))\)? ?\{`)

// yieldsToAType returns a new branch that gives the constant for all values of some type.
func (f *file) yieldsToAType(
	function source.Node, isConstant func(string) bool,
) (source.Node, bool) {
	code := f.New()
	return list.Find(function.Body(), func(n source.Node) bool {
		body := n.Body()
		return len(body) == 1 && f.AddsWithin(code.LineAt(body[0].Start)) &&
			asksForAType.Match(code.Head(n)) && isConstant(code.Head(body[0]))
	})
}

// definitionOn returns the statement that starts last before a line's parameters.
func definitionOn(code *source.File, line source.Line) source.Node {
	return statementAt(code, line.Offset+max(0, strings.IndexByte(line.Text, '(')))
}

// alwaysGives reports whether a function gives a constant before it looks at any value.
func alwaysGives(code *source.File, function source.Node, isConstant func(string) bool) bool {
	if len(function.Blocks) == 0 {
		return isConstant(code.Shape(function.Span))
	}
	work := workIn(code, function.Body())
	for i, statement := range work {
		head := code.Head(statement)
		if code.Branch.Match(head) && turnsAway.Match(head) && i < len(work)-1 &&
			!readsAField.Match(code.Masked(statement.Span)) {
			continue
		}
		if code.Branch.Match(head) || len(statement.Blocks) > 0 {
			return false
		}
		if i == len(work)-1 || strings.HasPrefix(head, "return ") {
			return isConstant(head)
		}
	}
	return false
}

// onlyReturns reports whether every way out of a function gives the constant.
func onlyReturns(code *source.File, function source.Node, isConstant func(string) bool) bool {
	body, lines := function.Body(), source.LinesOf(code.Masked(function.Span))
	if len(body) == 0 || !strings.HasPrefix(code.Head(body[len(body)-1]), "return ") {
		return false
	}
	return !slices.ContainsFunc(lines, func(l source.Line) bool {
		return refuses.Match(l.Text) || strings.Contains(l.Text, "return") && !isConstant(l.Text)
	})
}

// ignoresTheOther reports whether a comparison never looks at what it is given.
func ignoresTheOther(code *source.File, definition source.Node, name string) bool {
	inputs, work := inputsOf(code, function{definition, name}), workIn(code, definition.Body())
	looksAt := func(input string) bool { return slices.ContainsFunc(work, mentions(code, input)) }
	compares := func(n source.Node) bool { return comparison.Match(code.Head(n)) }
	return len(inputs) == 1 && !looksAt(inputs[0]) && slices.ContainsFunc(work, compares)
}

var comparison = source.NewPattern(`==|Equal`)

var (
	leavesOut     = source.NewPattern(`\bcompare=False\b`)
	declaresField = source.NewPattern(`^\w+: `)
)

// findUncomparedFields finds a data class that has no field left to be compared by.
func (f *file) findUncomparedFields() {
	for _, line := range list.First(f.newLines(leavesOut), 1) {
		code := f.New()
		isCompared := func(n source.Node) bool {
			return declaresField.Match(code.Head(n)) && !leavesOut.Match(code.Masked(n.Span))
		}
		around := code.Around(line.Offset)
		if len(around) > 1 && !slices.ContainsFunc(around[len(around)-2].Body(), isCompared) {
			f.report(doubt.AlwaysEqual, line.Span(), "no field is compared, so any two are equal")
		}
	}
}
