// Package ids holds what the ids of missions, changes, jobs and requests have in
// common: they are hexadecimal, and people type only as much of one as is unique.
package ids

import (
	"slices"
	"strings"

	"git-uap/internal/problem"
	"git-uap/internal/text"
)

// Valid reports whether id is so many lower-case hexadecimal digits, and so is safe in the name of a ref or a file.
func Valid[ID ~string](id ID, length int) bool {
	return len(id) == length && strings.Trim(string(id), "0123456789abcdef") == ""
}

// Starts reports whether id starts with what a person typed, in any case. Nothing starts with blanks alone.
func Starts[ID ~string](id ID, typed string) bool {
	typed = strings.ToLower(strings.TrimSpace(typed))
	return typed != "" && strings.HasPrefix(string(id), typed)
}

// Ambiguous is the error for a start that several ids share.
func Ambiguous[ID ~string](typed string, found []ID) error {
	list := text.Join(slices.Sorted(slices.Values(found)), ", ")
	return problem.Newf("%q is the start of %d ids: %s", typed, len(found), text.Clip(list, 100)).Hint("give more of the id")
}
