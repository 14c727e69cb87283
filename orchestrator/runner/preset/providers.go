package preset

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/text"
)

// providerKeys are the commonest variables of the clients that work with any provider.
var providerKeys = []string{
	"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "OPENROUTER_API_KEY",
}

var (
	providerVariable = text.Pattern(`_API_KEY$|_TOKEN$|^AWS_|^GOOGLE_`)
	ownProvider      = text.Pattern(`"providers?"\s*:\s*\{\s*"`)
	// A key in the settings may also be a placeholder, a variable's name or a command.
	keyInSettings = text.Pattern(`"apiKey"\s*:\s*"([\w.-]{16,})"`)
	variableName  = text.Pattern(`^[A-Z_][A-Z\d_]*$`)
)

// providerLogin finds a login for opencode or pi, which both save one for each provider in a
// file. It also returns what the job gets of that file.
func providerLogin(w *Worker, path string) (login, []byte, error) {
	saved, err := readJSON[map[string]savedLogin](path)
	if err != nil {
		return login{}, nil, err
	}
	var found login
	lent := map[string]savedLogin{}
	for _, provider := range list.Keys(saved) {
		if entry := saved[provider]; entry.lend(provider) {
			lent[provider] = entry
			found.secrets = append(found.secrets, entry.secrets()...)
			found.kind = cmp.Or(found.kind, "your saved login for "+provider)
		}
	}
	for _, name := range w.secrets {
		if providerVariable().MatchString(name) {
			found.kind = cmp.Or(found.kind, w.givenLogin(name).kind)
		}
	}
	settings, err := w.readSettings()
	if err != nil {
		return login{}, nil, err
	}
	for _, name := range list.Keys(settings) {
		if strings.Contains(name, ".json") && ownProvider().Match(settings[name]) {
			found.kind = cmp.Or(found.kind, "a provider of your "+name)
		}
		for _, key := range keyInSettings().FindAllStringSubmatch(string(settings[name]), -1) {
			if !variableName().MatchString(key[1]) {
				found.secrets = append(found.secrets, key[1])
			}
		}
	}
	file, err := json.Marshal(lent)
	return found, file, err
}

// savedLogin is a provider's entry. Each provider adds fields of its own.
type savedLogin map[string]json.RawMessage

func (s savedLogin) text(field string) (value string) {
	_ = json.Unmarshal(s[field], &value) // a field that is missing, or no string, is empty
	return value
}

// lend takes out a subscription's refresh token, and reports whether the rest works now.
// GitHub's works many times, and stays.
func (s savedLogin) lend(provider string) bool {
	if s.text("type") != "oauth" || strings.HasPrefix(provider, "github-copilot") {
		return true
	}
	s["refresh"] = json.RawMessage(`""`)
	var expires float64 // in Unix milliseconds
	return json.Unmarshal(s["expires"], &expires) == nil && int64(expires) > time.Now().UnixMilli()
}

func (s savedLogin) secrets() (values []string) {
	for _, field := range []string{"key", "token", "access", "refresh"} {
		if value := s.text(field); value != "" && !variableName().MatchString(value) {
			values = append(values, value)
		}
	}
	return values
}
