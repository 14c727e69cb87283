package secret

import "strings"

// Surroundings widens an edited part of a text to all that must be searched to find the credentials
// that the edit brings. That is its lines and those close by, since only a private key has more.
func Surroundings(text string, from, to int) (start, end int) {
	const near = 128 // for a name that stands on the line above its value
	start, end = max(0, from-longestToken), min(len(text), to+longestToken)
	if strings.Contains(text[start:end], privateKeyOpening) {
		return start, end
	}
	start += strings.LastIndexByte(text[start:max(start, from-near)], '\n') + 1
	rest := text[min(end, to+near):end]
	if i := strings.IndexByte(rest, '\n'); i >= 0 {
		end -= len(rest) - i
	}
	return start, end
}
