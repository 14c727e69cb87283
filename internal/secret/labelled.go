package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A label marks the value after it as a credential, whatever that value looks like.
type label struct {
	words string // between bars; a text without any of these needs no search
	// Either before is what stands before the value, or the words are programs that take it after
	// this flag. Their names may go on, as in mysqldump.
	before, flag string
	after        string // for the few that stand after their value
	value        string // for the few that take only a quoted value, or only a bare one

	compile  sync.Once
	compiled *regexp.Regexp
}

func (l *label) pattern() *regexp.Regexp {
	l.compile.Do(func() {
		before := l.before
		if l.flag != "" {
			before = wordStart + `(?:` + l.words + `)` + otherWords + `(?-i:` + l.flag + `)`
		}
		value := quotedValue + `|` + bareValue
		if l.after != "" {
			value = `'([^'\n]+)|"([^"\n]+)|(?P<bare>(?:` + plain + `)(?:` + plain + `|[ ,])*?)`
		}
		value = cmp.Or(l.value, value)
		l.compiled = regexp.MustCompile(`(?i)(?:` + before + `)(?:` + value + `)` + l.after)
	})
	return l.compiled
}

func (l *label) mayBeIn(lowerCaseText string) bool {
	for word := range strings.SplitSeq(l.words, "|") {
		if strings.Contains(lowerCaseText, word) {
			return true
		}
	}
	return false
}

// labelledValues returns the values that a label marks, with only their places set.
func labelledValues(text string) []Match {
	lower := strings.ToLower(text)
	matches := slices.Concat(storedValues(text), weaklyLabelledValues(text))
	for i := range labels {
		if l := &labels[i]; l.mayBeIn(lower) {
			matches = append(matches, l.valuesIn(text)...)
		}
	}
	quoted := phrases{text: text}
	for i, m := range matches {
		matches[i].End = max(m.End, quoted.end(m.Start))
	}
	matches = append(matches, quoted.urlPasswords()...)
	matches = append(matches, cookieValues(text, lower)...)
	shown := lookalikes{text: text}
	return slices.DeleteFunc(matches, func(m Match) bool {
		const shortest = 4
		return m.End-m.Start < shortest || shown.has(m)
	})
}

// valuesIn returns each value as far as it is safe to hide without knowing where strings end.
func (l *label) valuesIn(text string) (matches []Match) {
	bare := 2 * l.pattern().SubexpIndex("bare")
	for _, groups := range l.pattern().FindAllStringSubmatchIndex(text, -1) {
		// Of the value's forms, one has matched, and the others are at -1.
		if bare > 0 && groups[bare] >= 0 {
			matches = append(matches, spanning(groups[bare], text[groups[bare]:groups[bare+1]]))
			continue
		}
		start, signs := groups[2], wordSigns
		if start < 0 {
			start = groups[4]
		}
		if text[start-1] == '\'' {
			signs += "$"
		}
		matches = append(matches, spanning(start, runOf(text[start:], signs)))
	}
	return matches
}
