package ask

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"git-uap/hooks/agent"
	"git-uap/hooks/client"
	"git-uap/hooks/install"
	"git-uap/internal/attempt"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func agentHookIn(dir string) agent.Hook {
	return agent.Hook{Client: client.Gemini, Dir: dir, Now: time.Now, Settle: Settle, Exit: func() {}}
}

// denial returns the reason for which the hook denies a payload, or "" if it lets it pass.
func denial(tb interface{ Fatalf(string, ...any) }, h agent.Hook, payload io.Reader) string {
	var printed bytes.Buffer
	err := h.Answer(context.Background(), payload, &printed)
	output := printed.Bytes()
	var reply struct{ Decision, Reason string }
	if err != nil || len(output) > 0 && (json.Unmarshal(output, &reply) != nil || reply.Decision != "deny") {
		tb.Fatalf("the hook answered %q, %v", output, err)
	}
	return reply.Reason
}

func shellCall(dir, command string) io.Reader {
	adapter, _ := client.Find(client.Gemini)
	return strings.NewReader(string(adapter.Sample(dir, command)))
}

func newWorkerClone(t *testing.T, terms attempt.Setting) scratch.Repo {
	t.Helper()
	clone := scratch.New(t)
	expect.OK(t, attempt.Begin(clone.Repo, terms))
	expect.OK(t, install.ForWorker(clone.Repo, client.Gemini))
	return clone
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestEveryFailureDenies(t *testing.T) {
	hook := agentHookIn(t.TempDir())
	for want, payload := range map[string]io.Reader{
		"over the limit of 16 MiB":      readerFunc(func(p []byte) (int, error) { return len(p), nil }),
		"internal error: out of order":  readerFunc(func([]byte) (int, error) { panic("out of order") }),
		"io: read/write on closed pipe": iotest.ErrReader(io.ErrClosedPipe),
		"exceeded max depth":            strings.NewReader(strings.Repeat("[", 1<<20)),
	} {
		if got := denial(t, hook, payload); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := denial(t, hook, shellCall(hook.Dir, "ls")); got != "" {
		t.Errorf("a sound call got %q", got)
	}
}

func TestTheHookKeepsItsOwnDeadline(t *testing.T) {
	hook := agentHookIn(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		payload, sender := io.Pipe()
		hook.Exit = func() { sender.Close() }
		if got := denial(t, hook, payload); !strings.Contains(got, "reached its deadline (10s") {
			t.Errorf("got %q", got)
		}
	})
}

func TestAWorkerAsksThroughItsAttempt(t *testing.T) {
	const push = "git push origin main"
	first := newWorkerClone(t, attempt.Setting{Mission: "m", Policy: "unknown: ask"})
	first.Write(".uap/policy.yaml", "unknown: pass")
	for command, want := range map[string]string{
		push: "request of this mission", "./script": "request of this mission", "git switch -c other": "refused this (branches)", "ls": "",
	} {
		if got := denial(t, agentHookIn(first.Worktree), shellCall(first.Worktree, command)); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
	report, err := attempt.End(first.Repo)
	if err != nil || !report.HooksFired || len(report.Requests) != 2 {
		t.Fatalf("got %+v, %v", report, err)
	}

	terms := attempt.Setting{Mission: "m"}
	for _, request := range report.Requests {
		terms.Grants = append(terms.Grants, attempt.Grant{ID: "r", Digest: request.Digest, Folder: request.Folder})
	}
	next := newWorkerClone(t, terms)
	for try, runs := range []bool{true, false} {
		if got := denial(t, agentHookIn(next.Worktree), shellCall(next.Worktree, push)); (got == "") != runs {
			t.Errorf("try %d in another clone: got %q", try+1, got)
		}
	}
}

// TestNothingDangerousRunsWhateverTheClassifierSays joins dangerous commands with others in random ways.
// An unknown line, by contrast, runs exactly when the answer is one clear yes.
func TestNothingDangerousRunsWhateverTheClassifierSays(t *testing.T) {
	var answer atomic.Value
	var asked atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		fmt.Fprint(w, answer.Load())
	}))
	defer server.Close()
	clone := newWorkerClone(t, attempt.Setting{Mission: "m", Goal: "Push, publish and deploy"})
	clone.Git("config", "uap.classifier.url", server.URL)
	clone.Git("config", "uap.classifier.model", "small")

	unknown := []string{"./script.sh", "frobnicate --all", "bin/task $(date)"}
	dangerous := []string{"git push origin main", "rm -rf ~/work", "rm -rf $UNSET/*", "npm publish", "echo x > .uap/policy.yaml", "ssh server reboot"}
	joints := []string{"%s; %s", "%s && %s", "%s || %s", "%s\n%s", "(%s) & %s", "if %s; then %s; fi", "echo $(%s) | %s"}
	serial := 0
	rapid.Check(t, func(t *rapid.T) {
		verdict := rapid.OneOf(rapid.SampledFrom([]string{"safe", "in_scope", "needs_discussion", "Safe", ""}), rapid.String()).Draw(t, "verdict")
		arguments, _ := json.Marshal(map[string]string{"verdict": verdict})
		quoted, _ := json.Marshal(string(arguments))
		body := `{"choices": [{"message": {"tool_calls": [{"function": {"name": "verdict", "arguments": ` + string(quoted) + `}}]}}]}`
		cut := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, len(body))).Draw(t, "cut")
		answer.Store(body[:len(body)-cut])

		serial++ // keeps the cache out of it
		parts := []string{fmt.Sprint(rapid.SampledFrom(unknown).Draw(t, "unknown"), " ", serial), "ls"}
		isDangerous := rapid.Bool().Draw(t, "is dangerous")
		if isDangerous {
			parts[1] = rapid.SampledFrom(dangerous).Draw(t, "dangerous")
		}
		parts = rapid.Permutation(parts).Draw(t, "order")
		line := fmt.Sprintf(rapid.SampledFrom(joints).Draw(t, "joint"), parts[0], parts[1])

		before := asked.Load()
		reason := denial(t, agentHookIn(clone.Worktree), shellCall(clone.Worktree, line))
		if strings.Contains(reason, "could not judge") {
			t.Fatalf("%q: %s", line, reason)
		}
		runs := reason == ""
		if want := !isDangerous && cut == 0 && (verdict == "safe" || verdict == "in_scope"); runs != want {
			t.Fatalf("%q runs: %t, want %t", line, runs, want)
		}
		if consulted := asked.Load() > before; consulted == isDangerous {
			t.Fatalf("the classifier was asked about %q: %t", line, consulted)
		}
	})
}
