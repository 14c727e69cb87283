// Package agentenv names the environment variables that say who is acting, and the user's own
// folders. git uap reads them to keep a person's key from an agent, and the guard refuses a command
// that changes them.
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

// PersonFile is in a clone's private folder, and holds the public key of whoever ran init there.
const PersonFile = "person.pub"

// The user's own folders below a home, unless XDG_CONFIG_HOME or XDG_STATE_HOME moves them.
const (
	UsualKeysDir  = ".config/git-uap"
	UsualStateDir = ".local/state/git-uap"
)

// KeysDir returns the folder of the keys that belong to this user and to no repository.
// The personal policy is there too.
func KeysDir() (string, error) { return userDir("XDG_CONFIG_HOME", UsualKeysDir) }

// StateDir returns the folder of what is kept for this user outside every repository: saved work,
// and the requests of folders that have no ledger. Agents and jobs may neither read nor change it.
func StateDir() (string, error) { return userDir("XDG_STATE_HOME", UsualStateDir) }

func userDir(variable, usual string) (string, error) {
	if moved := os.Getenv(variable); filepath.IsAbs(moved) {
		return filepath.Join(moved, filepath.Base(usual)), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, usual), nil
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
