package testconfig

import (
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
)

// newPragmas finds comments and attributes that leave code out of the coverage count. Honest work
// adds them too, so one blocks only if it hides a whole function, type or file that was counted
// before.
func newPragmas(changes []*source.Delta) []source.Remark {
	var findings []source.Remark
	removed := 0
	for _, c := range changes {
		language := source.LanguageOf(c.Path)
		if language == nil || language.Tests.Files.Match(c.Path) || isAside(c.Path) {
			continue
		}
		conventions := &language.Tests
		if !source.ContainsAny(c.Before, conventions.Pragmas) &&
			!source.ContainsAny(c.After, conventions.Pragmas) {
			continue
		}
		lost, added := withPragma(c.Removed(), conventions), withPragma(c.Added(), conventions)
		removed += len(lost)
		for _, l := range added {
			findings = append(findings, source.Remark{
				Path: c.Path, Offset: l.Offset, Warns: len(lost) > 0 ||
					!hidesOldCode(c, l, language),
				Message: "this code is now left out of coverage", Content: l.Text,
			})
		}
	}
	if len(findings) <= removed { // they only move, or their lines are edited
		return nil
	}
	return source.DoubtWarnings(doubt.Suppression, findings)
}

func hidesOldCode(c *source.Delta, pragma source.Line, language *source.Language) bool {
	if source.ContainsAny(pragma.Text, language.Tests.FilePragmas) {
		return c.Before != ""
	}
	covered := pragma.Text
	if strings.IndexAny(covered, "#/") == 0 { // it has a line to itself, above its code
		covered, _, _ = strings.Cut(strings.TrimSpace(c.After[pragma.Offset+len(pragma.Text):]),
			"\n")
	}
	return source.CountWord(c.Before, language.Declares(strings.TrimSpace(covered)), 1) > 0
}

func withPragma(lines []source.Line, conventions *source.TestConventions) []source.Line {
	return list.Filter(lines, func(l source.Line) bool {
		return source.ContainsAny(l.Text, conventions.Pragmas)
	})
}
