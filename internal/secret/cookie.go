package secret

import (
	"strings"

	"git-uap/internal/text"
)

// sentCookies captures those of a flag. Only within its quotes is a `;` surely not the shell's.
var sentCookies = text.Pattern(`(?i)(?:(?:-H|--header)[ =]?\\?["']cookie:|` +
	`(?: -b|--cookie)[ =]\\?["'])([^"'\n(\x60]*)|(?: -b|--cookie)[ =]([\w.-]+=[\w%+/.:=~-]+)`)

// cookieValues returns the values that a command sends, and that are long enough for a session's.
func cookieValues(text, lower string) (matches []Match) {
	isSent := strings.Contains(lower, "cookie") ||
		strings.Contains(lower, "curl") && strings.Contains(text, " -b ")
	if !isSent {
		return nil
	}
	for _, groups := range sentCookies().FindAllStringSubmatchIndex(text, -1) {
		from, to := max(groups[2], groups[4]), groups[1]
		for _, at := range cookieValue().FindAllStringIndex(text[from:to], -1) {
			start := from + at[0] + len("=")
			matches = append(matches, spanning(start, runOf(text[start:to], wordSigns)))
		}
	}
	return matches
}
