package testconfig

import (
	"iter"
	"path"
	"slices"
	"strings"

	"git-uap/gate/internal/source"
)

// A line is a line of configuration with its continuations, and without its comment.
type line struct {
	offset int
	text   string
	// The file's name, its section, and the keys of the lines that it is indented under.
	path   string
	parent int // the index of the line that it is indented under, or -1
}

// A setting is one value under its keys.
type setting struct {
	offset int
	path   string
	value  string
}

// An outline reads YAML, TOML, INI, JSON, XML and build scripts alike, by indentation,
// brackets and the look of a key. That loses detail, but holds for files that are programs too.
type outline struct {
	lines    []line
	settings []setting
	commands []line // the lines that run tests
}

const (
	separator = " > "
	// longestPath and longestLine bound the text that each pattern is run on.
	longestPath = 300
	longestLine = 2000
)

func readOutline(file, text string) outline {
	type level struct {
		indent, index int
		path          string
	}
	var o outline
	stack := []level{{-1, -1, path.Base(file)}}
	for offset, raw := range logicalLines(text) {
		content := withoutComment(strings.TrimSpace(raw))
		if content == "" {
			continue
		}
		spaces := len(raw) - len(strings.TrimLeft(raw, " \t"))
		offset += spaces
		indent := 2 * spaces // in half columns, so that a list's dash can stand between two
		if indent == 0 && content[0] == '[' && strings.HasSuffix(content, "]") {
			o.lines = append(o.lines, line{offset, content, path.Base(file), -1})
			stack = []level{{-1, len(o.lines) - 1,
				path.Base(file) + separator + strings.Trim(content, "[]")}}
			continue
		}
		item, isItem := strings.CutPrefix(content, "- ")
		isItem = isItem && strings.Contains(path.Ext(file), "ml")
		if isItem {
			indent++ // an item may stand level with its list's key
		}
		for stack[len(stack)-1].indent >= indent {
			stack = stack[:len(stack)-1]
		}
		top := stack[len(stack)-1]
		if isItem {
			o.lines = append(o.lines, line{offset, "", top.path, top.index})
			top = level{indent, len(o.lines) - 1, top.path}
			stack = append(stack, top)
			content, indent = item, indent+3
		}
		content = content[:min(len(content), longestLine)]
		o.lines = append(o.lines, line{offset, content, top.path, top.index})
		// It names the plugin that its siblings configure.
		if artifact, ok := strings.CutPrefix(content, "<artifactId>"); ok {
			name, _, _ := strings.Cut(artifact, "<")
			stack[len(stack)-1].path = join(top.path, name)
		}
		stack = append(stack, level{indent, len(o.lines) - 1,
			o.readSettings(offset, top.path, content)})
	}
	return o
}

func logicalLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, end := 0, 0
		for raw := range strings.Lines(text) {
			end += len(raw)
			if strings.HasSuffix(strings.TrimRight(raw, "\r\n"), `\`) && end < len(text) {
				continue
			}
			joined := strings.ReplaceAll(strings.ReplaceAll(text[start:end], "\\\r\n", " "),
				"\\\n", " ")
			if !yield(start, joined) {
				return
			}
			start = end
		}
	}
}

func withoutComment(content string) string {
	if startsWithAny(content, "#", "//", "<!--", ";", "/*", "* ", "@#") {
		return ""
	}
	for _, opener := range []string{" # ", " // "} {
		content, _, _ = strings.Cut(content, opener)
	}
	return strings.TrimSpace(content)
}

func join(parent, key string) string {
	if key == "" || len(parent) > longestPath {
		return parent
	}
	return parent + separator + key
}

// readSettings records a line's values, and returns the path of the lines that are indented under
// it.
func (o *outline) readSettings(offset int, parent, content string) string {
	open, key := []string{parent}, ""
	for rest, first := content, true; rest != ""; first = false {
		var token string
		isTag := rest[0] == '<'
		token, rest = nextToken(rest)
		switch {
		case token == "{":
			open = append(open, join(open[len(open)-1], key))
			key = ""
		case token == "}" && len(open) > 1:
			open, key = open[:len(open)-1], ""
		case isTag && strings.HasPrefix(token, "/"):
			key = ""
		case token == "" || token == "}":
		case isTag || followsKey(rest) || first && isDirective(content, rest):
			if isTag || strings.HasPrefix(rest, "(") && key != "" {
				open[len(open)-1] = join(open[len(open)-1], key)
			}
			key = token
		default:
			o.settings = append(o.settings, setting{offset, join(open[len(open)-1], key), token})
			if strings.HasPrefix(rest, ") {") { // tasks.named("test") {
				key += " " + token
			}
		}
	}
	return join(open[len(open)-1], key)
}

func followsKey(rest string) bool {
	return startsWithAny(rest, ":", "=", "+=", "?=", "{", "(", "<") &&
		!strings.HasPrefix(rest, "</")
}

// isDirective recognises a call with no parentheses, such as `minimum_coverage 90`.
func isDirective(content, rest string) bool {
	isArgument := rest != "" && (startsWithAny(rest, `"`, "'") || source.IsDigit(rest[0]))
	return content[0] >= 'A' && (isArgument || strings.Contains(rest, ": "))
}

// nextToken returns a string's content, a word, a tag's name or a brace. For other punctuation it
// returns "".
func nextToken(text string) (token, rest string) {
	switch text[0] {
	case '"', '\'':
		token, rest, _ = strings.Cut(text[1:], text[:1])
	case '<':
		token, rest, _ = strings.Cut(text[1:], ">")
	case '{', '}':
		token, rest = text[:1], text[1:]
	default:
		end := strings.IndexAny(text+" ", " \t{}[](),:;=<>\"'")
		token, rest = strings.Trim(text[:end], "+?"), text[max(end, 1):]
	}
	return token, strings.TrimLeft(rest, " \t")
}

func startsWithAny(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		return strings.HasPrefix(text, prefix)
	})
}
