package secret

import "strings"

// wordSigns are the signs that a value may have, and that hide nothing of what a command does.
const wordSigns = "_+/.~@!%^=:*#?,-"

// stores are the commands that take any number of names with their values. Some keep plain settings
// too, which a person who approves must see.
var stores = []struct {
	verb        string
	onlySecrets bool
}{
	{"secrets set ", true}, {"secrets:set ", true}, {"secrets import", true}, {"kv put ", true},
	{"secret set ", false}, {"config:set ", false}, {"config set ", false}, {"env:set ", false},
	{"env set ", false}, {"env add ", false},
}

// storedValues returns the values among the arguments of such a command, and in its here-document.
func storedValues(text string) (matches []Match) {
	for _, store := range stores {
		_, rest, found := strings.Cut(text, store.verb)
		for ; found; _, rest, found = strings.Cut(rest, store.verb) {
			from := len(text) - len(rest)
			to := from + len(argumentsAt(rest))
			matches = append(matches, valuesFrom(text[:to], from, store.onlySecrets)...)
			rest = text[to:]
		}
	}
	return matches
}

// valuesFrom returns the random words of text[at:], and perhaps the value of every NAME=value.
func valuesFrom(text string, at int, everyValue bool) (matches []Match) {
	for ; at < len(text); at++ {
		word := runOf(text[at:], wordSigns)
		name, value, assigns := strings.Cut(word, "=")
		from := at + len(name) + len("=")
		if assigns && value == "" { // it is quoted
			from = len(text) - len(strings.TrimLeft(text[from:], `"'`))
			value = runOf(text[from:], wordSigns)
		}
		isPair := assigns && !strings.HasPrefix(name, "-")
		switch {
		case text[at-1] == '$' || text[at-1] == '{':
		case isStoredToken(name):
			matches = append(matches, spanning(at, word))
		case isPair && everyValue, isStoredToken(value):
			matches = append(matches, spanning(from, value))
		}
		at += len(word)
	}
	return matches
}

func isStoredToken(word string) bool {
	return len(word) >= shortestValue && !strings.ContainsAny(word, ".:") && isRandom(word)
}

func spanning(start int, value string) Match {
	return Match{Start: start, private: start, End: start + len(value)}
}

// argumentsAt returns the rest of the command that text is in, with its here-document.
func argumentsAt(text string) string {
	for i := range len(text) {
		escaped := i > 0 && text[i-1] == '\\'
		if escaped || strings.IndexByte("\n|;&`(", text[i]) < 0 {
			continue
		}
		_, opening, _ := strings.Cut(text[:i], "<<")
		delimiter := runOf(strings.TrimLeft(opening, `-"' `), "_")
		if text[i] != '\n' || delimiter == "" {
			return text[:i]
		}
		body, _, _ := strings.Cut(text[i:], "\n"+delimiter)
		return text[:i+len(body)]
	}
	return text
}
