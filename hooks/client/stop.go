package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"git-uap/hooks/internal/contract"
	"git-uap/hooks/internal/settings"
)

// Event is the start of a session, or the end of a turn.
type Event struct {
	Kind    EventKind
	Session string
	Cwd     string
	// Again is set if the agent stops after a hook has sent it back.
	Again bool
}

// EventKind tells events apart.
type EventKind int

// The kinds. A subagent's stop is another event, since its parent answers for its work.
const (
	OtherEvent EventKind = iota
	SessionStarts
	AgentStops
)

// HasStopHook reports whether a hook can send the client's agent back to work.
func (a *Adapter) HasStopHook() bool { return a.Config.stop != nil }

// ParseEvent reads the stop hook's payload. The clients' forms differ only in spelling, and some
// clients run each other's hooks, so it takes any of them.
func (a *Adapter) ParseEvent(payload []byte) (Event, error) {
	var p struct {
		claudePayload
		Again bool `json:"stop_hook_active"`

		CopilotSession string `json:"sessionId"`
		CopilotAgent   string `json:"agentId"`
		CopilotStop    string `json:"stopReason"`
		CopilotSource  string `json:"source"`

		CursorSession string   `json:"conversation_id"`
		CursorRoots   []string `json:"workspace_roots"`
		CursorStatus  string   `json:"status"`
		CursorLoops   int      `json:"loop_count"`
	}
	if err := json.Unmarshal(payload, &p); err != nil {
		return Event{}, fmt.Errorf("cannot read the payload from %s: %w", a.Title, err)
	}
	event := Event{
		Session: cmp.Or(p.CursorSession, p.Session, p.CopilotSession),
		Cwd:     cmp.Or(p.Cwd, cmp.Or(p.CursorRoots...)),
		Again:   p.Again || p.CursorLoops > 0,
	}
	isCutShort := p.CursorStatus == "aborted" || p.CursorStatus == "error"
	switch name := strings.ToLower(p.Event); {
	case p.AgentID+p.CopilotAgent != "" || isCutShort:
	case name == "sessionstart", name == "" && p.CopilotSource != "":
		event.Kind = SessionStarts
	case name == "stop", name == "afteragent", name == "" && p.CopilotStop != "":
		event.Kind = AgentStops
	}
	return event, nil
}

// SendBack returns the reply that makes the agent go on, with a reason that it reads.
func (a *Adapter) SendBack(reason string) []byte {
	reply := map[string]string{"decision": "block", "reason": reason}
	if a.Name == Cursor {
		reply = map[string]string{"followup_message": reason}
	}
	return append(settings.Encode(reply), '\n')
}

// stopLauncher is the shell line of the stop hook. It never fails, since exit status 2 would send
// the agent back for ever.
func stopLauncher(name Name, projectVar string) string {
	const find = `command -v %s >/dev/null || PATH="$PATH:$(%s config %s)" || exit 0`
	return fmt.Sprintf(find+`; %s %s || exit 0`,
		contract.MainProgram, gitIn(projectVar), contract.BinKey,
		stopProgram(name), contract.IfInstalled)
}

func stopProgram(name Name) string { return contract.MainProgram + " hook stop " + string(name) }

func stopMark(name Name) settings.Mark { return settings.Mark{stopProgram(name)} }

// stopEntries places the stop hook in the lists of some events.
func stopEntries[T handler | group](name Name, value T, events ...string) []settings.Element {
	entries := make([]settings.Element, len(events))
	for i, event := range events {
		entries[i] = entry(name, event, value)
		entries[i].Mark = stopMark(name)
	}
	return entries
}

// claudeStop is the form that Claude Code set, and that Codex keeps to.
func claudeStop(name Name, command string) []settings.Element {
	hook := handler{Type: "command", Command: command, Timeout: timeoutSeconds}
	return stopEntries(name, group{[]handler{hook}}, "SessionStart", "Stop")
}
