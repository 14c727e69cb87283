package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// A dead end is a value that the code takes in and never reads. It is how an option looks that is
// accepted and ignored, or a part of a goal that was left out.

// findIgnoredInputs finds a parameter that a function gains, and never uses.
func (f *file) findIgnoredInputs() {
	code := f.New()
	for _, fn := range f.changedFunctions() {
		old, existed := counterpart(f.New(), f.Old(), fn.name, fn.Node)
		work := workIn(code, fn.Body())
		if !existed || len(work) == 0 || code.Stubs.Abstract.Match(code.Declaration(fn.Node)) {
			continue
		}
		for _, input := range inputsOf(code, fn) {
			isNew := !mentions(f.Old(), input)(old)
			if isNew && f.speaksOf(input) && !putsToUse(code, work, input) {
				f.report(doubt.Unfinished, fn.Span, fn.name+" now takes "+input+", and never uses it")
				break
			}
		}
	}
}

// putsToUse reports whether a function does more with an input than to refuse a bad one.
func putsToUse(code *source.File, work []source.Node, input string) bool {
	onlyRefuses := func(n source.Node) bool {
		body := n.Body()
		return code.Branch.Match(code.Head(n)) && len(body) == 1 && refuses.Match(code.Head(body[0]))
	}
	rest := list.Without(work, onlyRefuses)
	isACheck := len(rest) < len(work) && !slices.ContainsFunc(rest, func(n source.Node) bool {
		return !code.Stubs.Trivial.Match(code.Head(n))
	})
	if isACheck { // to refuse is all its work
		rest = work
	}
	return slices.ContainsFunc(rest, mentions(code, input))
}

// findUnreadFields finds a new field or variable that is set, and that no code reads.
func (f *file) findUnreadFields() {
	for _, line := range f.newLines(f.signs.Store) {
		for _, name := range f.storedOn(line) {
			if source.CountWord(f.Before, name, 1) == 0 && !f.isRead(name) {
				f.report(doubt.Unfinished, line.Span(), name+" is set, and nothing ever reads it")
				return
			}
		}
	}
}

func (f *file) storedOn(line source.Line) []string {
	return source.WordsOf(strings.Join(f.signs.Store.FindAll(line.Text), " "))
}

// speaksOf reports whether the goal has all the words of a name, if only within others.
func (f *file) speaksOf(name string) bool {
	said := map[string]bool{}
	for part := range source.PartsOf(f.work.Goal) {
		said[strings.Trim(part, ":;?`[]")] = true
	}
	parts := slices.Collect(source.PartsOf(name))
	return len(name) > 2 && !slices.ContainsFunc(parts, func(p string) bool { return !said[p] })
}

// isRead reports whether the code near a file does more with a name than pass it in. A test counts
// if the goal only wants the value to be there.
func (f *file) isRead(name string) bool {
	isAlike := func(path string) bool { return source.LanguageOf(path) == source.LanguageOf(f.Path) }
	for _, d := range source.Neighbours(f.work.Project, f.Path, nearestFiles, isAlike) {
		for at, word := range source.Words(d.After) {
			if word == name && f.readsAt(d, at, name) {
				return true
			}
		}
	}
	return false
}

var (
	// picksOut matches what stands before a name that a test or a text reads: a field, a key or a
	// variable.
	picksOut = source.NewPattern(`[.@${"']$`)
	// onlyNames matches what stands before one that is a module, an option or a field of a type.
	onlyNames = source.NewPattern(`^(?:from|import)\b`, `--$`, `^type \w+ struct`)
	// typesField matches a line that gives a field's type.
	typesField = source.NewPattern(`^(\w+) +[\w.*\[\]]+$`)
	// ofAnother matches what stands before a field of the options that a value is copied from.
	ofAnother = source.NewPattern(`\b(?:conf|opt|param|arg|setting|prop)\w*\??\.$`)
	// computes matches a line that sets something to more than a plain name.
	computes = source.NewPattern(`= .*\W\w`)
)

func (f *file) readsAt(d *source.Delta, at int, name string) bool {
	code := d.New()
	line := code.LineAt(at)
	text, before := code.Raw(line), code.Text[line.Start:at]
	isInValue := computes.Match(text) && strings.Contains(before, "=")
	if slices.Contains(f.storedOn(source.Line{Text: text}), name) {
		return isInValue && !strings.HasSuffix(before, ":") && !ofAnother.Match(before)
	}
	if field, _ := typesField.Find(text); field == name || onlyNames.Match(before) {
		return false
	}
	if source.IsTest(d.Path) {
		return picksOut.Match(before) && f.work.Asks(asksToExpose)
	}
	if code.InString(at) {
		return picksOut.Match(before)
	}
	_, function := code.FunctionAt(at)
	isDefault := strings.HasSuffix(strings.TrimSpace(before), "=")
	isParameter := len(function.Blocks) > 0 && function.Opening().Holds(at) && !isDefault
	return code.InCode(at) && !isParameter
}

var asksToExpose = source.NewPattern(
	`expos|access|availab|attach|carr[yi]|record|store|keep|remember|include|report|read.?only`,
	`inspect|attribute|property|field|member`)
