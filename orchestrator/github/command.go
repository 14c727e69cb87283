package github

import "strings"

const commandPrefix = "/uap"

// command is a comment's line that starts with /uap.
type command struct {
	name string // of a [verb] if it is known, in lower case
	args []string
	// whole says that the comment holds nothing else.
	whole bool
}

// parseCommand finds the first command that is not quoted, indented, in a block of code or in an HTML comment.
func parseCommand(body string) (command, bool) {
	closer := "" // what ends the block that the line is in
	for line := range strings.Lines(body) {
		trimmed, words := strings.TrimSpace(line), strings.Fields(line)
		switch {
		case closer == "-->" && strings.Contains(line, closer), closer != "" && strings.HasPrefix(trimmed, closer):
			closer = ""
		case closer != "":
		case strings.HasPrefix(trimmed, "```"), strings.HasPrefix(trimmed, "~~~"):
			closer = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		case strings.LastIndex(line, "<!--") > strings.LastIndex(line, "-->"):
			closer = "-->"
		case len(words) == 0 || !strings.EqualFold(words[0], commandPrefix):
		case !strings.HasPrefix(line, "    ") && !strings.HasPrefix(line, "\t"):
			c := commandOf(words[1:])
			c.whole = trimmed == strings.TrimSpace(body)
			return c, true
		}
	}
	return command{}, false
}

// commandOf takes the words after the prefix. A verb's name has one or two.
func commandOf(words []string) command {
	if len(words) == 0 {
		return command{name: "help"}
	}
	if len(words) > 1 {
		if v, known := verbNamed(strings.ToLower(words[0] + " " + words[1])); known {
			return command{name: v.name, args: words[2:]}
		}
	}
	return command{name: strings.ToLower(words[0]), args: words[1:]}
}
