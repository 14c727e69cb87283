package api

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"git-uap/internal/sleep"
)

const (
	// MaxTries is how often one request is sent at most.
	MaxTries = 3
	// maxWait is the longest that a limit is slept through. A longer one ends the step.
	maxWait     = 15 * time.Second
	maxResponse = 32 << 20
)

// transport signs requests, keeps to GitHub's limits, and tries again where that is safe.
// It is for one caller at a time.
type transport struct {
	origin, token  string
	pause, timeout time.Duration

	lastWrite time.Time
	// now is GitHub's clock, as of its last answer.
	now time.Time
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if origin := req.URL.Scheme + "://" + req.URL.Host; origin != t.origin {
		return nil, fmt.Errorf("GitHub pointed to %s, which gets no token", origin)
	}
	// A write with no clear answer may have happened. Only one that sets a whole value is repeated.
	repeatable := req.Method == http.MethodGet || req.Method == http.MethodPatch
	for try := 1; ; try++ {
		resp, body, err := t.send(req)
		delay, limited := limitOf(resp, body, t.now)
		unclear := err != nil || resp.StatusCode >= http.StatusInternalServerError
		switch {
		case limited && (delay > maxWait || try == MaxTries):
			return nil, limitReached(delay)
		case limited:
		case unclear && repeatable && try < MaxTries:
			delay = time.Duration(try) * t.pause
		default:
			return resp, err
		}
		if err := sleep.For(req.Context(), delay); err != nil {
			return nil, err
		}
	}
}

// send makes one try, and reads the whole answer within the timeout.
func (t *transport) send(original *http.Request) (resp *http.Response, body []byte, err error) {
	if original.Method != http.MethodGet {
		if err := sleep.For(original.Context(), t.pause-time.Since(t.lastWrite)); err != nil {
			return nil, nil, err
		}
		t.lastWrite = time.Now()
	}
	silence := fmt.Errorf("no answer in %s", t.timeout)
	ctx, cancel := context.WithTimeoutCause(original.Context(), t.timeout, silence)
	defer cancel()
	req := original.Clone(ctx)
	req.Header.Set("Authorization", "Bearer "+t.token)
	if req.GetBody != nil {
		if req.Body, err = req.GetBody(); err != nil {
			return nil, nil, err
		}
	}
	if resp, err = http.DefaultTransport.RoundTrip(req); err != nil {
		return nil, nil, err
	}
	defer resp.Body.Close()
	if body, err = io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxResponse)); err != nil {
		return nil, nil, fmt.Errorf("reading its answer, of at most %d MiB: %w", maxResponse>>20, err)
	}
	if t.now, err = http.ParseTime(resp.Header.Get("Date")); err != nil {
		t.now = time.Now().UTC()
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, body, nil
}

// limitOf tells a rate limit from a refusal, since both can be a 403, and says how long it lasts.
func limitOf(resp *http.Response, body []byte, now time.Time) (delay time.Duration, limited bool) {
	tooMany := resp != nil && resp.StatusCode == http.StatusTooManyRequests
	forbidden := resp != nil && resp.StatusCode == http.StatusForbidden
	if !tooMany && !forbidden {
		return 0, false
	}
	if seconds, err := strconv.Atoi(resp.Header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	reset, err := strconv.ParseInt(resp.Header.Get("X-RateLimit-Reset"), 10, 64)
	if err == nil && resp.Header.Get("X-RateLimit-Remaining") == "0" {
		return time.Unix(reset, 0).Sub(now), true
	}
	return time.Minute, tooMany || bytes.Contains(body, []byte("rate limit"))
}
