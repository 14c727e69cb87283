package stub

import (
	"strings"
	"unicode/utf8"

	"git-uap/gate/internal/source"
)

// hints is a quick test for a line that could be, or be part of, a stub. Most files are parsed for
// none.
func hints(line string) bool {
	text, p := line[:min(len(line), longestComment)], loadPhrases()
	if isEmptyBody(text) {
		return true
	}
	if !p.hasSign(text) {
		return false
	}
	text = strings.ToLower(text)
	hasMessage := source.ContainsAny(text, []string{`"`, "'", "`"})
	if source.ContainsAny(text, p.SureSigns) || hasMessage && p.Unimplemented.Match(text) {
		return true
	}
	confesses := func(comment string) bool {
		says := source.SketchOf(withoutMarkers(comment))
		return p.Elision.MatchSketch(&says) || p.Admission.MatchSketch(&says) ||
			p.Stopgap.MatchSketch(&says)
	}
	for _, opener := range [...]string{"//", "/*", "#"} {
		if _, comment, found := strings.Cut(text, opener); found && confesses(comment) {
			return true
		}
	}
	// Within a block comment, or a bare ellipsis.
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune("*.…", first) && confesses(text)
}

// isEmptyBody reports whether a line is, or ends in, what Python has in place of a body.
func isEmptyBody(line string) bool {
	isOnly := func(word string) bool {
		before, ends := strings.CutSuffix(line, word)
		return ends && (before == "" || strings.HasSuffix(before, ": "))
	}
	return isOnly("pass") || isOnly("...")
}
