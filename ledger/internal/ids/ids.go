// Package ids holds what the ids of missions, changes, jobs and requests have in
// common: they are hexadecimal, and people type only as much of one as is unique.
package ids

import (
	"crypto/rand"
	"encoding/hex"
	"slices"
	"strings"

	"git-uap/internal/problem"
	"git-uap/internal/text"
)

// drawnLength is the length of an id that is drawn. A request's derives from its content.
const drawnLength = 10

// New draws an id.
func New[ID ~string]() ID {
	var id [drawnLength / 2]byte
	rand.Read(id[:])
	return ID(hex.EncodeToString(id[:]))
}

// CheckNew refuses an id that is taken, or that [New] could not have drawn.
func CheckNew[ID ~string](id ID, taken bool) error {
	if !Valid(id, drawnLength) {
		return problem.Newf("%.40q is not an id of %d lower-case hexadecimal digits", id,
			drawnLength)
	}
	if taken {
		return problem.Newf("the id %s is taken", id)
	}
	return nil
}

// Valid reports whether id is so many lower-case hexadecimal digits, and so is safe in the name of
// a ref or a file.
func Valid[ID ~string](id ID, length int) bool {
	return len(id) == length && strings.Trim(string(id), "0123456789abcdef") == ""
}

// Starts reports whether id starts with what a person typed, in any case. Nothing starts with
// blanks alone.
func Starts[ID ~string](id ID, typed string) bool {
	typed = strings.ToLower(strings.TrimSpace(typed))
	return typed != "" && strings.HasPrefix(string(id), typed)
}

// Ambiguous is the error for a start that several ids share.
func Ambiguous[ID ~string](typed string, found []ID) error {
	list := text.Join(slices.Sorted(slices.Values(found)), ", ")
	return problem.Newf("%q is the start of %d ids: %s", typed, len(found), text.Clip(list, 100)).
		Hint("give more of the id")
}
