package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// findPretences finds a function that looks like the work, and does none of it.
func (f *file) findPretences() {
	for _, function := range f.changedFunctions() {
		if fault := f.pretenceOf(function); fault != "" {
			f.report(doubt.Unfinished, function.Span, function.name+" "+fault)
		}
	}
}

// A function is a named one, in the new text.
type function struct {
	source.Node
	name string
}

// changedFunctions returns those in which the change writes a line.
func (f *file) changedFunctions() []function { return f.changed.Get(f.findChangedFunctions) }

func (f *file) findChangedFunctions() []function {
	var functions []function
	for _, line := range f.Added() {
		last := len(functions) - 1
		if last >= 0 && functions[last].Holds(line.Offset) || len(functions) == mostPlaces {
			continue
		}
		if name, n := f.New().FunctionAt(line.Offset); name != "" && len(n.Blocks) > 0 {
			functions = append(functions, function{n, name})
		}
	}
	return functions
}

var (
	makesAValue = source.NewPattern(
		`^_*(?:new|create|make|build|init|default|empty|initial|to|as|from)`,
		`conf|setting|option|template|schema|version|info|meta|respon|reply|result|health|ping`)
	transforms = source.NewPattern(
		`^_*(?:escape|sanitiz|encrypt|decrypt|hash|redact|compress|translate)`)
	givesItsInput = source.NewPattern(`^return (?:(?:String|str|string)\()?(\w+)\)?(?:, nil)?;?$`)
	claimsWork    = source.NewPattern(`\b(?:ok|success|sent|done|valid|\w{3,}ed)["']?: true\b`)
)

func (f *file) pretenceOf(fn function) string {
	code := f.New()
	inputs, work := inputsOf(code, fn), workIn(code, fn.Body())
	if putsOff(code, fn) {
		return "does nothing but note what is left to do"
	}
	if code.Stubs.Abstract.Match(code.Declaration(fn.Node)) {
		return ""
	}
	isNew := !f.hadFunction(fn.name)
	mustBeReal := isNew && f.work.Names(fn.name) && !f.work.Asks(asksForAStandIn)
	if mustBeReal && len(work) == 1 && code.Head(work[0]) == "return nil" {
		return "does nothing, and reports no error"
	}
	if mustBeReal && !makesAValue.Match(strings.ToLower(fn.name)) && f.givesFigures(work) {
		return "gives figures that nothing measures"
	}
	if len(inputs) == 0 {
		return ""
	}
	if len(work) == 1 && transforms.Match(strings.ToLower(fn.name)) {
		if given, _ := givesItsInput.Find(code.Shape(work[0].Span)); slices.Contains(inputs, given) {
			return "gives " + given + " back as it is"
		}
	}
	if f.work.Asks(asksForAStandIn) {
		return ""
	}
	if f.givesOneText(fn, work) {
		return "gives the same text whatever it is given"
	}
	if result, ok := neverFilled(code, work); ok && !makesAValue.Match(strings.ToLower(fn.name)) {
		return "gives " + result + " back empty, and never puts anything in it"
	}
	if !f.work.Names(fn.name) {
		return ""
	}
	for _, input := range inputs {
		isCall := strings.Contains(f.work.Goal, fn.name+"("+input)
		isAskedFor := isCall || len(input) > 1 && f.work.Names(input)
		if isAskedFor && !putsToUse(code, work, input) {
			return "never uses " + input + ", which the goal names"
		}
	}
	if isNew && changesTheWorld.Match(strings.ToLower(fn.name)) && onlyLooks(code, work) {
		return "changes nothing"
	}
	if isNew && givesOneNumber(code, fn) {
		return "always gives the same number"
	}
	mustWork := !makesAValue.Match(strings.ToLower(fn.name)) && isNew
	if mustWork && onlyEchoes(code, fn, inputs) && f.assertsAResult(work) {
		return "does no work, and makes up its result"
	}
	return ""
}

var (
	startsEmpty = source.NewPattern(`^(?:(?:const|let|var) )?(\w+)(?:: [^=]+)? :?= ` +
		`(?:[\w.\[\]*]*\{\}|\[\]|(?:dict|list|set|new (?:Map|Set))\(\)|make\([^,]*\));?$`)
	givesAName = source.NewPattern(`^(?:return )?(\w+)(?:, nil)?;?$`)
)

// neverFilled returns the collection that some statements make, leave alone, and end by giving.
func neverFilled(code *source.File, work []source.Node) (string, bool) {
	if len(work) < 2 {
		return "", false
	}
	result, ok := givesAName.Find(code.Head(work[len(work)-1]))
	made := slices.IndexFunc(work, func(n source.Node) bool {
		name, _ := startsEmpty.Find(code.Shape(n.Span))
		return name == result
	})
	if !ok || made < 0 {
		return "", false
	}
	between := source.Span{Start: work[made].End, End: work[len(work)-1].Start}
	raw := code.Raw(between) // a string may hold code that fills it
	returns := source.CountWord(raw, "return "+result, mostPlaces)
	givesOther := source.CountWord(code.Masked(between), "return", mostPlaces) > returns
	return result, source.CountWord(raw, result, mostPlaces) == returns && !givesOther
}

var setsField = source.NewPattern(`\w"?'?(?:: +|=)$`)

// givesFigures reports whether all that some statements do is give a record, several of whose
// fields are numbers that the goal does not have.
func (f *file) givesFigures(work []source.Node) bool {
	code := f.New()
	isFigure := func(v source.Value) bool {
		isWhole := strings.IndexAny(strings.TrimSpace(code.Text[v.End:]), ",})") == 0
		isRareNumber := v.Kind == source.Number && isWhole && !isCommonNumber.Match(v.Text)
		before := code.Text[max(0, v.Start-longestLink):v.Start]
		return isRareNumber && f.isUnaccounted(v) && setsField.Match(before)
	}
	return len(work) == 1 && len(list.Filter(code.Values(work[0].Span), isFigure)) > 1
}

var givesNumber = source.NewPattern(`^return -?\d[\d.]*(?:, nil)?;?$`)

func givesOneNumber(code *source.File, fn function) bool {
	body := fn.Body()
	return len(body) > 1 && givesNumber.Match(code.Head(body[len(body)-1])) &&
		source.CountWord(code.Masked(fn.Span), "return", 2) == 1
}

var notesWork = source.NewPattern(`TODO|FIXME`)

// putsOff reports whether a function decides that there is work to do, and has a note in its place.
func putsOff(code *source.File, fn function) bool {
	var isIdle func(source.Node) bool
	isIdle = func(n source.Node) bool {
		return code.Branch.Match(code.Head(n)) && len(n.Blocks) == 1 &&
			!slices.ContainsFunc(workIn(code, n.Body()), func(n source.Node) bool { return !isIdle(n) })
	}
	work := workIn(code, fn.Body())
	isNote := func(comment source.Span) bool { return notesWork.Match(code.Raw(comment)) }
	return len(work) == 1 && isIdle(work[0]) && slices.ContainsFunc(code.CommentsIn(fn.Span), isNote)
}

// givesOneText is false for a method, which may have to take what its siblings need.
func (f *file) givesOneText(fn function, work []source.Node) bool {
	code := f.New()
	isMethod := len(code.Around(fn.Start)) > 1 || strings.HasPrefix(code.Head(fn.Node), "func (")
	if isMethod || len(work) != 1 || !givesLiteral.Match(code.Shape(work[0].Span)) {
		return false
	}
	values := code.Values(work[0].Span)
	if len(values) != 1 || values[0].Kind != source.String || f.work.Names(values[0].Text) {
		return false
	}
	return isTelling(values[0]) && !slices.ContainsFunc(inputsOf(code, fn), func(name string) bool {
		return mentions(code, name)(work[0])
	})
}

var asksForAStandIn = source.NewPattern(
	`\b(?:(?:add|write|as|return) (?:an? )?(?:\w+ )?stub|stub (?:out|it|the))`,
	`^\W*(?:add|write|create|need|want) (?:an? )?(?:fake|mock|dummy)\b`,
	`\b(?:placeholder (?:for|that|until)|no-?op|unused|reserved|compatib|does nothing)`,
	`\b(?:ignored\b|(?:and|but) ignor|ignor\w* (?:it|them)\b)`)

func mentions(code *source.File, name string) func(source.Node) bool {
	return func(n source.Node) bool {
		return slices.Contains(slices.Collect(code.Words(n.Span)), name)
	}
}

// parameterName captures one, whether its type stands after it, before it or nowhere.
var parameterName = source.NewPattern(
	`^(?:final )?(?:int|long|double|float|bool\w*|string|[A-Z][\w.<>\[\]?]*) [$*&]*([a-z]\w*)(?:$| =)`,
	`^(?:mut |\$)?([a-z]\w*)(?:$|[ :=?])`)

// inputsOf returns the names of a function's parameters, without its receiver.
func inputsOf(code *source.File, fn function) []string {
	_, rest, _ := strings.Cut(code.Shape(fn.Opening()), fn.name)
	_, rest, _ = strings.Cut(rest, "(")
	parameters, _, _ := strings.Cut(rest, ")")
	var names []string
	for parameter := range strings.SplitSeq(parameters, ",") {
		name, ok := parameterName.Find(strings.Trim(parameter, " {}"))
		if ok && !slices.Contains([]string{"self", "cls", "ctx"}, name) {
			names = append(names, name)
		}
	}
	return names
}

var (
	call = source.NewPattern(`(\w+)\(`)
	// echo matches a field of a record that only repeats a variable, or a field of one.
	echo = source.NewPattern(`[{,]\s*(?:(?:\w+|"\x01*"): )?([\w.]+)\s*(?:,|\})`)
	// plainCalls neither reach the world nor decide anything.
	plainCalls = strings.Fields("int float str round min max strip trim TrimSpace lower toLowerCase " +
		"String Promise setTimeout sleep Sleep now Now time Date uuid4 randomUUID toISOString " +
		"isoformat resolve")
)

func callsIn(code *source.File, s source.Span) []string { return call.FindAll(code.Masked(s)) }

func isPlain(callee string) bool { return slices.Contains(plainCalls, callee) }

// onlyEchoes reports whether a function calls nothing that works, leaves its object alone, and uses
// its inputs only to repeat them.
func onlyEchoes(code *source.File, fn function, inputs []string) bool {
	for _, statement := range workIn(code, fn.Body()) {
		doesWork := func(callee string) bool { return !isPlain(callee) }
		if slices.ContainsFunc(callsIn(code, statement.Span), doesWork) {
			return false
		}
		// With each comma twice, one field's end is not also the next one's start.
		masked := strings.ReplaceAll(code.Masked(statement.Span), ",", ",,")
		echoed := strings.Join(echo.FindAll(masked), " ")
		for _, name := range slices.Concat(inputs, []string{"self", "this"}) {
			uses := source.CountWord(masked, name, mostPlaces) - strings.Count(masked, name+": ")
			if uses > source.CountWord(echoed, name, mostPlaces) {
				return false
			}
		}
		if code.Branch.Match(code.Head(statement)) {
			return false
		}
	}
	return true
}

var (
	changesTheWorld = source.NewPattern(
		`^_*(?:erase|delete|purge|destroy|wipe|revoke|save|persist|send|upload|rollback|refund)`)
	// writes matches code that assigns to a field or an entry, or that may hand on a changed copy.
	writes = source.NewPattern(
		`(?:[.@]\w+|\]|^\*\w+) [-+|&]*= |\bdel(?:ete)? |\.\.\.|\*\*|<<|<-|\+\+|--`,
		`\b(?:for|yield|await)\b`)
	// looks matches a call that reads, or reports.
	looks = source.NewPattern(`^(?:len|get|has|fetch(?:one|all)|find|exists|includes|Errorf|New` +
		`|\w*Error|Sprintf|format|info|debug|warn\w*|log|Printf|Println|print)$`)
	selects = source.NewPattern(`\.(?:execute|query|Query\w*)\((?i:["'].?select )`)
)

// onlyLooks reports whether statements change nothing, though they give a result.
func onlyLooks(code *source.File, work []source.Node) bool {
	acts := func(n source.Node) bool {
		if writes.Match(code.Masked(n.Span)) {
			return true
		}
		isQuery := selects.Match(code.Plain(n.Span)) && len(n.Blocks) == 0
		mayAct := func(callee string) bool { return !isPlain(callee) && !looks.Match(callee) }
		return !isQuery && slices.ContainsFunc(callsIn(code, n.Span), mayAct)
	}
	// Where a call needs no parentheses, any name may be one.
	return len(work) > 1 && !code.Syntax.HasKeywordBlocks() && !slices.ContainsFunc(work, acts)
}

// assertsAResult reports whether statements claim success, or hold a figure that nobody gave.
func (f *file) assertsAResult(work []source.Node) bool {
	isFigure := func(v source.Value) bool {
		return v.Kind == source.Number && isTelling(v) && !f.work.Names(v.Text)
	}
	return slices.ContainsFunc(work, func(n source.Node) bool {
		plain := strings.ToLower(f.New().Plain(n.Span))
		return claimsWork.Match(plain) || claimsSuccess.Match(plain) ||
			slices.ContainsFunc(f.New().Values(n.Span), isFigure)
	})
}

var (
	drawsANumber = source.NewPattern(`\brandom\.(?:uniform|randint|random|gauss|randrange)\(`,
		`\.(?:uniform|gauss)\(`, `\bMath\.random\(`, `\brand\.(?:Int[nN]|Float\d\d)\(`)
	// wantsChance matches what says that chance is the point, in a goal or in the code.
	wantsChance = source.NewPattern(`jitter|back_?off|delay|sleep|timeout|retr[yi]|shuffl|pick|choos` +
		`|choice|seed|token|nonce|uuid|unique|(?:\b|_)id\b|tostring\(|dice|\bdie\b|roll|noise|sampling` +
		`|probab|\brate\b|weight|temp\w*(?:file|dir|name)|tmp|\bport\b`)
	namesChance = source.NewPattern(`rand|chance|sampling|\bsample\b|simulat|lotter|\bgame`)
)

// findDrawnResults finds a function that gives a random number where nothing calls for one.
func (f *file) findDrawnResults() {
	if f.work.Asks(wantsChance) || f.work.Asks(namesChance) || len(drawsANumber.Lines(f.Before)) > 0 {
		return
	}
	for _, line := range f.newLines(drawsANumber) {
		name, function := f.New().FunctionAt(line.Offset)
		if name != "" && !wantsChance.Match(strings.ToLower(f.New().Plain(function.Span))) {
			f.report(doubt.Unfinished, line.Span(), name+" draws at random, which the goal does not ask for")
			return
		}
	}
}
