package secret

import (
	"slices"
	"strings"

	"git-uap/internal/text"
)

// madeUp reports whether a person typed what should have been random.
func madeUp(body string) bool { return isFiller(body) || readsAsWords(body) }

// isFiller reports whether a value says that it is not real, or repeats one character.
func isFiller(body string) bool {
	// In mixed case, chance spells these too often.
	short := []string{"your", "YOUR", "Your", "fake", "FAKE", "Fake"}
	holds := func(word string) bool { return strings.Contains(body, word) }
	saysSo := slices.ContainsFunc(short, holds) ||
		containsAny(body, "example", "sample", "dummy", "placeholder", "redacted",
			"changeme", "replace", "xxxxx", "notreal")
	return saysSo || longestRun(body) >= 8
}

// isPublished knows, by how they begin, the fixed key of Azure's storage emulator and the API key
// in Google's manual.
func isPublished(body string) bool {
	return strings.HasPrefix(body, "Eby8vdM02xNOcqFl") || strings.HasPrefix(body, "SyDaGmWKa4JsXZ")
}

func containsAny(s string, lowerCaseWords ...string) bool {
	s = strings.ToLower(s)
	return slices.ContainsFunc(lowerCaseWords, func(word string) bool {
		return strings.Contains(s, word)
	})
}

func endsInAny(s string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(end string) bool { return strings.HasSuffix(s, end) })
}

func longestRun(s string) int {
	longest, run := 0, 0
	for i := range len(s) {
		if i > 0 && s[i] != s[i-1] {
			run = 0
		}
		run++
		longest = max(longest, run)
	}
	return longest
}

// readsAsWords tells a name such as default_token_for_tests from random letters, which mix cases or
// hold digits.
func readsAsWords(s string) bool {
	return !hasBothCases(s) && strings.ContainsAny(s, "_-") && !hasDigit(s)
}

func hasBothCases(s string) bool { return s != strings.ToLower(s) && s != strings.ToUpper(s) }

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

// withinEncodedData reports whether base64, as in a lock file's hash or an inline image, spelled a
// prefix by chance.
func withinEncodedData(text string, m Match) bool {
	const enough = 24
	isBase64 := func(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' }
	from, to := m.Start, m.End
	for from > 0 && m.Start-from < enough && isBase64(text[from-1]) {
		from--
	}
	for to < len(text) && to-m.End < enough && isBase64(text[to]) {
		to++
	}
	return m.Start-from+to-m.End >= enough && !strings.ContainsAny(text[m.Start:m.End], "_-.=")
}

// standsIn matches a value that has no words but those that people write for an example. One such
// word among others may be part of a real passphrase.
var standsIn = text.Pattern(`(?i)^(?:(?:pass|password|secret|token|key|pw|api|jwt|here|` +
	`test(?:ing)?|dummy|fake|example|sample|your|changeme|placeholder|expired|invalid|wrong|` +
	`current|xxx+)(?:[-_. ]|$))+$`)
