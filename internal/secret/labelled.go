package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A label marks the value after it as a credential, whatever that value looks like.
type label struct {
	words string // between bars; a text without any of these needs no search
	// Either before is what stands before the value, or the words are programs that take it after
	// this flag. Their names may go on, as in mysqldump.
	before, flag string
	after        string // for the few that stand after their value

	compile  sync.Once
	compiled *regexp.Regexp
}

const (
	credentialName = `(?:password|passwd|passphrase|secret|token` +
		`|(?:api|access|secret|private)[_-]?key)`
	// assigns ends the name of a variable, a field or a flag.
	assigns = `(?:=|\\?["']: ?| = )`

	wordStart = `(?:^|[^\w.]|\\[nt])`
	// otherWords stand between a program and its flag. An operator in a string does not end them,
	// but the strings are counted, or each match could search the rest of the line.
	otherWords = `[\w-]*(?:\.exe|\.\d+)?["']?[ \t]` +
		`(?:(?:[^\n|;&'"]*(?:'[^'\n]*'|"[^"\n]*")){0,8}?[^\n|;&]*? )??`

	user         = `(?:\\?["'])?[\w.@+${}-]*`
	echo         = `(?:\b|\\[nt])(?:echo|printf)(?: -[ne]+| --| ["']?%s(?:\\n)?["']?)* +`
	pipe         = `(?:\| *(?:tr|base64)\b[^\n|;&]*)?\|\s*[^\n|;&#]*?`
	hereDocument = `<<-? *["']?\w+["']? *`
	variableName = `(?-i:["']?[A-Z][A-Z_]+=)?`
	headerName   = `(?:auth|authorization|authentication|key|token|secret|signature|session)`
	scheme       = `(?:(?:bearer|basic|token|digest|ssws|apikey|key|bot) )?`

	// reader is a command that takes a credential as its input, up to the words that say so.
	reader = `(?:--[\w-]+-stdin|--with-token|sudo -S|\benv (?:add|update)\b` +
		`|\bsecrets?[ :](?:set|put|add|create|import|versions add)\b|secret-tool store` +
		`|\bkv put\b|pass insert|vault login|chpasswd)`
	readerWords = "-stdin|--with-token|sudo -s|env add|env update|secret set|secret put|" +
		"secret add|secret create|secrets:|secrets set|secrets put|secrets add|secrets create|" +
		"secrets import|secrets versions|secret-tool|kv put|pass insert|vault login|chpasswd"
)

// labels are searched for one by one: in a single expression, each match would rescan the line for
// the others.
var labels = [...]label{
	{ // PGPASSWORD=..., "secret": "...", --api-key ..., X-Auth-Token: ...
		words: "passw|passphrase|secret|token|apikey|accesskey|privatekey|_key|-key",
		before: credentialName + assigns + `|--(?:\w+-)*` + credentialName + ` |-` +
			credentialName + `: *`,
	},
	{words: "_pass|_pw|pass=|pw=", before: `_(?:pass|pwd|pw)` + assigns + `|\b(?:pass|pw)=`},
	{words: "-pass|storepass|keypass", before: ` --?(?:store|key)?pass(?:word)? (?:pass:)?`},
	{words: "pass:", before: `\bpass:`},
	{words: "authorization", before: `authorization: *(?:bearer|basic|token) *`},
	{words: `identified by|password '|password \'`, before: `\b(?:identified by|password) \\?'`},
	{words: "secret|_authtoken", before: `(?:aws_secret_access_key|_authToken|--secret-string) `},
	{words: "creds", before: `--(?:\w+-)?creds[ =]["']?[\w.@-]*:`},
	{words: "--from-literal", before: `--from-literal[ =]["']?[\w.-]+=`},
	{words: "sshpass", before: `\bsshpass -p ?`},
	{words: "curl", flag: `(?:-[sSkLfviIgGNOJ46#]*[uU]|--(?:proxy-)?user)[ =]?` + user + `:`},
	{words: "mysql|mariadb|7z", flag: `-p`},
	{words: "mongosh|mongodump|mongorestore|mongoimport|mongoexport|cqlsh|cypher-shell", flag: `-p `},
	{words: "login|twine|poetry publish|uv publish", flag: `-p `},
	{words: "redis-cli|valkey-cli|keydb-cli|hatch publish", flag: `-a `},
	{words: "sqlcmd|bcp|mosquitto_|ipmitool|zip|unzip", flag: `-P `},
	{words: "ldap|add-generic-password|add-internet-password", flag: `-w `},
	{words: "ssh-keygen", flag: `-[NP] `},
	{words: "nuget", flag: `-k `},
	{words: "secret set", flag: `(?:-b|--body)[ =]`},
	{
		words:  readerWords,
		before: echo + variableName,
		after:  `(?:\\n)?["']? *` + pipe + reader,
	},
	{words: readerWords, before: reader + `[^\n|;&]*?<<< *`},
	{
		words: readerWords,
		before: `(?:` + reader + `[^\n|;&]*?` + hereDocument + `|` +
			hereDocument + `\|.*` + reader + `.*)\n\s*` + variableName,
		after: `\n`,
	},
	{
		words:  "auth:|key:|token:|secret:|signature:|session:|authorization:|authentication:",
		before: `(?:-H|--header)[ =]?["'][\w-]*` + headerName + `: *` + scheme,
		after:  `["']`,
	},
	{words: "auth:|key:|signature:|session:", before: `\bx-[\w-]*` + headerName + `:`},
}

func (l *label) pattern() *regexp.Regexp {
	const (
		// Outside quotes, a value has no character that could hide what a command does.
		plain = `[\w+/.~@!%^=:*#?[:^ascii:]-]|\\ `
	)
	l.compile.Do(func() {
		before := l.before
		if l.flag != "" {
			before = wordStart + `(?:` + l.words + `)` + otherWords + `(?-i:` + l.flag + `)`
		}
		// Of a quoted value this takes only the start, lest a closing quote swallow the next label.
		value := `(?:\$?\\?['"](.)|((?:` + plain + `)+))`
		if l.after != "" {
			value = `(?:'([^'\n]+)|"([^"\n]+)|((?:` + plain + `)(?:` + plain + `|[ ,])*?))`
		}
		l.compiled = regexp.MustCompile(`(?i)(?:` + before + `)` + value + l.after)
	})
	return l.compiled
}

func (l *label) mayBeIn(lowerCaseText string) bool {
	for word := range strings.SplitSeq(l.words, "|") {
		if strings.Contains(lowerCaseText, word) {
			return true
		}
	}
	return false
}

// labelledValues returns the values that a label marks, with only their places set.
func labelledValues(text string) []Match {
	matches := storedValues(text)
	if strings.ContainsAny(text, "=:-_'|<") { // every label has one
		matches = append(matches, weaklyLabelledValues(text)...)
		lower := strings.ToLower(text)
		for i := range labels {
			if l := &labels[i]; l.mayBeIn(lower) {
				matches = append(matches, l.valuesIn(text)...)
			}
		}
	}
	quoted := phrases{text: text}
	for i, m := range matches {
		matches[i].End = max(m.End, quoted.end(m.Start))
	}
	matches = append(matches, quoted.urlPasswords()...)
	shown := lookalikes{text: text}
	return slices.DeleteFunc(matches, func(m Match) bool {
		const shortest = 4
		return m.End-m.Start < shortest || shown.has(m)
	})
}

// valuesIn returns each value as far as it is safe to hide without knowing where strings end.
func (l *label) valuesIn(text string) (matches []Match) {
	for _, groups := range l.pattern().FindAllStringSubmatchIndex(text, -1) {
		// Of the value's forms, one has matched, and the others are at -1. The last has no quotes.
		last := len(groups) - 2
		if groups[last] >= 0 {
			matches = append(matches, spanning(groups[last], text[groups[last]:groups[last+1]]))
			continue
		}
		start, signs := max(groups[2], groups[last-2]), wordSigns
		if text[start-1] == '\'' {
			signs += "$"
		}
		matches = append(matches, spanning(start, runOf(text[start:], signs)))
	}
	return matches
}
