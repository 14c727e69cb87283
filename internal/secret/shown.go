package secret

import (
	"slices"
	"strings"

	"git-uap/internal/text"
)

// lookalikes tells what stands after a label and is no credential, but a part of what a person
// approves. Where a value could be either, it is a credential.
type lookalikes struct {
	text    string
	secrets map[string]bool // nil until a value needs them
}

func (l *lookalikes) has(m Match) bool {
	before := l.text[max(0, m.Start-2*longestValue):m.Start]
	value, after := l.text[m.Start:m.End], l.text[m.End:min(len(l.text), m.End+longestToken)]
	isProgram := isCode(before, value, after) || followsString(before, value)
	return isProgram || isWording(value) || followsSwitch(before) || l.namesSecret(before, value)
}

// isWording reports whether what follows a label is a flag, a blank to fill in, or talk of a
// credential, as in "add a --token option".
func isWording(value string) bool {
	words := []string{
		"flag", "flags", "option", "options", "argument", "parameter", "none", "null", "true", "false",
		"from", "when", "with", "that", "string",
	}
	isBlank := strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">") ||
		strings.HasPrefix(value, "{{") || strings.HasPrefix(value, "${")
	return isBlank || strings.HasPrefix(value, "--") ||
		slices.Contains(words, strings.ToLower(strings.TrimRight(value, ".:?!")))
}

// followsSwitch reports whether a text ends in a flag that takes no value, such as --no-password.
func followsSwitch(before string) bool {
	before, isNextWord := strings.CutSuffix(strings.TrimRight(before, `"'`), " ")
	flag, isFlag := strings.CutPrefix(before[strings.LastIndexAny(before, " \t")+1:], "--")
	verb, _, _ := strings.Cut(flag, "-")
	switches := []string{"no", "skip", "disable", "disabled", "without", "ask", "prompt"}
	return isNextWord && isFlag && flag == runOf(flag, "-") && slices.Contains(switches, verb)
}

// sources are the objects from which a program reads a credential.
const sources = `os process import env ENV Deno Bun self this args argv opts options params
	config cfg conf settings req request res resp response ctx data user var local secrets`

// isCode reports whether what is assigned is a call, a look-up or a keyword.
func isCode(before, value, after string) bool {
	if !endsInAny(before, "=", "= ", ": ", `":`, `':`) {
		return false // it is quoted, or follows a flag
	}
	object, field, _ := strings.Cut(strings.Replace(value, "?.", ".", 1), ".")
	isField := field != "" && field == runOf(field, "_.?!") &&
		(!hasDigit(field) || strings.Contains(field, "_"))
	keywords := []string{"await", "async", "yield", "lambda", "function", "typeof", "undefined"}
	isSpaced := strings.HasSuffix(before, " ")
	return opensArguments(value, after, isSpaced) || slices.Contains(keywords, value) ||
		isField && slices.Contains(strings.Fields(sources), object)
}

// opensArguments tells b64decode(data) and row["a"] from a password with a bracket in it.
func opensArguments(name, after string, isSpaced bool) bool {
	if strings.HasPrefix(after, ` ("`) || strings.HasPrefix(after, ` ('`) {
		return true
	}
	if strings.IndexAny(after, "([") != 0 || !strings.ContainsAny(after, ")]") {
		return false
	}
	isPlainlyCode := strings.IndexAny(after[1:], "\"'`\\\r\n)") == 0 || isSpaced && after[0] == '('
	isWord := (!hasDigit(name) || !hasBothCases(name)) && (isSpaced || after[0] == '(')
	return isPlainlyCode || (isWord || strings.Contains(name, ".")) && name == runOf(name, "_.:")
}

// followsString reports whether a label ends a string, and code goes on, as in "token="+read().
func followsString(before, value string) bool {
	for _, quote := range []string{`\"`, `"`, `'`} {
		if strings.HasSuffix(before, quote) {
			return strings.IndexAny(value, "+,.%") == 0 && !isOpenAt(before, quote)
		}
	}
	return false
}

var (
	// secretReference is what stands before the name of a stored secret.
	secretReference = text.Pattern(`(?:(?i:(?:existing|pull|tls)_?secret)\\?["']?(?:=|: ?)|` +
		`\b(?:gcloud(?: \w+)? secrets|(?:docker|podman) (?:\w+ )?build|docker service) ` +
		`[^\n|;&]*--secret[ =]|config set --secret )\\?["']?$`)
	// secretOperand captures the name, or the variable, of a secret that a command acts on.
	secretOperand = text.Pattern(`(?:\b(?:delete|get|describe|edit|patch) secrets?[ /]|` +
		`\bsecrets? (?:delete|rm|remove|describe|inspect) |\bsecret (?:generic|tls) |` +
		`\bgcloud secrets [^\n|;&$]{0,80}--secret[ =]|--secret-(?:id|name)[ =])` +
		`\\?["']?(?:\$\{?(\w+)|([\w./-]+))`)
)

// namesSecret reports whether a value is the name under which a secret is stored.
func (l *lookalikes) namesSecret(before, value string) bool {
	label := strings.TrimRight(before, ` =:"'\`)
	if !strings.EqualFold(label[max(0, len(label)-len("secret")):], "secret") || isRandom(value) {
		return false
	}
	if l.secrets == nil {
		l.secrets = map[string]bool{}
		for _, groups := range secretOperand().FindAllStringSubmatch(l.text, -1) {
			l.secrets[groups[1]+groups[2]] = true
		}
	}
	variable := label[strings.LastIndexAny(label, " \t\n;&('\"")+1:]
	return l.secrets[variable] || l.secrets[value] || secretReference().MatchString(before)
}
