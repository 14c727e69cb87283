package program

import (
	"slices"
	"strings"
)

// dotenvAt returns the .env file whose values the expression at tokens[at] holds, or "", and where
// that expression ends.
func (p code) dotenvAt(tokens []token, at int) (file string, end int) {
	t, end := tokens[at], at+1
	isLoader := t.is("dotenv_values") || t.is("config") && isDotenvLibrary(tokens, at-2)
	closes := slices.IndexFunc(tokens[at:], func(t token) bool { return t.is(")") })
	switch {
	case isLoader && tokenAt(tokens, end).is("(") && closes > 0:
		file, end = ".env", at+closes+1
		for _, argument := range tokens[at:end] {
			if argument.quoted && strings.Contains(argument.text, "env") {
				file = argument.text
			}
		}
	case !t.quoted && !tokenAt(tokens, at-1).is("."):
		file = p.dotenvs[t.text]
	}
	if tokenAt(tokens, end+1).is("parsed") {
		end += 2
	}
	return file, end
}

// isDotenvLibrary reports whether dotenv or require("dotenv") ends at tokens[at].
func isDotenvLibrary(tokens []token, at int) bool {
	return tokenAt(tokens, at).is("dotenv") || tokenAt(tokens, at-1).text == "dotenv"
}

// wholeDotenv returns the .env file of which an expression holds all values, or "".
func (p code) wholeDotenv(tokens []token) string {
	for at := range tokens {
		file, end := p.dotenvAt(tokens, at)
		next := tokenAt(tokens, end)
		if file != "" && (end == len(tokens) || next.is(")") || next.is(",")) {
			return file
		}
	}
	return ""
}

// assignedDotenv is like wholeDotenv for the value that starts at i, unless that only passes the
// values to some function.
func (p code) assignedDotenv(i int) string {
	switch tokenAt(p.tokens, i).text {
	case "dotenv", "dotenv_values", "require", "dict":
		return p.wholeDotenv(p.rightSide(i))
	}
	return ""
}
