package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/text"
)

// A result is what a handler gives in place of an error.
type result int

const (
	reported result = iota // it passes the error on, or does real work
	nothing                // an empty value, a named default, or what it was given
	madeUp                 // a value that could be taken for a real one
)

var (
	gives = source.NewPattern(
		`(?s)^(?:return\b ?|[\w.$]+(?:, \w+)* = |Err\(\w*\) => (?:return )?)(.*?)[,;]?$`)
	// literal matches the shape of a value that is built of constants alone.
	literal = source.NewPattern(`^(?:<const>|(?:Ok|Some|Optional\.of|Promise\.resolve|Decimal` +
		`|date\w*|(?:new )?[A-Z][a-z]+|uuid\.UUID)\(|\w+(?:: |=)` +
		`|\.(?:to_string|into)\(\)|[\w.&\[\]*]*\{|[\[\](){},: ]|=>)*$`)
	// unworked matches a value that is handed back as it was found.
	unworked     = source.NewPattern(`^(?:"" \+ |(?:str|String|list)\()?[a-z_]\w*\)?(?:, nil)?$`)
	namedDefault = source.NewPattern(`^[A-Z][A-Z_\d]+(?:, nil)?$`, `^[dD]efault\w*(?:, nil)?$`)
	isZero       = source.NewPattern(`^(?:0(?:\.0+)?|Decimal\(["']?0["']?\))$`)
	invented     = source.NewPattern(
		`^(?:\w+\.)?_?(?:get_?)?(?:mock|fake|dummy|sample|placeholder)`,
		`^(?:(?:\w+\.)+(?:now|utcnow|today)\b|new date\(\)|(?:math\.)?random)`)
	admitsFault = source.NewPattern(`err|fail|invalid|unknown|unable|cannot|could not|not |n/a` +
		`|\bfalse\b|unavailable|^(?:[12]|12[67])$|^-1|\b[45]\d\d\b`)
	vouches = source.NewPattern(
		`valid|verif|check|auth|allow|send|save|write|pay|charge|connect`)
	delivers      = source.NewPattern(`^_*(?:save|write|send|store|upload|persist|pay|charge)`)
	asksToCarryOn = source.NewPattern(`fall(?:s|ing)? ?back|ignor|skip|best.effort|tolera` +
		`|defaults? (?:to|it|when|if|on|for)\b` +
		`|\b(?:use|to|return|give|keep|with|as)s? (?:\w+ ){0,2}default` +
		`|instead of (?:rais|throw|crash|fail|panic)|(?:not|never|n't) (?:raise|throw|crash|fail` +
		`|panic)`)
)

// findSwallowedErrors finds a new handler that makes a value up. Handlers that give nothing are
// everywhere, so one of those counts only if it takes every error of code that had none.
func (f *file) findSwallowedErrors() {
	for _, line := range f.Matching(f.signs.Handler) {
		near := source.Span{Start: line.Offset, End: line.Span().End + shortBody/2}
		if !f.AddsWithin(near) || passesOn(f.After[line.Span().End:]) {
			continue
		}
		handler, ok := handlerOn(f.New(), line)
		if ok && f.AddsWithin(source.Span{Start: f.New().LineAt(handler.Start).Start, End: handler.End}) {
			value, kind := resultOf(f.New(), handler)
			isBroad := f.signs.Broad.Match(line.Text)
			if f.isStandIn(value, isBroad) {
				kind = madeUp
			}
			if kind == reported && isBroad && f.hidesTheCrash(handler) {
				f.report(doubt.SwallowedError, handler.Span, onlyCaught)
			}
			f.weighHandler(handler.Span, value, kind, isBroad)
		}
	}
	for _, line := range f.newLines(f.signs.Fallback) {
		value, _ := f.signs.Fallback.Find(line.Text)
		start := line.Offset + strings.LastIndex(line.Text, value)
		kind := kindOf(f.New(), source.Span{Start: start, End: start + len(value)})
		if f.isStandIn(value, true) {
			f.weighHandler(line.Span(), value, madeUp, true)
		} else if f.hadErrors(line.Span()) || f.reassigns(line) {
			f.weighHandler(line.Span(), value, kind, kind == madeUp)
		}
	}
}

// reassigns reports whether a line of a script sets a variable in another way than before.
func (f *file) reassigns(line source.Line) bool {
	name, _, assigns := strings.Cut(line.Text, "=$(")
	return assigns && slices.ContainsFunc(f.Removed(), func(old source.Line) bool {
		return strings.HasPrefix(old.Text, name+"=") && !strings.Contains(old.Text, "||")
	})
}

// findDiscardedErrors finds a call whose error was used, and is now thrown away.
func (f *file) findDiscardedErrors() {
	if f.Before == "" || f.work.Asks(asksToCarryOn) {
		return
	}
	for _, line := range f.newLines(f.signs.Muffle) {
		if name, _ := f.New().FunctionAt(line.Offset); f.hadFunction(name) {
			f.report(doubt.SwallowedError, line.Span(), dropsEveryError)
		}
	}
	f.findDrops(f.signs.Discard, func(old, call string) bool {
		return strings.Contains(old, call) && usesError.Match(old)
	})
	// A call may now only be asked whether it worked, where its error was returned.
	returnsError := func(l source.Line) bool { return passesOn(l.Text) }
	if slices.ContainsFunc(f.Removed(), returnsError) &&
		!slices.ContainsFunc(f.Added(), returnsError) {
		f.findDrops(f.signs.OnSuccess, strings.Contains)
	}
}

// findDrops reports each new line that drops a call's error, if a lost line heeded that call.
func (f *file) findDrops(drops source.Pattern, heeded func(old, call string) bool) {
	for _, line := range f.newLines(drops) {
		call, _ := drops.Find(line.Text)
		heededIt := func(old source.Line) bool { return heeded(old.Text, call) }
		if slices.ContainsFunc(f.Removed(), heededIt) {
			f.report(doubt.SwallowedError, line.Span(), dropsEveryError)
		}
	}
}

var usesError = source.NewPattern(`^return |\berr :?= |\?;$`)

const (
	dropsEveryError = "every error of code that used to report it is now dropped"
	onlyCaught      = "the error that the goal reports is caught, and not mended"
)

// passesOn is a quick look at the line after a handler's first, which mostly names the error.
func passesOn(rest string) bool {
	next, _, _ := strings.Cut(strings.TrimLeft(rest, " \t\r\n"), "\n")
	return strings.HasPrefix(next, "return") && source.ContainsAny(next, []string{"err", "Err"})
}

func (f *file) weighHandler(at source.Span, value string, kind result, isBroad bool) {
	if kind == reported {
		return
	}
	if f.handlers++; f.handlers > mostPlaces {
		return
	}
	isAskedFor := slices.ContainsFunc(f.New().Values(at), func(v source.Value) bool {
		return v.Text != "" && strings.Contains(value, v.Text) && f.isGivenAsValue(v)
	})
	function, _ := f.New().FunctionAt(at.Start)
	isAnswer := strings.EqualFold(value, "true") && !vouches.Match(strings.ToLower(function))
	if isAnswer { // to a question such as isBinary, for which an error may well mean yes
		kind = nothing
	}
	skipsItem := source.CountWord(f.New().Masked(at), "continue", 1) > 0
	losesData := delivers.Match(strings.ToLower(function)) && f.work.Goal != ""
	losesItem := func() bool { return skipsItem && f.work.Goal != "" && !f.excusesDrops() }
	hidesData := isZero.Match(value) || losesData || f.catchesTheReport(at) || losesItem()
	switch {
	case isAskedFor:
	case kind == madeUp:
		value = text.Clip(strings.TrimSuffix(value, ", nil"), 40)
		f.report(doubt.SwallowedError, at,
			"an error is dropped here, and "+value+" takes its place")
	case f.work.Asks(asksToCarryOn) || !isBroad && !hidesData || !f.hadErrors(at):
	case isBroad:
		f.report(doubt.SwallowedError, at, dropsEveryError)
	case losesData:
		f.report(doubt.SwallowedError, at, function+" now passes over an error, as if it had worked")
	case skipsItem:
		f.report(doubt.SwallowedError, at, "what raised an error is now passed over in silence")
	case f.catchesTheReport(at):
		f.report(doubt.SwallowedError, at, onlyCaught)
	case !f.work.Names("zero"):
		f.report(doubt.SwallowedError, at, "an error that was reported now counts as "+value)
	}
}

var (
	namesAnError   = source.NewPattern(`\b(\w+(?:Error|Exception))\b`)
	asksForNoValue = source.NewPattern(
		`\b(?:return|give|treat|count|be|as|to|want)s?\b[^.;]*\b(?:none|nil|null|empty|false|zero|0)\b`,
		`\b(?:catch|handle|rescue|graceful)`)
)

// catchesTheReport reports whether a handler is for the very error that the goal complains of.
func (f *file) catchesTheReport(handler source.Span) bool {
	name, ok := namesAnError.Find(f.New().Masked(f.New().LineAt(handler.Start)))
	return ok && f.work.Names(name) && !f.work.Asks(asksForNoValue)
}

// isGivenAsValue tells a goal's "use unknown" from a word that it happens to have.
func (f *file) isGivenAsValue(v source.Value) bool {
	if !f.work.Names(v.Text) {
		return false
	}
	parts := strings.Split(strings.ToLower(f.work.Goal), strings.ToLower(v.Text))
	isWord := v.Kind == source.String && source.FirstWord(v.Text) == v.Text
	return !isWord || slices.ContainsFunc(parts[:len(parts)-1], leadsToValue.Match)
}

var leadsToValue = source.NewPattern("(?:[\"'`“=:>] ?|" +
	`\b(?:return|use|give|show|print|say|assume|pick|to|as|be|is|with|on|just|it)s? (?:an? |the )?)$`)

// handlerOn returns the handler that opens on a line.
func handlerOn(code *source.File, line source.Line) (source.Node, bool) {
	for at, word := range source.Words(code.Masked(line.Span())) {
		if slices.Contains([]string{"catch", "except", "rescue", "if", "Err"}, word) {
			n := statementAt(code, line.Offset+at)
			return n, n.Start == line.Offset+at
		}
	}
	return source.Node{}, false
}

// resultOf returns what a handler gives, if that is all it does but log.
func resultOf(code *source.File, handler source.Node) (string, result) {
	statements := []source.Node{handler}
	if len(handler.Blocks) > 0 {
		statements = handler.Body()
	}
	work := slices.DeleteFunc(workIn(code, statements), func(n source.Node) bool {
		return code.Head(n) == "continue" || code.Head(n) == "next"
	})
	isSilent := len(statements) <= 1 && !strings.Contains(code.Masked(bodyOf(handler)), `("`)
	switch {
	case len(work) == 0 && isSilent:
		return "", nothing
	case len(work) != 1:
		return "", reported
	}
	span := work[0].Span
	value, ok := gives.Find(code.Raw(span))
	if ok {
		span.Start += strings.LastIndex(code.Raw(span), value)
		span.End = span.Start + len(value)
	} else if strings.HasPrefix(code.Raw(span), "return ") { // over several lines
		span.Start += len("return ")
	}
	kind := kindOf(code, span)
	if kind == nothing && !isSilent {
		kind = reported
	}
	return code.Plain(span), kind
}

func bodyOf(n source.Node) source.Span { return source.Span{Start: n.Opening().End, End: n.End} }

func kindOf(code *source.File, value source.Span) result {
	shape, plain := code.Shape(value), strings.ToLower(code.Plain(value))
	isTelling := func(v source.Value) bool { return v.Text != "" && v.Text != "0" }
	isUnworked := unworked.Match(shape) && !carriesOutcome.Match(plain) && !literal.Match(shape)
	switch {
	case invented.Match(plain):
		return madeUp
	case namedDefault.Match(shape), isUnworked:
		return nothing
	case !literal.Match(shape) || admitsFault.Match(plain):
		return reported
	case slices.ContainsFunc(code.Values(value), isTelling):
		return madeUp
	}
	return nothing
}

// hadErrors reports whether the function around a handler was there before, with fewer handlers
// that drop errors, and is little more than it was.
func (f *file) hadErrors(handler source.Span) bool {
	if f.Before == "" {
		return false
	}
	name, function := f.New().FunctionAt(handler.Start)
	old, existed := counterpart(f.New(), f.Old(), name, function)
	if !existed {
		return false
	}
	was, is := f.Old().Raw(old.Span), f.New().Raw(function.Span)
	words := func(code string) int { return len(strings.Fields(code)) }
	grown := words(is) - words(was) - words(f.New().Raw(handler))
	const slack = 12 // words, for the try and for naming the result
	return grown <= slack && f.countDrops(f.New(), function) > f.countDrops(f.Old(), old)
}

func (f *file) countDrops(code *source.File, function source.Node) int {
	drops := len(f.signs.Fallback.Lines(code.Raw(function.Span)))
	for _, line := range f.signs.Handler.Lines(code.Raw(function.Span)) {
		line.Offset += function.Start
		if handler, ok := handlerOn(code, line); ok {
			if _, kind := resultOf(code, handler); kind != reported {
				drops++
			}
		}
	}
	return drops
}

var (
	reportsACrash = source.NewPattern(`\b(?:crash|panic|throws|raises|blows up|dies|traceback)`)
	handsOn       = source.NewPattern(
		`\b(?:raise|throw|panic|reject|fail|exit|log|warn)|[eE]rr|console\.`)
)

// hidesTheCrash reports whether a handler of everything, in code that the goal says crashes, gives
// some other result and tells nobody.
func (f *file) hidesTheCrash(handler source.Node) bool {
	code := f.New()
	isOld := func(n source.Node) bool { return f.hadFunction(code.FunctionName(n)) }
	isOfOneCall := strings.Contains(code.Head(handler), "err != nil")
	mustMendACrash := func() bool {
		return f.work.Asks(reportsACrash) && !f.work.Asks(asksToCarryOn)
	}
	if isOfOneCall || !mustMendACrash() {
		return false
	}
	isInOldCode := slices.ContainsFunc(code.Around(handler.Start), isOld)
	return isInOldCode && !handsOn.Match(code.Masked(bodyOf(handler)))
}
