package guard

import (
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
	"git-uap/policies"
	"git-uap/policies/guard/rule"
)

const ownPolicy = `
wrappers: with-env
programs:
  - program: ship
    values: [-e|--env]
    rules:
      - {verb: status, is: reads}
      - {flag: --env=prod*, is: production}
    default: deploy
  - program: git
    rules:
      - {verb: push, arg: "scratch/*", is: edits}
tools:
  - {tool: "mcp__db__{get,list}_*", is: reads}
  - {tool: mcp__db__*, is: database-change}
rules:
  - {name: production, effect: refused, reason: it touches production, advice: use staging}
`

func TestARepositorysOwnRules(t *testing.T) {
	guard := testGuard()
	policy, err := policies.Parse([]byte("profile: workstation" + ownPolicy))
	expect.OK(t, err)
	guard.Policy = policy
	for line, want := range map[string]string{
		"./bin/ship status":                     "reads",
		"./ship status":                         "reads",
		"ship -e staging":                       "deploy",
		"with-env -q ship -e production":        "production",
		"python3 tools/ship -e staging":         "deploy",
		"bash -e tools/ship -e staging":         "deploy",
		". tools/ship -e staging":               "deploy",
		"git push origin scratch/a":             "edits",
		"git push origin main":                  "git-push",
		"git push --no-verify origin scratch/a": "self-protection",
	} {
		expectRule(t, guard, line, want)
	}
	if got := guard.Judge(Action{Command: "ship --env prod"}); got.Decision != policies.Refuse ||
		got.Advice != "use staging" {
		t.Errorf("the policy's own rule gives %+v", got)
	}
	for tool, want := range map[string]rule.Name{"mcp__db__list_tables": "reads",
		"mcp__db__execute": "database-change", "mcp__web__get": "unknown"} {
		if got := guard.Judge(Action{Tool: tool}); got.Rule != want {
			t.Errorf("%s is %s, want %s", tool, got.Rule, want)
		}
	}
}

func TestMistakesInOwnRulesAreNamed(t *testing.T) {
	for policy, want := range map[string]string{
		"programs: [{program: a, default: deplyo}]":                                `no rule named "deplyo"`,
		"programs: [{program: a, rules: [{verbs: b, is: reads}]}]":                 "verbs",
		"programs: [{program: a, rules: [{verb: b}]}]":                             `needs "is"`,
		"programs: [{program: a, rules: [{flag: force, is: deploy}]}]":             "does not begin with a dash",
		"programs: [{program: a, rules: [{verb: '[b', is: reads}]}]":               "not a valid glob",
		"programs: [{program: a, writes: third}]":                                  `"third" is not`,
		"programs:\n-\n- {program: a, default: reads}\n- {program: b, default: c}": "line 4: program b: there is no rule",
		"\nrules: [{name: a}, {name: a}]":                                          `line 2: there is already a rule named "a"`,
		"programs: [{default: reads}]":                                             "names no program",
		"tools: [{tool: a, is: nothing}]":                                          `"nothing"`,
		"tools: [{tool: 'mcp__{a,b', is: deploy}]":                                 "not a valid glob",
		"rules: [{name: git-push}]":                                                "already a rule named",
		"rules: [{reason: a}]":                                                     "needs a name",
		"decide:\n  git-push: pass\n  git-psuh: pass":                              `line 3: decide: there is no rule named "git-psuh"`,
		"decide: {self-protection: pass}":                                          "a refusal cannot be changed",
		"decide: {git-push: refuse}":                                               "is not one of",
		"decide: {git-push: }":                                                     "needs pass or ask",
		"rules: [{name: a, effect: bad}]":                                          `"bad" is not one of`,
	} {
		if _, err := policies.Parse([]byte(policy)); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %s", policy, err, want)
		}
	}
}
