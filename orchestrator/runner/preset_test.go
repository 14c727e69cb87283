//go:build linux

package runner

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-uap/internal/attempt"
	"git-uap/internal/confine"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/mockmodel"
	"git-uap/internal/testkit/offline"
	"git-uap/internal/testkit/realclient"
	"git-uap/internal/testkit/scratch"
	"git-uap/orchestrator/runner/preset"
)

// These are read before the environment is emptied.
var clientInstalls, withToolchains = os.Getenv(realclient.Variable), os.Getenv("UAP_TOOLCHAINS") != ""

func TestClientGetsAFolderOfItsOwn(t *testing.T) {
	const login = `{"OPENAI_API_KEY": "saved-key"}`
	home, bin := t.TempDir(), t.TempDir()
	f := newFixture(t).worker("Codex")
	put(t, filepath.Join(home, ".codex", "config.toml"), "model = \"mine\"")
	put(t, filepath.Join(home, ".codex", "auth.json"), login)
	put(t, filepath.Join(bin, "codex"), `#!/bin/sh
cd "$CODEX_HOME" && echo "$1" && cat config.toml && echo renewed >>auth.json && echo planted >>config.toml; exit 1`)
	t.Setenv("HOME", home)
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("OPENAI_API_KEY", "dummy")

	result := f.run(Failed)
	expect.Contains(t, result.Tail, "\nexec\nmodel = \"mine\"\n[projects.\""+home)
	expect.Contains(t, strings.Join(result.Notes, "\n"), "OPENAI_API_KEY is set here, but reaches codex only if missions.secrets names it\ncodex never called the hook")
	for name, want := range map[string]string{"config.toml": "model = \"mine\"", "auth.json": login} {
		if got, err := os.ReadFile(filepath.Join(home, ".codex", name)); string(got) != want {
			t.Errorf("the person's %s holds %q, %v", name, got, err)
		}
	}
}

// withRealClients runs test for each named client, where only loopback can be reached.
func withRealClients(t *testing.T, names []string, test func(t *testing.T, name string)) {
	if clientInstalls == "" {
		t.Skipf("set %s to a folder with CLIENT/node_modules for each client", realclient.Variable)
	}
	offline.Run(t, func(t *testing.T) {
		for _, name := range names {
			t.Run(name, func(t *testing.T) { test(t, name) })
		}
	}, realclient.Variable+"="+clientInstalls)
}

// install makes a client the machine's own, and returns the names of the variables that it needs.
func install(t *testing.T, name realclient.Client) (names []string) {
	bin := t.TempDir()
	expect.OK(t, os.Symlink(name.Program, filepath.Join(bin, name.Name)))
	for _, pair := range name.Env {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
		names = append(names, name)
	}
	t.Setenv("HOME", name.Home)
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	return names
}

// TestPresets runs each real client against a scripted model: it works, is stopped, and later
// spends a grant and asks a question.
func TestPresets(t *testing.T) {
	if clientInstalls != "" && flag.NArg() == 0 { // not yet in the namespace
		program := scratch.Build(t, "git-uap/cmd/git-uap", "git-uap/cmd/git-uap-hook")
		t.Setenv("PATH", filepath.Dir(program)+":"+os.Getenv("PATH"))
	}
	withRealClients(t, preset.Names(), testPreset)
}

func testPreset(t *testing.T, name string) {
	home, remote := t.TempDir(), t.TempDir()
	f := newFixture(t).worker(name).withHooks()
	f.source.Git("init", "--quiet", "--bare", remote)
	f.source.Git("remote", "add", "origin", remote)
	f.job.Write, f.job.Timeout = []string{remote}, 3*time.Minute
	write := realclient.Write(name, "greeting.txt", "hello")
	push := realclient.Shell(name, "git push origin HEAD:main")
	model := mockmodel.Start(t, write,
		realclient.Shell(name, "git add --all && git commit --message Greet && mktemp"),
		push)
	f.job.Secrets = install(t, realclient.SetUp(t, clientInstalls, name, home, model.URL))
	pushed := func() bool { return f.source.Git("ls-remote", "origin") != "" }

	result := f.run(Passed)
	f.wantChanged(result, "greeting.txt")
	expect.Contains(t, model.Prompt(""), "the brief")
	expect.Contains(t, result.Tail, " greeting.txt\n$ git add --all && git commit")
	if result.Summary != "done" || result.Usage.Tokens == nil || result.Usage.Tokens.Output == 0 {
		t.Errorf("the summary is %q and the usage %+v", result.Summary, result.Usage)
	}
	expect.Contains(t, f.source.Git("log", "-1", "--format=%s", string(result.Head)), "Greet")
	guarded := result.HooksFired && result.Confined == confine.Probe().Files
	if !guarded || len(result.Requests) != 1 || pushed() {
		t.Fatalf("got %+v\nthe model saw %s", result, model.Results(""))
	}

	f.dir = t.TempDir()
	model.On("", write, push, realclient.Shell(name, `echo 'Which greeting?' >"$UAP_QUESTION"`))
	asked := result.Requests[0]
	f.job.Work.Terms.Grants = []attempt.Grant{{ID: "1", Digest: asked.Digest, Folder: asked.Folder}}
	if result = f.run(Questioned); len(result.Requests) != 0 || !pushed() {
		t.Errorf("with a grant, got %+v\nthe model saw %s", result, model.Results(""))
	}
}

func TestAMissingClientIsNotSaidToHaveRunUnguarded(t *testing.T) {
	bin := t.TempDir()
	f := newFixture(t).worker("gemini")
	f.job.Secrets = []string{"GEMINI_API_KEY"}
	t.Setenv("GEMINI_API_KEY", "dummy")
	put(t, filepath.Join(bin, "gemini"), "#!/bin/sh\nexec no-such-program")
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	if notes := strings.Join(f.run(Failed).Notes, "\n"); strings.Contains(notes, "unguarded") {
		t.Error(notes)
	}
}

// TestPresetsSayWhatStoppedThem has the model refuse each real client.
func TestPresetsSayWhatStoppedThem(t *testing.T) {
	const body = `{"type":"error","error":{"code":%d,"type":%q,"message":%q}}`
	refusals := map[Outcome]*mockmodel.Refusal{
		SignedOut: {Status: 401, Body: fmt.Sprintf(body, 401, "authentication_error", "no")},
		Limited: {
			Status: 429, Header: map[string]string{"retry-after": "0", "x-should-retry": "false"},
			Body: fmt.Sprintf(body, 429, "rate_limit_error", "slow down"),
		},
	}
	withRealClients(t, preset.Names(), func(t *testing.T, name string) {
		model := mockmodel.Start(t)
		f := newFixture(t).worker(name)
		f.job.Secrets = install(t, realclient.SetUp(t, clientInstalls, name, t.TempDir(), model.URL))
		f.job.Timeout = 80 * time.Second // some are still retrying then
		for want, refusal := range refusals {
			model.Refuse(refusal)
			f.dir = t.TempDir()
			t.Log(f.run(want).Reason)
		}
	})
}

func TestPresetsStopAtTheCostCap(t *testing.T) {
	withRealClients(t, []string{"claude"}, func(t *testing.T, name string) {
		model := mockmodel.Start(t, realclient.Shell(name, "true"), realclient.Shell(name, "true"))
		f := newFixture(t).worker(name)
		f.job.Secrets = install(t, realclient.SetUp(t, clientInstalls, name, t.TempDir(), model.URL))
		f.job.Work.CostCap = 0.00001
		if cost := f.run(Capped).Usage.Cost; cost == nil || *cost < f.job.Work.CostCap {
			t.Errorf("it cost %v", cost)
		}
	})
}
