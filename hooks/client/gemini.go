package client

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"git-uap/hooks/internal/settings"
)

const (
	geminiFile = ".gemini/settings.json"
	geminiHook = "git-uap"
)

var gemini = Adapter{
	Name: Gemini, Title: "Gemini CLI", ProjectVar: "GEMINI_PROJECT_DIR",
	Config: Config{
		Path:    geminiFile,
		user:    userFile{"GEMINI_CLI_HOME", "", geminiFile},
		command: func(f Form) string { return f.launcher(Gemini, "") },
		edit: func(command string) settings.Edit {
			hook := handler{
				Name: geminiHook, Type: "command", Command: command,
				Timeout: Timeout.Milliseconds(),
			}
			entry := entry(Gemini, "BeforeTool", group{[]handler{hook}})
			entry.Comments = true
			return entry
		},
		stop: func() []settings.Element {
			hook := handler{
				Name: geminiHook + "-stop", Type: "command", Command: stopLauncher(Gemini, ""),
				Timeout: Timeout.Milliseconds(),
			}
			entries := stopEntries(Gemini, group{[]handler{hook}}, "SessionStart", "AfterAgent")
			for i := range entries {
				entries[i].Comments = true
			}
			return entries
		},
	},
	Signs: Signs{
		Project: []string{".gemini", "GEMINI.md"},
		Home:    []string{".gemini"}, Programs: []string{"gemini"},
	},
	Caveat:        "Gemini turns git's own hooks off",
	ProjectCaveat: "Gemini loads the hook only when started at the checkout's root",
	pending:       geminiPending, parse: parseGemini, reply: plainReply,
	sample: func(dir, command string) string {
		return shellSample("BeforeTool", "run_shell_command", dir, command)
	},
}

var geminiTools = toolset{
	shell:     []string{"run_shell_command"},
	folderKey: "dir_path",
	read:      []string{"read_file"},
	search:    []string{"grep_search", "search_file_content", "list_directory"},
	glob:      []string{"glob", "read_many_files"},
	write:     []string{"write_file", "replace"},
	fetch:     []string{"web_fetch"},
	inert: []string{
		"invoke_agent", "complete_task", "write_todos", "ask_user", "activate_skill",
		"enter_plan_mode", "exit_plan_mode", "google_web_search", "get_internal_docs",
		"update_topic", "list_background_processes", "read_background_output",
	},
}

// parseGemini never sets CanPrompt: with nobody there, Gemini hangs on an ask, and no field tells.
func parseGemini(data []byte, _ func(string) string) (Call, error) {
	var payload claudePayload
	if err := json.Unmarshal(data, &payload); err != nil {
		return Call{}, err
	}
	return payload.call("BeforeTool", geminiTools)
}

func geminiPending(at place) string {
	type hooksConfig struct {
		Enabled  *bool
		Disabled []string
	}
	usersFile := at.inHome("GEMINI_CLI_HOME", "", geminiFile)
	for _, file := range []string{at.inWorktree(geminiFile), usersFile} {
		config := readJSON[struct{ HooksConfig hooksConfig }](file).HooksConfig
		allOff := config.Enabled != nil && !*config.Enabled
		if allOff || slices.Contains(config.Disabled, geminiHook) {
			return "turn the hook back on under hooksConfig in " + file
		}
	}
	trusted, nearest := false, ""
	trustFile := filepath.Join(filepath.Dir(usersFile), "trustedFolders.json")
	for folder, trust := range readJSON[map[string]string](trustFile) {
		if trust == "TRUST_PARENT" {
			folder = filepath.Dir(folder)
		}
		if within(folder, at.worktree) && len(folder) > len(nearest) {
			trusted, nearest = trust != "DO_NOT_TRUST", folder
		}
	}
	if at.global || trusted || os.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true" {
		return ""
	}
	return "start `gemini` here and trust the folder; --skip-trust runs without the hook"
}

// plainReply is Gemini's form, which the plugins read too.
func plainReply(reply Reply) []byte {
	return settings.Encode(struct {
		Decision Permission `json:"decision"`
		Reason   string     `json:"reason"`
	}{reply.Permission, reply.Reason})
}
