package classifier

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"git-uap/internal/text"
)

const maxResponse = 1 << 20

// ask has the model answer through the chat completions API.
func (e Endpoint) ask(ctx context.Context, input string) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	address := strings.TrimSuffix(strings.TrimRight(e.URL, "/"), "/chat/completions") + "/chat/completions"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(requestBody(e.Model, input)))
	if err != nil {
		return answer{}, e.cause(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if e.Key != "" {
		request.Header.Set("Authorization", "Bearer "+e.Key)
	}
	// Only the endpoint that the person named may see the action.
	direct := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := direct.Do(request)
	if err != nil {
		return answer{}, e.cause(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return answer{}, fmt.Errorf("the endpoint answered with status %d", response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxResponse))
	if err != nil {
		return answer{}, e.cause(err)
	}
	return readAnswer(body)
}

// cause leaves the address out of an error, since it can hold a key.
func (e Endpoint) cause(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the endpoint did not answer within %s", e.Timeout)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

func requestBody(model, input string) []byte {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	body, _ := json.Marshal(struct { // it holds strings, and a constant that is JSON
		Model      string            `json:"model"`
		Messages   []message         `json:"messages"`
		Tools      []json.RawMessage `json:"tools"`
		ToolChoice string            `json:"tool_choice"`
	}{model, []message{{"system", instructions}, {"user", input}}, []json.RawMessage{[]byte(tool)}, "required"})
	return body
}

func readAnswer(body []byte) (answer, error) {
	var completion struct {
		Choices []struct {
			Message struct {
				ToolCalls []struct {
					Function struct{ Name, Arguments string }
				} `json:"tool_calls"`
			}
		}
	}
	if err := json.Unmarshal(body, &completion); err != nil {
		return answer{}, fmt.Errorf("the endpoint's answer is not a chat completion: %w", err)
	}
	if len(completion.Choices) != 1 || len(completion.Choices[0].Message.ToolCalls) != 1 {
		return answer{}, errors.New("the model did not give exactly one verdict")
	}
	var found answer
	call := completion.Choices[0].Message.ToolCalls[0].Function
	if call.Name != toolName || json.Unmarshal([]byte(call.Arguments), &found) != nil {
		return answer{}, errors.New("the model's tool call is not a verdict")
	}
	if !found.Verdict.Runs() && found.Verdict != NeedsDiscussion {
		return answer{}, fmt.Errorf("the model gave the unknown verdict %q", text.Clip(string(found.Verdict), 40))
	}
	found.Reason = plain(found.Reason)
	return found, nil
}
