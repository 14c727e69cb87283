package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/testkit/expect"
)

const recorded = "../../testdata/payloads"

func noEnv(string) string { return "" }

func adapterFor(t testing.TB, folder string) (*Adapter, func(string) string) {
	t.Helper()
	getenv := noEnv
	if folder == "copilot-via-claude-settings" {
		folder, getenv = "claude", func(name string) string { return map[string]string{copilotProjectVar: "/repo"}[name] }
	}
	adapter, err := Find(Name(folder))
	expect.OK(t, err)
	return adapter, getenv
}

func describe(call Call) string {
	a := call.Action
	var words []string
	for _, word := range []struct {
		when bool
		text string
	}{
		{call.Inert, "inert"},
		{a.Command != "", "run " + a.Command},
		{a.Reads != nil, fmt.Sprint("read ", a.Reads)},
		{a.Writes != nil, fmt.Sprint("write ", a.Writes)},
		{a.Deletes != nil, fmt.Sprint("delete ", a.Deletes)},
		{strings.HasPrefix(a.Patch, "*** Begin Patch\n"), "patch"},
		{a.Dir != "/repo", "in " + a.Dir},
		{call.Subagent, "by a subagent"},
	} {
		if word.when {
			words = append(words, word.text)
		}
	}
	if words == nil {
		return "other " + call.Arguments
	}
	return strings.Join(words, " ")
}

// TestRecordedPayloads reads every payload that was recorded from a real client.
func TestRecordedPayloads(t *testing.T) {
	const via = "copilot-via-claude-settings"
	want := map[string]string{}
	for meaning, files := range map[string]string{
		"run touch marker":              "claude/Bash codex/Bash codex/Bash.code-mode copilot/bash pi/bash " + via + "/Bash",
		"run touch marker in /repo/sub": "gemini/run_shell_command opencode/bash",
		"run touch via-monitor":         "claude/Monitor",

		"run touch in-workdir in /repo/sub":      "codex/Bash.workdir",
		"run env > sub-env; touch from-subagent": "gemini/run_shell_command.subagent",
		"run env > sub-env; touch from-subagent by a subagent": "claude/Bash.subagent codex/Bash.subagent copilot/bash.subagent " +
			"opencode/bash.subagent " + via + "/Bash.subagent",
		"run apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: heredoc.txt\n+one\n*** End Patch\nEOF": "codex/Bash.patch-heredoc",

		"write [/repo/b.txt]":   "claude/Write copilot/create opencode/write " + via + "/Write",
		"write [/repo/a.txt]":   "claude/Edit copilot/edit opencode/edit " + via + "/Edit",
		"write [/repo/n.ipynb]": "claude/NotebookEdit",
		"write [b.txt]":         "gemini/write_file pi/write",
		"write [a.txt]":         "gemini/replace pi/edit",
		"read [/repo/a.txt]":    "claude/Read copilot/view opencode/read " + via + "/Read",
		"read [/repo/x.png]":    "codex/view_image",
		"read [a.txt]":          "gemini/read_file pi/read",
		"read [/repo]":          "claude/Grep copilot/grep opencode/grep " + via + "/Grep",
		"read [.]": "claude/Glob copilot/glob copilot/rg gemini/glob gemini/grep_search gemini/list_directory opencode/glob " +
			"pi/find pi/grep pi/ls " + via + "/Glob",
		"patch": "codex/apply_patch codex/apply_patch.code-mode codex/apply_patch.from-shell copilot/apply_patch " +
			"opencode/apply_patch " + via + "/Edit.patch",
		"inert": "claude/Agent codex/spawn_agent copilot/task gemini/invoke_agent gemini/complete_task opencode/task " + via + "/Agent",
		`other {"text":"hi"}`: "claude/mcp__rig__note codex/mcp__rig__note copilot/rig-note gemini/mcp_rig_note " +
			"opencode/rig_note " + via + "/rig-note",
	} {
		for file := range strings.FieldsSeq(files) {
			want[file] = meaning
		}
	}
	for name, payload := range payloads(t) {
		adapter, getenv := adapterFor(t, filepath.Dir(name))
		call, err := adapter.Parse(payload, getenv)
		if strings.Contains(name, "/event.") {
			if !errors.Is(err, ErrNotACall) {
				t.Errorf("%s: got %v, want it taken for another event", name, err)
			}
		} else if err != nil || describe(call) != want[name] || call.Session == "" {
			t.Errorf("%s: got %q in session %q, %v; want %q", name, describe(call), call.Session, err, want[name])
		}
		delete(want, name)
	}
	if len(want) > 0 {
		t.Errorf("no payloads for %q", want)
	}
}

func payloads(tb testing.TB) map[string][]byte {
	files, _ := filepath.Glob(recorded + "/*/*.json")
	all := map[string][]byte{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		expect.OK(tb, err)
		all[strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), recorded+"/"), ".json")] = data
	}
	return all
}

func TestAwkwardPayloads(t *testing.T) {
	tool := func(name, input string) string {
		return fmt.Sprintf(`{"cwd": "/repo", "tool_name": %q, "tool_input": %s}`, name, input)
	}
	for _, c := range []struct{ client, payload, want string }{
		{"claude", tool("Bash", `{"command": "git push", "Command": "ls"}`), "run git push"},
		{"claude", tool("Bash", `{"command": ""}`), "inert"},
		{"claude", tool("Bash", `{}`), `one string as "command"`},
		{"claude", tool("Bash", `{"command": 1}`), `"command" is not a string`},
		{"claude", tool("Bash", `7`), "neither an object nor a string"},
		{"claude", tool("Write", `{"content": "a"}`), "names no file"},
		{"claude", tool("Write", `{"file_path": "a", "path": "b"}`), "write [a b]"},
		{"claude", tool("Write", `{"": "*** Begin Patch\n", "file_path": "a"}`), "write [a]"},
		{"claude", tool("Glob", `{"pattern": "/etc/**/*.conf"}`), "read [. /etc]"},
		{"claude", tool("Glob", `{"pattern": "../x/*", "path": "/repo"}`), "read [/repo /repo/../x]"},
		{"claude", tool("Grep", `{"pattern": "/etc", "glob": "**/.env"}`), "read [. .env]"},
		{"claude", tool("WebFetch", `{"url": "FILE:///etc/shadow"}`), "read [FILE:///etc/shadow]"},
		{"claude", tool("PowerShell", `{"command": "rm 'a'"}`), `run pwsh -Command 'rm '\''a'\'''`},
		{"claude", tool("mcp__a__b", `{"z": 1, "a": [1, "<"]}`), `other {"a":[1,"<"],"z":1}`},
		{"claude", `{"cursor_version": "2", "workspace_roots": ["/repo"], "tool_name": "Shell", "tool_input": {"command": "ls"}}`, "run ls"},
		{"claude", `{}`, "names no tool"},
		{"claude", `null`, "names no tool"},
		{"claude", ``, "unexpected end"},
		{"gemini", tool("read_many_files", `{"include": ["~/.ssh/id_rsa", "src/*.go"]}`), "read [. ~/.ssh/id_rsa src]"},
		{"copilot", `{"cwd": "/repo", "toolName": "bash", "toolArgs": "{\"command\": \"ls\"}"}`, "run ls"},
		{"copilot", `{"sessionId": "s", "toolArgs": {}}`, "names no tool"},
		{"pi", `{"cwd": "/repo", "event": {"toolName": "write", "input": {"path": "@/etc/x"}}}`, "write [/etc/x]"},
		{"cursor", `{"cwd": "", "workspace_roots": ["/repo"], "tool_name": "Delete", "tool_input": {"file_path": "a"}}`, "delete [a]"},
		{"cursor", tool("Shell", `{"command": "ls", "working_directory": "/etc"}`), "run ls in /etc"},
		{"cursor", tool("MCP:note", `{}`), "other {}"},
	} {
		adapter, _ := adapterFor(t, c.client)
		call, err := adapter.Parse([]byte(c.payload), noEnv)
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && !strings.HasSuffix(describe(call), c.want) {
			t.Errorf("%s %s: got %q, %v; want %q", c.client, c.payload, describe(call), err, c.want)
		}
	}
}

func TestReplies(t *testing.T) {
	const claudeForm = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"a \"b\""}}`
	const plainForm = `{"decision":"deny","reason":"a \"b\""}`
	denials := map[Name]string{
		"claude": claudeForm, "codex": claudeForm, "gemini": plainForm, "opencode": plainForm, "pi": plainForm,
		"copilot": `{"permissionDecision":"deny","permissionDecisionReason":"a \"b\""}`,
		"cursor":  `{"permission":"deny","user_message":"a \"b\"","agent_message":"a \"b\""}`,
	}
	for _, adapter := range All() {
		if got := string(adapter.Encode(Reply{Deny, `a "b"`})); got != denials[adapter.Name]+"\n" {
			t.Errorf("%s denies with %s", adapter.Name, got)
		}
		if got, want := string(adapter.Encode(Reply{})), map[Name]string{Cursor: "{}\n"}[adapter.Name]; got != want {
			t.Errorf("%s passes with %q, want %q", adapter.Name, got, want)
		}
		if call, err := adapter.Parse(adapter.Sample("/repo", `echo "a"`), noEnv); err != nil || describe(call) != `run echo "a"` {
			t.Errorf("%s's sample is %q, %v", adapter.Name, describe(call), err)
		}
	}
}

// FuzzParse checks that whatever a client is sent, it finds an error or a call that can be judged and asked about.
func FuzzParse(f *testing.F) {
	for _, payload := range payloads(f) {
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, adapter := range All() {
			call, err := adapter.Parse(payload, noEnv)
			if err != nil {
				if reply := adapter.Encode(Reply{Deny, err.Error()}); !json.Valid(reply) {
					t.Fatalf("%s replies %q", adapter.Name, reply)
				}
			} else if call.Action.Tool == "" || call.Action.Command == "" && !json.Valid([]byte(call.Arguments)) {
				t.Fatalf("%s read %+v", adapter.Name, call)
			}
		}
	})
}
