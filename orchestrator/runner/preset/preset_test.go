//go:build linux || darwin

package preset

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/problem"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/mockmodel"
	"git-uap/internal/testkit/realclient"
	"git-uap/internal/testkit/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }

// newHome makes a home folder with the files, where each client is the shell script.
func newHome(t *testing.T, script string, contents map[string]string) string {
	home := t.TempDir()
	for name, content := range contents {
		put(t, filepath.Join(home, name), content)
	}
	for _, name := range Names() {
		put(t, filepath.Join(home, "bin", name), "#!/bin/sh\n"+script)
	}
	t.Setenv("HOME", home)
	t.Setenv("PATH", filepath.Join(home, "bin")+":"+os.Getenv("PATH"))
	return home
}

func put(t *testing.T, path, content string) {
	expect.OK(t, atomicfile.Write(path, []byte(content), 0o700))
}

// open returns a session, and a function that reads all that its job can see.
func open(t *testing.T, w *Worker) (*Session, func() string) {
	at := Place{Home: t.TempDir(), Clone: "/clone", Temp: "/temp"}
	session, err := w.Open(t.Context(), at)
	expect.OK(t, err)
	t.Cleanup(session.Close)
	return session, func() string {
		seen := slices.Clone(session.Env)
		paths, _ := fs.Glob(os.DirFS(at.Home), "*/*")
		for _, path := range paths {
			data, _ := os.ReadFile(filepath.Join(at.Home, path)) // a draft may have gone
			seen = append(seen, string(data))
		}
		return strings.Join(seen, "\n")
	}
}

func TestCheckNamesTheLoginOrTheNextStep(t *testing.T) {
	const (
		settings = ".claude/settings.json"
		config   = ".codex/config.toml"
		google   = `{"security": {"auth": {"selectedType": "oauth-personal"}}}`
		provider = "model_provider = 'mine'\n[model_providers.mine]\nenv_key = 'MY_KEY'"
	)
	type saved = map[string]string
	for _, c := range []struct {
		worker, set, secret string
		files               saved
		want                string
	}{
		{"claude", "", "", nil, "can use\nhint: run `claude setup-token`"},
		{"claude", "ANTHROPIC_API_KEY", "", nil, "hint: add ANTHROPIC_API_KEY to missions.secrets"},
		{"claude", "", "ANTHROPIC_API_KEY", nil, "hint: set ANTHROPIC_API_KEY where the tick runs"},
		{"claude", "ANTHROPIC_API_KEY", "ANTHROPIC_API_KEY", nil, "uses ANTHROPIC_API_KEY"},
		{"claude", "", "", saved{settings: "\ufeff" + `{"apiKeyHelper": "x"}`}, "uses the apiKeyHelper"},
		{"claude", "", "", saved{settings: `{"env": {"CLAUDE_CODE_USE_VERTEX": 1}}`}, "uses CLAUDE_"},
		{"claude", "", "", saved{settings: `{"env": {"CLAUDE_CODE_USE_VERTEX": "0"}}`}, "no login"},
		{"claude", "", "", saved{settings: `{"env"`}, "settings.json: it is not JSON"},
		{"claude", "", "", saved{".claude.json": `{"primaryApiKey": "k"}`}, "uses your Console key"},
		{"claude -p", "", "", nil, "no login"},
		{"claude -p --settings=mine.json", "", "", nil, "uses what its command gives it"},
		{"A=1 claude -p", "", "", nil, "no login"},
		{"codex", "", "", nil, "hint: run `codex login`"},
		{"codex", "OPENAI_API_KEY", "OPENAI_API_KEY", nil, "uses OPENAI_API_KEY"},
		{"codex", "", "", saved{config: provider}, "takes its key from MY_KEY, which no job gets"},
		{"codex", "MY_KEY", "MY_KEY", saved{config: provider}, "uses the provider mine"},
		{"codex", "", "", saved{config: "model_provider = 'ollama'"}, "uses the provider ollama"},
		{"codex", "", "", saved{".codex/auth.json": `{"OPENAI_API_KEY": "k"}`}, "uses your saved"},
		{"codex", "", "", saved{
			".codex/auth.json": `{"OPENAI_API_KEY": "stale"}`,
			config:             "cli_auth_credentials_store = 'keyring'",
		}, "no login"},
		{"gemini", "", "", saved{".gemini/settings.json": google}, "hint: set GEMINI_API_KEY"},
		{"copilot", "", "", nil, "hint: make a fine-grained GitHub token"},
		{"copilot", "GH_TOKEN", "GH_TOKEN", nil, "uses GH_TOKEN"},
		{"opencode", "", "", nil, "hint: save an API key"},
		{"opencode", "GROQ_API_KEY", "GROQ_API_KEY", nil, "uses GROQ_API_KEY"},
		{"pi", "OPENAI_API_KEY", "", nil, "hint: add OPENAI_API_KEY to missions.secrets"},
		{"pi", "", "", saved{".pi/agent/models.json": `{"providers": {"m": {}}}`}, "uses a provider"},
		{"gemini", "", "", saved{".gemini/.env": "export GEMINI_API_KEY='k'\r\n"}, "uses GEMINI_API"},
		{"gemini", "", "", saved{
			".gemini/settings.json": google, ".gemini/oauth_creds.json": `{"refresh_token": "r"}`,
		}, "uses your Google login"},
	} {
		t.Run(c.worker, func(t *testing.T) {
			newHome(t, "", c.files)
			if c.set != "" {
				t.Setenv(c.set, "dummy")
			}
			kind, err := Find(c.worker, []string{c.secret}).Check(t.Context())
			got := "uses " + kind
			if err != nil {
				got = problem.Explain(err)
			}
			if !strings.Contains(got, c.want) {
				t.Errorf("with %v, got %q, want %q", c.files, got, c.want)
			}
		})
	}
}

func TestCommands(t *testing.T) {
	const stream = " --output-format stream-json --verbose"
	capped := Launch{Confined: true, CostCap: 2.5}
	for line, want := range map[string]string{
		"claude -p --model x":          "claude" + stream + " --max-budget-usd 2.5 -p --model x",
		"A=1 /opt/claude -p":           "A=1 /opt/claude" + stream + " --max-budget-usd 2.5 -p",
		"claude -p >NOTES":             "claude --max-budget-usd 2.5 -p >NOTES",
		"claude -p --max-budget-usd=9": "claude" + stream + " -p --max-budget-usd=9",
		"codex -m x exec -":            "codex -m x exec --json -",
		"codex review":                 "codex review",
		"gemini -o text":               "gemini -o text",
		"copilot --output-format text": "copilot --max-ai-credits 250 --output-format text",
		"opencode":                     "opencode run --format json --auto",
		"pi":                           "pi --mode json --print",
	} {
		if got := Find(line, nil).Command(capped); got != want {
			t.Errorf("%q became %q, want %q", line, got, want)
		}
	}
}

func TestCodexKeepsItsSandboxWhereNothingElseHoldsIt(t *testing.T) {
	for confined, want := range map[bool]string{false: "workspace-write", true: "danger-full-access"} {
		if got := Find("codex", nil).Command(Launch{Confined: confined}); !strings.Contains(got, want) {
			t.Errorf("%q lacks %s", got, want)
		}
	}
}

func TestProvidersLoginsAreLentWithoutRefreshTokens(t *testing.T) {
	const saved = `{"a": {"type": "api", "key": "the-key"},
"b": {"type": "oauth", "access": "live-access", "refresh": "works-once", "expires": 9e12},
"c": {"type": "oauth", "access": "dead-access", "refresh": "works-once", "expires": 1}}`
	for name, path := range map[string]string{
		"pi": ".pi/agent/auth.json", "opencode": ".local/share/opencode/auth.json",
	} {
		newHome(t, "", map[string]string{path: saved})
		session, seen := open(t, Find(name, nil))
		for value, lent := range map[string]bool{
			"the-key": true, "live-access": true, "dead-access": false, "works-once": false,
		} {
			if strings.Contains(seen(), value) != lent || slices.Contains(session.Secrets(), value) != lent {
				t.Errorf("%s: %s in %s", name, value, seen())
			}
		}
	}
}

func TestAJobIsLentEachAccessTokenAndNoRefreshToken(t *testing.T) {
	for _, name := range []string{"claude", "codex"} {
		home := newHome(t, "", nil)
		first, second := mockmodel.NewTokens(time.Hour), mockmodel.NewTokens(time.Hour)
		realclient.SaveLogin(t, name, home, first)
		session, seen := open(t, Find(name, nil))
		if got := seen(); !strings.Contains(got, first.Access) || strings.Contains(got, first.Refresh) {
			t.Errorf("%s sees %s", name, got)
		}
		realclient.SaveLogin(t, name, home, second)
		for start := time.Now(); !strings.Contains(seen(), second.Access); time.Sleep(shortPause) {
			if time.Since(start) > time.Minute {
				t.Fatalf("%s never got the new token", name)
			}
		}
		secrets := fmt.Sprint(session.Secrets())
		if !strings.Contains(secrets, first.Access) || !strings.Contains(secrets, second.Access) {
			t.Errorf("%s's secrets are %s", name, secrets)
		}
	}
}

func TestManyJobsRenewALoginOnce(t *testing.T) {
	home := newHome(t, `echo "$2 $ANTHROPIC_API_KEY" >>calls; cp ../next/.claude/.cred* .`, nil)
	t.Setenv("ANTHROPIC_API_KEY", "would-come-first")
	realclient.SaveLogin(t, "claude", home, mockmodel.NewTokens(-time.Hour))
	realclient.SaveLogin(t, "claude", filepath.Join(home, "next"), mockmodel.NewTokens(time.Hour))
	var jobs sync.WaitGroup
	for range 5 {
		jobs.Go(func() {
			if _, err := Find("claude", nil).Check(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	jobs.Wait()
	if calls, err := os.ReadFile(claude.inHome("calls")); string(calls) != "/usage \n" {
		t.Errorf("the client was called as %q, %v", calls, err)
	}
}

func TestALoginThatIsNotRenewedServesUntilItEnds(t *testing.T) {
	home := newHome(t, "exit 1", nil)
	for name, hint := range map[string]string{"claude": "claude auth login", "codex": "codex login"} {
		realclient.SaveLogin(t, name, home, mockmodel.NewTokens(3*time.Minute))
		if _, err := Find(name, nil).Check(t.Context()); err != nil {
			t.Error(err)
		}
		realclient.SaveLogin(t, name, home, mockmodel.NewTokens(-time.Minute))
		_, err := Find(name, nil).Check(t.Context())
		if !strings.Contains(fmt.Sprint(err), "expired") || !strings.Contains(problem.HintOf(err), hint) {
			t.Errorf("got %v", err)
		}
	}
}
