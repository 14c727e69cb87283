// Package stub finds code that a change leaves unfinished.
//
// It parses a file only if a changed line hints at a stub, lists the stubs on both sides, and
// reports those that are new. What comments and messages say of unfinished work is in phrases.yaml.
package stub

import (
	"slices"
	"strings"
	"sync"

	"git-uap/gate/doubt"
	"git-uap/gate/internal/source"
)

// A stub is one sign of unfinished work.
type stub struct {
	offset   int
	function string // the one that it stands in, if any
	text     string
	message  string
	sure     certainty
	// unlessBase is the method's class, if extending it would make the method an abstract one.
	unlessBase string
}

// stock is a file's stubs before and after.
type stock struct {
	path          string
	before, after *inventory
}

// Compare returns the stubs that the work adds. One that only moves is not new.
func Compare(work source.Submission) []source.Remark {
	changes := work.Deltas
	stocks := slices.DeleteFunc(source.Map(changes, takeStock), func(s stock) bool {
		return s.after == nil
	})
	type place struct{ path, function, text string }
	stayed, left := map[place]int{}, map[string]int{} // a stub may move only if its function does
	for _, s := range stocks {
		for _, old := range s.before.stubs {
			if _, remains := s.after.functions[old.function]; remains && old.sure == certain {
				stayed[place{s.path, old.function, old.text}]++
			} else {
				left[old.text]++
			}
		}
	}
	extended := sync.OnceValue(func() map[string]bool { return extendedTypes(changes) })
	// In a mission's small change, a note has little else to be about than the goal.
	isSmallMission := sync.OnceValue(func() bool { return work.Goal != "" && work.IsSmall() })
	var findings []source.Remark
	for _, s := range stocks {
		for _, now := range s.after.stubs {
			switch here := (place{s.path, now.function, now.text}); {
			case stayed[here] > 0:
				stayed[here]--
			case left[now.text] > 0:
				left[now.text]--
			case now.unlessBase == "" || !extended()[now.unlessBase]:
				if now.sure == noted && now.putsWorkOff(s.path) && isSmallMission() {
					now.sure = doubtful
				}
				if work.PutsOff(now.function + " " + s.after.Raw(s.after.LineAt(now.offset))) {
					now.sure = noted
				}
				findings = append(findings, now.remark(s.path))
			}
		}
	}
	return findings
}

// onlyMuses matches a note of what might be done one day.
var onlyMuses = source.NewPattern(`consider|maybe|could|might|perhaps|some ?day|future|\?`,
	`\b(?:if|when|once) .*\b(?:ever|gets? (?:too )?(?:long|big|large|slow)|grows|becomes?)\b`,
	`\bif (?:anyone|someone|needed|necessary)\b`)

func (s stub) putsWorkOff(path string) bool {
	return source.IsCode(path) && !onlyMuses.Match(strings.ToLower(s.text))
}

func (s stub) remark(path string) source.Remark {
	r := source.Remark{Path: path, Offset: s.offset, Warns: s.sure < certain, Message: s.message}
	r.Content = s.function + "\x00" + s.text
	if s.sure == doubtful {
		r.Doubt = doubt.Unfinished
	}
	return r
}

// takeStock parses a file only if a changed line hints at a stub.
func takeStock(c *source.Delta) stock {
	language := source.LanguageOf(c.Path)
	if language == nil || isExempt(c) {
		return stock{}
	}
	var hinted []string
	for _, lines := range [][]source.Line{c.Added(), c.Removed()} {
		for _, line := range lines {
			if hints(line.Text) {
				hinted = append(hinted, line.Text)
			}
		}
	}
	if len(hinted) == 0 {
		return stock{}
	}
	before := takeInventory(c.Path, c.Old(), hinted, nil)
	return stock{c.Path, before, takeInventory(c.Path, c.New(), hinted, before)}
}

// extendedTypes returns the names that the types in the changed files extend.
func extendedTypes(changes []*source.Delta) map[string]bool {
	extended := map[string]bool{}
	for _, c := range changes {
		language := source.LanguageOf(c.Path)
		if language == nil || !language.Stubs.Overridable || language.Tests.Files.Match(c.Path) {
			continue
		}
		for line := range strings.Lines(c.After) {
			if name, ok := language.Type.Find(strings.TrimSpace(line)); ok {
				for _, word := range source.Words(line) {
					extended[word] = extended[word] || word != name
				}
			}
		}
	}
	return extended
}

// isExempt reports whether a file is meant to have gaps, or is not this project's writing.
func isExempt(c *source.Delta) bool {
	isOutput := c.IsGenerated() || strings.HasSuffix(c.Path, ".d.ts") ||
		source.InFolder(c.Path, "generated", "__generated__")
	isSample := source.InFolder(c.Path, "docs", "doc", "examples", "templates", "exercises")
	return isOutput || isSample || source.IsForeign(c.Path)
}
