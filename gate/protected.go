package gate

import (
	"path"
	"slices"
	"strings"

	"git-uap/policies"
)

// guarded are the paths that steer agents or hold them in check. They are matched in
// lower case, since a file system that ignores case would read .UAP as .uap.
var guarded = [...]struct {
	what  string
	globs policies.Globs
}{
	{"a CI workflow", policies.Globs{
		".github/workflows", ".github/actions", ".gitlab-ci.yml", ".circleci", ".buildkite",
		".gitea/workflows", ".forgejo/workflows", ".travis.yml", "azure-pipelines.yml",
		"bitbucket-pipelines.yml", "jenkinsfile",
	}},
	{"git hook configuration", policies.Globs{
		".husky", ".githooks", ".lefthook", "{.config/,.,}lefthook{,-local}.{yml,yaml,toml,json}",
		".pre-commit-config.{yml,yaml}",
	}},
	{"agent configuration", policies.Globs{
		"**/.{claude,codex,gemini,cursor,opencode,pi,agents}",
		".github/{hooks,copilot,agents,instructions}", "opencode.json{,c}", ".mcp.json",
		"{agents,claude,gemini}.md", ".cursorrules", ".github/copilot-instructions.md",
	}},
	{"the code owners", policies.Globs{"{,.github/,.gitlab/,docs/}codeowners"}},
}

func checkProtected(s *subject) []Finding {
	var findings []Finding
	for _, f := range s.files {
		if what := protection(f, s.policy.Protected); what != "" {
			finding := Finding{
				Path: f.path, Message: f.verb() + " " + what, content: f.fingerprint(),
			}
			from, _, _ := f.changedSpan()
			if f.old.exists() && f.new.text != "" && f.old.hash != f.new.hash {
				finding = finding.at(f.path, f.new.blob, min(from, len(f.new.text)-1))
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// protection says what a protected file is, and returns "" for any other.
func protection(f file, listed policies.Globs) string {
	if isPolicy(f.path) {
		return "the policy"
	}
	lower := strings.ToLower(f.path)
	for _, g := range guarded {
		if g.globs.Match(lower) {
			return g.what
		}
	}
	// Below the root, case tells the AGENTS.md that instructs agents from a page about them.
	if slices.Contains([]string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"}, path.Base(f.path)) {
		return "agent configuration"
	}
	if listed.Match(f.path) {
		return "a path that the policy protects"
	}
	isAttributes := path.Base(f.path) == attributesFile
	if isAttributes && !slices.Equal(parseAttributes(f.old.text), parseAttributes(f.new.text)) {
		return "attributes that excuse files from the gate"
	}
	return ""
}

func isPolicy(file string) bool { return policies.Globs{".uap"}.Match(strings.ToLower(file)) }

// IsPolicyChange reports whether all that a finding says is that the policy changes.
func (f Finding) IsPolicyChange() bool { return f.Check == Protected && isPolicy(f.Path) }

// yieldsToQueueing reports whether a person who reads a change and lets it land thereby accepts a
// finding. The policy takes a waiver of its own, since it decides what else is ever asked.
func (f Finding) yieldsToQueueing() bool { return f.Check == Protected && !isPolicy(f.Path) }
