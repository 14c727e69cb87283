package stream

import (
	"cmp"
	"encoding/json"

	"git-uap/internal/metering"
)

var pi = dialect{
	fits: func(e envelope) bool { return e.Type == "session" && e.Cwd != nil },
	read: (*Reader).readPi,
}

type piEvent struct {
	Type, ToolName, ToolCallID, FinalError string

	Args    json.RawMessage
	Result  struct{ Content json.RawMessage }
	IsError bool
	Message struct {
		Role, Model, StopReason, ErrorMessage string

		Content json.RawMessage
		Usage   struct {
			Input, Output, CacheRead, CacheWrite int64
			Cost                                 struct{ Total float64 }
		}
	}
}

// readPi must find every error, since pi exits 0 after one.
func (r *Reader) readPi(event []byte) {
	e := decode[piEvent](event)
	switch message := e.Message; e.Type {
	case "tool_execution_start":
		r.callAs(e.ToolCallID, e.ToolName, e.Args)
	case "tool_execution_end":
		r.answerTo(e.ToolCallID, blocksOf(e.Result.Content).text(), e.IsError)
	case "message_end":
		if u := message.Usage; message.Role == "assistant" {
			r.account.Usage.Model = message.Model
			r.account.Usage.Add(metering.Tokens{
				Input: u.Input + u.CacheWrite, Cached: u.CacheRead, Output: u.Output,
			})
			r.account.Usage.Charge(u.Cost.Total)
			r.say(blocksOf(message.Content).text())
		}
	case "turn_end":
		if message.StopReason == "error" || message.StopReason == "aborted" {
			r.fail(r.troubleOf(0, cmp.Or(message.ErrorMessage, message.StopReason)))
		} else {
			r.progress()
		}
	case "auto_retry_end":
		if e.FinalError != "" {
			r.fail(r.troubleOf(0, e.FinalError))
		}
	}
}
