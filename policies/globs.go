package policies

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"
)

// Globs are patterns for paths from the repository's root, where ** crosses folders.
// One that matches a folder covers all that is in it.
type Globs []string

// UnmarshalYAML reads one pattern or a list of them.
func (g *Globs) UnmarshalYAML(node *yaml.Node) error {
	if err := (*List)(g).UnmarshalYAML(node); err != nil {
		return err
	}
	if err := g.Validate(); err != nil {
		return &LineError{node.Line, err}
	}
	return nil
}

// Validate reports the first pattern that could never work as meant.
func (g Globs) Validate() error {
	for _, glob := range g {
		if mistake := mistakeIn(glob); mistake != "" {
			return fmt.Errorf("%q is not a path pattern: %s", glob, mistake)
		}
	}
	return nil
}

// mistakeIn also finds what is a valid pattern, but only of a path that nobody has.
func mistakeIn(glob string) string {
	_, escaped, _ := strings.Cut(glob, `\`)
	startsName := func(r rune) bool { return r == '*' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch first, _ := utf8.DecodeRuneInString(glob); {
	case strings.IndexFunc(escaped, startsName) == 0:
		return "separate folders with /"
	case !doublestar.ValidatePattern(glob):
		return "close each [ and {"
	case first == '!':
		return "! does not negate, so list the paths that are meant"
	case first == '-':
		return "put a space after the dash of a list's item"
	case strings.ContainsRune("“”‘’„", first):
		return "use straight quotes"
	case strings.Contains(strings.ReplaceAll(glob, `\,`, ""), ",") && !strings.Contains(glob, "{"):
		return "give each pattern by itself, as in [a/**, b/**]"
	}
	return ""
}

// Match reports whether any pattern covers the slash-separated path.
func (g Globs) Match(path string) bool {
	return slices.ContainsFunc(g, func(glob string) bool {
		glob = strings.Trim(strings.TrimPrefix(strings.TrimSpace(glob), "./"), "/")
		return glob == "." || doublestar.MatchUnvalidated(glob, path) ||
			doublestar.MatchUnvalidated(glob+"/**", path)
	})
}
