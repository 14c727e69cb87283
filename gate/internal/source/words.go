package source

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// Words yields the names and numbers in any text, with their offsets.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); at++ {
			if isWordByte(text[at]) {
				word := wordAt(text, at)
				if !yield(at, word) {
					return
				}
				at += len(word)
			}
		}
	}
}

// WordsOf lists the names and numbers in any text.
func WordsOf(text string) []string {
	var words []string
	for _, word := range Words(text) {
		words = append(words, word)
	}
	return words
}

// FirstWord returns the word that text starts with, or "".
func FirstWord(text string) string { return wordAt(text, 0) }

func wordAt(text string, at int) string {
	return text[at : at+countLeading(text[at:], &wordBytes)]
}

// CountWord returns how often a word stands by itself in text, up to a limit.
func CountWord(text, word string, limit int) int {
	count := 0
	for range wordOffsets(text, word) {
		if count++; count == limit {
			break
		}
	}
	return count
}

func wordOffsets(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; word != ""; at += len(word) {
			i := strings.Index(text[at:], word)
			if i < 0 {
				return
			}
			at += i
			standsAlone := (at == 0 || !isWordByte(text[at-1])) && !startsWord(text[at+len(word):])
			if standsAlone && !yield(at) {
				return
			}
		}
	}
}

// ContainsAny reports whether text holds any of the parts.
func ContainsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool {
		return strings.Contains(text, part)
	})
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool { return wordBytes[c] }

var wordBytes = func() (table [256]bool) {
	for c := range table {
		isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
		table[c] = isLetter || IsDigit(byte(c)) || c == '_' || c >= utf8.RuneSelf
	}
	return table
}()

func startsWord(text string) bool { return text != "" && isWordByte(text[0]) }

const spaceBytes = " \t\n\r"

var spaces = ByteSet(spaceBytes)

func trimStart(s string) string { return s[countLeading(s, &spaces):] }

func trimEnd(s string) string {
	for s != "" && spaces[s[len(s)-1]] {
		s = s[:len(s)-1]
	}
	return s
}

// IsWordEnd reports whether a text ends in a name or a number.
func IsWordEnd(text string) bool { return text != "" && isWordByte(text[len(text)-1]) }

// ByteSet returns a table in which the bytes of a text are true.
func ByteSet(bytes string) (set [256]bool) {
	for i := range len(bytes) {
		set[bytes[i]] = true
	}
	return set
}

func allBut(bytes string) (set [256]bool) {
	for c, excepted := range ByteSet(bytes) {
		set[c] = !excepted
	}
	return set
}

// countLeading returns how many bytes of a set a text starts with.
func countLeading(text string, set *[256]bool) int {
	for i := range len(text) {
		if !set[text[i]] {
			return i
		}
	}
	return len(text)
}

// CommonLength returns how many bytes two texts start with alike.
func CommonLength(a, b string) int {
	n, most := 0, min(len(a), len(b))
	for _, stride := range [...]int{512, 16} {
		for n+stride <= most && a[n:n+stride] == b[n:n+stride] {
			n += stride
		}
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}
