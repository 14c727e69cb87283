package stream

import (
	"cmp"
	"encoding/json"
	"strings"

	"git-uap/internal/metering"
)

var copilot = dialect{
	fits: func(e envelope) bool {
		subject, _, _ := strings.Cut(e.Type, ".")
		isOwn := subject == "session" || subject == "user" || subject == "assistant"
		return isOwn && subject != e.Type && e.Data != nil
	},
	read: (*Reader).readCopilot,
}

// CreditPrice is what one of Copilot's AI credits costs, in US dollars.
const CreditPrice = 0.01

type copilotEvent struct {
	Type string
	Data struct {
		Model, Content, ToolName, ToolCallID, ParentToolCallID string
		ErrorType, ErrorCode, Message, ErrorMessage            string

		StatusCode int
		Arguments  json.RawMessage
		Success    bool
		Result     struct{ Content string }
		Error      struct{ Message string }
	}
}

func (r *Reader) readCopilot(event []byte) {
	e := decode[copilotEvent](event)
	switch data := e.Data; e.Type {
	case "assistant.message":
		if data.ParentToolCallID == "" {
			r.account.Usage.Model = cmp.Or(data.Model, r.account.Usage.Model)
			r.say(data.Content)
		}
	case "tool.execution_start":
		r.callAs(data.ToolCallID, data.ToolName, data.Arguments)
	case "tool.execution_complete":
		r.answerTo(data.ToolCallID, cmp.Or(data.Result.Content, data.Error.Message), !data.Success)
	case "model.call_failure":
		r.retry(r.troubleOf(data.StatusCode, cmp.Or(data.ErrorMessage, "a request failed")))
	case "session_limits_exhausted.requested":
		r.fail(Trouble{Cause: Cap, Message: "the session's AI credits are used up"})
	case "session.error":
		trouble := r.troubleOf(data.StatusCode, data.Message)
		stated := cmp.Or(copilotCauses[data.ErrorCode], copilotCauses[data.ErrorType])
		trouble.Cause = cmp.Or(stated, trouble.Cause)
		r.fail(trouble)
	}
}

// copilotCauses holds error codes, and the types that they refine.
var copilotCauses = map[string]Cause{
	"authentication": Login, "authorization": Login, "billing_not_configured": Login,
	"rate_limit": Limit, "quota": Limit, "session_limits": Cap,
}

// ReadTotals reads the file to which Copilot writes the totals that its stream lacks.
func (r *Reader) ReadTotals(file []byte) {
	totals := decode[struct {
		TotalNanoAIU float64
		ModelMetrics map[string]struct {
			Usage struct{ InputTokens, OutputTokens, CacheReadTokens int64 }
		}
	}](file)
	models := map[string]metering.Tokens{}
	for name, m := range totals.ModelMetrics {
		u := m.Usage
		fresh := max(0, u.InputTokens-u.CacheReadTokens)
		models[name] = metering.Tokens{
			Input: fresh, Cached: u.CacheReadTokens, Output: u.OutputTokens,
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.account.Usage.Total(models)
	r.account.Usage.Charge(totals.TotalNanoAIU / 1e9 * CreditPrice)
}
