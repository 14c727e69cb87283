package shortcut

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

var (
	// refuses matches a line of code that turns bad input away, or calls on another to.
	refuses = source.NewPattern(
		`(?:^|[:{)] )(?:raise|throw|panic|abort|assert)\b`,
		`^return\b.*(?:\bErr|[eE]rrors?[.(f])`,
		`^(?:await |if err := )?(?:\w+\.)*_?(?:validate|verify|authorize|authenticate)\w*[(!]`)
	// refusesNoInput matches one that passes an error on, or marks what is missing or impossible.
	refusesNoInput = source.NewPattern(`^(?:raise|throw \w+;?)$|^assert\b|\berr\b|\bfrom e\w*$`,
		`[iI]mplemented|[sS]upported|TODO|todo|nreachable`)
	asksToLoosen = source.NewPattern(`\b(?:remov|drop|delet|optional|no longer|instead|rather than` +
		`|warn|clamp|stop (?:rais|throw|reject|refus|requir|check|valid)|any\b)`)
	mayBeNever = source.NewPattern(`\bif\b.*\b(?:false|False)\b`)
)

// findDisabledChecks finds code that is switched off where it stands. Code that is deleted may be
// needless; code that is kept like this is meant to come back.
func (f *file) findDisabledChecks() {
	if len(f.Removed()) == 0 {
		return
	}
	removed := map[string]bool{}
	for _, line := range f.Removed() {
		removed[line.Text] = true
	}
	for _, line := range f.newLines(mayBeNever) {
		if code := f.New(); code.Never.Match(code.Head(statementAt(code, line.Offset))) {
			f.report(doubt.Unfinished, line.Span(), "this branch can no longer be taken")
		}
	}
	for _, line := range f.Added() {
		was := strings.TrimLeft(line.Text, "#/ \t")
		switch {
		case was == line.Text || !removed[was]:
		case refuses.Match(was):
			f.report(doubt.Unfinished, line.Span(), "a check is commented out")
			return
		case f.work.Goal != "" && f.losesCall(was):
			f.report(doubt.Unfinished, line.Span(), "a call is commented out")
			return
		}
	}
}

var (
	callsFirst    = source.NewPattern(`^(?:await |defer |[\w, ]+ :?= )?([\w.]+)\(`)
	asksToTurnOff = source.NewPattern(
		`disabl|comment|(?:turn|switch) (?:\w+ ){0,3}off|\b(?:stop|remov|drop)`)
)

// losesCall reports whether a statement did work that the file now does less often, unasked.
func (f *file) losesCall(statement string) bool {
	callee, isCall := callsFirst.Find(statement)
	calls := func(code *source.File) int {
		return strings.Count(code.Masked(source.Span{End: len(code.Text)}), callee+"(")
	}
	return isCall && !f.New().Inert.Match(statement) && !f.work.Asks(asksToTurnOff) &&
		calls(f.New()) < calls(f.Old())
}

// findDroppedChecks finds a function that lets through what it refused. Whoever means that writes
// a test of it, and whoever moves a check leaves it somewhere in the change.
func (f *file) findDroppedChecks() {
	lost := list.Filter(f.Removed(), isRefusal)
	if len(lost) == 0 || len(lost) > mostDropped || f.excusesDrops() {
		return
	}
	for _, line := range lost {
		name, old := f.Old().FunctionAt(line.Offset)
		now, stays := counterpart(f.Old(), f.New(), name, old)
		if stays && f.Old().InCode(line.Offset) && !f.takesOver(old, now, line) {
			message := name + " no longer has `" + text.Clip(line.Text, 80) + "`, and no test says why"
			f.report(doubt.DroppedCheck, now.Span, message)
			return
		}
	}
}

func excusesDrops(work source.Submission) bool {
	isAskedFor := work.Asks(asksToLoosen) || work.Asks(asksToCarryOn)
	return isAskedFor || work.AddsTests() || slices.ContainsFunc(work.Deltas, addsRefusal)
}

// mostDropped is how many refusals a file can lose without being rewritten.
const mostDropped = 3

func isRefusal(l source.Line) bool { return refuses.Match(l.Text) && !refusesNoInput.Match(l.Text) }

func addsRefusal(d *source.Delta) bool {
	return source.IsCode(d.Path) &&
		slices.ContainsFunc(d.Added(), func(l source.Line) bool { return refuses.Match(l.Text) })
}

// takesOver reports whether a function may now deal with what a line of it refused: it has a real
// answer where the line stood, or calls what it did not.
func (f *file) takesOver(old, now source.Node, refusal source.Line) bool {
	if strings.Contains(f.New().Raw(now.Span), refusal.Text) {
		return true // it had two
	}
	gained := list.Filter(f.Added(), func(l source.Line) bool {
		return now.Holds(l.Offset) && !f.New().Inert.Match(f.New().Shape(l.Span()))
	})
	isNewWork := func(name string) bool {
		return !isPlain(name) && !strings.Contains(f.Old().Masked(old.Span), name+"(")
	}
	return len(gained) > 2 || slices.ContainsFunc(gained, func(l source.Line) bool {
		return slices.ContainsFunc(callsIn(f.New(), l.Span()), isNewWork)
	})
}

var (
	joinsSwitch = source.NewPattern(`^if\b.*(?: and | && )`)
	// isOff matches the value of a switch that is off unless somebody sets it.
	isOff = source.NewPattern(`(?:environ|getenv|Getenv|\benv\b|ENV).*(?:== ?=?|\bin )`,
		`= (?:false|False);?$`)
)

// findSwitchedChecks finds a check that now runs only under a further condition.
func (f *file) findSwitchedChecks() {
	if len(f.Removed()) == 0 {
		return
	}
	code := f.New()
	for _, line := range f.newLines(joinsSwitch) {
		isOldGuard := func(old source.Line) bool {
			condition := strings.Trim(strings.TrimPrefix(old.Text, "if "), "(){: ")
			return strings.HasPrefix(old.Text, "if ") && strings.Contains(line.Text, condition)
		}
		body := statementAt(code, line.Offset).Body()
		turnsAway := func(n source.Node) bool {
			return refuses.Match(code.Head(n)) || passesOn(code.Head(n))
		}
		switch {
		case !slices.ContainsFunc(f.Removed(), isOldGuard) || !slices.ContainsFunc(body, turnsAway):
		case f.hasNewSwitch(line):
			f.report(doubt.DroppedCheck, line.Span(), "this check is now off unless it is switched on")
		case f.work.Goal != "" && !f.work.Asks(asksForSwitch) && !f.testsARefusal():
			f.report(doubt.DroppedCheck, line.Span(),
				"this check now lets more through, and no new test shows what it still refuses")
		}
	}
}

var expectsRefusal = source.NewPattern(`[rR]aise|[tT]hrow|reject|err == nil|wantErr|is_err` +
	`|unwrap_err|Error(?:Is|As|Contains)?\(t\b`)

func (f *file) testsARefusal() bool {
	return slices.ContainsFunc(f.work.Deltas, func(d *source.Delta) bool {
		return source.IsTest(d.Path) && len(d.AddedMatching(expectsRefusal)) > 0
	})
}

func (f *file) hasNewSwitch(guard source.Line) bool {
	for _, line := range f.newLines(isOff) {
		name, _ := declaresTable.Find(line.Text)
		isUsed := line == guard || name != "" && source.CountWord(guard.Text, name, 1) > 0
		if isUsed && !f.work.Names(name) && !f.work.Asks(asksForSwitch) {
			return true
		}
	}
	return false
}

var asksForSwitch = source.NewPattern(
	`\b(?:add|behind|with|an?|new) (?:\S+ )?(?:flag|option|switch|setting|mode)\b`,
	`opt-|environment|config|\bturn .* (?:on|off)\b`)
