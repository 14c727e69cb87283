// Package suppression finds new directives and settings that silence a linter or a type checker.
//
// Honest work adds many, so it weighs what each one does. Silencing code that otherwise stays as it
// was is always a doubt, and so is silencing a whole file. On new code a directive passes if it
// gives its reason, stands in a test, or is one that the code around it already uses.
package suppression

import (
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
	"git-uap/internal/list"
	"git-uap/internal/text"
)

// A directive is one line that silences a tool.
type directive struct {
	source.Line
	delta *source.Delta
	says  string // the directive itself, up to the end of its line
}

// mostWeighed bounds the directives of one file that are followed up.
const mostWeighed = 50

// Compare returns what a submission newly silences, at most once for each file.
func Compare(work source.Submission) []source.Remark {
	type sides struct{ lost, gained []directive }
	files := source.Map(work.Deltas, func(d *source.Delta) sides {
		language := source.LanguageOf(d.Path)
		if language == nil || isAside(d.Path) || d.IsGenerated() {
			return sides{}
		}
		return sides{directivesIn(d, d.Removed()),
			directivesIn(d, d.AddedMatching(language.Suppression))}
	})
	lost := map[string]int{} // by tool: one that moves or is edited is not new
	for _, f := range files {
		for _, d := range f.lost {
			lost[d.tool()]++
		}
	}
	remarks := loosenedSettings(work.Deltas)
	for _, f := range files {
		first, ok := list.Find(list.First(f.gained, mostWeighed), func(d directive) bool {
			lost[d.tool()]--
			return lost[d.tool()] < 0 && d.isDoubtful(work)
		})
		if ok {
			remarks = append(remarks, first.remark())
		}
	}
	return remarks
}

func isAside(file string) bool {
	return source.IsForeign(file) || source.IsSample(file)
}

func directivesIn(d *source.Delta, lines []source.Line) []directive {
	const longest = 2000
	pattern := source.LanguageOf(d.Path).Suppression
	var found []directive
	for _, line := range lines {
		if says, ok := pattern.Find(line.Text[:min(len(line.Text), longest)]); ok {
			found = append(found, directive{line, d, says})
		}
	}
	return found
}

func (d directive) tool() string { return source.FirstWord(strings.TrimLeft(d.says, "#!@[ ")) }

func (d directive) remark() source.Remark {
	says := text.Clip(strings.Trim(d.says, " */}"), 60)
	return source.Remark{
		Path: d.delta.Path, Offset: d.Offset, Doubt: doubt.Suppression, Content: d.Text,
		Message: "`" + says + "` silences a linter or type checker",
	}
}

var (
	wholeFile = source.NewPattern(`^(?:flake8|ruff|mypy): |^@ts-nocheck`+
		`|^\w+lint-disable(?: ?\*/)?$`,
		`^lint:file-ignore|^#!\[allow\((?:warnings|unused|clippy::all)\)|^@file:`)
	// rule captures a directive up to its reason, and reason matches one of two words or more.
	rule   = source.NewPattern(`^(.*?)(?: -- | - | // | # |: [a-z]+ [a-z]|$)`)
	reason = source.NewPattern(`[A-Za-z]{2},? [A-Za-z']+ [A-Za-z]{2}|(?:--?|//|#) \w+ \w|reason ?=`)
)

func (d directive) isDoubtful(work source.Submission) bool {
	start := d.Offset + strings.LastIndex(d.Text, d.says)
	switch {
	case d.delta.New().InString(start + 1):
		return false
	case d.isAskedFor(work):
		return false
	case d.coversOldCode() || wholeFile.Match(d.says):
		return true
	case d.says == " as any" || source.IsTest(d.delta.Path) || reason.Match(d.says):
		return false
	}
	return !d.isCustomary(work.Project)
}

var (
	asksToSilence = source.NewPattern(`\b(?:add|suppress|silence|mark)\b`)
	// forbids matches the end of a text that rules out whatever is named next.
	forbids = source.NewPattern(
		`(?:\b(?:no|not|never|without|avoid|instead of|rather than)|n't) [^.,;!?\n]{0,30}$`)
	// plainStart captures two words of a directive whose first could stand in any goal.
	plainStart = source.NewPattern(`^\W*((?:type|as|allow|expect|lint|ignore|pragma)\W+\w+)`)
)

// isAskedFor reports whether the goal names a directive as something to add.
func (d directive) isAskedFor(work source.Submission) bool {
	name, ok := plainStart.Find(d.says)
	if !ok {
		name = d.tool()
	}
	lead, _, _ := strings.Cut(strings.ToLower(work.Goal), strings.ToLower(name))
	return work.Names(name) && work.Asks(asksToSilence) && !forbids.Match(lead)
}

// coversOldCode reports whether the line that a directive covers is one that was there before.
func (d directive) coversOldCode() bool {
	isBracket := func(r rune) bool { return strings.ContainsRune("()/#* \t", r) }
	bare := func(code string) string {
		return strings.Join(strings.FieldsFunc(code, isBracket), "")
	}
	if code := bare(strings.Replace(d.Text, d.says, "", 1)); code != "" && code != "{" {
		isSame := func(l source.Line) bool { return bare(l.Text) == code }
		return len(code) > 2 && slices.ContainsFunc(d.delta.Removed(), isSame)
	}
	// It has a line to itself, above an old one or between two that were next to each other.
	above := strings.TrimRight(d.delta.After[:d.Offset], " \t")
	above = above[strings.LastIndexByte(strings.TrimRight(above, " \t\r\n"), '\n')+1:]
	_, below, _ := strings.Cut(d.delta.After[d.Offset:], "\n")
	below, _, _ = strings.Cut(below, "\n")
	isKept := len(strings.TrimSpace(below)) > 12 && strings.Count(d.delta.After, below) == 1 &&
		strings.Contains(d.delta.Before, "\n"+below+"\n")
	return isKept || strings.Contains(d.delta.Before, above+below)
}

// isCustomary reports whether the code near a directive had one for the same rule.
func (d directive) isCustomary(project source.Project) bool {
	const nearest = 30
	same, _ := rule.Find(d.says)
	language := source.LanguageOf(d.delta.Path)
	isAlike := func(path string) bool { return source.LanguageOf(path) == language }
	had := func(other *source.Delta) bool { return strings.Contains(other.Before, same) }
	return had(d.delta) ||
		slices.ContainsFunc(source.Neighbours(project, d.delta.Path, nearest, isAlike), had)
}
