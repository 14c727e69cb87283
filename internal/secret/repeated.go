package secret

import (
	"slices"
	"strings"
)

// repeatsOf returns the other places at which a hidden value stands as a word. It leaves a value
// that could as well name a program, a file or a database, as in `PGPASSWORD=shop dropdb shop`.
func repeatsOf(private []span, text string) (repeats []span) {
	var values []string
	for _, part := range private {
		value := text[part.from:part.to]
		if len(values) < mostValues && isDistinctive(value) && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	for _, value := range values {
		_, rest, found := strings.Cut(text, value)
		for ; found; _, rest, found = strings.Cut(rest, value) {
			to := len(text) - len(rest)
			goesOn := rest != "" && (isAlphanumeric(rest[0]) || rest[0] == '(')
			if from := to - len(value); startsWord(text, from) && !goesOn {
				repeats = append(repeats, span{from, to})
			}
		}
	}
	return repeats
}

func isDistinctive(value string) bool {
	const shortest = 8
	isWord := len(value) >= shortest && value == runOf(value, wordSigns)
	isName := strings.ContainsAny(value, "/.") || !hasBothCases(value)
	return isWord && hasDigit(value) && (!isName || isStoredToken(value))
}
