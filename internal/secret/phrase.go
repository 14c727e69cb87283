package secret

import (
	"slices"
	"strings"
)

// longestParsed is the most that a request holds. In a longer text, a value is only its first word.
const longestParsed = 128 << 10

// phrases finds where a quoted value ends. A quote after a label may as well close a string, as in
// `grep 'TOKEN=' f; rm 'x'`, and then what follows is a command, which must stay in sight. So the
// shell's parser says where the strings are.
type phrases struct {
	text    string
	regions regions // nil until a value needs them
}

// end returns where the value that starts at an offset ends, or that offset if it is not quoted.
func (p *phrases) end(start int) int {
	line := p.text[max(0, start-2*longestValue):start]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	at := strings.LastIndexAny(line, `'"`)
	if at < 0 || len(p.text) > longestParsed {
		return start
	}
	command, quote, name := line[:at], line[at:at+1], line[at+1:]
	rest := p.text[start:]
	if !strings.Contains(rest, quote) || name != "" && !isSetting(command, name, rest) {
		return start
	}
	if strings.HasSuffix(command, `\`) { // in a string of the same quotes
		quote = `\` + quote
	}
	from := start - len(name)
	if p.regions == nil {
		p.regions = regionsOf(p.text)
	}
	outer := p.regions.around(from)
	opensString := outer.from == from && !isReadAgain(command)
	opensInner := outer.from < from && isOpenAt(p.text[outer.from:from], quote)
	isData := !outer.isCode && start <= outer.to
	if !isData || !opensString && !opensInner {
		return start
	}
	if opensString && quote == "'" {
		outer.to = len(p.text) // it may go on after an apostrophe
	}
	value := quotedAt(p.text[start:outer.to], quote)
	if strings.Contains(name, ";") { // a connection string
		value, _, _ = strings.Cut(value, ";")
	}
	return start + len(value)
}

// urlPasswords returns those of the addresses that are a string of their own, or whose password is
// one. Such a password may hold spaces and operators.
func (p *phrases) urlPasswords() (matches []Match) {
	before, rest, found := strings.Cut(p.text, "://")
	for ; found; before, rest, found = strings.Cut(rest, "://") {
		user := runOf(rest, "_.%+@${}-")
		password, hasOne := strings.CutPrefix(rest[len(user):], ":")
		if !hasOne || !strings.Contains(upTo(password, "/\n"), "@") {
			continue
		}
		scheme := len(before) - len(strings.TrimRight(before, schemeCharacters))
		from := len(p.text) - len(strings.TrimLeft(password, `"'`))
		end := p.end(len(p.text) - len(rest) - len("://") - scheme)
		value := upTo(p.text[from:max(from, end)], "/")
		value = value[:max(0, strings.LastIndexByte(value, '@'))]
		if strings.IndexAny(password, `"'`) == 0 {
			value = p.text[from:p.end(from)]
		}
		if value != "" && !isTemplate(value) {
			matches = append(matches, spanning(from, value))
		}
	}
	return matches
}

// schemeCharacters are those of jdbc:mysql and git+https.
const schemeCharacters = "abcdefghijklmnopqrstuvwxyz0123456789+:"

// isOpenAt reports whether a text leaves a quote open on its last line.
func isOpenAt(text, quote string) bool {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return (strings.Count(line, quote)-strings.Count(line, `\`+quote))%2 == 1
}

// quotedAt returns text up to its closing quote, a substitution or the end of its line.
func quotedAt(text, quote string) string {
	ends := []string{quote, "\n", `\n`, "$(", "${", "`"}
	escapes := []string{`\\`, `\"`, `\$`, "\\`"}
	if quote == "'" {
		ends, escapes = ends[:3], []string{`'\''`, `'"'"'`}
	} else if strings.HasPrefix(text, "$") {
		return ""
	}
	for i := 0; i < len(text); i++ {
		isNext := func(s string) bool { return strings.HasPrefix(text[i:], s) }
		if e := slices.IndexFunc(escapes, isNext); e >= 0 && escapes[e] != quote {
			i += len(escapes[e]) - 1
		} else if slices.ContainsFunc(ends, isNext) {
			return text[:i]
		}
	}
	return text
}

// isSetting reports whether a string that begins with name is one setting. It could be a script, as
// in `ssh host 'TOKEN=x deploy'`, unless what stands around it says so.
func isSetting(command, name, rest string) bool {
	if endsInAny(name, ";Password=", ";Pwd=") {
		return strings.Contains(name, "Server=") || strings.Contains(name, "Source=")
	}
	words := strings.Fields(strings.TrimRight(command, `=\`))
	if len(words) == 0 || len(runOf(name, "_.@-")) != len(name)-len("=") {
		return false
	}
	last := words[len(words)-1]
	switch {
	case name[0] == '-':
		return true
	case last == "-e": // an interpreter takes code with it
		return containsAny(command, "docker", "podman") && name == strings.ToUpper(name)
	case last == "echo":
		return containsAny(upTo(rest, "\n"), ".env", "secrets import", "chpasswd")
	}
	return slices.Contains([]string{
		"export", "env", "set", "--env", "--build-arg", "--set", "--from-literal", "-var", "-u",
		"--user", "--creds", "--data-urlencode", "-F",
	}, last)
}

// isReadAgain reports whether a shell parses the next word of a command once more, without its
// quotes, so that all but the first word of a value would run.
func isReadAgain(command string) bool {
	words := strings.Fields(command[strings.LastIndexAny(command, ";&|")+1:])
	n := len(words)
	isScript := n > 2 && strings.HasSuffix(words[n-3], "sh") && strings.HasSuffix(words[n-2], "c")
	return isScript || slices.Contains(words, "eval") || slices.Contains(words, "ssh")
}
