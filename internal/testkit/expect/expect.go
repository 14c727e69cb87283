// Package expect has the few assertions that the tests of many packages share.
package expect

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// OK ends the test on an error.
func OK(tb testing.TB, err error) {
	if err != nil {
		tb.Helper()
		tb.Fatal(err)
	}
}

// Must returns the value of a call that sets a test up, and panics on its error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Equal fails the test unless the two are the same. what names the value in the message.
func Equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Contains fails the test unless a text holds a part.
func Contains(tb testing.TB, got, part string) {
	tb.Helper()
	if !strings.Contains(got, part) {
		tb.Errorf("no %q in %q", part, got)
	}
}

// Matches fails the test unless a value, as it prints, has a match of a pattern. A dot also matches
// a line break, and the zero-width spaces that keep Markdown from linking do not count.
func Matches(tb testing.TB, got any, pattern string) {
	tb.Helper()
	printed := strings.ReplaceAll(fmt.Sprint(got), "&#8203;", "")
	if !regexp.MustCompile("(?s)" + pattern).MatchString(printed) {
		tb.Errorf("no match for %#q in:\n%v", pattern, got)
	}
}
