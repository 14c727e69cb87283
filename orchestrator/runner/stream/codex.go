package stream

import (
	"encoding/json"
	"strings"

	"git-uap/internal/metering"
	"git-uap/internal/text"
)

var codex = dialect{
	fits: func(e envelope) bool {
		return e.Thread != nil || e.Type == "turn.completed" || e.Type == "turn.failed"
	},
	read: (*Reader).readCodex,
}

type codexEvent struct {
	Type, Message string
	Error         struct{ Message string }
	Item          codexItem
	Usage         *struct {
		Input  int64 `json:"input_tokens"` // the cached ones included
		Cached int64 `json:"cached_input_tokens"`
		Output int64 `json:"output_tokens"`
	}
}

type codexItem struct {
	Type, Text, Command, Server, Tool, Query string

	Output    string `json:"aggregated_output"`
	Arguments json.RawMessage
	Changes   []struct{ Path string }
}

func (r *Reader) readCodex(event []byte) {
	switch e := decode[codexEvent](event); e.Type {
	case "item.started":
		switch e.Item.Type {
		case "command_execution":
			r.act(CommandMark + unwrap(e.Item.Command))
		case "mcp_tool_call":
			r.call(e.Item.Server+"."+e.Item.Tool, e.Item.Arguments)
		}
	case "item.completed":
		r.readCodexItem(e.Item)
	case "error":
		r.retry(r.troubleOf(0, e.Message))
	case "turn.failed":
		r.fail(r.troubleOf(0, e.Error.Message))
	case "turn.completed":
		r.progress()
		if u := e.Usage; u != nil {
			r.account.Usage.Tokens = &metering.Tokens{
				Input: u.Input - u.Cached, Cached: u.Cached, Output: u.Output,
			}
		}
	}
}

func (r *Reader) readCodexItem(item codexItem) {
	switch item.Type {
	case "agent_message":
		r.say(item.Text)
	case "command_execution":
		r.answer(item.Output)
	case "web_search":
		r.act("fetch " + item.Query)
	case "file_change":
		for _, change := range item.Changes {
			r.act("edit " + change.Path)
		}
	}
}

var shellCall = text.Pattern(`(?s)^\S*sh -l?c (?:'([^']*)'|"([^"\\]*)"|(\S+))$`)

// unwrap takes a command out of the shell call that Codex puts it in, if its quoting is simple.
func unwrap(command string) string {
	if found := shellCall().FindStringSubmatch(command); found != nil {
		return strings.Join(found[1:], "")
	}
	return command
}
