package guard

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/policies"
	"git-uap/policies/guard/rule"
)

func TestMain(m *testing.M) { scratch.Main(m) }

// cloneGuard judges in a real repository, which an archive's file named setup makes out of its
// other files. That is a script of the test's own. What is judged is never run.
func cloneGuard(t *testing.T, archive *txtar.Archive) Guard {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	expect.OK(t, err)
	root := filepath.Join(home, "project")
	var setup string
	for _, file := range archive.Files {
		if file.Name == "setup" {
			setup = string(file.Data)
		} else if err := txtar.Write(&txtar.Archive{Files: []txtar.File{file}}, root); err != nil {
			t.Fatal(err)
		}
	}
	const start = `git init -q -b main; git add -A; git commit -qm Start
		git remote add origin git@github.com:acme/shop.git; git update-ref refs/remotes/origin/main main`
	cmd := exec.Command("sh", "-ec", start+"\n"+setup)
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("setup: %v\n%s", err, output)
	}
	guard := Guard{Policy: policies.Default(), Workspace: LocalWorkspace(root, root+"/.git")}
	guard.Workspace.Home, guard.Workspace.Temp = home, []string{"/var/tmp"}
	guard.Workspace.Env = []string{
		"PATH=/usr/bin:/bin", "EDITOR=vi", "TRACKER_API_TOKEN=placeholder",
	}
	if data, err := os.ReadFile(filepath.Join(root, "policy.yaml")); err == nil {
		if guard.Policy, err = policies.Parse(data); err != nil {
			t.Fatal(err)
		}
	}
	return guard
}

// TestInClones reads lines as [TestLines] does, from the top of each archive. The heading "pass"
// stands for any rule that passes, and one may go on with text that the reason must hold. "TOOL
// {JSON}" is a tool's call.
func TestInClones(t *testing.T) {
	for _, file := range testFiles(t, "testdata/clones/*.txtar") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(file)
			expect.OK(t, err)
			guard := cloneGuard(t, archive)
			for _, e := range parseExamples(string(archive.Comment)) {
				action := Action{Command: e.line}
				if tool, input, _ := strings.Cut(e.line, " "); strings.HasPrefix(input, "{") &&
					json.Valid([]byte(input)) {
					action = Action{Tool: tool, Input: json.RawMessage(input)}
				}
				got := guard.Judge(action)
				want, reason, _ := strings.Cut(e.rule, " ")
				right := string(got.Rule) == want || string(got.Decision) == want
				if !right || !strings.Contains(got.Reason, reason) {
					t.Errorf("%s\n\tgets %s by %s (%s), want %s", e.line, got.Decision, got.Rule,
						got.Reason, e.rule)
				}
			}
		})
	}
}

func TestOwnBranchAndTalkCanBeDecided(t *testing.T) {
	base := cloneGuard(t, txtar.Parse([]byte("-- a --\n-- setup --\ngit switch -qc topic")))
	type names = []rule.Name
	type decide = map[rule.Name]policies.Decision
	lines := []string{
		"git push", "gh pr create --fill", "git push origin main", "git push -f",
		"git push -f origin main",
	}
	for name, c := range map[string]struct {
		change func(*Guard)
		want   string
	}{
		"by default": {func(*Guard) {}, "pass pass ask ask ask"},
		"a worker":   {func(g *Guard) { g.Worker = true }, "ask ask ask ask ask"},
		"disposable": {func(g *Guard) { g.Policy.Profile = policies.Disposable },
			"ask ask ask ask ask"},
		"told to ask": {func(g *Guard) {
			g.Policy.Decide = decide{"own-branch": "ask",
				"forge-talk": "ask"}
		}, "ask ask ask ask ask"},
		"told to pass": {func(g *Guard) { g.Policy.Decide = decide{"git-push": "pass"} },
			"pass pass pass ask ask"},
		"narrow allowed": {func(g *Guard) { g.Allowed = names{"own-branch", "force-push"} },
			"pass pass ask pass ask"},
		"wide allowed": {
			func(g *Guard) {
				g.Policy.Decide, g.Allowed = decide{"own-branch": "ask"}, names{"git-push"}
			},
			"pass pass pass ask ask",
		},
	} {
		guard := base
		c.change(&guard)
		var got []string
		for _, line := range lines {
			got = append(got, string(guard.Judge(Action{Command: line}).Decision))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestTalkThatHoldsACredentialStops(t *testing.T) {
	token := "ghp_" + "R8x2LkQ9vTn4WbZ7cYd1FhJ6sMp3AeG5uXo0"
	guard := cloneGuard(t, txtar.Parse([]byte("-- leaky --\nuse "+token+"\n-- clean --\nuse it\n")))
	for _, line := range []string{
		"gh pr comment 1 --body-file FILE", `gh pr comment 1 --body "$(cat FILE)"`,
		"gh api repos/acme/shop/issues -F body=@FILE",
	} {
		expectRule(t, guard, strings.Replace(line, "FILE", "leaky", 1), "secrets")
		expectRule(t, guard, strings.Replace(line, "FILE", "clean", 1), "forge-talk")
	}
	expectRule(t, guard, "gh pr comment 1 --body 'use "+token+"'", "secrets")
}

func TestAWorkersDeployAsksIfTheMakefileHasOne(t *testing.T) {
	guard := cloneGuard(t, txtar.Parse([]byte("-- site/Makefile --\ndeploy:\n\tacme-sites .\n")))
	guard.Worker = true
	expectRule(t, guard, "cd site && make deploy", "deploy")
	expectRule(t, guard, "make deploy", "unknown")
}

func TestNoVerdictShowsASecretThatAMakefileIncludes(t *testing.T) {
	guard := cloneGuard(t, txtar.Parse([]byte(`-- .env --
export HOST=api.example.com
ADMIN_PASSWORD="correct-horse"
-- Makefile --
include .env
purge:
	curl -d $(ADMIN_PASSWORD) https://$(HOST)/purge
`)))
	verdict := guard.Judge(Action{Command: "make purge"})
	shown := fmt.Sprint(verdict.Parts)
	if !strings.Contains(verdict.Reason, "api.example.com") || strings.Contains(shown, "horse") {
		t.Errorf("got %s", shown)
	}
}
