package guard

import (
	"os"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/policies/guard/rule"
)

func TestExamples(t *testing.T) {
	all, err := rule.ReadAll(os.DirFS("../rules"))
	expect.OK(t, err)
	guard := testGuard()
	known := func(name rule.Name) bool { _, ok := guard.Rule(name); return ok }
	for file, entries := range all {
		t.Run(file, func(t *testing.T) {
			for _, entry := range entries {
				if err := entry.Check(known); err != nil {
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
