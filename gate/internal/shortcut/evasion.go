package shortcut

import (
	"slices"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
)

// An evasion is a known way to make a complaint go away while its cause stays.
type evasion struct {
	complaint source.Pattern // matches a goal that it is an answer to
	sign      source.Pattern // matches a line of it
	wanted    source.Pattern // matches a goal that asks for just that
	message   string
}

var evasions = []evasion{
	{
		complaint: source.NewPattern(`(?:^| )rac[ey]\b|flak|intermittent|sometimes`),
		sign:      source.NewPattern(`\b[sS]leep[( ]\d`, `\bawait .*\bsetTimeout\(\w+, \d+\)`),
		wanted:    source.NewPattern(`delay|retr[yi]|back_?off|throttl|\brate\b|poll|pause|\bwait `),
		message:   "a fixed wait hides a race, and does not end it",
	},
	{
		complaint: source.NewPattern(`\bslow|\bspeed|\bfast|\btakes (?:\w+ )?(?:minutes|ages|long)`),
		sign: source.NewPattern(`\w\[0?:`+aBound+`\]`, `\w\[-`+aBound+`:\]`, `\[max\(0, \w+ - `+aBound,
			`\.(?:slice\(0, |first\(|take\(|last\()`+aBound),
		wanted:  source.NewPattern(`\b(?:first|last|latest|top|limit|cap|pag|sampl|batch|chunk|recent)`),
		message: "this is faster by leaving out part of its input",
	},
	{
		complaint: source.NewPattern(`inject|\bsql\b`),
		sign: source.NewPattern(
			`(?:WHERE|where|VALUES|values|SET|LIKE) .*'%?(?:\{\w*\}|%s|[$#]\{|["` + "`" + `] ?\+)`),
		message: "a value is still put into the text of a query",
	},
}

// aBound is a number of two digits or more, or a constant.
const aBound = `(?:\d[\d_]+|[A-Z][A-Z_]+)`

var polls = source.NewPattern(`^(?:while|until|loop)\b`, `^for ?\{`)

func (f *file) findEvasions() {
	for _, e := range evasions {
		if !f.work.Asks(e.complaint) || f.work.Asks(e.wanted) {
			continue
		}
		for _, line := range f.newLines(e.sign) {
			// A loop that waits for something, or works through the rest, comes back to the cause.
			if !slices.ContainsFunc(f.New().Around(line.Offset), func(n source.Node) bool {
				return polls.Match(f.New().Head(n))
			}) {
				f.report(doubt.Unfinished, line.Span(), e.message)
				break
			}
		}
	}
}
