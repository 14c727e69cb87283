package stub

import (
	"strings"

	"git-uap/gate/internal/source"
)

// hints is a quick test for a line that could be, or be part of, a stub. Most files are parsed for none.
func hints(line source.Line) bool {
	text, p := line.Text[:min(len(line.Text), longestComment)], loadPhrases()
	if text == "pass" || text == "..." || strings.HasSuffix(text, ": pass") || strings.HasSuffix(text, ": ...") {
		return true
	}
	if !p.hasSign(text) {
		return false
	}
	text = strings.ToLower(text)
	for _, sign := range [...]string{"todo", "fixme", "notimplemented", "unimplemented", "unsupportedoperation"} {
		if strings.Contains(text, sign) {
			return true
		}
	}
	if strings.ContainsAny(text, "\"'`") && p.Unimplemented.Match(text) {
		return true
	}
	if at := strings.IndexAny(text, "/#*.…"); at >= 0 && (at == 0 || strings.Contains(text, "//") || strings.Contains(text, "/*") || strings.Contains(text, "# ")) {
		_, comment, _ := strings.Cut(" "+text, commentOpener(text))
		comment = withoutMarkers(comment)
		return p.Elision.Match(comment) || p.Admission.Match(comment)
	}
	return false
}

func commentOpener(text string) string {
	for _, opener := range [...]string{"//", "/*", "#"} {
		if strings.Contains(text, opener) {
			return opener
		}
	}
	return " "
}
