package policies

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"git-uap/internal/text"
)

// WithValue returns a policy file that also sets a key of a section, which it must not have had.
// The rest stays as it was, though as plain UTF-8.
func WithValue(file []byte, section, key, value string) ([]byte, error) {
	content, newline := text.AsUTF8(file), "\n"
	if bytes.Contains(content, []byte("\r\n")) {
		newline = "\r\n"
	}
	if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
		content = append(content, newline...)
	}
	// The section's own line, and then the indent of its first key.
	heading := regexp.MustCompile(`(?m)^(` + section +
		` *:[ \t]*(?:#.*)?\r?\n)(?:\s*#.*\n|\s*\n)*( *)`)
	if !heading.Match(content) {
		content = append(content, section+":"+newline...)
	}
	found := heading.FindSubmatchIndex(content)
	indent := cmp.Or(string(content[found[4]:found[5]]), "  ")
	if strings.ContainsAny(value, `:#&*[]{}'"`) {
		value = strconv.Quote(value)
	}
	line := []byte(indent + key + ": " + value + newline)
	content = slices.Insert(content, found[3], line...)
	if _, err := Parse(content); err != nil {
		return nil, fmt.Errorf("cannot add %s.%s to %s: %w", section, key, Path, err)
	}
	return content, nil
}
