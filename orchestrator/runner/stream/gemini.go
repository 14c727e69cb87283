package stream

import (
	"cmp"
	"encoding/json"

	"git-uap/internal/metering"
)

var gemini = dialect{
	fits: func(e envelope) bool { return e.Type == "init" && e.Session != nil },
	read: (*Reader).readGemini,
}

type geminiEvent struct {
	Type, Model, Role, Content, Status, Output, Message string

	Tool       string `json:"tool_name"`
	Call       string `json:"tool_id"`
	Parameters json.RawMessage
	Error      struct{ Type, Message string }
	Stats      struct {
		Models map[string]struct {
			Total  int64 `json:"total_tokens"`
			Input  int64 `json:"input_tokens"` // the cached ones included
			Output int64 `json:"output_tokens"`
			Cached int64
		}
	}
}

func (r *Reader) readGemini(event []byte) {
	switch e := decode[geminiEvent](event); e.Type {
	case "init":
		r.account.Usage.Model = e.Model
	case "message":
		if e.Role == "assistant" {
			r.sayPiece(e.Content)
		}
	case "tool_use":
		r.callAs(e.Call, e.Tool, e.Parameters)
	case "tool_result":
		r.answerTo(e.Call, cmp.Or(e.Output, e.Error.Message), e.Status == "error")
	case "error":
		r.retry(r.troubleOf(0, e.Message))
	case "result":
		r.readGeminiResult(e)
	}
}

func (r *Reader) readGeminiResult(e geminiEvent) {
	models := map[string]metering.Tokens{}
	for name, m := range e.Stats.Models {
		// Only the total counts its thinking.
		models[name] = metering.Tokens{
			Input: m.Input - m.Cached, Cached: m.Cached, Output: max(m.Output, m.Total-m.Input),
		}
	}
	r.account.Usage.Total(models)
	if e.Status == "error" {
		r.fail(r.troubleOf(0, cmp.Or(e.Error.Message, e.Error.Type, "it reported an error")))
	} else {
		r.progress()
	}
}
