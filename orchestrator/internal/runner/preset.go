package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"git-uap/internal/atomicfile"
)

// client is an agent client that the runner knows how to start with nobody present.
//
// A client must write to its own folder, where a worker could leave settings that the person's
// next session would run. So each job gets a new folder, with copies of the person's settings.
type client struct {
	name    string
	command string // takes the brief on standard input

	homeVariable string // moves the client's folder
	folder       string // its usual name, in the home folder
	nested       bool   // the variable names the folder's parent
	settings     []string
	login        string // linked and not copied, since a client replaces its token as it goes
	keyVariables []string

	tempVariable string   // names its temporary folder, if TMPDIR does not
	variables    []string // whatever else it needs to run with nobody present, as NAME=value
	// trustFile is the TOML file of its folder in which the clone must be a trusted project, if there is one.
	trustFile string
}

var clients = []client{{
	name: "claude",
	command: "claude --print --permission-mode acceptEdits " +
		"--allowedTools Bash,Read,Write,Edit,NotebookEdit,Grep,Glob,Agent,Monitor,WebFetch,WebSearch",
	homeVariable: "CLAUDE_CONFIG_DIR", folder: ".claude",
	settings: []string{"settings.json", "CLAUDE.md"}, login: ".credentials.json",
	keyVariables: []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"},
	tempVariable: "CLAUDE_CODE_TMPDIR", variables: []string{"DISABLE_AUTOUPDATER=1"},
}, {
	// Codex's own sandbox makes .git read-only, and it silently skips a hook that nobody has reviewed.
	name:         "codex",
	command:      "codex exec --sandbox danger-full-access --dangerously-bypass-hook-trust -",
	homeVariable: "CODEX_HOME", folder: ".codex",
	settings: []string{"config.toml", "AGENTS.md"}, login: "auth.json",
	keyVariables: []string{"CODEX_API_KEY", "OPENAI_API_KEY"},
	trustFile:    "config.toml",
}, {
	name:         "gemini",
	command:      "gemini --yolo",
	homeVariable: "GEMINI_CLI_HOME", folder: ".gemini", nested: true,
	settings: []string{"settings.json", "GEMINI.md"}, login: "oauth_creds.json",
	keyVariables: []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"},
	variables:    []string{"GEMINI_CLI_TRUST_WORKSPACE=true"},
}}

// client returns the one that the job's worker starts, as a preset or as the first word of its command, or else nil.
func (j Job) client() *client {
	if j.Work == nil {
		return nil
	}
	words := strings.Fields(j.Work.Worker)
	for i, c := range clients {
		if len(words) > 0 && strings.EqualFold(filepath.Base(words[0]), c.name) {
			return &clients[i]
		}
	}
	return nil
}

func (j Job) workerCommand() string {
	if c := j.client(); c != nil && strings.EqualFold(strings.TrimSpace(j.Work.Worker), c.name) {
		return c.command
	}
	return j.Work.Worker
}

// usualHome is the person's own folder for the client.
func (c client) usualHome() string {
	moved := os.Getenv(c.homeVariable)
	if moved != "" && !c.nested {
		return moved
	}
	home, _ := os.UserHomeDir() // without one there is nothing to copy
	return filepath.Join(cmp.Or(moved, home, os.DevNull), c.folder)
}

// settleIn makes the client's folder in a workspace, and has it trust the clone.
func (c client) settleIn(space workspace) error {
	home := filepath.Join(space.client(), c.folder)
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	for _, name := range c.settings {
		data, err := os.ReadFile(filepath.Join(c.usualHome(), name))
		if err == nil {
			err = atomicfile.Write(filepath.Join(home, name), data, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if login := filepath.Join(c.usualHome(), c.login); exists(login) {
		if err := os.Symlink(login, filepath.Join(home, c.login)); err != nil {
			return err
		}
	}
	if c.trustFile == "" {
		return nil
	}
	return appendFile(filepath.Join(home, c.trustFile), fmt.Sprintf("\n[projects.%q]\ntrust_level = \"trusted\"\n", space.clone()))
}

func (c client) environment(space workspace) []string {
	home := space.client()
	if !c.nested {
		home = filepath.Join(home, c.folder)
	}
	env := append([]string{c.homeVariable + "=" + home}, c.variables...)
	if c.tempVariable != "" {
		env = append(env, c.tempVariable+"="+space.temp())
	}
	return env
}
