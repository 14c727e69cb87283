package secret

import (
	"regexp"
	"strings"
	"sync"
)

// keyBlock is the rest of a PEM or OpenPGP header, optional fields, and lines of
// base64, which source code may have escaped, quoted, indented and joined.
var keyBlock = sync.OnceValue(func() *regexp.Regexp {
	const gap = `(?:\\{1,2}[nr]|[\s"',+#*\\])`
	const (
		headers  = `(?:[A-Z][\w-]+: [^\n\\]*` + gap + `+)*`
		fullLine = `[0-9A-Za-z+/]{40,}`
		lastLine = `(?:(?:\\{1,2}[nr]|\r?\n)[0-9A-Za-z+/]+)?=*`
	)
	return regexp.MustCompile(`^PRIVATE KEY(?: BLOCK)?-----` + gap + `*` + headers +
		`(` + fullLine + `(?:` + gap + `+` + fullLine + `)*` + lastLine + `)`)
})

const privateKeyOpening = "PRIVATE KEY"

// longestKey is well above an 8192-bit RSA key.
const longestKey = 16 << 10

// matchPrivateKey wants key material after the header, since code that reads keys also names the
// header.
func matchPrivateKey(text string, at int, _ string) (Match, bool) {
	from := max(0, at-len("-----BEGIN ENCRYPTED "))
	begin := strings.LastIndex(text[from:at], "-----BEGIN ")
	if begin < 0 {
		return Match{}, false
	}
	span := keyBlock().FindStringSubmatchIndex(text[at:min(at+longestKey, len(text))])
	if span == nil {
		return Match{}, false
	}
	m := Match{Kind: "private key", Start: from + begin, private: at + span[2], End: at + span[3]}
	firstLine := text[m.private : m.private+40]
	m.placeholder = longestRun(firstLine) >= 20 ||
		containsAny(firstLine, "example", "placeholder", "redacted", "xxxxx")
	return m, true
}
