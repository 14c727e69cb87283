//go:build linux

package runner

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
)

// daemonWorker leaves a file, and a process that has left its parent, session and environment.
const daemonWorker = `echo half >half; (setsid env -i sh -c 'echo "daemon $$"; echo ready; exec sleep 600' &); sleep 600`

func (f *fixture) wantDaemonGone() {
	f.t.Helper()
	match := regexp.MustCompile(`(?m)^daemon (\d+)$`).FindStringSubmatch(readTail(LogPath(f.dir)))
	if match == nil || exists("/proc/"+match[1]) {
		f.t.Errorf("the daemon never ran, or still runs: %q", match)
	}
}

func TestStoppingEndsTheTreeAndKeepsTheWork(t *testing.T) {
	for want, cause := range map[Outcome]error{Interrupted: context.Canceled, TimedOut: errTimeUp} {
		f := newFixture(t).worker(daemonWorker)
		f.prepare()
		ctx, cancel := context.WithCancelCause(t.Context())
		go func() {
			f.awaitLog("ready")
			cancel(cause)
		}()
		result := f.finish(ctx, want)
		f.wantChanged(result, "half")
		f.wantDaemonGone()
		expect.Contains(t, f.source.Git("show", string(result.Head)), "Unfinished: ")
	}
}

func TestTimeoutEndsACheck(t *testing.T) {
	f := newFixture(t).checks("sleep 600")
	f.job.Timeout = 300 * time.Millisecond
	expect.Contains(t, f.run(TimedOut).Reason, "the check `sleep 600` timed out after")
}

func TestServerFromSetupLastsAsLongAsTheJob(t *testing.T) {
	f := newFixture(t).checks(`kill -0 "$(cat pid)"`)
	f.job.Setup = []string{`trap '' TERM; sleep 600 & echo $! >pid; echo "daemon $!"`}
	f.run(Passed)
	f.wantDaemonGone()
}

func TestJobKilledWhileCloningStartsAgain(t *testing.T) {
	f := newFixture(t).worker("touch work")
	f.prepare()
	half, err := newWorkspace(f.dir)
	expect.OK(t, err)
	if _, err := f.runner.Salvage(t.Context(), f.dir); !errors.Is(err, ErrNoResult) || exists(string(half)) {
		t.Fatalf("got %v; the half-made clone is there: %t", err, exists(string(half)))
	}
	f.wantChanged(f.finish(t.Context(), Passed), "work")
}

func TestKilledTickIsSalvaged(t *testing.T) {
	f := newFixture(t).worker(daemonWorker)
	f.prepare()
	if _, err := f.runner.Salvage(t.Context(), f.dir); !errors.Is(err, ErrNoResult) {
		t.Fatalf("before the start: %v", err)
	}
	tick := exec.Command("/proc/self/exe")
	tick.Dir, tick.Env = f.source.Dir(), append(os.Environ(), "TEST_TICK="+f.dir)
	expect.OK(t, tick.Start())
	f.awaitLog("ready")
	if _, err := f.runner.Run(t.Context(), f.dir); !errors.Is(err, ErrRunning) {
		t.Errorf("a second tick: %v", err)
	}
	const silence = 200 * time.Millisecond
	time.Sleep(silence)
	if err := tick.Process.Kill(); err != nil || tick.Wait() == nil {
		t.Fatal("the tick was not killed: ", err)
	}

	// The job stays locked until its supervisor has ended the last process.
	for _, err := f.runner.Salvage(t.Context(), f.dir); errors.Is(err, ErrRunning); _, err = f.runner.Salvage(t.Context(), f.dir) {
		time.Sleep(10 * time.Millisecond)
	}
	f.wantDaemonGone()
	result := f.finish(t.Context(), Interrupted)
	f.wantChanged(result, "half")
	if result.Elapsed < silence {
		t.Errorf("its time is given as %s", result.Elapsed)
	}
}

func TestServerFromSetupServesTheWorker(t *testing.T) {
	f := newFixture(t).worker(`kill -0 "$(cat "$TMPDIR/pid")" && touch served`)
	f.job.Setup = []string{`sleep 600 & echo $! >"$TMPDIR/pid"`}
	f.job.Secrets = []string{"MODEL_KEY"}
	t.Setenv("MODEL_KEY", "made-up")
	f.wantChanged(f.run(Passed), "served")
}
