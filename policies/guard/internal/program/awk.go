package program

import (
	"strings"

	"git-uap/internal/list"
	"git-uap/policies/guard/internal/shell"
	"git-uap/policies/guard/rule"
)

var awkSyntax = rule.Syntax{
	Values: rule.Words{
		"-F|--field-separator", "-v|--assign", "-f|--file", "-i|--include", "-e|--source",
	},
}

func (c *call) awk() {
	a := awkSyntax.ParseLeading(c.args)
	programs, files := scriptsAndFiles(a)
	c.is(rule.Reads)
	if a.Has("-f") {
		c.is(rule.Unknown)
	}
	// Those set variables.
	files = list.Without(files, func(file string) bool { return strings.Contains(file, "=") })
	if a.Has("-i=inplace") {
		c.write(files...)
	} else {
		c.read(files...)
	}
	derived := shell.Derived(c.input(files))
	c.output = derived + "\n" +
		c.awkProgram(tokenize(strings.Join(programs, "\n"), dialect{comment: "#"}))
}

// awkProgram judges the commands that a program runs and the files that it prints to, and returns
// what it prints.
func (c *call) awkProgram(tokens []token) string {
	var output strings.Builder
	for i, t := range tokens {
		switch next := tokenAt(tokens, i+1); {
		case t.quoted && strings.HasPrefix(t.text, "/inet"):
			c.is(rule.OtherHost)
		case t.quoted && next.is("|") && tokenAt(tokens, i+2).is("getline"):
			c.script(t.text)
		case t.is("system") && next.is("("):
			command, _ := awkText(tokens[i+2:])
			c.script(command)
		case t.is("print"), t.is("printf"):
			text, rest := awkText(tokens[i+1:])
			target, _ := awkText(rest[min(1, len(rest)):])
			if tokenAt(rest, 1).is(">") {
				target, _ = awkText(rest[2:])
			}
			switch {
			case tokenAt(rest, 0).is(">"):
				c.write(target)
			case tokenAt(rest, 0).is("|"):
				c.command.Stdin = text
				c.script(target)
			// Perhaps a command, for a shell further down the pipe.
			case strings.Contains(strings.TrimSpace(text), " "):
				output.WriteString(text + "\n")
			}
		}
	}
	return output.String()
}

// awkText returns the string that an expression makes, and the tokens after it.
func awkText(tokens []token) (string, []token) {
	var text strings.Builder
	depth := 0
	for i, t := range list.First(tokens, maxExpression) {
		redirects := t.is(">") || t.is("|")
		endsStatement := t.is(";") || t.line != tokens[0].line
		switch depth += t.depth(); {
		case depth < 0, depth == 0 && (redirects || endsStatement):
			return text.String(), tokens[i:]
		case t.quoted:
			text.WriteString(strings.ReplaceAll(t.text, "%s", shell.Hole))
		case isNameByte(t.text[0]):
			text.WriteString(shell.Hole)
		}
	}
	return text.String(), nil
}
