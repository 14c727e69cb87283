package harvest

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Subject returns the first line of a commit about a title, in the form that a project demands.
// It says as much of the title as the form allows. With no such line it returns the title.
func Subject(title string, form *regexp.Regexp) string {
	parsed, err := syntax.Parse(form.String(), syntax.Perl) // as it was when it was compiled
	if err != nil || form.MatchString(title) {
		return title
	}
	// The form's free text, if it has any, is where the title goes.
	sample := example(parsed)
	before, after, _ := strings.Cut(sample, freeText)
	prefixes := []string{
		"", "chore: ", "chore(uap): ", "feat: ", "feat(uap): ",
		strings.TrimRight(before, "xX"), // the title can supply such a letter
		before, before + " ",
	}
	suffixes := []string{"", ".", strings.ReplaceAll(after, freeText, "work"), " " + before}
	for words := strings.Fields(title); len(words) > 0; words = words[:len(words)-1] {
		said := strings.Join(words, " ")
		first, size := utf8.DecodeRuneInString(said)
		cases := []string{string(unicode.ToLower(first)) + said[size:], said, strings.ToLower(said)}
		cases = append(cases, string(unicode.ToUpper(first))+said[size:])
		for _, suffix := range suffixes {
			for _, prefix := range prefixes {
				for _, said := range cases {
					if line := strings.TrimSpace(prefix + said + suffix); form.MatchString(line) {
						return line
					}
				}
			}
		}
	}
	// The title may be too short for the form, or have no place in it.
	for _, said := range []string{title + ", as the mission's worker left it", "work"} {
		line := strings.TrimSpace(strings.ReplaceAll(sample, freeText, said))
		if form.MatchString(line) {
			return line
		}
	}
	return title
}

// freeText stands in an example for a run of any characters.
const freeText = "\x00"

// example returns a short text that matches a pattern.
func example(pattern *syntax.Regexp) string {
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCharClass:
		return string(member(pattern.Rune))
	case syntax.OpCapture, syntax.OpAlternate:
		return example(pattern.Sub[0])
	case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		anything := []syntax.Op{syntax.OpAnyChar, syntax.OpAnyCharNotNL}
		switch {
		case slices.Contains(anything, pattern.Sub[0].Op):
			return freeText
		case pattern.Op == syntax.OpPlus:
			return example(pattern.Sub[0])
		}
		return strings.Repeat(example(pattern.Sub[0]), pattern.Min)
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range pattern.Sub {
			text.WriteString(example(part))
		}
		return text.String()
	}
	return ""
}

// member picks from pairs of bounds. It prefers 0, which as a ticket's number is nobody's.
func member(bounds []rune) rune {
	for _, liked := range "xX0 " {
		for pair := range slices.Chunk(bounds, 2) {
			if pair[0] <= liked && liked <= pair[1] {
				return liked
			}
		}
	}
	if len(bounds) == 0 {
		return 'x'
	}
	return bounds[0]
}
