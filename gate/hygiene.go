package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"git-uap/gate/internal/dependency"
	"git-uap/gate/internal/source"
	"git-uap/gate/internal/suppression"
	"git-uap/internal/git"
	"git-uap/policies"
)

func checkHygiene(s *subject) []Finding {
	doubts := s.place(slices.Concat(suppression.Compare(s.work), dependency.Compare(s.work)))
	return slices.Concat(
		conflictMarkers(s), oversizedFiles(s), malformedSubjects(s), leftovers(s), doubts)
}

func conflictMarkers(s *subject) []Finding {
	var findings []Finding
	var before map[string]int
	for _, f := range s.files {
		for _, c := range conflictsIn(f.new.blob) {
			if before == nil {
				before = oldConflicts(s.files)
			}
			before[c.text]--
			if before[c.text] >= 0 {
				continue
			}
			finding := Finding{
				Message: "conflict marker left from a merge", content: c.text,
				excusedBy: []attribute{markerSize},
			}
			if c.fenced && source.IsProse(f.path) || source.IsFixture(f.path) {
				finding.Severity, finding.Message = Warn, "conflict marker, perhaps as an example"
			}
			findings = append(findings, finding.at(f.path, f.new.blob, c.offset))
		}
	}
	return findings
}

func oldConflicts(files []file) map[string]int {
	counts := map[string]int{}
	for _, f := range files {
		for _, c := range conflictsIn(f.old.blob) {
			counts[c.text]++
		}
	}
	return counts
}

type conflict struct {
	offset int
	text   string // the marker's line and the next
	fenced bool   // inside a Markdown code block
}

// conflictsIn returns each opening marker, and each closing one that was left alone.
// The marker between them is no sign by itself, since it also underlines headings.
func conflictsIn(b *blob) []conflict {
	const opening, closing = "<<<<<<<", ">>>>>>>"
	if !strings.Contains(b.text, opening) && !strings.Contains(b.text, closing) || b.isBinary() {
		return nil
	}
	var conflicts []conflict
	offset, open, fenced := 0, false, false
	for line := range strings.Lines(b.text) {
		marker, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		if marker == opening || marker == closing && !open {
			next, _, _ := strings.Cut(b.text[offset+len(line):], "\n")
			conflicts = append(conflicts,
				conflict{offset, strings.TrimSpace(line) + "\n" + strings.TrimSpace(next), fenced})
		}
		open = marker == opening || open && marker != closing
		fenced = fenced != (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"))
		offset += len(line)
	}
	return conflicts
}

// oversizedFiles lets a file that was already over the limit change or move.
func oversizedFiles(s *subject) []Finding {
	limit := int64(s.policy.MaxFileSize)
	known := map[git.Hash]bool{}
	var edits []edit
	for _, f := range s.files {
		known[f.old.hash] = true
		edits = append(edits, f.asEdit())
	}
	var findings []Finding
	for _, e := range append(edits, s.history().edits...) {
		isOver := func(v version) bool { return v.size > limit }
		if !isOver(e.new) || known[e.new.hash] || slices.ContainsFunc(e.parents, isOver) {
			continue
		}
		known[e.new.hash] = true
		message := fmt.Sprintf("%s is over the limit of %s for a file", policies.Size(e.new.size),
			s.policy.MaxFileSize)
		if e.commit != "" {
			message += ", and history keeps it in commit " + e.commit.Short()
		}
		findings = append(findings, Finding{
			Path: e.path, Commit: e.commit, Message: message, content: string(e.new.hash),
		})
	}
	return findings
}

func malformedSubjects(s *subject) []Finding {
	if s.policy.CommitSubject == "" {
		return nil
	}
	// Reading the policy has compiled it once.
	form := regexp.MustCompile(string(s.policy.CommitSubject))
	var findings []Finding
	for _, c := range s.history().commits {
		line, _, _ := strings.Cut(c.message, "\n")
		line = strings.TrimSpace(line)
		if !c.merge && !form.MatchString(line) {
			message := fmt.Sprintf("the subject of commit %s does not match %s", c.hash.Short(),
				form)
			findings = append(findings, Finding{
				Message: message, Excerpt: line, Commit: c.hash, content: line,
			})
		}
	}
	return findings
}
