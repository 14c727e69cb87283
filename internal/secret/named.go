package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// assignment is what stands between a name and its value, in code and in configuration. It captures
// the value's quote.
var assignment = sync.OnceValue(func() *regexp.Regexp {
	const (
		typed    = `(?:: ?(?:&?(?:'static )?[sS]tr(?:ing)?|&\[u8\]|bytes|Final(?:\[\w+\])?)| string)?`
		fallback = `["'],|["']?[\])]? (?:\|\||\?\?|or)` // getenv("NAME", value), env.NAME || value
	)
	const assigns = `["']?\]?` + typed + `[ \t]*(?::=|=>|[:=])`
	return regexp.MustCompile(`^(?:` + assigns + `|` + fallback + `)[ \t]*` +
		`(?:(?:\[\]byte\(|[br])?(["'` + "`" + `]))?`)
})

const (
	longestName, longestAssignment = 40, 48
	// A shorter value could be anything, and a longer one is encrypted or is data.
	shortestValue, longestValue = 16, 128
)

// matchNamed finds a random value under a name that ends in the opening, as API_KEY does in KEY.
func matchNamed(text string, at int, opening string) (Match, bool) {
	from, quote, ok := at+len(opening), "", true
	switch opening {
	case "Bearer ":
	case "-u ", "--user ":
		from, ok = passwordAfter(text, from)
	default:
		from, quote, ok = valueAfter(text, from)
	}
	if !ok {
		return Match{}, false
	}
	value := jwtAt(text[from:])
	if value == "" {
		value = runOf(text[from:min(from+longestValue+1, len(text))], "_+/.~@!%^=*#-")
		fits := len(value) >= shortestValue && len(value) <= longestValue
		if !fits || !isRandom(value) || isStandIn(value) {
			return Match{}, false
		}
	}
	rest := text[from+len(value):]
	endsThere := rest == "" || strings.ContainsAny(rest[:1], " \t\r\n\"'`\\;&,}")
	isWhole := strings.HasPrefix(rest, quote) && endsThere
	m := Match{
		Kind: "random value under a credential's name", Confidence: Likely,
		Start: from, private: from, End: from + len(value),
	}
	return m, isWhole
}

// valueAfter finds the value that is assigned to a credential's name, given where that name ends.
func valueAfter(text string, nameEnd int) (start int, quote string, ok bool) {
	rest := text[nameEnd:min(nameEnd+longestAssignment, len(text))]
	if rest == "" || strings.IndexByte(" \t\"':=", rest[0]) < 0 {
		return 0, "", false
	}
	between := assignment().FindStringSubmatch(rest)
	if between == nil {
		return 0, "", false
	}
	return nameEnd + len(between[0]), between[1], namesCredential(nameBefore(text, nameEnd))
}

// passwordAfter finds the second half of curl's NAME:PASSWORD, given where that starts.
func passwordAfter(text string, at int) (start int, ok bool) {
	login := strings.TrimLeft(text[at:min(at+longestAssignment, len(text))], `"'`)
	name := runOf(login, "_.@-")
	line := text[max(0, at-longestValue):at]
	isCurl := strings.Contains(line[strings.LastIndexByte(line, '\n')+1:], "curl ")
	start = min(at+longestAssignment, len(text)) - len(login) + len(name) + len(":")
	return start, isCurl && strings.HasPrefix(login[len(name):], ":")
}

// nameBefore returns the name that ends at an offset, in lower case and without separators.
func nameBefore(text string, end int) string {
	name := make([]byte, 0, longestName)
	inName := func(b byte) bool { return isAlphanumeric(b) || strings.IndexByte("_-.", b) >= 0 }
	for i := end - 1; i >= max(0, end-longestName) && inName(text[i]); i-- {
		if isAlphanumeric(text[i]) {
			name = append(name, text[i])
		}
	}
	slices.Reverse(name)
	return strings.ToLower(string(name))
}

// namesCredential is false for the many keys and tokens that only identify something.
func namesCredential(name string) bool {
	purpose, isKey := strings.CutSuffix(name, "key")
	isToken := strings.HasSuffix(name, "token")
	switch {
	case isKey && !endsInAny(purpose, "api", "access", "secret", "private", "auth", "signing",
		"encryption", "master", "admin", "service"):
		return false
	case isToken && containsAny(name, "pagetoken", "next", "continu", "cursor"): // a list's place
		return false
	case (isKey || isToken) && strings.Contains(name, "search"): // browsers get those
		return false
	}
	return !containsAny(name, "public", "publishable", "csrf", "xsrf", "hash", "encrypted",
		"example", "sample", "fake", "dummy", "mock", "test")
}

// isRandom reports whether a value changes between letters and digits, or between cases, more often
// than words do.
func isRandom(value string) bool {
	atDigits, atCapitals := 0, 0
	for i := 1; i < len(value); i++ {
		switch a, b := characterClass(value[i-1]), characterClass(value[i]); {
		case a == b || a == '-' || b == '-':
		case a == '0' || b == '0':
			atDigits++
		default:
			atCapitals++
		}
	}
	return atDigits >= max(5, len(value)/8) || atDigits > 0 && 2*(atDigits+atCapitals) >= len(value)
}

// isStandIn is stricter than madeUp, since no provider's form vouches for the value.
func isStandIn(value string) bool {
	publishable, address := strings.HasPrefix(value, "pk_"), strings.HasPrefix(value, "0x")
	return madeUp(value) || publishable || address || hasStandInWord(value)
}

func hasStandInWord(value string) bool {
	return containsAny(value,
		"test", "secret", "passw", "token", "mock", "demo", "12345", "abcdef", "deadbeef", "...")
}

// jwtAt returns the signed JSON Web Token that text starts with, or "".
func jwtAt(text string) string {
	end := 0
	for _, start := range []string{"eyJ", ".eyJ", "."} { // its header, its claims and its signature
		rest, ok := strings.CutPrefix(text[end:], start)
		if !ok || len(runOf(rest, "_-")) < 8 {
			return ""
		}
		end += len(start) + len(runOf(rest, "_-"))
	}
	return text[:end]
}

// matchJWT is never sure, since many such tokens are public or have expired.
func matchJWT(text string, at int, _ string) (Match, bool) {
	if !startsWord(text, at) || at > 0 && strings.IndexByte("_-", text[at-1]) >= 0 {
		return Match{}, false
	}
	token := jwtAt(text[at:])
	m := Match{
		Kind: "JSON Web Token", Confidence: Possible, Start: at, private: at, End: at + len(token),
	}
	const exampleSubject = ".eyJzdWIiOiIxMjM0NTY3ODkw" // as on jwt.io
	m.placeholder = strings.Contains(token, exampleSubject) ||
		madeUp(token[strings.LastIndexByte(token, '.')+1:])
	return m, token != ""
}
