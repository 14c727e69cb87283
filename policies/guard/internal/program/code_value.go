package program

import (
	"slices"
	"strings"

	"git-uap/policies/guard/internal/shell"
)

// maxExpression bounds the tokens that are read for one value, which keeps the search linear.
const maxExpression = 48

func (t token) depth() int {
	switch {
	case t.is("("), t.is("["), t.is("{"):
		return 1
	case t.is(")"), t.is("]"), t.is("}"):
		return -1
	}
	return 0
}

// enclosed returns the tokens in the parentheses that open at i, or else those up to the end of the
// statement.
func (p code) enclosed(i int) []token {
	if tokenAt(p.tokens, i).is("(") {
		return p.upTo(i+1, func(token) bool { return false })
	}
	return p.upTo(i, func(t token) bool { return t.is(";") || t.line != p.tokens[i].line })
}

// upTo returns the tokens from start to the first that ends them, or that closes a bracket opened
// earlier.
func (p code) upTo(start int, ends func(token) bool) []token {
	tokens := p.tokens[min(start, len(p.tokens)):min(start+maxExpression, len(p.tokens))]
	depth := 0
	for i, t := range tokens {
		if depth == 0 && ends(t) || depth+t.depth() < 0 {
			return tokens[:i]
		}
		depth += t.depth()
	}
	return tokens
}

// arguments returns the values of a call's positional arguments, with those of a list among them
// spread out.
func (p code) arguments(i int) []string {
	var values []string
	tokens := append(slices.Clone(p.enclosed(i)), token{text: ","})
	depth, start, inList := 0, 0, false
	for at, t := range tokens {
		endsArgument := t.is(",") || t.is("]") && inList
		switch {
		case depth == 0 && t.is("[") && at == start:
			start, inList = at+1, true
		case depth == 0 && endsArgument:
			argument := tokens[start:at]
			if len(argument) > 0 && !argument[0].is("{") && !tokenAt(argument, 1).is("=") {
				values = append(values, p.value(argument))
			}
			start = at + 1
		default:
			depth += t.depth()
		}
	}
	return values
}

// argument returns the value of the nth argument of the function whose name is at i, or "".
func (p code) argument(i, n int) string {
	if values := p.arguments(i + 1); n < len(values) {
		return values[n]
	}
	return ""
}

// encloses reports whether one of the words is among the arguments of the function whose name is at
// i.
func (p code) encloses(i int, words ...string) bool {
	return slices.ContainsFunc(p.enclosed(i+1), func(t token) bool {
		return slices.Contains(words, t.text)
	})
}

func (p code) rightSide(i int) []token {
	return p.upTo(i, func(t token) bool {
		return t.is(";") || t.is(",") || t.line != p.tokens[i].line
	})
}

// receiver returns the value whose method is the token at i, as in Path("a").unlink().
func (p code) receiver(i int) string {
	if !tokenAt(p.tokens, i-1).is(".") {
		return ""
	}
	depth := 0
	for start := i - 2; start >= max(0, i-maxExpression); start-- {
		if depth += p.tokens[start].depth(); depth == 0 {
			return p.value(p.tokens[start : i-1])
		}
	}
	return ""
}

// pathHelpers lists the names that only pass a path on, or join its parts.
var pathHelpers = []string{
	"os", "path", "Path", "pathlib", "str", "join", "expanduser", "expand_path", "abspath",
	"realpath", "resolve", "File", "Dir", "environ", "getenv", "get", "env", "ENV", "$ENV",
	"process", "require", "glob", "f", "r", "b",
}

// value returns the string that an expression makes, with a hole for each part that is not evident.
func (p code) value(tokens []token) string {
	var value strings.Builder
	for i, t := range tokens {
		variable, isVariable := p.variables[t.text]
		previous, function := tokenAt(tokens, i-1), tokenAt(tokens, i-2)
		isKey := previous.is("[") || function.is("getenv") || function.is("get")
		switch {
		case t.quoted && function.is("require"):
		case t.text == "HOME", t.is("home"), t.is("homedir"):
			value.WriteString(p.command.Var("HOME"))
		case t.is("getcwd"), t.is("cwd"), t.is("pwd"):
			value.WriteString(p.dir)
		case t.quoted && isKey:
			value.WriteString(shell.Hole)
		case t.quoted:
			value.WriteString(p.homePath(interpolated(t.text)))
		case t.is("/"), t.is(","):
			value.WriteString("/")
		case isVariable && !previous.is("."):
			value.WriteString(variable)
		case isNameByte(t.text[0]) && !slices.Contains(pathHelpers, t.text):
			value.WriteString(shell.Hole)
		}
	}
	const maxValue = 4096
	if value.Len() > maxValue {
		return shell.Hole
	}
	return value.String()
}

// interpolated returns a string literal with a hole for each {name}, ${name} and #{name}.
func interpolated(text string) string {
	var out strings.Builder
	for {
		before, rest, opens := strings.Cut(text, "{")
		name, after, closes := strings.Cut(rest, "}")
		if !opens || !closes {
			return out.String() + text
		}
		text = after
		if name == "" {
			out.WriteString(before + "{}")
		} else {
			out.WriteString(strings.TrimRight(before, "$#") + shell.Hole)
		}
	}
}
