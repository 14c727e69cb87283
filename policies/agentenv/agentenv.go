// Package agentenv names the environment variables that say who is acting, and the folder of the user's keys.
// git uap reads them to keep a person's key from an agent, and the guard refuses a command that changes them.
package agentenv

import (
	"os"
	"path/filepath"
	"slices"
)

const (
	// Principal chooses a named agent's key.
	Principal = "UAP_PRINCIPAL"
	// RunnerKey holds the runner's private key where there is no lasting disk.
	RunnerKey = "UAP_RUNNER_KEY"
)

// UsualKeysDir is [KeysDir] below a home, unless XDG_CONFIG_HOME moves it.
const UsualKeysDir = ".config/git-uap"

// KeysDir returns the folder of the keys that belong to this user and to no repository.
func KeysDir() (string, error) {
	if config := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(config) {
		return filepath.Join(config, filepath.Base(UsualKeysDir)), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, UsualKeysDir), nil
}

var markers = []string{
	"CLAUDECODE", "CODEX_THREAD_ID", "CODEX_CI", "CODEX_SANDBOX", "GEMINI_CLI", "COPILOT_CLI",
	"OPENCODE", "PI_CODING_AGENT", "CURSOR_AGENT", "AI_AGENT", Principal,
}

// IsMarker reports whether a variable tells an agent's shell from a person's.
func IsMarker(name string) bool { return slices.Contains(markers, name) }

// Marker returns the variable that marks this process as an agent's, or "".
// It is a hint: a command can unset it.
func Marker() string {
	for _, name := range markers {
		if os.Getenv(name) != "" {
			return name
		}
	}
	return ""
}
