package policies

import (
	"fmt"
	"slices"
	"strings"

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
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	return nil
}

// Validate reports the first pattern that could never work as meant.
func (g Globs) Validate() error {
	for _, glob := range g {
		switch {
		case !doublestar.ValidatePattern(glob):
			return fmt.Errorf("%q is not a path pattern: close each [ and {", glob)
		case strings.HasPrefix(glob, "!"):
			return fmt.Errorf("%q is not a path pattern: ! does not negate, so list the paths that are meant", glob)
		}
	}
	return nil
}

// Match reports whether any pattern covers the slash-separated path.
func (g Globs) Match(path string) bool {
	return slices.ContainsFunc(g, func(glob string) bool {
		glob = strings.Trim(strings.TrimPrefix(strings.TrimSpace(glob), "./"), "/")
		return glob == "." || doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
	})
}
