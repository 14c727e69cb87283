package stream

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-uap/internal/metering"
	"git-uap/internal/testkit/expect"
)

var evening = time.Date(2026, 12, 29, 21, 0, 0, 0, time.UTC)

// read returns the steps and the account of output that arrives a few bytes at a time.
func read(output string, failed bool) (string, Account) {
	var steps strings.Builder
	r := NewReader(&steps, func(s string) string { return strings.ReplaceAll(s, "sesame", "[…]") })
	r.now = func() time.Time { return evening }
	in := r.Input()
	for ; output != ""; output = output[min(7, len(output)):] {
		_, _ = in.Write([]byte(output[:min(7, len(output))]))
	}
	account := r.End(failed)
	return steps.String(), account
}

// sample returns what a real client printed against a mock model.
func sample(tb testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	expect.OK(tb, err)
	return string(data)
}

func describe(u metering.Usage) string {
	tokens, cost := "?", "?"
	if u.Tokens != nil {
		tokens = fmt.Sprint(*u.Tokens)
	}
	if u.Cost != nil {
		cost = fmt.Sprintf("$%.6f", *u.Cost)
	}
	return strings.TrimSpace(u.Model + " " + tokens + " " + cost)
}

func TestARunThatWentWell(t *testing.T) {
	for client, usage := range map[string]string{
		"claude":   "claude-opus-5-6 {3 0 3} $0.000072",
		"codex":    "{3 0 3} ?",
		"gemini":   "gemini-2.5-pro {3 0 3} ?",
		"copilot":  "gpt-4.1 ? ?",
		"opencode": "{3 0 3} ?",
		"pi":       "mock {2 0 2} ?",
	} {
		steps, account := read(sample(t, client+".ok.jsonl"), false)
		if describe(account.Usage) != usage || account.Summary != "done" || account.Trouble.Cause != "" {
			t.Errorf("%s: %s, %+v", client, describe(account.Usage), account)
		}
		if !strings.HasPrefix(steps, "$ touch marker\n") || !strings.HasSuffix(steps, "\n» done\n") {
			t.Errorf("%s's steps:\n%s", client, steps)
		}
	}
}

func TestTroubleIsFoundWhateverTheStatus(t *testing.T) {
	for name, want := range map[string]Trouble{
		"claude.usage-limit.jsonl": {Cause: Limit, ResetsAt: time.Unix(1798589531, 0)},
		"codex.usage-limit.jsonl":  {Cause: Limit, ResetsAt: evening.Add(3*time.Hour + 13*time.Minute)},
		"gemini.usage-limit.jsonl": {Cause: Limit, ResetsAt: evening.Add(3 * time.Hour)},
		"claude.429-retry.jsonl":   {Cause: Limit},
		"copilot.429.jsonl":        {Cause: Limit},
		"pi.429.jsonl":             {Cause: Limit},
		"copilot.401.jsonl":        {Cause: Login},
		"opencode.401.jsonl":       {Cause: Login},
		"claude.budget.json":       {Cause: Cap},
	} {
		for _, failed := range []bool{true, false} {
			steps, account := read(sample(t, name), failed)
			got := account.Trouble
			if got.Cause != want.Cause || !got.ResetsAt.Equal(want.ResetsAt) || account.Summary != "" {
				t.Errorf("%s: %+v", name, account)
			}
			if got.Message == "" || !strings.Contains(steps, TroubleMark) {
				t.Errorf("%s's steps:\n%s", name, steps)
			}
		}
	}
}

func TestTroubleThatPassedIsNone(t *testing.T) {
	retry, _, _ := strings.Cut(sample(t, "claude.429-retry.jsonl"), "\n")
	if _, account := read(retry, true); account.Trouble.Cause != Limit {
		t.Errorf("stopped while it retried: %+v", account)
	}
	for _, output := range []string{
		retry + "\n" + sample(t, "claude.ok.jsonl"),
		sample(t, "pi.429.jsonl") + sample(t, "pi.ok.jsonl"),
		strings.ReplaceAll(sample(t, "codex.ok.jsonl"), `"done"`, `"You've hit your usage limit."`),
	} {
		if _, account := read(output, true); account.Trouble.Cause != "" {
			t.Errorf("got %+v", account)
		}
	}
}

func TestPlainText(t *testing.T) {
	for line, want := range map[string]Cause{
		"You've hit your 5-hour limit · resets 12:12am (UTC)":             Limit,
		"ERROR: You’ve hit your usage limit. Upgrade to Pro":              Limit,
		"API Error: Request rejected (429) · slow down":                   Limit,
		`API Error: 529 {"type":"overloaded_error"}`:                      Limit,
		"ERROR: exceeded retry limit, last status: 429 Too Many Requests": Limit,
		"Attempt 3 failed with status 429. Retrying with backoff...":      Limit,
		"API Error: Unable to connect to API (ECONNREFUSED)":              Limit,
		"Not logged in · Please run /login":                               Login,
		"Failed to authenticate. API Error: 401 revoked":                  Login,
		"ERROR: Your access token could not be refreshed":                 Login,
		"Manual authorization is required but the session is not a TTY":   Login,
		"Credit balance is too low":                                       Login,
		"No API key found for anthropic.":                                 Login,
		"API Error: 400 prompt is too long":                               "",
		"--- FAIL: TestRateLimit: got 429 Too Many Requests, want 401":    "",
		"Attempt 2 failed": "",
		`{"type": "error", "message": "the project's own rate limit test"}`: "",
	} {
		steps, account := read("working\n"+line+"\n", true)
		if account.Trouble.Cause != want || steps != "working\n"+line+"\n" {
			t.Errorf("%q: %+v, shown as %q", line, account.Trouble, steps)
		}
		if _, account := read(line, false); account.Trouble.Cause != want {
			t.Errorf("%q with status 0: %+v", line, account.Trouble)
		}
		if _, account := read(line+"\nAll done.\n", false); account.Trouble.Cause != "" {
			t.Errorf("%q counted although the worker went on", line)
		}
	}
}

func TestResetTimes(t *testing.T) {
	for message, want := range map[string]string{
		"resets 12:12am (UTC)":                 "2026-12-30 00:13:00",
		"resets 11pm":                          "2026-12-29 23:01:00",
		"resets 8:59pm":                        "2026-12-29 21:00:00",
		"resets 5pm (America/New_York)":        "2026-12-29 22:01:00",
		"resets Jan 2, 3pm (UTC)":              "2027-01-02 15:01:00",
		"try again at Dec 30th, 2026 12:12 AM": "2026-12-30 00:13:00",
		"try again at 10:05 PM.":               "2026-12-29 22:06:00",
		"try again in 2 days 3 hours 1 minute": "2027-01-01 00:01:00",
		"Please retry in 26.5s.":               "2026-12-29 21:00:26",
		"Please retry after 1500 milliseconds": "2026-12-29 21:00:01",
		"Try again in ~45 min.":                "2026-12-29 21:45:00",
		"resets 5pm (Nowhere/Land)":            "0001-01-01 00:00:00",
		"try again later":                      "0001-01-01 00:00:00",
	} {
		if got := resetIn(message, evening).UTC().Format(time.DateTime); got != want {
			t.Errorf("%q: %s, want %s", message, got, want)
		}
	}
}

func TestCostsAddUp(t *testing.T) {
	priced := strings.ReplaceAll(sample(t, "opencode.ok.jsonl"), `"cost":0`, `"cost":0.25`)
	if _, account := read(priced, false); describe(account.Usage) != "{3 0 3} $0.750000" {
		t.Errorf("opencode: %s", describe(account.Usage))
	}
	if _, account := read(strings.ReplaceAll(priced, "0.25", "-9"), false); account.Usage.Cost != nil {
		t.Errorf("a refund was believed: %s", describe(account.Usage))
	}
	for credits, want := range map[string]string{"0": "?", "150000000000": "$1.500000"} {
		r := NewReader(nil, nil)
		r.ReadTotals([]byte(strings.Replace(sample(t, "copilot.usage.json"),
			`"totalNanoAiu":0`, `"totalNanoAiu":`+credits, 1)))
		if got := describe(r.End(false).Usage); got != "gpt-4.1 {3 0 3} "+want {
			t.Errorf("copilot: %s", got)
		}
	}
}

func TestLongOutputIsRedactedAndThenCut(t *testing.T) {
	output := strings.Repeat("x", widestLine-4) + "sesame" + strings.Repeat(`\nmore`, 99) + `\nend`
	steps, _ := read(strings.Replace(sample(t, "claude.ok.jsonl"),
		"(Bash completed with no output)", output, 1), false)
	if strings.Contains(steps, "xs") || !strings.Contains(steps, "    [93 lines left out]\n") ||
		!strings.Contains(steps, "    end\n") {
		t.Errorf("the steps:\n%s", steps)
	}
}

func TestALinePastTheLimitIsOnlyText(t *testing.T) {
	const start, end = `{"type":"result","is_error":false,"result":"`, `"}` + "\n"
	event := func(size int) string { return start + strings.Repeat("a", size-len(start+end)) + end }
	for name, c := range map[string]struct {
		writes []string
		isRead bool
	}{
		"at the limit":    {[]string{event(maxEvent)}, true},
		"past it":         {[]string{event(maxEvent + 1)}, false},
		"the line's rest": {[]string{strings.Repeat("a", maxEvent+1), event(100)}, false},
		"the next line":   {[]string{strings.Repeat("a", maxEvent+1), "\n", event(100)}, true},
	} {
		var steps strings.Builder
		r := NewReader(&steps, func(s string) string { return s })
		in := r.Input()
		for _, piece := range c.writes {
			_, _ = in.Write([]byte(piece))
		}
		account := r.End(false)
		if refused := account.Unreadable != nil; refused != (name == "past it") {
			t.Errorf("%s: unreadable is %v", name, account.Unreadable)
		}
		isRead := account.Summary != ""
		if isRead != c.isRead || !isRead && steps.String() != strings.Join(c.writes, "") {
			t.Errorf("%s: read as an event is %v, with %d bytes of steps", name, isRead, steps.Len())
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, name := range []string{
		"claude.usage-limit", "codex.ok", "copilot.429", "gemini.ok", "opencode.ok", "pi.429",
	} {
		f.Add(sample(f, name+".jsonl"))
	}
	f.Fuzz(func(t *testing.T, output string) {
		steps, account := read(output, true)
		if account.Usage.Validate() != nil || !strings.Contains(output, "{") && steps != output {
			t.Errorf("%q became %q, %+v", output, steps, account)
		}
		if message := account.Trouble.Message; len(message) > maxMessage || strings.Contains(message, "\n") {
			t.Errorf("the trouble is no short line: %q", message)
		}
	})
}
