package program

import (
	"strings"

	"git-uap/policies/guard/internal/shell"
)

// token is a name, a string or one other character of a program in any language.
type token struct {
	text   string
	quoted bool
	// backquoted strings are commands in Perl, Ruby and PHP.
	backquoted bool
	line       int32
}

func (t token) is(text string) bool { return !t.quoted && t.text == text }

func tokenAt(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

func isNameByte(b byte) bool {
	digit := '0' <= b && b <= '9'
	letter := 'a' <= b|0x20 && b|0x20 <= 'z' || b >= 0x80
	return digit || letter || b == '_' || b == '$'
}

// dialect is what sets a language's tokens apart.
type dialect struct {
	// comment opens a comment, which runs to the end of the line.
	comment string
	// slashes says that // does too.
	slashes bool
	// blocks says that /* opens one, which runs to */.
	blocks bool
	// command, if set, is the operator that quotes a command with any delimiter, as in qx(ls).
	command string
}

var (
	javaScript = dialect{comment: "//", blocks: true}
	sqlDialect = dialect{comment: "--", blocks: true}
)

// tokenize splits code, so that what is only quoted or commented is never taken for a call.
func tokenize(code string, language dialect) []token {
	tokens := make([]token, 0, len(code)/3)
	for line := int32(0); code != ""; {
		switch first := code[0]; {
		case strings.HasPrefix(code, language.comment),
			language.slashes && strings.HasPrefix(code, "//"):
			_, code, _ = strings.Cut(code, "\n")
			line++
		case language.blocks && strings.HasPrefix(code, "/*"):
			comment, rest, closes := strings.Cut(code[len("/*"):], "*/")
			if closes {
				code, line = rest, line+int32(strings.Count(comment, "\n"))
			} else {
				language.blocks = false // it is part of a pattern, and so is any later one
			}
		case first == ' ' || first == '\t' || first == '\r':
			code = code[1:]
		case first == '\n':
			code, line = code[1:], line+1
		default:
			t := token{line: line}
			rest := t.scan(code, language)
			line += int32(strings.Count(code[:len(code)-len(rest)], "\n"))
			code = rest
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// scan reads the token at the start of code, and returns the rest.
func (t *token) scan(code string, language dialect) string {
	const openers, closers = "({[</!|", ")}]>/!|"
	first, length := code[0], 1
	rest := strings.TrimPrefix(code, language.command)
	afterOperator := len(rest) < len(code) && rest != ""
	switch {
	case afterOperator && strings.Contains(openers, rest[:1]):
		t.quoted, t.backquoted = true, true
		closer := closers[strings.IndexByte(openers, rest[0])]
		t.text, code, _ = strings.Cut(rest[1:], string(closer))
		return code
	case strings.HasPrefix(code, `"""`) || strings.HasPrefix(code, "'''"):
		t.quoted = true
		t.text, code, _ = strings.Cut(code[3:], code[:3])
		return code
	case first == '"' || first == '\'' || first == '`':
		t.quoted, t.backquoted = true, first == '`'
		t.text, code = cutUnescaped(code[1:], first)
		t.text = shell.Escapes(strings.ReplaceAll(t.text, `\`+string(first), string(first)))
		return code
	}
	for isNameByte(first) && length < len(code) && isNameByte(code[length]) {
		length++
	}
	t.text = code[:length]
	return code[length:]
}

// cutUnescaped splits text around the first delimiter that has no backslash before it.
func cutUnescaped(text string, delimiter byte) (before, after string) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case delimiter:
			return text[:i], text[i+1:]
		case '\\':
			i++
		}
	}
	return text, ""
}
