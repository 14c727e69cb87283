package policies

import (
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

const (
	// maxKeys bounds a mapping, since the library compares each of its keys with every other.
	maxKeys = 1000
	// maxExpanded bounds a file with its aliases written out.
	maxExpanded = 4 * maxFileSize
)

// vetting refuses valid YAML that would silently lose some of what was written, or take far longer
// to decode than to read.
type vetting struct {
	bangs   map[position]bool
	anchors map[*yaml.Node]int // the size of each
}

// check returns a node's size with its aliases written out.
func (v vetting) check(node *yaml.Node) (size int, err error) {
	if v.bangs[position{node.Line, node.Column}] { // `! grep TODO` would be read as its opposite
		return 0, faultAt(node.Line, "YAML would drop the ! here: quote text that starts with one")
	}
	if node.Kind == yaml.MappingNode {
		if err := checkMapping(node); err != nil {
			return 0, err
		}
	}
	if err := checkQuotes(node); err != nil {
		return 0, err
	}
	size = 1 + len(node.Value) + v.anchors[node.Alias]
	for _, child := range node.Content {
		more, err := v.check(child)
		if err != nil {
			return 0, err
		}
		if size += more; size > maxExpanded {
			return 0, faultAt(child.Line,
				"with its aliases written out, the file is past the limit of %d KiB",
				maxExpanded>>10)
		}
	}
	if node.Anchor != "" {
		v.anchors[node] = size
	}
	return size, nil
}

// hashRemedies has the keys whose text may well hold a word that starts with #.
var hashRemedies = map[string]string{
	"goal": quoteIt, "accept": quoteIt, "reason": quoteIt,
	// The shell would drop it next.
	"check": `quote it for the shell and the whole for YAML, as in "grep '#12' f", ` +
		"or put a space after the # of a comment",
}

const quoteIt = "quote the whole text"

func checkMapping(mapping *yaml.Node) error {
	lines := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		if first, repeated := lines[key.Value]; repeated {
			return faultAt(key.Line, "mapping key %q already defined at line %d", key.Value, first)
		}
		if lines[key.Value] = key.Line; len(lines) > maxKeys {
			return faultAt(key.Line, "this mapping is past the limit of %d keys", maxKeys)
		}
		remedy, mayHoldHash := hashRemedies[key.Value]
		if !mayHoldHash {
			continue
		}
		for _, words := range append([]*yaml.Node{value}, value.Content...) {
			if endsAtHashWord(words) {
				return faultAt(words.Line, "YAML would drop %.20q as a comment: %s",
					words.LineComment, remedy)
			}
		}
	}
	return nil
}

// endsAtHashWord reports whether unquoted text was cut short as "Fix bug #12" or "Use #fff" is.
func endsAtHashWord(node *yaml.Node) bool {
	comment := strings.TrimLeft(node.LineComment, "#")
	return isPlain(node) && comment != "" && !unicode.IsSpace(rune(comment[0]))
}

const quotes = "\"'`"

// checkQuotes refuses unquoted text that YAML ended in the middle of the shell's quotes, which it
// does not know: at the # of `grep "issue #12" f`, or the comma of `[grep "a,b" f]`.
func checkQuotes(node *yaml.Node) error {
	if cutInQuotes(node, node.LineComment) {
		return faultAt(node.Line, "YAML would drop %.20q as a comment: "+
			"quote the whole text, or put it on the next line after a |",
			node.LineComment)
	}
	if node.Kind != yaml.SequenceNode || node.Style != yaml.FlowStyle {
		return nil
	}
	var rest string
	for _, item := range slices.Backward(node.Content) {
		if cutInQuotes(item, rest) {
			return faultAt(item.Line, "YAML would end an item at the comma after %.40q: "+
				"quote the whole item", item.Value)
		}
		if isPlain(item) && strings.ContainsAny(item.Value, quotes) {
			rest = item.Value
		}
	}
	return nil
}

// cutInQuotes reports whether unquoted text leaves a quote open that the rest of its line closes.
func cutInQuotes(node *yaml.Node, rest string) bool {
	if !isPlain(node) || rest == "" {
		return false
	}
	var open rune
	escaped := false
	for _, r := range node.Value {
		switch {
		case escaped:
			escaped = false
		case r == '\\' && open != '\'':
			escaped = true
		case r == open:
			open = 0
		case open == 0 && strings.ContainsRune(quotes, r):
			open = r
		}
	}
	return escaped || open != 0 && strings.ContainsRune(rest, open)
}

func isPlain(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Style == 0 }

type position struct{ line, column int }

// bangsIn finds each "!". The library keeps no trace of one that it took for an empty tag.
func bangsIn(text []byte) map[position]bool {
	bangs, at := map[position]bool{}, position{1, 1}
	for _, r := range string(text) {
		switch r {
		case '!':
			bangs[at] = true
		case '\n':
			at = position{at.line + 1, 0}
		}
		at.column++
	}
	return bangs
}
