package stream

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"git-uap/internal/metering"
)

var claude = dialect{
	fits: func(e envelope) bool {
		return e.Session != nil || e.Type == "result" && e.IsError != nil
	},
	read: (*Reader).readClaude,
}

type claudeEvent struct {
	Type, Subtype, Model string
	Message              struct{ Content json.RawMessage }
	Parent               string `json:"parent_tool_use_id"` // set in a subagent
	IsAPIError           bool   `json:"is_api_error_message"`

	Limit struct {
		Status   string
		ResetsAt int64
	} `json:"rate_limit_info"`
	Error       string
	ErrorStatus int `json:"error_status"`

	Result    string
	Errors    []string
	IsError   bool     `json:"is_error"`
	APIStatus int      `json:"api_error_status"`
	Cost      *float64 `json:"total_cost_usd"`
	Models    map[string]struct {
		InputTokens, OutputTokens, CacheReadInputTokens, CacheCreationInputTokens int64
	} `json:"modelUsage"`
}

func (r *Reader) readClaude(event []byte) {
	switch e := decode[claudeEvent](event); e.Type {
	case "system":
		switch e.Subtype {
		case "init":
			r.account.Usage.Model = e.Model
		case "api_retry":
			r.retry(r.claudeRetry(e))
		}
	case "rate_limit_event":
		r.resetsAt = time.Time{}
		if e.Limit.Status == "rejected" && e.Limit.ResetsAt > 0 {
			r.resetsAt = time.Unix(e.Limit.ResetsAt, 0)
		}
	case "assistant", "user":
		if !e.IsAPIError { // the result repeats it
			r.readClaudeMessage(e)
		}
	case "result":
		r.readClaudeResult(e)
	}
}

func (r *Reader) claudeRetry(e claudeEvent) Trouble {
	if e.ErrorStatus == 0 {
		return r.troubleOf(0, "connection error; retrying")
	}
	return r.troubleOf(e.ErrorStatus, fmt.Sprintf("%d %s; retrying", e.ErrorStatus, e.Error))
}

func (r *Reader) readClaudeMessage(e claudeEvent) {
	for _, part := range blocksOf(e.Message.Content) {
		switch {
		case part.Type == "tool_use":
			r.callAs(part.ID, part.Name, part.Input)
		case part.Type == "tool_result":
			r.answerTo(part.Call, blocksOf(part.Content).text(), part.IsError)
		case part.Type == "text" && e.Type == "assistant" && e.Parent == "":
			r.say(part.Text)
		}
	}
}

// readClaudeResult goes by is_error, since a result that failed can have the subtype "success".
func (r *Reader) readClaudeResult(e claudeEvent) {
	models := map[string]metering.Tokens{}
	for name, m := range e.Models {
		input := m.InputTokens + m.CacheCreationInputTokens
		models[name] = metering.Tokens{
			Input: input, Cached: m.CacheReadInputTokens, Output: m.OutputTokens,
		}
	}
	r.account.Usage.Total(models)
	r.account.Usage.Cost = e.Cost
	if !e.IsError {
		r.progress()
		if strings.TrimSpace(e.Result) != r.account.Summary {
			r.say(e.Result)
		}
		return
	}
	trouble := r.troubleOf(e.APIStatus, cmp.Or(e.Result, strings.Join(e.Errors, "; "), e.Subtype))
	if e.Subtype == "error_max_budget_usd" {
		trouble.Cause = Cap
	}
	r.fail(trouble)
}
