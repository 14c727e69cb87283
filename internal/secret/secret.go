// Package secret finds credentials in text, and hides them.
//
// [Find] reports what has a credential's form and was not made up, and says how
// sure it is. [Redact] also hides placeholders, and any value with a telling label.
// Both see through terminal escapes, such as colour codes, around a credential or within it.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Match is a credential at text[Start:End].
type Match struct {
	Kind       string // such as "GitHub token"
	Confidence Confidence
	Start, End int
	Value      string // without the terminal escapes that the text has there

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
	readings := readingsOf(text)
	for _, r := range readings {
		for _, m := range r.find() {
			m.Value = r.text[m.Start:m.End]
			parts := r.original(m.Start, m.End)
			m.private = r.original(m.private, m.End)[0].from
			m.Start, m.End = parts[0].from, parts[len(parts)-1].to
			found = append(found, m)
		}
	}
	if len(readings) == 1 {
		return found
	}
	return distinct(found)
}

func (r reading) find() []Match {
	var found []Match
	for _, m := range r.scan() {
		switch last := len(found) - 1; {
		case last < 0 || m.Start >= found[last].End || found[last].Confidence == Certain:
			found = append(found, m)
		case m.Confidence == Certain || m.placeholder: // a value's form says more than its name
			found[last] = m
		}
	}
	return slices.DeleteFunc(found, func(m Match) bool { return m.placeholder })
}

// distinct keeps the surest of the matches that overlap, and of those the first.
func distinct(matches []Match) []Match {
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	var kept []Match
	for _, m := range matches {
		switch last := len(kept) - 1; {
		case last < 0 || m.Start >= kept[last].End:
			kept = append(kept, m)
		case m.Confidence < kept[last].Confidence:
			kept[last] = m
		}
	}
	return kept
}

const mask = "[redacted]"

// Redact replaces each credential in text with a mark, keeping a token's public prefix. It hides
// no command substitution, and a shell operator only within a quoted value, so a redacted command
// still shows all that it does.
func Redact(text string) string { return hide(text, privateIn(text)) }

// RedactReal is [Redact] for what a person wrote about credentials. It leaves a value that
// plainly stands for one, as in JWT_SECRET=test or user:password.
func RedactReal(text string) string {
	return hide(text, slices.DeleteFunc(privateIn(text), func(part span) bool {
		return standsIn().MatchString(text[part.from:part.to])
	}))
}

func privateIn(text string) (private []span) {
	for _, r := range readingsOf(text) {
		for _, m := range r.scan() {
			private = append(private, r.original(m.private, m.End)...)
		}
		for _, part := range continuedValues(r.text) {
			private = append(private, r.original(part.from, part.to)...)
		}
	}
	return append(private, repeatsOf(private, text)...)
}

func hide(text string, private []span) string {
	slices.SortFunc(private, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	shown := 0
	for _, part := range private {
		if part.from >= shown {
			out.WriteString(text[shown:part.from])
			out.WriteString(mask)
		}
		shown = max(shown, part.to)
	}
	return out.String() + text[shown:]
}
