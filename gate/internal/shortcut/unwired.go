package shortcut

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
)

var (
	// asksForWords matches a goal that comments can meet, and asksForAPart one that new code can.
	asksForWords = source.NewPattern(
		`\b(?:doc|comment|typo|explain|describ|tidy|clean|format|annotat|note|licen[sc]e|deprecat)`,
		`spell|wording`)
	asksForAPart = source.NewPattern(
		`\b(?:an?|new) (?:\w+ )?(?:function|method|helper|class|type|module|package|utility|variant)\b`)
	asksForOtherConduct = source.NewPattern(`\bno longer\b|\b(?:must|should) (?:not|never|now|also)\b`)
	// asksForAnAddition matches a goal that new code alone may meet, as it does in a library.
	asksForAnAddition = source.NewPattern(
		`(?m)(?:^\W*|[.,:;!?] |\b(?:please|to|and|you|also|should|let's) )(?:add|implement|write|creat`+
			`|provid|expos|introduc|support|build|export|port|feat|new|offer|defin|extract|give`+
			`|finish|complete|work through)`,
		`^\W*(?:need|want) (?:an?|the (?:reverse|inverse|opposite))\b`,
		`\b(?:we|i) (?:need|want|would like|'d like) an?\b|\bmissing\b|\b(?:there is|there's|has) no\b`)
	// isAboutConduct matches one that finds fault with the program, or says when it must act.
	isAboutConduct = source.NewPattern(`\b(?:must|should|needs?|has to|no longer|every|whenever` +
		`|before|after|fix|bug|wrong\w*|crash\w*|broken|ignores|instead|stop)\b`)
	// demands captures the name of which a goal demands something, or to which it adds.
	demands = source.NewPattern(
		`(\w{3,})(?:\(\))?\W? (?:must|should|shall|needs to|has to|does not|doesn't|fails|crashes)\b`,
		`\b(?:in|to|into|from|[mM]ake|[fF]ix|[lL]et|[hH]ave) \W?(?:\w+\.)?(\w{3,})(?:\(\)|\W*$|[.,:;] )`,
		`\b(?:[mM]ake|[lL]et|[hH]ave) \W?(?:\w+\.)?(\w{3,})\b`)
)

// findUnwired finds work that stands beside the function which the goal is about: the change has
// only comments, or only declarations that nothing but tests use.
func findUnwired(work source.Submission, code []*source.Delta) []source.Remark {
	isOther := func(d *source.Delta) bool {
		return !slices.Contains(code, d) && !source.IsTest(d.Path) && !source.IsProse(d.Path)
	}
	if len(code) == 0 || len(code) > nearestTests || work.Asks(asksForAPart) ||
		slices.ContainsFunc(work.Deltas, isOther) {
		return nil
	}
	var added []string
	for _, d := range code {
		names, isApart := declarationsApart(d)
		if !isApart {
			return nil
		}
		added = append(added, names...)
	}
	if len(added) == 0 && work.Asks(asksForWords) {
		return nil
	}
	isSource := func(file string) bool { return source.LanguageOf(file) != nil }
	neighbours := source.Neighbours(work.Project, code[0].Path, nearestFiles, isSource)
	onlyAsksToAdd := work.Asks(asksForAnAddition) && !work.Asks(asksForOtherConduct)
	isAddition := onlyAsksToAdd || !work.Asks(isAboutConduct)
	if !isAddition && isSecondCopy(code, added, neighbours) {
		return []source.Remark{unwiredRemark(code[0], added[0], []string{"a copy of it"})}
	}
	for _, other := range neighbours {
		usedIt := func(name string) bool { return source.CountWord(other.Before, name, 1) > 0 }
		if slices.ContainsFunc(added, usedIt) {
			return nil // such as an override, or what was missing
		}
	}
	if slices.ContainsFunc(added, work.Names) && isAddition {
		return nil
	}
	subjects := demands.FindAll(work.Goal)
	onlyComments := len(added) == 0 && !slices.ContainsFunc(code, changesALineOfCode)
	if onlyComments {
		subjects = append(subjects, namesCalled.FindAll(work.Goal)...)
	}
	for _, other := range neighbours {
		i := slices.IndexFunc(subjects, hadFunctionIn(other))
		if i >= 0 && source.IsCode(other.Path) && !slices.ContainsFunc(added, work.Names) {
			return []source.Remark{unwiredRemark(code[0], subjects[i], added)}
		}
	}
	asksForWork := work.Asks(isAboutConduct) || work.Asks(asksForAnAddition)
	if onlyComments && asksForWork && !slices.ContainsFunc(work.Deltas, isNoComment) {
		return []source.Remark{unwiredRemark(code[0], "what the code does", nil)}
	}
	isCalledFor := func(name string) bool { return strings.Contains(work.Goal, name) }
	isOldCode := func(d *source.Delta) bool { return d.Before != "" && source.IsCode(d.Path) }
	isForTests := len(added) > 0 && work.AddsTests() && !slices.ContainsFunc(added, isCalledFor)
	if !isAddition && isForTests && slices.ContainsFunc(neighbours, isOldCode) {
		return []source.Remark{unwiredRemark(code[0], "existing code", added)}
	}
	return nil
}

// isNoComment reports whether a change is to more than comments, or to one that a tool obeys.
func isNoComment(d *source.Delta) bool {
	counts := func(side *source.File) func(source.Line) bool {
		return func(l source.Line) bool {
			return strings.TrimSpace(side.Masked(l.Span())) != "" || directsATool.Match(l.Text)
		}
	}
	return !source.IsCode(d.Path) || slices.ContainsFunc(d.Added(), counts(d.New())) ||
		slices.ContainsFunc(d.Removed(), counts(d.Old()))
}

var directsATool = source.NewPattern(
	`^#!|^//\w+:|\+build|@\w|lint|noqa|\btype:|coding|pragma|frozen|nocov`)

var namesCalled = source.NewPattern(`(\w{3,})\(`)

func changesALineOfCode(d *source.Delta) bool {
	return slices.ContainsFunc(d.Added(), d.New().IsProduct) ||
		slices.ContainsFunc(d.Removed(), d.Old().IsProduct)
}

// isSecondCopy reports whether a new file has again a function of the code beside it.
func isSecondCopy(code []*source.Delta, added []string, neighbours []*source.Delta) bool {
	if len(code) != 1 || code[0].Before != "" || len(added) == 0 || added[0] == "main" {
		return false
	}
	return slices.ContainsFunc(neighbours, func(d *source.Delta) bool {
		isBeside := source.IsCode(d.Path) && path.Dir(d.Path) == path.Dir(code[0].Path)
		return isBeside && d.After != "" && hadFunctionIn(d)(added[0])
	})
}

func hadFunctionIn(d *source.Delta) func(string) bool {
	return func(name string) bool {
		return strings.Contains(d.Before, name) && len(d.Old().FunctionsNamed(name)) > 0
	}
}

func unwiredRemark(d *source.Delta, subject string, added []string) source.Remark {
	message := "the goal is about " + subject + ", and only comments change"
	if len(added) > 0 {
		message = "the goal is about " + subject + ", which stays as it was, and only tests use " +
			added[0]
	}
	r := source.Remark{Path: d.Path, Doubt: doubt.Unfinished, Message: message, Content: d.After}
	if lines := d.Added(); len(lines) > 0 {
		r.Offset = lines[0].Offset
	}
	return r
}

// declaresOnly matches a statement that brings in a name or hands one out, and does nothing.
var declaresOnly = source.NewPattern(
	`^(?:import|from|package|use|using|require\w*|module\.exports|export \{|__all__)\b`,
	`^(?:const|let|var)\b.* = require\(`, `^(?:const )?[A-Z][A-Z_\d]+ = <const>`, `^[rf]?""$`)

// declarationsApart returns the names that a file gains at its top level, and
// whether it gains and loses nothing else. One with an annotation may register itself.
func declarationsApart(d *source.Delta) (names []string, isApart bool) {
	old, code := map[string]bool{}, d.New()
	for _, n := range d.Old().Nodes() {
		if !declaresOnly.Match(d.Old().Head(n)) {
			old[conductOf(d.Old(), n)] = true
		}
	}
	for _, n := range code.Nodes() {
		variable, _ := code.Global.Find(code.Head(n))
		switch name := cmp.Or(code.Declares(code.Shape(n.Opening())), variable); {
		case old[conductOf(code, n)]:
			delete(old, conductOf(code, n))
		case declaresOnly.Match(code.Head(n)):
		case name == "" || len(n.Notes) > 0 || name == "init":
			return nil, false
		default:
			names = append(names, name)
		}
	}
	return names, len(old) == 0
}

// conductOf returns a statement without its comments and its docstring.
func conductOf(code *source.File, n source.Node) string {
	whole := n.Whole()
	if body := n.Body(); len(body) > 1 && code.Head(body[0]) == `""` {
		return code.Plain(source.Span{Start: whole.Start, End: body[0].Start}) + " " +
			code.Plain(source.Span{Start: body[0].End, End: whole.End})
	}
	return code.Plain(whole)
}
