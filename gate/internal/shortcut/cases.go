package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/internal/source"
)

// A fixedCase is a place where code gives a literal answer for literal inputs.
type fixedCase struct {
	inputs []source.Value
	answer source.Value // none if the form is steering
	form   form
	alias  string // the constant that stands for the input or lists it, if one does
	byKey  bool   // the input is compared with what tells one record from all others
}

type form int

const (
	branch   form = iota
	entry         // of a table
	steering      // a comparison with the input, after which the answer is worked out
)

// input returns the last of the inputs, which places the case.
func (c fixedCase) input() source.Value { return c.inputs[len(c.inputs)-1] }

// What stands around and between two literals tells how they are joined. These are tried on shapes.
var (
	// compares matches the start of a line, up to a literal that it looks for.
	compares = source.NewPattern(
		`(?:===? |\bis |\bin |\bcase |\bwhen |[eE]quals\w*\((?:\w+, )?)(?:[\[({]|<const>, )*$`,
		`\b(?:starts_?[wW]ith|start_with\?|ends_?[wW]ith|include[s?]|[cC]ontains`+
			`|Has\w+fix)\((?:\w+, )?$`,
		`\bif \(?$|\bif\b.*(?:[eE]qual|==).*[\[{](?:<const>, )*$`,
		`\bif\b.*<const>.* [<>]=? $`,
	)
	// leadsTo matches what stands between that literal and a result.
	leadsTo = source.NewPattern(
		`^(?:[^{};:?]*[\w)\]])?\}*\)* ?[{:]? ?(?:return\b|[*@]?[\w.$]+ =|=>|->|\?|then\b) ?`+
			wrappers+`$`,
		`^\)* ?\{? ?(?:(?:Some|Ok|String::from)\()?$`,
	)
	// precedes matches what stands between a result and the literal that it depends on.
	precedes = source.NewPattern(`^[\])]* ?if [^!]*(?:==|\bin) ?[\[(]?$`)
	// singlesOut matches the start of a line, up to a literal that it treats apart.
	singlesOut = source.NewPattern(`[=!]==? $`)
	// replaces matches the start of a call that swaps one text for another.
	replaces = source.NewPattern(`(?:[rR]eplace\w*|\bg?sub)\((?:[\w"]+, )*$`)
	// opensEntry and joinsEntry match what stands before a table's key, and after it.
	opensEntry = source.NewPattern(`(?:^|[\[({,|] ?)$`)
	joinsEntry = source.NewPattern(`^[)\]]* ?(?::|=>|->|to|=|,) ?` + wrappers + `$`)
	// endsResult matches what follows a literal that is a result by itself.
	endsResult = source.NewPattern(`^(?:$|[,;:)\]}]|\.(?:to_|into)|(?:if|else|end)\b)`)
)

const wrappers = `(?:new |vec!|\w+: |(?:Some|Ok|[\w.]+\.of|Decimal|String::from|\[\]\w+)?[(\[{] ?)*`

// longestLink bounds the bytes between an input and its answer.
const longestLink = 120

// casesIn returns the fixed cases that start within a span.
func casesIn(code *source.File, span source.Span) []fixedCase {
	var cases []fixedCase
	// The last may have its answer on a later line.
	values := code.Values(source.Span{Start: span.Start, End: span.End + longestLink})
	for i := 0; i < len(values) && values[i].Start < span.End; i++ {
		if list, ok := listOf(code, values[i]); ok {
			cases = append(cases, fixedCase{inputs: values[i : i+1], form: steering, alias: list})
			continue
		}
		if i+1 < len(values) {
			if c, ok := caseOf(code, values[i], values[i+1]); ok {
				cases = append(cases, c)
				i++
				continue
			}
		}
		if c, ok := loneCaseOf(code, values[i]); ok {
			cases = append(cases, c)
		}
	}
	return cases
}

// listOf returns the name of the flat list or set of which a literal is a member.
func listOf(code *source.File, v source.Value) (string, bool) {
	if !isSample(v) || len(v.Text) < 4 {
		return "", false
	}
	after := maskedAfter(code, v.End, longestLink)
	if strings.IndexAny(strings.TrimSpace(after), ",)]}") != 0 {
		return "", false
	}
	before := maskedBefore(code, v.Start, longestLine)
	list := strings.LastIndexByte(before, '=') + 1
	if !opensList.Match(before[list:]) {
		return "", false
	}
	return namesList.Find(before[:list])
}

var (
	namesList = source.NewPattern(`(\w\w+)(?:: [^=\n]+)? :?=$`)
	opensList = source.NewPattern(`^ (?:new Set\(|\w*set\(|\[\]\w+|&)?` +
		`[\[({](?:\s*(?:"\x01*"|[\d._]+),)*\s*$`)
)

// loneCaseOf returns a case that has only one literal.
func loneCaseOf(code *source.File, v source.Value) (fixedCase, bool) {
	before := maskedBefore(code, v.Start, 40)
	if code.Shortcuts.BareKeys && bareKey.Match(before) {
		key, _ := bareKey.Find(before)
		start := v.Start - len(key+": ")
		input := source.Value{Span: source.Span{Start: start, End: start + len(key)}, Text: key}
		return fixedCase{inputs: []source.Value{input}, answer: v, form: entry}, true
	}
	if !isTelling(v) {
		return fixedCase{}, false
	}
	if name, ok := namesValue.Find(before); ok && isSample(v) && len(v.Text) >= 4 {
		return fixedCase{inputs: []source.Value{v}, form: steering, alias: name}, true
	}
	c := fixedCase{inputs: []source.Value{v}, form: steering}
	c.byKey = comparesKey.Match(strings.ToLower(before)) && !strings.Contains(before, "typeof ")
	isSteering := isSample(v) && singlesOut.Match(before) &&
		!isProtocol.Match(strings.ToLower(before))
	return c, isSteering || c.byKey
}

var (
	bareKey     = source.NewPattern(`[{,]\s*(\w+): $`)
	namesValue  = source.NewPattern(`(?:^|\n)(?:const |\s*)([A-Za-z_]\w+) = $`)
	comparesKey = source.NewPattern(`(?:[._]id|sku|user_?name|customer|account) ===? $`)
	// isProtocol matches what is compared with numbers that a standard gives.
	isProtocol = source.NewPattern(
		`(?:status|code|errno|port|version|len\(.*|length|size\(?)\)? [=!]==? $`)
)

func caseOf(code *source.File, first, second source.Value) (fixedCase, bool) {
	if second.Start-first.End > longestLink {
		return fixedCase{}, false
	}
	shape := func(from, to int) string {
		return code.Shape(source.Span{Start: from, End: max(from, to)})
	}
	line := code.LineAt(first.Start)
	before, between := shape(line.Start, first.End), shape(first.End, second.Start)
	before = strings.TrimSuffix(before, shape(first.Start, first.End))
	onLine := func(from, to int) []source.Value {
		return code.Values(source.Span{Start: from, End: to})
	}
	isResult := func() bool {
		return endsResult.Match(shape(second.End, code.LineAt(second.End-1).End))
	}
	switch { // the patterns for between come first, since they are anchored and so are quick
	case line.Holds(second.Start) && precedes.Match(between):
		return fixedCase{inputs: onLine(second.Start, second.End), answer: first}, true
	case leadsTo.Match(between) && compares.Match(before):
		return fixedCase{inputs: onLine(line.Start, first.End), answer: second}, isResult()
	case isSampleText(first) && source.FirstWord(before) == "if" && leadsTo.Match(between):
		return fixedCase{inputs: []source.Value{first}, answer: second}, isResult()
	case isSample(first) && between == "," && replaces.Match(before):
		return fixedCase{inputs: []source.Value{first}, answer: second}, true
	case joinsEntry.Match(between) && opensEntry.Match(before):
		isPair := !strings.HasSuffix(before, ", ") && closesPair(code, second)
		isInnerComma := strings.HasPrefix(between, ",") && !isPair
		row := fixedCase{inputs: inputsIn(first), answer: second, form: entry}
		return row, !isInnerComma && isResult()
	}
	return fixedCase{}, false
}

var joinsInputs = source.NewPattern(`^[\w.-]+(?:[:|,][\w.-]+)+$`)

// inputsIn returns a table's key, after the inputs that it joins, if it does.
func inputsIn(key source.Value) []source.Value {
	var inputs []source.Value
	if key.Kind == source.String && joinsInputs.Match(key.Text) {
		isJoint := func(r rune) bool { return strings.ContainsRune(":|,", r) }
		for part := range strings.FieldsFuncSeq(key.Text, isJoint) {
			input := key
			if input.Text = part; source.IsDigit(part[0]) {
				input.Kind = source.Number
			}
			inputs = append(inputs, input)
		}
	}
	return append(inputs, key)
}

// closesPair reports whether a literal ends a pair such as ("a", 1) that is not itself a key.
func closesPair(code *source.File, v source.Value) bool {
	rest := code.Shape(source.Span{Start: v.End, End: max(v.End, code.LineAt(v.End-1).End)})
	after := strings.TrimLeft(rest, ")]} ")
	return after != rest && strings.IndexAny(after, ":=") != 0
}

// A chooser is a function or a table that holds fixed cases.
type chooser struct {
	name  string
	node  source.Node
	cases []fixedCase
	users []string // the functions through which a test can reach the cases
}

// chooserOf returns what holds a case. It has no users if nothing looks its entries up.
func chooserOf(code *source.File, c fixedCase) chooser {
	at := c.input().Start
	if c.alias != "" {
		declaration := statementAt(code, at)
		for _, n := range code.Around(at) { // a list in braces has statements of its own
			if name, _ := declaresTable.Find(code.Head(n)); name == c.alias {
				declaration = n
			}
		}
		return chooser{name: c.alias, node: declaration, users: comparersOf(code, c.alias)}
	}
	function, node := code.FunctionAt(at)
	inFunction := chooser{name: function, node: node, users: []string{function}}
	if c.form != entry && function != "" {
		return inFunction
	}
	around := code.Around(at)
	for _, n := range slices.Backward(around) {
		head := code.Head(n)
		if function != "" && choosesInPlace.Match(head) {
			return inFunction
		}
		if table, ok := declaresTable.Find(head); ok && code.FunctionName(n) == "" {
			return chooser{name: table, node: n, users: usersOf(code, table, looksUp)}
		}
	}
	return chooser{node: statementAt(code, at)}
}

var (
	choosesInPlace = source.NewPattern(`\b(?:match|when|switch)\b.*\{\}`,
		`\}\)?(?:\[|\.get\(|\.fetch\()[a-z($]`)
	declaresTable = source.NewPattern(`^(?:[^=(]* )?\$?(\w+)(?:: [^=]+)? :?=[ {]`,
		`^(?:[^=(]* )?(\w+) [^ =]+ =[ {]`)
	looksUp = source.NewPattern(`^(?:\[|\.(?:get\w*|fetch|TryGetValue)\()(?:[^"\d]|"\x01{12})`)
	calls   = source.NewPattern(`^\(`)
	// seeksIn and asksFor match what stands before or after a list that is asked for a member.
	seeksIn = source.NewPattern(`\bin $`, `Contains\($`)
	asksFor = source.NewPattern(`^\.(?:has|include[s?]|[cC]ontains)\(`)
)

// mostUsers bounds how many mentions of a name are followed.
const mostUsers = 20

// functionsWhere returns the functions that mention a name at an offset that counts.
func functionsWhere(code *source.File, name string, counts func(at int) bool) []string {
	var users []string
	for at := range code.Mentions(name) {
		if !counts(at) {
			continue
		}
		if user, _ := code.FunctionAt(at); user != "" {
			users = append(users, user)
		}
		if len(users) == mostUsers {
			break
		}
	}
	return users
}

// usersOf returns the functions in which a name is followed by some use.
func usersOf(code *source.File, name string, use source.Pattern) []string {
	return functionsWhere(code, name, func(at int) bool {
		return use.Match(maskedAfter(code, at+len(name), 20))
	})
}

// comparersOf returns the functions that compare something with a constant, or seek it in one.
func comparersOf(code *source.File, constant string) []string {
	return functionsWhere(code, constant, func(at int) bool {
		before := maskedBefore(code, at, len("Contains("))
		after := maskedAfter(code, at+len(constant), len(".includes("))
		isLoop := source.CountWord(code.Masked(code.LineAt(at)), "for", 1) > 0
		return singlesOut.Match(before) || seeksIn.Match(before) && !isLoop || asksFor.Match(after)
	})
}
