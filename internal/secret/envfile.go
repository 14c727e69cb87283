package secret

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// FindInFile is [Find] for the text of a file. In an env file, which is where people keep their
// credentials, a variable's name is enough: a password that a person chose has no form to know.
func FindInFile(file, text string) []Match {
	found := Find(text)
	if !IsEnvFile(file) {
		return found
	}
	at := 0
	for line := range strings.Lines(text) {
		name, value, assigns := Variable(line)
		if confidence, is := credentialIn(name, value); assigns && is {
			equals := strings.IndexByte(line, '=') + 1
			start := at + equals + strings.Index(line[equals:], value)
			found = append(found, Match{
				Kind: "value of " + name, Confidence: confidence,
				Start: start, End: start + len(value), Value: value,
			})
		}
		at += len(line)
	}
	return distinct(found)
}

// IsEnvFile reports whether a path names a file such as .env, .env.production or prod.env, and not
// one of those that projects share, such as .env.example or .env.test.
func IsEnvFile(file string) bool {
	name := strings.ToLower(path.Base(file))
	holdsVariables := strings.HasPrefix(name, ".env.") || strings.HasSuffix(name, ".env")
	isShared := containsAny(name, "example", "sample", "templ", "tmpl", ".tpl", "dist", "default",
		"schema", "test", "e2e", "dev", "demo", ".ci", "ci.", ".md")
	isOwn := name == ".dev.vars" || holdsVariables && strings.HasSuffix(name, ".local")
	return isOwn || holdsVariables && !isShared
}

// Variable reads a line of an env file.
func Variable(line string) (name, value string, assigns bool) {
	name, value, assigns = strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if strings.IndexAny(value, `"'`) == 0 {
		value, _, _ = strings.Cut(value[1:], value[:1])
	} else {
		value, _, _ = strings.Cut(value, " #")
	}
	return name, value, assigns && name != "" && runOf(name, "_") == name
}

// credentialIn is unsure of a short value and of plain words, as a container's password often is.
func credentialIn(name, value string) (confidence Confidence, is bool) {
	const shortest, usual, long = 6, 8, 20
	isNumber := strings.Trim(value, "0123456789") == ""
	isChosen := len(value) >= usual && hasDigit(value) && !isNumber || len(value) >= long
	switch {
	case len(value) < shortest || !holdsCredential(name, value):
		return 0, false
	case isReference(value) || isLocalDefault(value):
		return 0, false
	case readsAsWords(value) && namesPassword(name) && len(value) >= long:
		return Likely, isPassphrase(value)
	case readsAsWords(value): // under another name it may only name a secret
		return Possible, isPassphrase(value)
	case isStandIn(value):
		return Possible, hasDigit(value)
	case isChosen:
		return Likely, true
	}
	return Possible, true
}

// holdsCredential takes a random value for one, whatever it is the key to.
func holdsCredential(name, value string) bool {
	words := strings.Split(strings.ToLower(name), "_")
	last := words[len(words)-1]
	isForBrowsers := slices.Contains([]string{"vite", "react", "vue", "gatsby"}, words[0])
	if isForBrowsers || containsAny(name, "public", "publishable", "anon", "site_key") {
		return false
	}
	if last == "key" && isRandom(value) || slices.Contains([]string{"pass", "pw", "pwd"}, last) {
		return true
	}
	endsLikeOne := namesPassword(name) || endsInAny(last, "secret", "token", "key")
	return endsLikeOne && namesCredential(strings.Join(words, ""))
}

func namesPassword(name string) bool {
	name = "_" + strings.ToLower(name)
	return endsInAny(name, "password", "passwd", "passphrase", "_pass", "_pw", "_pwd")
}

// placeholderWords are those with which people describe a value, or say how to get it.
const placeholderWords = `a an the this that it is my our me to be in on of for from with not no
	here goes put enter insert paste add set use fill get ask see generate generated choose
	some any random long strong secure safe super very real actual string value key pass pwd
	api access auth app db database user dev prod production env todo tbd none unset unused empty`

// isPassphrase tells words that a person drew from a placeholder, and from a variable's name.
func isPassphrase(value string) bool {
	words := strings.FieldsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
	describes := func(word string) bool { return slices.Contains(words, word) }
	return value != strings.ToUpper(value) && !hasStandInWord(value) &&
		!slices.ContainsFunc(strings.Fields(placeholderWords), describes)
}

// isReference reports whether a value says where the credential is, or hides it.
func isReference(value string) bool {
	return strings.IndexAny(value, "$<{[(%/.~#`") == 0 ||
		containsAny(value, "://", "${", "encrypted:", "enc[", "vault:", "arn:")
}

// isLocalDefault reports whether a value is one that anybody would guess, or asks to be changed.
func isLocalDefault(value string) bool {
	isSwitch := slices.Contains([]string{"enabled", "disabled", "required", "optional"}, value)
	return isSwitch || isFiller(value) || containsAny(value,
		"change", "insecure", "default", "local", "develop", "admin", "guest", "root",
		"postgres", "mysql", "maria", "mongo", "redis", "minio", "rabbit", "elastic", "docker")
}
