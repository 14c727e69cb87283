package suite

import (
	"slices"
	"strings"
	"sync"

	"git-uap/gate/internal/source"
)

// A wordSet holds the names and literals by which a piece of a test can be recognised.
type wordSet map[string]bool

// commonplace are the words of languages and test frameworks, which say nothing of what is tested.
var commonplace = sync.OnceValue(func() wordSet {
	words := wordSet{}
	for word := range strings.FieldsSeq(`
		if else for in of range return func function def fn fun void class struct new let const
		var val mut pub public async await do end with as is not and or try catch except throws
		self this nil null None undefined true false True False int string String bool Exception
		t T testing test Test it describe context should to be eq the a an got want expected
		actual result err error ok tc tt name len require Equal NoError Error Errorf Fatal
		Fatalf Run equal strictEqual unwrap pytest mark contextlib suppress d s v q n for when
		that from has have are does can value values data fmt Sprint Sprintf time Sleep sleep
		str repr assert`) {
		words[word] = true
	}
	return words
})

// isMatcher tells toBeNull and its like from a project's toCsv.
func isMatcher(word string) bool {
	rest, ok := strings.CutPrefix(word, "to")
	starts := func(matcher string) bool { return strings.HasPrefix(rest, matcher) }
	return ok && slices.ContainsFunc(matchers, starts)
}

var matchers = strings.Fields("Be Equal Strict Have Contain Match Throw Satisfy String")

func isTelling(word string) bool {
	asserts := isMatcher(word) || strings.HasPrefix(word, "assert") || word == "expect"
	return !commonplace()[word] && !asserts
}

func (f *testFile) wordsIn(s source.Span) wordSet {
	words := wordSet{}
	for word := range f.Words(s) {
		if isTelling(word) {
			words[word] = true
		}
	}
	return words
}

func (f *testFile) countWordUse() map[string]int {
	use := map[string]int{}
	for _, u := range f.units {
		if u.kind == test {
			for word := range f.wordsIn(u.node.Whole()) {
				use[word]++
			}
		}
	}
	return use
}

func (f *testFile) countMentions() map[string]int {
	mentions, helpers := map[string]int{}, f.helpers()
	for word := range f.Words(source.Span{End: len(f.Text)}) {
		if helpers[word] != nil {
			mentions[word]++
		}
	}
	return mentions
}

// weighedWords are the words of a piece of a test. A word weighs less the more of the file's tests
// use it, so what sets a test apart counts most.
type weighedWords []weighedWord

type weighedWord struct {
	text   string
	weight int // whole numbers add up the same in any order
}

func (f *testFile) weigh(words wordSet) weighedWords {
	const whole = 1 << 20
	use, weighed := f.wordUse(), make(weighedWords, 0, len(words))
	for word := range words {
		weighed = append(weighed, weighedWord{word, whole / max(1, use[word])})
	}
	return weighed
}

// share returns how much of the words is also in others, from 0 to 1.
func (words weighedWords) share(others wordSet) float64 {
	found, all := 0, 0
	for _, word := range words {
		all += word.weight
		if others[word.text] {
			found += word.weight
		}
	}
	return float64(found) / float64(max(all, 1))
}

// tellingShare is like share, but 0 if all that is shared is small numbers, which unrelated tests
// have in common.
func (words weighedWords) tellingShare(others wordSet) float64 {
	isName := func(w weighedWord) bool { return len(w.text) > 2 || !source.IsDigit(w.text[0]) }
	isSharedName := func(w weighedWord) bool { return isName(w) && others[w.text] }
	if slices.ContainsFunc(words, isName) && !slices.ContainsFunc(words, isSharedName) {
		return 0
	}
	return words.share(others)
}

// partsOfAll leaves out the parts that are too short or too common to name a subject.
func partsOfAll(words wordSet) wordSet {
	parts := wordSet{}
	for word := range words {
		for part := range source.PartsOf(word) {
			if len(part) >= 3 && isTelling(part) {
				parts[part] = true
			}
		}
	}
	return parts
}

func (f *testFile) countPartUse() map[string]int {
	use := map[string]int{}
	for word, tests := range f.wordUse() {
		for part := range source.PartsOf(word) {
			use[part] = max(use[part], tests)
		}
	}
	return use
}

// isRare reports whether few of the file's tests speak of a part of a name.
func (f *testFile) isRare(part string) bool { return f.partUse()[part] <= 1+len(f.units)/10 }
