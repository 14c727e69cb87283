package stub

import (
	"strings"

	"git-uap/gate/internal/source"
)

// longestComment bounds the text that is tried. Placeholders are short.
const longestComment = 200

func withoutMarkers(line string) string {
	line, _, _ = strings.Cut(line, "*/")
	return strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(line), "/*#"))
}

// says returns the first line of a comment, as the phrases want it.
func (v *inventory) says(comment source.Span) string {
	for line := range strings.Lines(v.Raw(comment)) {
		if text := withoutMarkers(line[:min(len(line), longestComment)]); text != "" {
			return strings.ToLower(text)
		}
	}
	return ""
}

// readComments finds elisions and reminders, but for those that a stub has accounted for.
func (v *inventory) readComments() {
	for i, comment := range v.Comments {
		if !v.mayConfess(comment) {
			continue
		}
		text := source.SketchOf(v.says(comment))
		switch {
		case v.accounted[comment.Start]:
		case v.Elision.MatchSketch(&text) && !v.isProse(i):
			v.add(comment, "", "a comment stands in for code that is missing", certain)
		case v.Reminder.MatchSketch(&text):
			v.add(comment, "", "a note of work left to do", noted)
		case v.Admission.MatchSketch(&text) && !v.double && !v.isProse(i):
			v.add(comment, "", "a comment says that this is not the real thing", doubtful)
		case v.Stopgap.MatchSketch(&text) && !v.double:
			v.add(comment, "", "a note of work left to do", noted)
		}
	}
}

// mayConfess is a quick test that spares most comments the phrases.
func (v *inventory) mayConfess(comment source.Span) bool {
	return v.hasSign(v.Raw(comment)[:min(comment.End-comment.Start, 2*longestComment)])
}

// isProse reports whether a comment is documentation or its example, or a sentence that a line
// break has cut.
func (v *inventory) isProse(i int) bool {
	raw := v.Raw(v.Comments[i])
	for _, opener := range []string{"///", "//!", "/**", "//\t", "//   ", "#   "} {
		if strings.HasPrefix(raw, opener) {
			return true
		}
	}
	if i == 0 || strings.Contains(raw, "...") {
		return false
	}
	between := v.Raw(source.Span{Start: v.Comments[i-1].End, End: v.Comments[i].Start})
	first := withoutMarkers(raw)
	isNextLine := strings.TrimSpace(between) == "" && strings.Count(between, "\n") == 1
	return isNextLine && first != "" && first[0] >= 'a'
}
