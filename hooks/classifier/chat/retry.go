package chat

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-uap/internal/sleep"
)

const (
	maxTries   = 4
	firstPause = 200 * time.Millisecond
)

// ask sends the question until there is a verdict, or no hope of one in time.
func (e Endpoint) ask(ctx context.Context, input string) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	question := newChat(e.Model, input)
	for try := 1; ; try++ {
		found, err := e.send(ctx, question)
		if err == nil || try == maxTries {
			return found, err
		}
		if question.mend(err) {
			continue
		}
		if !mayPass(err) || !waitOut(ctx, pauseAfter(err, try)) {
			return answer{}, err
		}
	}
}

// mend changes a request that failed with err into one that may not, and reports whether it could.
func (c *chat) mend(err error) bool {
	reminded := chatMessage{"user", reminder}
	if errors.Is(err, errNoToolCall) && !slices.Contains(c.Messages, reminded) {
		c.Messages = append(c.Messages, reminded)
		return true
	}
	// Some models take tools only with their reasoning off, and others reject the field.
	refused, ok := errors.AsType[*statusError](err)
	wantsField := ok && refused.status == http.StatusBadRequest &&
		strings.Contains(refused.body, "reasoning_effort")
	if wantsField && c.ReasoningEffort == "" {
		c.ReasoningEffort = "none"
		return true
	}
	return false
}

// mayPass reports whether waiting could mend err: the service is busy, or the connection broke.
func mayPass(err error) bool {
	if refused, ok := errors.AsType[*statusError](err); ok {
		return refused.status == http.StatusRequestTimeout ||
			refused.status == http.StatusTooManyRequests ||
			refused.status >= http.StatusInternalServerError
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return failed.Op == "read" || failed.Op == "write"
	}
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// pauseAfter doubles with each try, unless the service says how long to wait.
func pauseAfter(err error, try int) time.Duration {
	if refused, ok := errors.AsType[*statusError](err); ok {
		if seconds, err := strconv.ParseUint(refused.retryAfter, 10, 32); err == nil {
			return time.Duration(seconds) * time.Second
		}
		if until, err := http.ParseTime(refused.retryAfter); err == nil {
			return time.Until(until)
		}
	}
	return firstPause << (try - 1)
}

// waitOut reports whether there is time left after the pause. It starts none that would use it up.
func waitOut(ctx context.Context, pause time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= pause {
		return false
	}
	return sleep.For(ctx, pause) == nil
}
