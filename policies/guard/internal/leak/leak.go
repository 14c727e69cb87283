// Package leak tells whether a pipeline prints a credential out of NAME=value lines.
//
// The lines are those of a .env file or of the environment. [Shows] passes them through a model of
// each filter, such as grep, cut and sed, and looks for the secret values in what is left. A
// filter that it has no model of is taken to print all that it reads. Nothing is run.
package leak

import (
	"slices"
	"strings"

	"git-uap/internal/secret"
)

// Pair is a variable with its value.
type Pair struct{ Name, Value string }

// Parse reads the variables of a .env file.
func Parse(text string) []Pair {
	var pairs []Pair
	for line := range strings.Lines(text) {
		if name, value, ok := secret.Variable(line); ok {
			pairs = append(pairs, Pair{name, value})
		}
	}
	return pairs
}

var secretWords = []string{
	"TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASS", "PASSPHRASE", "KEY", "APIKEY", "PAT", "DSN",
	"SALT", "CREDENTIALS", "JWT", "AUTH", "MNEMONIC", "COOKIE", "WEBHOOK", "PGPASSWORD",
}

// Secret returns the part of the value that must not be shown, or "".
func (p Pair) Secret() string {
	if _, address, isURL := strings.Cut(p.Value, "://"); isURL {
		user, _, hasUser := strings.Cut(address, "@")
		if _, password, ok := strings.Cut(user, ":"); hasUser && ok && password != "" {
			return password
		}
	}
	words := strings.Split(strings.ToUpper(p.Name), "_")
	named := slices.Contains(secretWords, words[len(words)-1]) ||
		slices.Contains(words, "SECRET") ||
		slices.Contains(words, "WEBHOOK")
	isPublic := slices.Contains(words, "PUBLIC") || p.Name == "GPG_KEY"
	isSetting := strings.HasPrefix(p.Value, "/") ||
		slices.Contains([]string{"0", "1", "true", "false"}, p.Value)
	secretByName := named && !isPublic && !isSetting
	if secretByName || len(secret.Find(p.Name+"="+p.Value)) > 0 {
		return p.Value
	}
	return ""
}

// secretIn returns what must not be shown of a line, or "".
func secretIn(line string) string {
	bare, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
	switch name, value, ok := secret.Variable(bare); {
	case ok && strings.Trim(value, "=") != "":
		return Pair{name, value}.Secret()
	case isComment, ok && len(name) < 48:
		return ""
	}
	return bare // perhaps the rest of a key that takes several lines
}

// Shows reports whether a secret of text is still there after the commands of a pipeline.
func Shows(text string, pipeline [][]string) bool {
	return shows(text, pipeline, true)
}

// ShowsValues reports whether a pipeline would print the value of whatever variable it picks.
func ShowsValues(pipeline [][]string) bool {
	return shows("SAMPLE_API_TOKEN=sample/value-1", pipeline, false)
}

func shows(text string, pipeline [][]string, narrows bool) bool {
	var filters []filter
	for _, command := range pipeline {
		change := filterOf(command, narrows)
		if change == nil {
			break
		}
		filters = append(filters, change)
	}
	for line := range strings.Lines(text) {
		printed := strings.TrimRight(line, "\r\n")
		for _, change := range filters {
			printed = change(printed)
		}
		if printed != "" && givesAway(printed, secretIn(line)) {
			return true
		}
	}
	return false
}

func givesAway(printed, secret string) bool {
	const telling = 12 // a shorter piece, as in sk-ab…, gives nothing away
	start, end := secret[:min(telling, len(secret))], secret[max(0, len(secret)-telling):]
	return secret != "" && (strings.Contains(printed, start) || strings.Contains(printed, end))
}
