package realclient

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"git-uap/internal/atomicfile"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/mockmodel"
)

// LoginFile returns where Claude or Codex keeps a subscription, from the home folder.
func LoginFile(name string) string {
	files := map[string]string{"claude": ".claude/.credentials.json", "codex": ".codex/auth.json"}
	return files[name]
}

// SaveLogin writes a subscription into home, as Claude or Codex would.
func SaveLogin(tb testing.TB, name, home string, tokens mockmodel.Tokens) {
	tb.Helper()
	saved := fmt.Appendf(nil, `{"claudeAiOauth": {"accessToken": %q, "refreshToken": %q,
"expiresAt": %d, "scopes": ["user:inference", "user:profile"], "subscriptionType": "max"}}`,
		tokens.Access, tokens.Refresh, tokens.Expires.UnixMilli())
	if name == "codex" {
		saved = fmt.Appendf(nil, `{"auth_mode": "chatgpt", "OPENAI_API_KEY": null, "tokens":
{"id_token": %q, "access_token": %[1]q, "refresh_token": %q, "account_id": "account"},
"last_refresh": %q}`, tokens.Access, tokens.Refresh, time.Now().Format(time.RFC3339))
	}
	expect.OK(tb, atomicfile.Write(filepath.Join(home, LoginFile(name)), saved, 0o600))
}

// WithoutKey returns Claude or Codex set up to reach the model with whatever login it finds,
// and to renew a subscription there.
func (c Client) WithoutKey(model *mockmodel.Model) Client {
	c.tb.Helper()
	if c.Name == "claude" {
		proxy, certificate := model.StandIn(c.tb, "platform.claude.com")
		c.Env = []string{
			"ANTHROPIC_BASE_URL=" + model.URL, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
			"HTTPS_PROXY=" + proxy, "NO_PROXY=127.0.0.1", "NODE_EXTRA_CA_CERTS=" + certificate,
		}
		return c
	}
	c.Env = []string{"CODEX_REFRESH_TOKEN_URL_OVERRIDE=" + model.URL + "/oauth/token"}
	config := fmt.Appendf(nil, `model = "gpt-5.5"
model_provider = "mock"
chatgpt_base_url = "%s/backend-api"
[model_providers.mock]
name = "mock"
base_url = "%[1]s/v1"
wire_api = "responses"
requires_openai_auth = true
`, model.URL)
	file := filepath.Join(c.Home, ".codex/config.toml")
	expect.OK(c.tb, atomicfile.Write(file, config, 0o600))
	return c
}
