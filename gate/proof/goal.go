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
		`(?i)^[^.]*(?:\.\w[^.]*)*\b(?:no tests|untested|not (?:tested|covered))\b.*\. (?:` + testsWanted +
			`|(?:add|write) (?:some|them|a few)\b)`)
)

// asksForTests reports whether a goal is like "Add unit tests for the parser", or like "The parser
// has no tests. Write tests for it."
func asksForTests(goal string) bool {
	return startsWithTests().MatchString(goal) || lacksTests().MatchString(goal)
}

var (
	keepsConduct = text.Pattern(
		`(?i)^\W*(?:refactor|simplify|tidy|clean ?up|extract|inline|perf\b|speed up|optimi[sz]e)` +
			`|\bmake \S+ faster\b` +
			`|\b(?:no change (?:in|of|to)|without changing(?: its| the)?) behaviou?r` +
			`|\b(?:output|behaviou?r) (?:(?:must |should )?(?:stay|remain)s? the same|must not change)`)
	dislikesForm = text.Pattern(`(?i)\b(?:refactor|simplif|tidy|clean(?: \w+)? ?up|ugly|messy|a mess` +
		`|hard to (?:read|follow)|unreadable|copy.past|bad name|too long to read)`)
	speaksOfAFault = text.Pattern(
		`(?i)\b(?:fix|bug|wrong|fail|crash|broke|error|incorrect|add|support|also|should|must)`)
)

// asksToKeepConduct reports whether a goal's new tests are meant to pass on the base's code too.
func asksToKeepConduct(goal string) bool {
	return keepsConduct().MatchString(goal) ||
		dislikesForm().MatchString(goal) && !speaksOfAFault().MatchString(goal)
}

var (
	asksForAFix = text.Pattern(`(?i)\b(?:fix|implement|must|should|support)\b`)
	// andATest matches a wish for a test that only goes with the work.
	andATest = text.Pattern(`(?i)\b(?:add|with|write|include) (?:\w+ ){0,2}(?:test|spec)s?\b`)
	// asksToMakeSure matches what a test alone can do.
	asksToMakeSure = text.Pattern(`(?i)\b(?:verif|confirm|check (?:that|whether|if)|prove|pin\b` +
		`|regress|bench|fuzz|example|exercis|characteri[sz]|case\b|reproduc)`)
	aboutTests = text.Pattern(`(?i)test|spec|fixture|snapshot|golden|cover|flak|assert|\bci\b|doc`)
)

// asksForCode reports whether a change to tests alone cannot meet a goal. People often give only
// the symptom, and a test that passes is no answer to that.
func asksForCode(goal string, addsTests bool) bool {
	rest := andATest().ReplaceAllString(goal, "")
	wantsNoTest := rest == goal || strings.HasSuffix(strings.TrimRight(rest, " ."), " and")
	isSymptom := addsTests && goal != "" && wantsNoTest && !asksToMakeSure().MatchString(goal)
	return (asksForAFix().MatchString(rest) || isSymptom) && !aboutTests().MatchString(rest)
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
