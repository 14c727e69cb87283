package main

import (
	"strings"
	"testing"
)

func TestGitHubHintsLeaveTheTickToActions(t *testing.T) {
	s := newHosted(t, "missions: {worker: 'true'}\nqueue: {checks: none}\n")
	s.pull("own", false, "echo a >a")
	for _, step := range []struct{ script, want string }{
		{"git uap", `Next: git uap mission create --file BACKLOG.md +\(once you`},
		{`printf -- '- [ ] Greet\n  check: true\n' >BACKLOG.md; git uap`, `--file BACKLOG.md +\(it has 1 new task`},
		{"git uap mission create --file BACKLOG.md", "Next: wait for GitHub Actions"},
		{"git uap", `Next: git uap mission list +\(it asks how far GitHub Actions`},
		{"git uap queue add own; git uap queue list --json", `"hint": "wait for GitHub Actions"`},
		{"git uap status --json", `"hint": "wait for GitHub Actions"`},
		{"git uap doctor", "the last runs on GitHub Actions"},
	} {
		out := s.sh(step.script)
		if s.find(out, step.want); strings.Contains(out, "uap run") || strings.Contains(out, "--until-idle") {
			t.Errorf("%s sends the user to a tick of their own:\n%s", step.script, out)
		}
	}
	s.find(s.sh("rm -r .github; git uap; git uap status --json"), `(?s)Next: git uap run .*"hint": "git uap run"`)
}
