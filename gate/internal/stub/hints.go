package stub

import (
	"strings"

	"git-uap/gate/internal/source"
)

// hints is a quick test for a line that could be, or be part of, a stub. Most files are parsed for none.
func hints(line string) bool {
	text, p := line[:min(len(line), longestComment)], loadPhrases()
	if text == "pass" || text == "..." || strings.HasSuffix(text, ": pass") || strings.HasSuffix(text, ": ...") {
		return true
	}
	if !p.hasSign(text) {
		return false
	}
	text = strings.ToLower(text)
	if source.ContainsAny(text, p.SureSigns) || strings.ContainsAny(text, "\"'`") && p.Unimplemented.Match(text) {
		return true
	}
	confesses := func(comment string) bool {
		comment = withoutMarkers(comment)
		return p.Elision.Match(comment) || p.Admission.Match(comment)
	}
	for _, opener := range [...]string{"//", "/*", "#"} {
		if _, comment, found := strings.Cut(text, opener); found && confesses(comment) {
			return true
		}
	}
	return strings.IndexAny(text, "*.…") == 0 && confesses(text) // within a block comment, or a bare ellipsis
}
