// Package command is what a person may order from afar, by a line such as "/uap pause".
//
// A forge finds a [Command] in a comment with [Parse], and adds what it knows of the author and the
// thread to make an [Order]. If that passes [Order.Vet], an [Executor] runs it. The author holds no
// key there, so the runner attests each entry for their login, and the ledger's own rules judge it.
// Nothing that is human-only can be decided in this way.
package command

import "strings"

// Prefix starts every command.
const Prefix = "/uap"

// Command is a comment's line that starts with /uap.
type Command struct {
	Name string // of a [verb] if it is known, in lower case
	Args []string
	// whole says that the comment holds nothing else.
	whole bool
}

// Parse finds the first command that is not quoted, indented, fenced or in an HTML comment.
func Parse(body string) (Command, bool) {
	closer := "" // what ends the block that the line is in
	for line := range strings.Lines(body) {
		trimmed, words := strings.TrimSpace(line), strings.Fields(line)
		switch {
		case closer != "":
			closesComment := closer == "-->" && strings.Contains(line, closer)
			if closesComment || strings.HasPrefix(trimmed, closer) {
				closer = ""
			}
		case strings.HasPrefix(trimmed, "```"), strings.HasPrefix(trimmed, "~~~"):
			closer = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		case strings.LastIndex(line, "<!--") > strings.LastIndex(line, "-->"):
			closer = "-->"
		case len(words) == 0 || !strings.EqualFold(words[0], Prefix):
		case !strings.HasPrefix(line, "    ") && !strings.HasPrefix(line, "\t"):
			c := commandOf(words[1:])
			rest, first := strings.CutPrefix(strings.TrimSpace(body), trimmed)
			if first && c.Name == "retry" { // an answer may take more than a line
				c.Args, rest = append(c.Args, strings.Fields(rest)...), ""
			}
			c.whole = first && rest == ""
			return c, true
		}
	}
	return Command{}, false
}

// commandOf takes the words after the prefix. A verb's name has one or two.
func commandOf(words []string) Command {
	if len(words) == 0 {
		return Command{Name: "help"}
	}
	if len(words) > 1 {
		if v, known := verbNamed(strings.ToLower(words[0] + " " + words[1])); known {
			return Command{Name: v.name, Args: words[2:]}
		}
	}
	return Command{Name: strings.ToLower(words[0]), Args: words[1:]}
}
