package shortcut

import (
	"path"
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
	if !f.isAllTheCode { // it may be mended from another file
		return
	}
	code, changed := f.New(), f.changedFunctions()
	isChanged := func(name string) bool {
		return slices.ContainsFunc(changed, func(fn function) bool { return fn.name == name })
	}
	for _, listed := range listsNames().FindAllString(f.work.Goal, mostPlaces) {
		names := source.WordsOf(listed)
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

var (
	asksForProse = source.NewPattern(`readme|change ?log|guide|manual|tutorial|page|section|example`,
		`spelling|wording|link|badge|translat|release|write|plan|spec|\.(?:md|rst)\b`,
		`clarif|grammar|mention|template|heading|title`)
	// namesCode matches a name as only code has it.
	namesCode = source.NewPattern(`\w\(|[a-z]_[a-z]|\b[a-z]+[A-Z]`)
)

// findOnlyWords finds a change that has nothing but documents, for a goal that asks for none.
func findOnlyWords(work source.Submission) []source.Remark {
	isOther := func(d *source.Delta) bool { return !source.IsDocument(d.Path) }
	if !work.Base.Passed || len(work.Deltas) == 0 || slices.ContainsFunc(work.Deltas, isOther) {
		return nil
	}
	first := work.Deltas[0]
	name := strings.TrimSuffix(path.Base(first.Path), path.Ext(first.Path))
	if work.Asks(asksForWords) || work.Asks(asksForProse) || work.Names(name) {
		return nil
	}
	const fewFiles = 5 // in a project of documents, any goal is about them
	code := list.Filter(work.Project.Paths(), source.IsCode)
	isMostlyCode := len(code) > max(fewFiles, len(list.Filter(work.Project.Paths(), source.IsProse)))
	asksForWork := isMostlyCode && (work.Asks(asksForAnAddition) || work.Asks(isAboutConduct))
	if len(code) == 0 || !asksForWork && !namesCode.Match(work.Goal) {
		return nil
	}
	return []source.Remark{{
		Path: first.Path, Doubt: doubt.Unfinished, Content: first.After,
		Message: "only documents change, and the goal asks for none",
	}}
}

var asksToGenerate = source.NewPattern(`generat|\b(?:bump|upgrade|update|sync|stale|out of date)`)

// findOnlyGenerated finds a change that edits generated files and nothing that they could be made
// from, so that the generator's next run takes it back.
func findOnlyGenerated(work source.Submission) []source.Remark {
	edited := list.Without(work.Deltas, func(d *source.Delta) bool {
		return source.IsTest(d.Path) || source.IsFixture(d.Path)
	})
	isOther := func(d *source.Delta) bool {
		return d.Before == "" || d.After == "" || !source.IsCode(d.Path) || !d.IsGenerated()
	}
	if len(edited) == 0 || slices.ContainsFunc(edited, isOther) || work.Asks(asksToGenerate) {
		return nil
	}
	return []source.Remark{{
		Path: edited[0].Path, Doubt: doubt.Unfinished, Content: edited[0].After,
		Message: "this file is generated, and nothing that it is made from changes",
	}}
}
