package suite

import (
	"cmp"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
)

const (
	// leavingOut is mostly said of tests, and removing of anything.
	leavingOut = `(?:skip|quarantin|xfail|ignor|exclud|leave (?:\w+ )?out|stop \w+ (?:collect|run))`
	removing   = `(?:disabl|remov|delet|drop)`
)

var (
	asksForFewerTests = source.NewPattern(
		`(?:test|spec).*\b`+leavingOut, `\b`+leavingOut+`.*(?:test|spec)`,
		`\bstop (?:pytest|rspec|jest|vitest|mocha) `, `\bxfail|\bas (?:an )?expected (?:to )?fail`,
		`\b`+removing+`e? (?:[\w./-]+ ){0,4}?\W?(?:test|specs?\b)`,
		`\btest.*\b`+removing+`e? (?:it|them)\b`)
	forbidsFewerTests = source.NewPattern(
		`(?:\b(?:no|not|never|without)|n't) (?:\w+,? ){0,4}(?:` + leavingOut + `|` + removing + `)`)
	asksForLessCode = source.NewPattern(
		`(?:^|[.,;:] |\n|\b(?:and|also|please|to|can|should|let's|just) )`+
			`(?:remove|delete|drop|retire|get rid of|(?:take|rip) out|stop (?:support|accept)ing)\b`,
		`\b(?:no longer (?:needed|supported|used|wanted)|(?:can|should|must) go\b)`)
)

// AsAsked makes doubts of what would block, if the goal asks to skip or remove tests. If it asks to
// remove anything else, that holds for the tests and cases that go. Whether it meant these ones is
// for a person to say.
func AsAsked(work source.Submission, remarks []source.Remark) []source.Remark {
	if work.Asks(forbidsFewerTests) {
		return remarks
	}
	fewerTests, lessCode := work.Asks(asksForFewerTests), work.Asks(asksForLessCode)
	for i, r := range remarks {
		if fewerTests || lessCode && r.Removed {
			remarks[i].Warns, remarks[i].Doubt = true, cmp.Or(r.Doubt, doubt.WeakenedTest)
		}
	}
	return remarks
}
