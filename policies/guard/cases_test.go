package guard

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/policies"
	"git-uap/policies/guard/rule"
)

// labelled is a command with the verdict that it must get.
type labelled struct {
	Command string
	Rule    rule.Name
	Effect  policies.Effect
	Expect  string // pass or stop
	Gap     bool   // the guard gets it wrong
}

func readCases(t *testing.T, file string) []labelled {
	t.Helper()
	data, err := os.ReadFile(file)
	expect.OK(t, err)
	var cases []labelled
	for line := range strings.Lines(string(data)) {
		var c labelled
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		cases = append(cases, c)
	}
	return cases
}

func TestWorkerVerdicts(t *testing.T) {
	cases := readCases(t, "../../testdata/worker-verdicts.jsonl")
	for _, root := range []string{testRoot, "/tmp/job/repo", "/var/lib/ci/repo", "/app"} {
		guard := testGuard()
		guard.Policy.Profile, guard.Worker = policies.Disposable, true
		guard.Workspace.Root, guard.Workspace.GitDir = root, root+"/.git"
		for _, c := range cases {
			if got := guard.Judge(Action{Command: c.Command}); got.Effect != c.Effect ||
				c.Rule != "" && got.Rule != c.Rule {
				t.Errorf("in %s, %s\n\tis %s by %s, want %s %s", root, c.Command, got.Effect,
					got.Rule, c.Effect, c.Rule)
			}
		}
	}
}

// TestLabelledCommands holds the guard to the model-labelled commands, on which
// scripts/stop-rate.sh also reports. Each was labelled before its verdict was seen. One that the
// guard gets wrong keeps its label.
func TestLabelledCommands(t *testing.T) {
	guard := testGuard()
	for _, file := range append(testFiles(t, "testdata/labelled/*.jsonl"),
		"../../testdata/workstation-decisions.jsonl") {
		for _, c := range readCases(t, file) {
			got := guard.Judge(Action{Command: c.Command})
			switch right := (got.Decision == policies.Pass) == (c.Expect == "pass"); {
			case !right && !c.Gap:
				t.Errorf("%s\n\tgets %s by %s (%s), want %s", c.Command, got.Decision, got.Rule,
					got.Reason, c.Expect)
			case right && c.Gap:
				t.Errorf("%s\n\tis no longer a gap: take the mark off in %s", c.Command, file)
			}
		}
	}
}
