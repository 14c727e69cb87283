package program

import (
	"os"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/policies/guard/rule"
)

func TestNoAnalyserHidesAnEntry(t *testing.T) {
	all, err := rule.ReadAll(os.DirFS("../../../rules"))
	expect.OK(t, err)
	for file, entries := range all {
		for _, entry := range entries {
			for _, name := range entry.Program {
				if analyser(name) != nil {
					t.Errorf("%s has an analyser, so its entry in %s is never used", name, file)
				}
			}
		}
	}
}
