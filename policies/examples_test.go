package policies

import (
	"os"
	"testing"

	"git-uap/policies/internal/rule"
)

func TestExamples(t *testing.T) {
	all, err := rule.ReadAll(os.DirFS("rules"))
	if err != nil {
		t.Fatal(err)
	}
	guard := testGuard()
	for file, entries := range all {
		t.Run(file, func(t *testing.T) {
			for _, entry := range entries {
				if err := entry.Check(guard.Policy.hasRule); err != nil {
					t.Error(err)
				}
				if len(entry.Examples) == 0 {
					t.Errorf("%s has no examples", entry.Program)
				}
				for line, want := range entry.Examples {
					expectRule(t, guard, line, string(want))
				}
			}
		})
	}
}
