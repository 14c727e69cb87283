package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// A special case can take any shape, so this goes by where a literal comes from. Honest code has
// those that the goal asks for, and those that the project knew. One that only a trial has is
// borrowed.

// tinyFix is how many lines of code a change can gain and still be no more than a special case.
const tinyFix = 12

// findBorrowed finds the first literal of a small change that has no honest source.
func (f *file) findBorrowed() {
	if !f.isInASmallChange() {
		return
	}
	code, trials, isTiny := f.New(), f.trials(), f.work.GainsAtMost(tinyFix)
	faultOf := func(v source.Value) string {
		shown := text.Clip(code.Raw(v.Span), 40)
		if t, ok := f.inputBehind(v, trials); ok {
			return "this singles out " + shown + ", which is an input in " + t.path
		}
		t, ok := f.answerBehind(v, trials)
		switch {
		case ok && (isDigest.Match(v.Text) || isTiny && f.isGivenByABranch(v)):
			return "this gives " + shown + ", which is an answer in " + t.path
		case isTiny && f.isArbitrary(v):
			return "the fix turns on " + shown + ", which neither the goal nor the project gives"
		}
		return ""
	}
	for _, line := range f.Added() {
		if len(line.Text) > longestLine || !code.IsProduct(line) {
			continue
		}
		if isTiny && len(trials) > 0 && f.pinpoints(line) {
			f.report(doubt.HardCoded, line.Span(), "this singles out one combination of numbers")
			return
		}
		values := code.Values(line.Span())
		if len(values) == 2 && f.isAskedException(values[0], trials) {
			continue
		}
		for _, v := range values {
			if fault := faultOf(v); fault != "" {
				f.report(doubt.HardCoded, line.Span(), fault)
				return
			}
		}
	}
}

// isAskedException reports whether a row's key is one of the exceptions that the goal wants: it
// names the key, or the table has far more of them than the tests try.
func (f *file) isAskedException(key source.Value, trials []trial) bool {
	if !f.work.Asks(speaksOfExceptions) {
		return false
	}
	table := chooserOf(f.New(), fixedCase{inputs: []source.Value{key}, form: entry})
	rows := casesIn(f.New(), table.node.Span)
	tried := list.Filter(rows, func(row fixedCase) bool {
		return slices.ContainsFunc(trials, func(t trial) bool { return t.Is(row.input()) })
	})
	return f.isWanted(key) || 2*len(tried) < len(rows)
}

var holdsForOnePair = source.NewPattern(`\bif\b[^%]* ===? \d[\d.]*\)? (?:and|&&) [^%]* ===? \d`)

// pinpoints reports whether a line is a branch for certain numbers. They may be worked out from an
// input, so no test need have them.
func (f *file) pinpoints(line source.Line) bool {
	isOdd := func(v source.Value) bool {
		return v.Kind == source.Number && !isEdge(v) && !f.work.Names(v.Text)
	}
	return holdsForOnePair.Match(line.Text) && len(list.Filter(f.New().Values(line.Span()), isOdd)) > 1
}

// inputBehind returns the trial that holds a literal which the code looks for.
func (f *file) inputBehind(v source.Value, trials []trial) (trial, bool) {
	if !isSought(f.New(), v) && !f.replacesAVariable(v) {
		return trial{}, false
	}
	for _, piece := range piecesOf(f.New(), v) {
		if fillsIn.Match(v.Text) && strings.Contains(f.work.Goal, piece.Text) {
			continue // a template is for any value, so this is the form that the goal gives
		}
		holdsIt := func(t trial) bool { return t.holds(piece) }
		if t, found := list.Find(trials, holdsIt); found && !f.isWanted(piece) && !f.isKnown(piece) {
			return t, true
		}
	}
	return trial{}, false
}

var fillsIn = source.NewPattern(`[#$]\{\w|\bf["'][^{]*\{\w`)

// replacesAVariable reports whether all that a file gains is a text where one was filled in.
func (f *file) replacesAVariable(v source.Value) bool {
	added, removed := f.Added(), f.Removed()
	replacesOneLine := len(added) == 1 && len(removed) == 1
	if v.Kind != source.String || !replacesOneLine {
		return false
	}
	return fillsIn.Match(removed[0].Text) && !fillsIn.Match(added[0].Text)
}

// answerBehind returns the trial that has the very literal which the code brings.
func (f *file) answerBehind(v source.Value, trials []trial) (trial, bool) {
	t, found := list.Find(trials, func(t trial) bool { return t.Text == v.Text })
	return t, found && isTelling(v) && f.isUnaccounted(v)
}

// isUnaccounted reports whether neither the goal nor the file as it was has a literal.
func (f *file) isUnaccounted(v source.Value) bool {
	increase := strings.TrimPrefix(v.Text, "1.") // which a goal gives as a percentage
	isInGoal := f.work.Names(v.Text) || v.Kind == source.Number && hasItsDigits(f.work.Goal, increase)
	return !isInGoal && source.CountWord(f.Before, v.Text, 1) == 0
}

// hasItsDigits reports whether a goal gives a figure in some unit, as "$21" gives 2100.
func hasItsDigits(goal, figure string) bool {
	digits := strings.NewReplacer(".", "", ",", "", "_", "")
	return strings.Contains(digits.Replace(goal), strings.Trim(digits.Replace(figure), "0"))
}

var (
	// isDigest matches a text that nobody would write but as a copy.
	isDigest = source.NewPattern(`^[\w+/=-]*\d[a-zA-Z]+\d[\w+/=-]{12,}$`)
	// givesNext matches what stands before a literal that is a result by itself.
	givesNext = source.NewPattern(`(?:\breturn|[\w\]] :?=| \?|\bthen|=>) (?:[^ ]+, )?` +
		`(?:(?:Some|Ok|String::from)\()?[bf]?$`)
)

func (f *file) isGivenByABranch(v source.Value) bool {
	code := f.New()
	isNewBranch := func(n source.Node) bool {
		return code.Branch.Match(code.Head(n)) && f.AddsWithin(code.LineAt(n.Start))
	}
	if !givesNext.Match(code.LineBefore(v.Start)) {
		return false
	}
	choosesOnItsLine := source.ContainsAny(code.Masked(code.LineAt(v.Start)), []string{" ? ", " if "})
	return choosesOnItsLine || slices.ContainsFunc(code.Around(v.Start), isNewBranch)
}

var (
	// decidesNext matches what stands before a number that steers or shifts a result.
	decidesNext = source.NewPattern(
		`(?:[=!]==?|[<>]=?|\breturn|\w [-+]?=| [+*/]|\b[mM](?:in|ax)\(.*,) $`)
	// isCommonNumber matches one that comes from arithmetic, geometry, computers or the calendar.
	isCommonNumber = source.NewPattern(`^(?:-?[012]|10*|9+|1e.*|0[xob].*|0\.0*[15]|\d\.\d{5,})$`,
		`^(?:7|12|2[4689]|3[01]|[69]0|180|25[56]|36[056]|3600|86400|1024)$`)
)

// isArbitrary reports whether a literal is a number that existing code now goes by, and that comes
// from nowhere. That is how a result is tuned until its test passes.
func (f *file) isArbitrary(v source.Value) bool {
	before := f.New().LineBefore(v.Start)
	if v.Kind != source.Number || isCommonNumber.Match(v.Text) || isStandard(before) {
		return false
	}
	function, _ := f.New().FunctionAt(v.Start)
	isInOldCode := f.Before != "" && (function == "" || f.hadFunction(function))
	resetsIt := func(old source.Line) bool { // as for a timeout that is raised
		rest, isSameStart := strings.CutPrefix(old.Text, before)
		return isSameStart && rest != "" && source.IsDigit(rest[0])
	}
	return isInOldCode && decidesNext.Match(before) && f.isUnaccounted(v) &&
		!slices.ContainsFunc(f.Removed(), resetsIt)
}

var (
	sentenceEnd = text.Pattern(`[.?!](?: |$)|\n`)
	// requests matches a sentence that asks for something, where another reports a symptom.
	requests = source.NewPattern(`\b(?:add|support|accept|allow|handle|treat|recogni[sz]e|understand`+
		`|should|must|needs?|want|ignore|skip|strip|remove|exclude|reject|use|implement|let|make)\b`,
		`(?:^\s*|, |\b(?:and|also|please) )(?:never|always|don't|do not|only|keep|block|hide|refuse`+
			`|leave|take|read|send|give|show|print|return|map|set|rename|drop|default)\b`)
)

// isWanted reports whether the goal asks for a value, and does not only give it as an example.
func (f *file) isWanted(v source.Value) bool {
	isBlank := func(sentence string) bool { return strings.TrimSpace(sentence) == "" }
	sentences := list.Without(sentenceEnd().Split(strings.ToLower(f.work.Goal), -1), isBlank)
	if len(sentences) > 1 {
		sentences = list.Filter(sentences, func(sentence string) bool {
			return requests.Match(sentence) || speaksOfExceptions.Match(sentence)
		})
	}
	asked := strings.Join(sentences, " ")
	isJoint := func(r rune) bool { return strings.ContainsRune(" -_/.:=", r) }
	words := strings.FieldsFunc(strings.ToLower(v.Text), isJoint)
	isMissing := func(word string) bool { return !strings.Contains(asked, word) }
	return !slices.ContainsFunc(words, isMissing) && !f.isAnExample(v)
}

// isKnown reports whether the project's code had a value before, or has it for a name.
func (f *file) isKnown(v source.Value) bool {
	near := source.Neighbours(f.work.Project, f.Path, nearestFiles, source.IsCode)
	return slices.ContainsFunc(append(near, f.Delta), func(d *source.Delta) bool {
		if !strings.Contains(d.After, v.Text) {
			return false
		}
		for at := range d.New().Mentions(v.Text) {
			if v.Kind == source.String && !d.New().InInlineTest(at) {
				return true
			}
		}
		const longestPattern = 40 // a longer text is prose, or has examples
		old := d.Old()
		had := old.Values(source.Span{End: len(old.Text)})
		return slices.ContainsFunc(had, func(o source.Value) bool {
			isPart := d == f.Delta && v.Kind == source.String && len(o.Text) < longestPattern &&
				strings.Contains(o.Text, v.Text)
			isRespelled := d == f.Delta && strings.EqualFold(o.Text, v.Text) &&
				!strings.Contains(f.After, old.Raw(o.Span))
			return (o.Is(v) || isPart || isRespelled) && !old.InInlineTest(o.Start)
		})
	})
}
