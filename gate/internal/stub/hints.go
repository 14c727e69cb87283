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
	startsComment := strings.IndexAny(text, "/#*.…") == 0
	if !startsComment && !source.ContainsAny(text, []string{"//", "/*", "# "}) {
		return false
	}
	_, comment, _ := strings.Cut(" "+text, commentOpener(text))
	comment = withoutMarkers(comment)
	return p.Elision.Match(comment) || p.Admission.Match(comment)
}

func commentOpener(text string) string {
	for _, opener := range [...]string{"//", "/*", "#"} {
		if strings.Contains(text, opener) {
			return opener
		}
	}
	return " "
}
