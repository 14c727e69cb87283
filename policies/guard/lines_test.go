package guard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
)

type example struct{ line, rule string }

// readExamples reads a file of shell lines, each under the heading "== RULE" of the rule that it
// must get. A line that begins with a tab continues the one before it.
func readExamples(tb testing.TB, file string) []example {
	tb.Helper()
	data, err := os.ReadFile(file)
	expect.OK(tb, err)
	return parseExamples(string(data))
}

func parseExamples(text string) []example {
	var examples []example
	var rule string
	for line := range strings.SplitSeq(text, "\n") {
		if heading, ok := strings.CutPrefix(line, "== "); ok {
			rule = heading
		} else if more, ok := strings.CutPrefix(line, "\t"); ok {
			examples[len(examples)-1].line += "\n" + more
		} else if line != "" {
			examples = append(examples, example{line, rule})
		}
	}
	return examples
}

func TestLines(t *testing.T) {
	guard := testGuard()
	for _, file := range testFiles(t, "testdata/lines/*.txt") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			for _, e := range readExamples(t, file) {
				expectRule(t, guard, e.line, e.rule)
			}
		})
	}
}
