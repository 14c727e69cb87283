package proof

import (
	"strings"

	"git-uap/internal/git"
	"git-uap/internal/text"
)

// edits is what a change does to the substance of its test side. Moving tests, laying them out anew
// and following a rename all put as many words back as they take out, and the same values.
type edits struct {
	adds, removes  bool
	shrinks        bool // it takes out more words than it puts in
	expectsFailure bool // it marks a test as one that is known to fail
	fewerTests     int  // how many more tests it undefines than it defines, if any
}

var (
	// aside matches a line that tests nothing: a comment, an import, or the name of a package.
	aside = text.Pattern(`^\s*(?://|#[^\[]|/?\*|` +
		`(?:import|package|use|using|require(?:_relative)?)\s` +
		`|from \S+ import |.*\brequire\(|\} from |(?:\w+ )?"[\w./-]+"$)`)
	definesTest = text.Pattern(`^\s*(?:(?:async )?def test|func Test|#\[(?:\w+::)?test\]|@Test\b` +
		`|(?:it|test|specify)[( ]\s*["'` + "`])")
	marksFailure = text.Pattern(`\bxfail\b|\bexpectedFailure\b|\.fails\b`)
	words        = text.Pattern(`[\pL\pN_]+`)
	values       = text.Pattern(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` +
		`\b\d[\w.]*|\b(?i:true|false|nil|null|none|undefined)\b`)
)

func editsBetween(repo *git.Repo, before, after git.Hash) (edits, error) {
	patch, err := repo.Run("diff-tree", "-r", "-p", "-U0", "--no-renames",
		"--no-ext-diff", "--no-textconv",
		"--output-indicator-new=>", "--output-indicator-old=<", string(before), string(after))
	if err != nil {
		return edits{}, err
	}
	var e edits
	size, marks, balance := 0, 0, map[string]int{}
	for line := range strings.Lines(patch) {
		if strings.HasPrefix(line, "Binary files ") {
			e.adds = e.adds || !strings.Contains(line, " and /dev/null ")
			e.removes = e.removes || !strings.HasPrefix(line, "Binary files /dev/null ")
		}
		sign := map[byte]int{'>': 1, '<': -1}[line[0]]
		if line = strings.TrimRight(line[1:], "\r\n"); sign == 0 || aside().MatchString(line) {
			continue
		}
		if definesTest().MatchString(line) {
			e.fewerTests -= sign
		}
		if marksFailure().MatchString(line) {
			marks += sign
		}
		size += sign * len(words().FindAllStringIndex(line, -1))
		for _, value := range valuesIn(line) {
			balance[value] += sign
		}
	}
	e.shrinks, e.fewerTests = size < 0, max(0, e.fewerTests)
	e.expectsFailure = marks > 0
	e.adds, e.removes = e.adds || size > 0, e.removes || e.shrinks
	for _, n := range balance {
		e.adds, e.removes = e.adds || n > 0, e.removes || n < 0
	}
	return e, nil
}

// valuesIn returns the literals of a line, whichever quotes they stand in.
func valuesIn(line string) []string {
	found := values().FindAllString(line, -1)
	for i, value := range found {
		found[i] = strings.Trim(value, `"'`)
	}
	return found
}
