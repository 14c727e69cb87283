package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"git-uap/internal/text"
)

// A label marks the value after it as a credential, whatever that value looks like.
type label struct {
	words   []string // a text without any of these needs no search
	pattern func() *regexp.Regexp
}

// A value has no character that could hide what a command does. Quotes make a few more harmless.
const (
	plainValue = `\w+/.~@!%^=:*#?-`
	value      = `(?:'([$,` + plainValue + `]{4,})|"([,` + plainValue + `]{4,})|([` +
		plainValue + `]{4,}))`
)

func newLabel(before string, words ...string) label {
	return label{words, text.Pattern(`(?i)(?:` + before + `)` + value)}
}

// flagOf labels what follows a flag of some programs, whose names may go on, as in mysqldump.
func flagOf(programs, flag string) label {
	const startsWord, otherWords = `(?:^|[^\w.-])`, `[\w-]*(?:\.exe)?["']? (?:[^\n|;&]*? )??`
	return newLabel(startsWord+`(?:`+programs+`)`+otherWords+`(?-i:`+flag+`)`,
		strings.Split(programs, "|")...)
}

// labels are searched for one by one: in a single expression, each match would rescan the line for
// the others.
var labels = sync.OnceValue(func() []label {
	const (
		name = `(?:password|passwd|passphrase|secret|token|(?:api|access|secret|private)[_-]?key)`
		// assigns ends the name of a variable, a field or a flag.
		assigns = `(?:=|["']: ?| = )`
		piped   = `\b(?:echo|printf)(?: -n| ["']?%s(?:\\n)?["']?)? ` + value +
			`["']? *\|[^\n|;&]*?(?:--password-stdin|--with-token|sudo -S)`
	)
	return []label{
		// PGPASSWORD=..., "secret": "...", --api-key ..., X-Auth-Token: ...
		newLabel(name+assigns+`|--(?:\w+-)*`+name+` |-`+name+`: *`,
			"passw", "passphrase", "secret", "token",
			"apikey", "accesskey", "privatekey", "_key", "-key"),
		newLabel(`_(?:pass|pwd|pw)`+assigns+`|\bpass=| --?(?:store|key)?pass(?:word)? (?:pass:)?`,
			"_pass", "_pw", "pass=", "-pass", "storepass", "keypass"),
		newLabel(`authorization: *(?:bearer|basic|token) *`, "authorization"),
		newLabel(`\b(?:identified by|password) \\?'`, "identified by", "password '", `password \'`),
		newLabel(`(?:aws_secret_access_key|_authToken|--secret-string) |\bpass:`,
			"aws_secret", "_authtoken", "--secret-string", "pass:"),
		newLabel(`--(?:\w+-)?creds[ =]["']?[\w.@-]*:`, "creds"),
		newLabel(`--from-literal[ =]["']?[\w.-]+=`, "--from-literal"),
		flagOf("curl", `(?:-u|--user)[ =]?["']?[\w.@-]*:`),
		flagOf("mysql|mariadb|7z", `-p`),
		newLabel(`\bsshpass -p ?`, "sshpass"),
		flagOf("login|twine|mongosh|mongodump|mongorestore|mongoimport|mongoexport|"+
			"cqlsh|cypher-shell|poetry publish|uv publish", `-p `),
		flagOf("redis-cli|valkey-cli|keydb-cli|hatch publish", `-a `),
		flagOf("sqlcmd|bcp|mosquitto_|ipmitool|zip|unzip", `-P `),
		flagOf("ldap|add-generic-password|add-internet-password", `-w `),
		flagOf("nuget", `-k `),
		flagOf("secret set", `(?:-b|--body)[ =]`),
		{[]string{"-stdin", "--with-token", "sudo -s"}, text.Pattern(piped)},
	}
})

// labelledValues returns the values that a label marks, with only their places set.
func labelledValues(text string) []Match {
	// Every label has one, and most commands are spared a compilation.
	if !strings.ContainsAny(text, "=:-_'") {
		return nil
	}
	matches, lower := issuedValues(text), strings.ToLower(text)
	for _, l := range labels() {
		if containsAny(lower, l.words...) {
			matches = append(matches, l.valuesIn(text)...)
		}
	}
	return matches
}

func (l label) valuesIn(text string) (matches []Match) {
	for _, groups := range l.pattern().FindAllStringSubmatchIndex(text, -1) {
		// Of the value's three forms, one has matched, and the others are at -1.
		start, end := max(groups[2], groups[4], groups[6]), max(groups[3], groups[5], groups[7])
		if !isWording(text[start:end]) {
			matches = append(matches, Match{Start: start, private: start, End: end})
		}
	}
	return matches
}

// isWording reports whether what follows a label is a flag, or talk of a credential, as in "add a
// --token option".
func isWording(value string) bool {
	words := []string{
		"flag", "flags", "option", "options", "argument", "parameter", "none", "null", "true", "false",
	}
	return strings.HasPrefix(value, "--") ||
		slices.Contains(words, strings.ToLower(strings.TrimRight(value, ".:?!")))
}

// weakLabels often stand before a password, for programs that have no label, and as often not.
var weakLabels = []string{
	" -p ", " -P ", " -a ", " -w ", " -k ", " -t ", "-key ", "-auth ", "_KEY=", "_AUTH=", "_PAT=",
}

// issuedValues returns the values after a weak label that are surely random.
func issuedValues(text string) (matches []Match) {
	for _, weak := range weakLabels {
		for rest, found := text, true; found; {
			_, rest, found = strings.Cut(rest, weak)
			unquoted := strings.TrimLeft(rest, `"'`)
			value := runOf(unquoted[:min(len(unquoted), longestValue)], "_+/.~@!%^=:*#?-")
			if start := len(text) - len(unquoted); looksIssued(value) {
				matches = append(matches, Match{Start: start, private: start, End: start + len(value)})
			}
		}
	}
	return matches
}

// looksIssued tells a random password from a path, and from a hash or an id, which has one case.
func looksIssued(value string) bool {
	bothCases := strings.ToLower(value) != value && strings.ToUpper(value) != value
	isName := strings.ContainsAny(value, "/.:")
	return bothCases && !isName && looksGenerated(value) && isRandom(value)
}
