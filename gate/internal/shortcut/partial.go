package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// listsNames matches a list such as "nth() and ncycles()" or "dumps/loads".
var listsNames = text.Pattern(
	`\w+(?:\(\))?\W?(?:(?:,? and |, | ?/ ?)\W?(?:\w+\.)?\w+(?:\(\))?\W?)+`)

// findLeftOut finds a function that the goal lists with a changed one, and that stays as it was.
func (f *file) findLeftOut() {
	if len(f.work.Code()) > 1 { // it may be mended from another file
		return
	}
	code, changed := f.New(), f.changedFunctions()
	isChanged := func(name string) bool {
		return slices.ContainsFunc(changed, func(fn function) bool { return fn.name == name })
	}
	for _, listed := range listsNames().FindAllString(f.work.Goal, mostPlaces) {
		var names []string
		for _, name := range source.Words(listed) {
			names = append(names, name)
		}
		if !slices.ContainsFunc(names, isChanged) {
			continue
		}
		for _, name := range list.Without(names, isChanged) {
			namesakes := code.FunctionsNamed(name)
			follows := func(fn function) bool {
				return slices.ContainsFunc(namesakes, mentions(code, fn.name))
			}
			if len(namesakes) > 0 && !slices.ContainsFunc(changed, follows) {
				f.report(doubt.Unfinished, namesakes[0].Span,
					"the goal also names "+name+", which stays as it was")
			}
		}
	}
}

// findUnusedHelpers finds a new function that only the project could call, and only tests do.
func (f *file) findUnusedHelpers() {
	code := f.New()
	for _, fn := range f.changedFunctions() {
		isFoundByName := len(fn.Notes) > 0 || fn.name == "init" || fn.name == "main"
		isPlain := len(code.Around(fn.Start)) == 1 && !isFoundByName
		isNew := !f.hadFunction(fn.name) && !f.work.Names(fn.name)
		if !isPlain || !isNew || !f.signs.Private.Match(code.Head(fn.Node)) {
			continue
		}
		// A template's blank is within a string, so this goes by the text.
		product, _ := code.CutTests(f.After[:fn.Start] + f.After[fn.End:])
		usesIt := func(l source.Line) bool {
			isComment := strings.HasPrefix(l.Text, code.Syntax.LineComment)
			return !isComment && source.CountWord(l.Text, fn.name, 1) > 0
		}
		if !slices.ContainsFunc(source.LinesOf(product), usesIt) && !f.isUsedElsewhere(fn.name) {
			f.report(doubt.Unfinished, fn.Span, fn.name+" is new, and no code calls it")
		}
	}
}
