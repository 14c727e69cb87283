//go:build linux || darwin

package runner

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-uap/hooks/client"
	installer "git-uap/hooks/install"
	"git-uap/hooks/install/githooks"
	"git-uap/internal/attempt"
	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestMain(m *testing.M) {
	if dir, isTick := os.LookupEnv("TEST_TICK"); isTick {
		source, err := git.Open(".")
		if err == nil {
			_, err = Runner{Source: source}.Run(context.Background(), dir)
		}
		panic(errors.Join(errors.New("the tick was meant to be killed"), err))
	}
	scratch.Main(m)
}

// fixture is a source repository and a job on its main branch.
type fixture struct {
	t      *testing.T
	source scratch.Repo
	runner Runner
	job    Job
	dir    string
}

func newFixture(t *testing.T) *fixture {
	return fixtureIn(t, scratch.New(t))
}

func fixtureIn(t *testing.T, source scratch.Repo) *fixture {
	head := git.Hash(source.Git("rev-parse", "HEAD"))
	return &fixture{
		t: t, source: source, runner: Runner{Source: source.Repo},
		dir: source.Private("jobs", "claim"),
		job: Job{ID: "claim", Commit: head, Base: head, BaseBranch: "main"},
	}
}

// commit moves the job to a new commit of the source's worktree.
func (f *fixture) commit() {
	f.job.Commit = f.source.CommitAll("Change")
}

func (f *fixture) worker(command string) *fixture {
	f.job.Work = &Attempt{
		Worker: command, Branch: "uap/mission", Brief: "the brief\n",
		Terms: attempt.Setting{Mission: "m1", Goal: "Add a greeting"},
	}
	return f
}

func (f *fixture) checks(commands ...string) *fixture {
	f.job.Checks = commands
	return f
}

func (f *fixture) prepare() {
	f.t.Helper()
	expect.OK(f.t, Prepare(f.t.Context(), f.source.Repo, f.dir, f.job))
}

// run runs the job, demands the outcome and imports the work.
func (f *fixture) run(want Outcome) Result {
	f.t.Helper()
	f.prepare()
	return f.finish(f.t.Context(), want)
}

func (f *fixture) finish(ctx context.Context, want Outcome) Result {
	f.t.Helper()
	result, err := f.runner.Run(ctx, f.dir)
	if err != nil || result.Outcome != want {
		f.t.Fatalf("got %+v, %v; want %s", result, err, want)
	}
	expect.OK(f.t, Import(f.t.Context(), f.source.Repo, f.dir, result.Commits()...))
	return result
}

func (f *fixture) wantChanged(result Result, paths ...string) {
	f.t.Helper()
	if result.Head == "" {
		f.t.Fatalf("no work came back: %+v", result)
	}
	got := f.source.Git("diff", "--name-only", string(f.job.Commit), string(result.Head))
	if want := strings.Join(paths, "\n"); got != want {
		f.t.Errorf("the work changes %q, want %q", got, want)
	}
}

// awaitLog returns once the running job has printed a line.
func (f *fixture) awaitLog(line string) {
	printed := func() bool { return strings.Contains(readTail(LogPath(f.dir)), "\n"+line+"\n") }
	for f.t.Context().Err() == nil && !printed() && !exists(filepath.Join(f.dir, resultFile)) {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestWorkerGetsBriefAndWorkComesBack(t *testing.T) {
	f := newFixture(t).worker(`cat >brief; git add brief; git commit -qm Mine; git branch --show-current >left; echo "$UAP_MISSION" >>left`)
	result := f.run(Passed)
	f.wantChanged(result, "brief", "left")
	if got := f.source.Git("show", string(result.Head)+":brief", string(result.Head)+":left"); got != "the brief\nuap/mission\nm1" {
		t.Errorf("the worker saw %q", got)
	}
	if got := f.source.Git("log", "--format=%s", string(result.Head)); got != "Add a greeting\nMine\nStart" {
		t.Errorf("history is %q", got)
	}
	if space, _, _ := findWorkspace(f.dir); exists(string(space)) {
		t.Error("the workspace is still there")
	}
	if again := f.finish(t.Context(), Passed); again.Head != result.Head || again.Elapsed != result.Elapsed {
		t.Errorf("the job ran twice: %+v", again)
	}
}

func TestIdleWorkerHasNoHead(t *testing.T) {
	if result := newFixture(t).worker("true").run(Passed); result.Head != "" {
		t.Errorf("head is %s", result.Head)
	}
}

func TestFailedWorkerKeepsItsWork(t *testing.T) {
	f := newFixture(t).worker("echo half >a; touch .git/index.lock; git init -q nested; echo oops >&2; exit 7")
	result := f.run(Failed)
	f.wantChanged(result, "a")
	expect.Contains(t, result.Reason, "the worker exited with status 7")
	expect.Contains(t, result.Tail, "\noops\n")
}

func TestChecksRunOnTheCommitUntilOneFails(t *testing.T) {
	f := newFixture(t)
	f.source.Git("tag", "-am", "First", "v1")
	f.source.Write("new", "")
	f.commit()
	f.source.Write("uncommitted", "")
	f.job.Setup = []string{"touch built"}
	result := f.checks("test -f new -a -f built -a ! -f uncommitted", "git describe main", "exit 3", "echo too far").run(Failed)
	if result.Check != 3 || result.Reason != "the check `exit 3` exited with status 3" || !strings.HasSuffix(result.Tail, "\nv1\n$ exit 3\n") {
		t.Errorf("got %+v", result)
	}
}

// Linux takes no single argument of over 128 KiB, and a batch has the checks of all its missions.
func TestLongChecksRunAndAreToldApart(t *testing.T) {
	long := ": " + strings.Repeat("x", 60<<10)
	if result := newFixture(t).checks(long, long+"; true", long+"; false").run(Failed); result.Check != 3 {
		t.Errorf("check %d failed: %s", result.Check, result.Reason)
	}
}

func TestFailedSetupStartsNoWorker(t *testing.T) {
	f := newFixture(t).worker("touch a")
	f.job.Setup = []string{"touch b; false"}
	if result := f.run(Failed); !strings.HasPrefix(result.Reason, "the setup command `touch b; false`") || result.Head != "" {
		t.Errorf("got %+v", result)
	}
}

func TestMissingBaseBlamesNobody(t *testing.T) {
	f := newFixture(t).checks("true")
	f.job.Base = git.Hash(strings.Repeat("a", 40))
	f.job.Commit = f.job.Base
	expect.Contains(t, f.run(Broken).Reason, "git fetch")
}

func (f *fixture) withHooks() *fixture {
	f.runner.InstallHooks = func(clone *git.Repo, name string) error {
		if err := installer.ForWorker(clone, client.Name(name)); err != nil {
			return err
		}
		return githooks.InstallForWorker(clone)
	}
	return f
}
