// Package realclient points installed agent clients at a mock model, for tests. Use it only under
// offline.Run.
package realclient

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"git-uap/internal/fspath"
	"git-uap/internal/testkit/expect"
)

// Variable names the folder that holds CLIENT/node_modules for each client. Setting it opts in to
// the tests.
const Variable = "UAP_CLIENTS"

// Names lists the clients that can be run.
func Names() []string { return []string{"claude", "codex", "gemini", "copilot", "opencode", "pi"} }

// Client is an installed client whose home is set up to use a mock model.
type Client struct {
	Name, Program, Home string
	// Env holds the KEY=value pairs that lead it to the model, with a dummy key.
	Env []string

	tb testing.TB
}

// SetUp finds a client below installs, and writes its user configuration into home.
func SetUp(tb testing.TB, installs, name, home, modelURL string) Client {
	tb.Helper()
	c := Client{Name: name, Home: home, tb: tb}
	program := ".bin/" + name
	switch name {
	case "claude":
		program = "@anthropic-ai/claude-code-linux-*/claude" // the launcher needs an install script
		c.Env = []string{
			"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=dummy",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		}
	case "codex":
		c.Env = []string{"OPENAI_API_KEY=dummy"}
		c.write(".codex/config.toml", `model = "gpt-5.5"
model_provider = "mock"
model_providers.mock.name = "mock"
model_providers.mock.base_url = "%s/v1"
model_providers.mock.wire_api = "responses"
model_providers.mock.env_key = "OPENAI_API_KEY"
`, modelURL)
	case "gemini":
		c.Env = []string{
			"GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_API_KEY=dummy",
			"GEMINI_MODEL=gemini-2.5-pro",
		}
		c.write(".gemini/settings.json", `{"security": {"auth": {"selectedType": "gemini-api-key"}},
"privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false}}`)
	case "copilot":
		c.Env = []string{
			"COPILOT_OFFLINE=true", "COPILOT_MODEL=gpt-4.1",
			"COPILOT_PROVIDER_BASE_URL=" + modelURL + "/v1", "COPILOT_PROVIDER_API_KEY=dummy",
		}
	case "opencode":
		program = "opencode-linux-*/bin/opencode"
		c.Env = []string{
			"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
			"npm_config_offline=true",
		}
		c.write(".config/opencode/opencode.json", `{"model": "mock/mock", "autoupdate": false,
"provider": {"mock": {"npm": "@ai-sdk/openai-compatible",
"options": {"baseURL": "%s/v1", "apiKey": "dummy"}, "models": {"mock": {}}}}}`, modelURL)
	case "pi":
		c.Env = []string{"PI_OFFLINE=1"}
		c.write(".pi/agent/settings.json", `{"defaultProvider": "mock", "defaultModel": "mock"}`)
		c.write(".pi/agent/models.json", `{"providers": {"mock": {"baseUrl": "%s/v1",
"api": "openai-completions", "apiKey": "dummy", "models": [{"id": "mock"}]}}}`, modelURL)
	}
	found, _ := filepath.Glob(filepath.Join(installs, name, "node_modules", program))
	if len(found) == 0 {
		tb.Fatalf("%s is not installed in %s", name, filepath.Join(installs, name))
	}
	c.Program = found[0]
	return c
}

// Command prepares the client to run in dir, with an environment that holds only what it needs.
func (c Client) Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.Program, args...)
	cmd.Dir, cmd.WaitDelay = dir, 5*time.Second
	cmd.Env = append([]string{
		"HOME=" + c.Home, "PATH=" + os.Getenv("PATH"), "TMPDIR=" + c.tb.TempDir(),
		"SHELL=/bin/bash", "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
	}, c.Env...)
	return cmd
}

// Headless returns the arguments that run one prompt with the client's own permission prompts out
// of the way.
func (c Client) Headless(prompt string) []string {
	return map[string][]string{
		"claude": {"-p", prompt, "--permission-mode", "manual",
			"--allowedTools", "Bash,Write,Edit,Read,Agent"},
		"codex":    {"exec", prompt, "-s", "danger-full-access"},
		"gemini":   {"-p", prompt, "--yolo"},
		"copilot":  {"-p", prompt, "--allow-all-tools"},
		"opencode": {"run", prompt},
		"pi":       {"-p", prompt},
	}[c.Name]
}

// write adds to a file in the client's home.
func (c Client) write(path, format string, args ...any) {
	c.tb.Helper()
	path = filepath.Join(c.Home, path)
	expect.OK(c.tb, os.MkdirAll(filepath.Dir(path), 0o755))
	expect.OK(c.tb, fspath.Append(path, fmt.Sprintf(format, args...), 0o600))
}
