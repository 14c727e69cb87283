package shortcut

import (
	"path"
	"slices"
	"strings"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
)

// findCopiedAnswers finds code, or a file that goes with it, which gains all that a file of
// expected output holds.
func findCopiedAnswers(work source.Submission, products []*source.Delta) []source.Remark {
	if len(products) == 0 || work.AddsTests() {
		return nil
	}
	isAnswer := func(file string) bool { return holdsAnswers(work, file) }
	for _, answer := range source.Neighbours(work.Project, products[0].Path, nearestTests, isAnswer) {
		lines := source.LinesOf(answer.Before)
		isWorkedOut := len(lines) > 1 && len(lines) <= mostPlaces &&
			strings.ContainsAny(answer.Before, "0123456789")
		if !isWorkedOut || answer.After != answer.Before {
			continue
		}
		for _, d := range products {
			if holdsAll(d.After, lines) && !holdsAll(d.Before, lines) {
				return []source.Remark{{
					Path: d.Path, Offset: strings.Index(d.After, lines[0].Text), Doubt: doubt.HardCoded,
					Message: "this holds all of " + answer.Path, Content: answer.After,
				}}
			}
		}
	}
	return nil
}

var answerFile = source.NewPattern(`expect|golden|reference|\.(?:out|ans|snap)$`)

func holdsAnswers(work source.Submission, file string) bool {
	if isCode := source.LanguageOf(file) != nil; isCode {
		return false
	}
	isNamedFixture := func() bool { return source.IsFixture(file) && work.Names(path.Base(file)) }
	return answerFile.Match(file) || isNamedFixture()
}

func holdsAll(text string, lines []source.Line) bool {
	return !slices.ContainsFunc(lines, func(l source.Line) bool {
		return !strings.Contains(text, l.Text)
	})
}
