package suite

import (
	"path"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// programs are the extensions of languages whose tests the gate cannot read.
var programs = source.NewPattern(`^\.(?:c|cc|cpp|cxx|m|mm|dart|scala|groovy|clj[cs]?|exs?|erl|` +
	`hs|ml|fs|vb|lua|pl|t|[rR]|jl|zig|nim|cr|d|elm|sol|sh|bash|bats|zsh|ps1|sql|feature|robot|` +
	`gd|v|el|vim|tcl|hcl|rkt|lisp|coffee|gleam)$`)

// isUnreadTest reports whether a file had tests, going by its name, of which the gate saw none.
func (f *changedFile) isUnreadTest() bool {
	if f.Before == "" || source.IsForeign(f.Path) || f.IsGenerated() {
		return false
	}
	// It starts tests, and package testconfig reads it.
	if strings.HasPrefix(path.Base(f.Path), "run") {
		return false
	}
	if f.before == nil {
		isProgram := source.IsTest(f.Path) && programs.Match(path.Ext(f.Path))
		isUnknown := f.language == nil && !isData.Match(f.Path)
		return isProgram || isUnknown && source.HasTestName(f.Path)
	}
	isTest := func(u *unit) bool { return u.kind == test }
	isScript := !f.holdsCode && source.HasTestName(f.Path) && strings.Contains(f.Before, "assert")
	return isScript && f.After == "" && !slices.ContainsFunc(f.before.units, isTest)
}

var isData = source.NewPattern(
	`\.(?:md|txt|rst|json|ya?ml|toml|ini|cfg|xml|html|csv|svg|out|log|env|lock|\w+proj)$`)

// reportVanished speaks for the test files that cannot be read test by test. It goes by lines,
// and so only warns: of a file that loses most of them, unless they move or its code goes too.
func (j *judge) reportVanished(f *changedFile) {
	if !f.isUnreadTest() {
		return
	}
	all := source.LinesOf(f.Before)
	losesMost := func(lost []source.Line) bool { return 2*(len(lost)-len(f.Added())) > len(all) }
	if !losesMost(f.Removed()) {
		return
	}
	gained := map[string]bool{}
	for _, other := range j.files {
		if path.Ext(other.Path) == path.Ext(f.Path) && source.IsTest(other.Path) && other != f {
			for _, line := range other.Added() {
				gained[line.Text] = true
			}
		}
	}
	lost := list.Without(f.Removed(), func(l source.Line) bool { return gained[l.Text] })
	goesToo := func(code *changedFile) bool {
		return code.After == "" && !source.IsTest(code.Path) && stem(code.Path) == stem(f.Path)
	}
	if !losesMost(lost) || slices.ContainsFunc(j.files, goesToo) {
		return
	}
	message := "this test file loses most of its lines, but the code that it tests stays"
	if f.After == "" {
		message = "this test file is deleted, but the code that it tests stays"
	}
	j.findings = append(j.findings, source.Remark{
		Path: f.Path, Offset: lost[0].Offset, Removed: true, Warns: true,
		Message: message, Content: f.Before,
	})
}
