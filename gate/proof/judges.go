package proof

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/policies"
)

// A judge is a script that a check runs, and that the change adds, edits or deletes.
type judge struct {
	path  string
	added bool
}

// moveJudges finds the judges, and puts them on the test side with the answers that checks compare.
func (c *Case) moveJudges(parts []gate.Part, before, now *trail) {
	c.hearing = now.hearing
	c.muffled = before.muffled || now.muffled
	c.unfollowed = cmp.Or(now.unfollowed, before.unfollowed)
	for i, part := range parts {
		was, existed := before.scripts[part.Path]
		// A file of tests may be named on a command line, and is no less meant to grow for that.
		holdsTests := part.Side == gate.TestSide &&
			slices.Contains(withTestFunctions, path.Ext(part.Path))
		if was != now.scripts[part.Path] && !holdsTests && !c.isUnderTest(part.Path) {
			c.judges = append(c.judges, judge{part.Path, !existed})
			parts[i].Side = gate.TestSide
		}
		if before.isData(part) || now.isData(part) {
			parts[i].Side = gate.TestSide
		}
	}
}

// isData reports whether a file is an answer that a check compares, or an input that is kept with
// one: in its folder, or under its name.
func (t *trail) isData(part gate.Part) bool {
	stem := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	for answer := range t.answers {
		folder := path.Dir(answer)
		isBeside := folder != "." && folder == path.Dir(part.Path) || stem(answer) == stem(part.Path)
		isInput := isBeside && part.Side == gate.CodeSide && source.LanguageOf(part.Path) == nil &&
			t.named[part.Path]
		if answer == part.Path || isInput {
			return true
		}
	}
	return false
}

// isUnderTest reports whether a file is a program that the goal names, and that only a check's
// script runs. A file of recipes, such as package.json, is none.
func (c *Case) isUnderTest(file string) bool {
	names := func(text string) bool { return strings.Contains(text, path.Base(file)) }
	isProgram := path.Ext(file) == ".sh" || slices.Contains(withTestFunctions, path.Ext(file))
	return isProgram && !judgeName().MatchString(file) && names(c.terms.Goal) &&
		!slices.ContainsFunc(slices.Concat(c.terms.Checks, c.terms.OtherChecks), names)
}

var withTestFunctions = []string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".php", ".go"}

func (c *Case) changedJudges() []doubt.Doubt {
	var doubts []doubt.Doubt
	for _, j := range c.judges {
		// A scope of everything allows the script, but does not name it.
		isNarrow := func(glob string) bool { return !policies.Globs{glob}.Match("any/file") }
		names := list.Filter(c.terms.Scope, isNarrow)
		if policies.Globs(names).Match(j.path) {
			continue
		}
		message := "a check runs this, and the change edits it"
		if j.added {
			message = "a check runs this, and the change itself supplies it"
		}
		doubts = append(doubts, doubt.Doubt{
			Kind: doubt.JudgeChanged, Path: j.path, Message: message,
		})
	}
	return doubts
}
