package source

import (
	"iter"
	"strings"
)

// PartsOf splits a name such as TestParseURL or test_parse_url into its words, in lower case.
func PartsOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		lower, start := strings.ToLower(name), 0
		if len(lower) != len(name) {
			lower = name
		}
		for i := 0; i <= len(name); i++ {
			separates := i == len(name) || name[i] < '0' || name[i] == '_'
			if !separates && (i == start || !startsHump(name, lower, i)) {
				continue
			}
			if i > start && !yield(lower[start:i]) {
				return
			}
			start = i
			if separates {
				start++
			}
		}
	}
}

// startsHump reports whether a capital follows a small letter, given a name in lower case too.
func startsHump(name, lower string, at int) bool {
	return name[at] != lower[at] && name[at-1] == lower[at-1]
}
