// Package text keeps other people's words from acting as anything but words
// when they reach a terminal or a shell.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-uap/internal/list"
)

// Line escapes everything that could move the cursor, change direction or hide, line breaks too.
func Line[S ~string](s S) string { return escape(string(s), "") }

// Block is like [Line], but keeps line feeds and tabs.
func Block(s string) string { return escape(s, "\n\t") }

func escape(s, keep string) string {
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if visible(r) || strings.ContainsRune(keep, r) {
			out.WriteString(s[:size])
		} else {
			quoted := strconv.QuoteToASCII(s[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		}
		s = s[size:]
	}
	return out.String()
}

func visible(r rune) bool {
	return r != utf8.RuneError && unicode.IsPrint(r) &&
		!unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// Clip shortens s to at most limit characters, marking the cut.
func Clip(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	return string([]rune(s)[:limit-1]) + "…"
}

// Quote returns s as one word of a POSIX shell command.
func Quote(s string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789@%+:,./_-"
	if s != "" && strings.Trim(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Command returns a line that a POSIX shell splits into these words.
func Command(words []string) string { return strings.Join(list.Map(words, Quote), " ") }
