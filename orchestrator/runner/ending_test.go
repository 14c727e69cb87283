//go:build linux || darwin

package runner

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
)

// claudeResult returns a command that prints Claude's last event, with more fields.
func claudeResult(fields string) string {
	return `echo '{"type":"result","session_id":"s","total_cost_usd":0.5,` + fields + `}'`
}

func TestHowAWorkerEnds(t *testing.T) {
	limit := claudeResult(`"is_error":true,"api_error_status":529,"result":"Overloaded"`)
	for name, c := range map[string]struct {
		worker string
		want   Outcome
		reason string
	}{
		"status 75":             {"exit 75", Limited, "asked to be tried later"},
		"status 74":             {"exit 74", Failed, "exited with status 74"},
		"a limit":               {limit + "; exit 1", Limited, "has to wait: Overloaded"},
		"a limit with status 0": {limit, Limited, "has to wait: Overloaded"},
		"a refused login":       {"echo 'Not logged in · Please run /login'; exit 1", SignedOut, "login"},
		"the cap": {
			claudeResult(`"is_error":true,"subtype":"error_max_budget_usd"`), Capped, "cost cap",
		},
		"an error with status 0": {
			claudeResult(`"is_error":true,"result":"Prompt is too long"`), Failed, "too long",
		},
		"a question":        {`echo Why >"$UAP_QUESTION"; exit 1`, Questioned, "a question"},
		"an empty question": {`echo >"$UAP_QUESTION"`, Passed, ""},
		"a pipe":            {`mkfifo "$UAP_QUESTION"`, Passed, ""},
		"a link":            {`ln -s /etc/passwd "$UAP_QUESTION"`, Passed, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t).worker("touch a; " + c.worker)
			result := f.run(c.want)
			expect.Contains(t, result.Reason, c.reason)
			f.wantChanged(result, "a")
		})
	}
}

func TestOnlyAWorkerCanBeLimited(t *testing.T) {
	newFixture(t).checks("exit 75").run(Failed)
	f := newFixture(t).worker("true")
	f.job.Setup = []string{"echo 'API Error: 429'; exit 75"}
	f.run(Failed)
}

func TestResetTimeComesBack(t *testing.T) {
	soon := time.Now().Add(time.Hour).Truncate(time.Second)
	for given, want := range map[time.Time]time.Time{soon: soon, soon.AddDate(1, 0, 0): {}} {
		event := fmt.Sprintf(`echo '{"type":"rate_limit_event","session_id":"s",`+
			`"rate_limit_info":{"status":"rejected","resetsAt":%d}}';`, given.Unix())
		worker := event + claudeResult(`"is_error":true,"api_error_status":429`)
		if got := newFixture(t).worker(worker).run(Limited).ResetsAt; !got.Equal(want) {
			t.Errorf("given %s, it resets at %s", given, got)
		}
	}
}

func TestWorkersWordsAreRedactedAndBounded(t *testing.T) {
	t.Setenv("PASS", "open-sesame")
	f := newFixture(t).worker(`printf '\357\273\277Is %s right?\r\nOr not?\r\n' $PASS >"$UAP_QUESTION"
(echo $PASS; seq 5000) >"$UAP_SUMMARY"`)
	f.job.Secrets = []string{"PASS"}
	result := f.run(Questioned)
	if result.Question != "Is [redacted] right?\nOr not?" || result.Usage.Cost != nil {
		t.Errorf("got %+v", result)
	}
	if !strings.HasPrefix(result.Summary, "[redacted]\n1\n") || len(result.Summary) > MaxProse {
		t.Errorf("the summary is %q", result.Summary)
	}
}

func TestStreamGivesSummaryCostAndLatestStep(t *testing.T) {
	f := newFixture(t).worker(claudeResult(`"is_error":false,"result":"I greeted."`))
	result := f.run(Passed)
	if result.Summary != "I greeted." || *result.Usage.Cost != 0.5 {
		t.Errorf("got %+v", result)
	}
	if got := LatestStep(f.dir); got != "» I greeted." {
		t.Errorf("the latest step is %q", got)
	}
}

func TestMissingLoginStartsNothing(t *testing.T) {
	expect.Contains(t, newFixture(t).worker("gemini").run(SignedOut).Reason, "set GEMINI_API_KEY")
}

func TestLatestStepHasSpacesForTabs(t *testing.T) {
	f := newFixture(t).worker(`printf 'ok  \tdate\t0.1s\n'`)
	f.run(Passed)
	if got := LatestStep(f.dir); got != "ok date 0.1s" {
		t.Errorf("the latest step is %q", got)
	}
}
