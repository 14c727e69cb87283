package stream

import (
	"cmp"
	"encoding/json"
	"strconv"
	"time"

	"git-uap/internal/metering"
)

var opencode = dialect{
	fits: func(e envelope) bool { return e.SessionID != nil && e.Timestamp != nil },
	read: (*Reader).readOpencode,
}

type opencodeEvent struct {
	Type string
	Part struct {
		Text, Tool, CallID string
		State              struct {
			Status, Output, Error string
			Input                 json.RawMessage
		}
		Cost   float64
		Tokens struct {
			Input, Output, Reasoning int64
			Cache                    struct{ Read, Write int64 }
		}
	}
	Error struct {
		Name string
		Data struct {
			Message         string
			StatusCode      int
			ResponseHeaders map[string]string
		}
	}
}

func (r *Reader) readOpencode(event []byte) {
	e := decode[opencodeEvent](event)
	switch part := e.Part; e.Type {
	case "text":
		r.say(part.Text)
	case "tool_use":
		call := part.State
		r.callAs(part.CallID, part.Tool, call.Input)
		r.answerTo(part.CallID, cmp.Or(call.Output, call.Error), call.Status == "error")
	case "step_finish":
		t := part.Tokens
		r.account.Usage.Add(metering.Tokens{
			Input: t.Input + t.Cache.Write, Cached: t.Cache.Read, Output: t.Output + t.Reasoning,
		})
		r.account.Usage.Charge(part.Cost)
	case "error":
		data := e.Error.Data
		trouble := r.troubleOf(data.StatusCode, cmp.Or(data.Message, e.Error.Name))
		if e.Error.Name == "ProviderAuthError" {
			trouble.Cause = Login
		}
		if seconds, err := strconv.Atoi(data.ResponseHeaders["retry-after"]); err == nil {
			trouble.ResetsAt = r.now().Add(time.Duration(seconds) * time.Second)
		}
		r.fail(trouble)
	}
}
