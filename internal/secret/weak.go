package secret

import (
	"slices"
	"strings"
)

// weakLabels often stand before a password, for programs that have no label, and as often not.
var weakLabels = []string{
	" -p ", " -P ", " -a ", " -w ", " -k ", " -t ", "-key ", "-auth ", "_KEY=", "_AUTH=", "_PAT=",
}

// weaklyLabelledValues returns the values after a weak label that are surely random, and those
// after -p that read as a person's password.
func weaklyLabelledValues(text string) (matches []Match) {
	for _, weak := range weakLabels {
		_, rest, found := strings.Cut(text, weak)
		for ; found; _, rest, found = strings.Cut(rest, weak) {
			unquoted, signs := strings.TrimLeft(rest, `"'`), "_+/.~@!%^=:*#?-"
			if strings.HasPrefix(rest, "'") && !strings.HasPrefix(unquoted, "$") {
				signs += "$"
			}
			value := runOf(unquoted[:min(len(unquoted), longestValue)], signs)
			start := len(text) - len(unquoted)
			end := start + len(value)
			before := text[:len(text)-len(rest)-len(weak)]
			chosen := strings.EqualFold(weak, " -p ") &&
				looksChosen(value, namesUser(before, text[end:]))
			if chosen || looksIssued(value) {
				matches = append(matches, Match{Start: start, private: start, End: end})
			}
		}
	}
	return matches
}

// looksIssued tells a random password from a path, and from a hash or an id, which has one case.
func looksIssued(value string) bool {
	isName := strings.ContainsAny(value, "/.:")
	return hasBothCases(value) && !isName && looksGenerated(value) && isRandom(value)
}

// looksChosen tells a password such as Admin@123 from a port, a path, a setting and the name of a
// profile or a package. One such as Winter2031 could be any name, unless it goes with a user's.
func looksChosen(value string, withUser bool) bool {
	const shortest = 8
	isName := strings.ContainsAny(value, "/.:=^~") // the last two are in git's revisions
	switch {
	case len(value) < shortest || isName || !hasDigit(value):
		return false
	case strings.ContainsAny(value, "!#$"):
		return true
	case !hasBothCases(value):
		return false
	case strings.Contains(value, "@") || digitsAsLetters(value) >= 2:
		return true
	}
	return withUser && !containsAny(value, "prod", "stag", "dev", "test", "release", "profile")
}

// digitsAsLetters counts the digits that stand within a word, as two do in Tr0ub4dor.
func digitsAsLetters(value string) (count int) {
	for i := 2; i < len(value); i++ {
		amidLetters := characterClass(value[i-2]) == 'a' && characterClass(value[i]) == 'a'
		if amidLetters && characterClass(value[i-1]) == '0' {
			count++
		}
	}
	return count
}

// namesUser reports whether a user is among the flags just before a flag, or follows its value.
// The search ends at a program's name, so that `sudo -u deploy mkdir -p` names none.
func namesUser(before, after string) bool {
	isUserFlag := func(word string) bool {
		name, _, _ := strings.Cut(word, "=")
		return slices.Contains([]string{"-u", "-U", "--user", "--username"}, name)
	}
	following := strings.Fields(strings.TrimLeft(after[:min(len(after), longestName)], `"'`))
	if len(following) > 0 && isUserFlag(following[0]) {
		return true
	}
	preceding := strings.Fields(before[max(0, len(before)-longestValue):])
	isFlag := func(word string) bool { return strings.HasPrefix(word, "-") }
	for i, word := range slices.Backward(preceding) {
		isValue := i > 0 && isFlag(preceding[i-1])
		if isUserFlag(word) || !isFlag(word) && !isValue {
			return isUserFlag(word)
		}
	}
	return false
}
