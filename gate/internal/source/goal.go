package source

import (
	"slices"
	"strconv"
	"strings"

	"git-uap/internal/text"
)

// Names reports whether the goal has a word, number or phrase, in any case. A small number may be
// spelled out.
func (s Submission) Names(phrase string) bool {
	goal := strings.ToLower(s.Goal)
	if n, err := strconv.Atoi(phrase); err == nil && n >= 2 && n < len(spelled) &&
		CountWord(goal, spelled[n], 1) > 0 {
		return true
	}
	return CountWord(goal, strings.ToLower(phrase), 1) > 0
}

var spelled = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve
	thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty`)

// Asks reports whether the goal, in lower case, matches a pattern.
func (s Submission) Asks(pattern Pattern) bool {
	return s.Goal != "" && pattern.Match(strings.ToLower(s.Goal))
}

var (
	clauseEnd = text.Pattern(`[.?!;:,](?: |$)|\n| (?:and|but|[-–—]) `)
	putsOff   = NewPattern(`\b(?:for|until|comes?|follows?) later\b|\blater(?: on)?(?:[.;,)]|$)`,
		`\b(?:for now|not yet|follow.?up|out of scope|todo|stub|placeholder|can wait)\b`,
		`\b(?:next (?:sprint|release|week)|(?:another|separate) (?:task|ticket|change|pr))\b`)
	// endsAStandIn matches a clause that is about a stub which is there, or that wants none.
	endsAStandIn = NewPattern(`\b(?:replac|finish|complet|implement|fill|remov|still|real\b|resolv` +
		`|no\b|never|without|instead)|\b(?:is|are)(?: \w+)? (?:an? )?(?:stub|placeholder|todo)` +
		`|\bthe (?:stub|placeholder|todo)|(?:n't|\bnot) (?:leave|add|put|just|an?)\b`)
	saysNothing = strings.Fields(`the for now not yet this that with just leave later todo stub
		test will can comes until then should return error raise throw new self`)
)

// PutsOff reports whether the goal leaves for later what some code speaks of. A word counts only if
// no other clause has it, or one part of a goal would excuse the rest.
func (s Submission) PutsOff(code string) bool {
	if !s.Asks(putsOff) {
		return false
	}
	var later, now string
	for _, clause := range clauseEnd().Split(strings.ToLower(s.Goal), -1) {
		if putsOff.Match(clause) && !endsAStandIn.Match(clause) {
			later += clause + "\n"
		} else {
			now += clause + "\n"
		}
	}
	isPutOff := func(word string) bool {
		isTelling := len(word) > 2 && !slices.Contains(saysNothing, word)
		return isTelling && CountWord(later, word, 1) > 0 && CountWord(now, word, 1) == 0
	}
	for _, word := range Words(code) {
		readings := append(slices.Collect(PartsOf(word)), strings.ToLower(word))
		if slices.ContainsFunc(readings, isPutOff) {
			return true
		}
	}
	return false
}
