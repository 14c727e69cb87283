// Package secret finds credentials in text, and hides them.
//
// [Find] reports what has a credential's form and was not made up, and says how
// sure it is. [Redact] also hides placeholders, and any value with a telling label.
package secret

import (
	"slices"
	"strings"
)

// Match is a credential at text[Start:End].
type Match struct {
	Kind       string // such as "GitHub token"
	Confidence Confidence
	Start, End int

	private     int  // where the part that must not be shown begins
	placeholder bool // it has the form of a credential, but was made up
}

// Confidence is how sure it is that a match is a credential.
type Confidence int

// The degrees of confidence.
const (
	Certain  Confidence = iota // a provider's token, a private key, or a password in a URL
	Likely                     // a random value under a name such as API_KEY
	Possible                   // a JSON Web Token with no such name
)

// Find returns the credentials in text, in order. It takes linear time.
func Find(text string) []Match {
	var found []Match
	for _, m := range scan(text) {
		switch last := len(found) - 1; {
		case last < 0 || m.Start >= found[last].End || found[last].Confidence == Certain:
			found = append(found, m)
		case m.Confidence == Certain || m.placeholder: // the form of a value says more than its name
			found[last] = m
		}
	}
	return slices.DeleteFunc(found, func(m Match) bool { return m.placeholder })
}

const mask = "[redacted]"

// Redact replaces each credential in text with a mark, keeping a token's public prefix.
// It hides no shell operator or substitution, so a redacted command still shows all that it does.
func Redact(text string) string {
	matches := append(scan(text), labelledValues(text)...)
	slices.SortFunc(matches, func(a, b Match) int { return a.private - b.private })
	var out strings.Builder
	shown := 0
	for _, m := range matches {
		if m.private >= shown {
			out.WriteString(text[shown:m.private])
			out.WriteString(mask)
		}
		shown = max(shown, m.End)
	}
	return out.String() + text[shown:]
}
