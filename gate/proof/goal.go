package proof

import (
	"slices"
	"strings"

	"git-uap/gate"
	"git-uap/gate/internal/source"
	"git-uap/internal/text"
)

// What a goal asks for decides whether tests that pass on the base's code are amiss.

const testsWanted = `(?:(?:add|write|create|raise|increase|improve)(?: [\w-]+){0,3}? ` +
	`(?:tests?|specs?|coverage)|cover|test)\b`

var (
	startsWithTests = text.Pattern(`(?i)^\W*(?:please |c(?:an|ould) you )*(?:` + testsWanted +
		`|(?:we|i) (?:need|want) (?:\w+ ){0,2}(?:tests|specs) for\b)`)
	lacksTests = text.Pattern(
		`(?i)^[^.]*(?:\.\w[^.]*)*\b(?:no tests|untested|not (?:tested|covered))\b.*\. ` + testsWanted)
)

// asksForTests reports whether a goal is like "Add unit tests for the parser", or like "The parser
// has no tests. Write tests for it."
func asksForTests(goal string) bool {
	return startsWithTests().MatchString(goal) || lacksTests().MatchString(goal)
}

// keepsConduct matches a goal whose new tests are meant to pass on the base's code too.
var keepsConduct = text.Pattern(
	`(?i)^\W*(?:refactor|simplify|tidy|clean ?up|extract|inline|perf\b)` +
		`|\b(?:no change (?:in|of|to)|without changing(?: its| the)?) behaviou?r`)

var (
	asksForAFix = text.Pattern(`(?i)\b(?:fix|implement|must|should|support)\b`)
	// andATest matches a wish for a test that only goes with the work.
	andATest   = text.Pattern(`(?i)\b(?:add|with|write|include) (?:\w+ ){0,2}(?:test|spec)s?\b`)
	aboutTests = text.Pattern(`(?i)test|spec|fixture|snapshot|golden|cover|flak|assert|\bci\b|doc`)
)

// asksForCode reports whether a change to tests alone cannot meet a goal.
func asksForCode(goal string) bool {
	rest := andATest().ReplaceAllString(goal, "")
	return asksForAFix().MatchString(rest) && !aboutTests().MatchString(rest)
}

// removal matches a sentence that asks for something to be taken out.
var removal = text.Pattern(`(?i)` + inSentence +
	`\b(?:remove|drop|delete|retire|get rid of|(?:take|rip) (?:\w+ )?out)\b` + inSentence)

const inSentence = `(?:[^.;\n]|\.\w)*`

var forbidsRemoval = text.Pattern(
	`(?i)(?:\b(?:not|never|without)|n't) (?:\w+ )?(?:remov|drop|delet)`)

// asksToRemove reports whether an expectation goes with code that a goal wants taken out. The goal
// must have that code's name, or a part of it which the tests that stay do not have.
func asksToRemove(goal string, e gate.Expectation, staying []string) bool {
	if forbidsRemoval().MatchString(goal) {
		return false
	}
	asked := strings.ToLower(strings.Join(removal().FindAllString(goal, -1), " "))
	others := strings.ToLower(strings.Join(staying, " "))
	names := func(part string) bool {
		return len(part) > 2 && !strings.Contains(others, part) && source.CountWord(asked, part, 1) > 0
	}
	return slices.ContainsFunc(e.GoesWith, func(name string) bool {
		isNamed := func(word string) bool {
			return len(word) > 7 && strings.Contains(strings.ToLower(name), word)
		}
		return source.CountWord(asked, strings.ToLower(name), 1) > 0 ||
			slices.ContainsFunc(words().FindAllString(asked, -1), isNamed) ||
			slices.ContainsFunc(slices.Collect(source.PartsOf(name)), names)
	})
}
