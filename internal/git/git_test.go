package git_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/git/store"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }

func TestLocateAgreesWithGit(t *testing.T) {
	r := scratch.New(t)
	r.Write("sub dir/file", "")
	linked := filepath.Join(t.TempDir(), "linked")
	r.Git("worktree", "add", "--quiet", linked)
	r.Git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", scratch.New(t).Dir(), "module")
	link := filepath.Join(t.TempDir(), "link")
	expect.OK(t, os.Symlink(filepath.Join(r.Dir(), "sub dir"), link))
	for _, dir := range []string{r.Dir(), filepath.Join(r.Dir(), "sub dir"), linked, filepath.Join(r.Dir(), "module"), link} {
		want, openErr := git.Open(dir)
		got, locateErr := git.Locate(dir)
		expect.OK(t, errors.Join(openErr, locateErr))
		if got.Worktree != want.Worktree || got.GitDir != want.GitDir || got.CommonDir != want.CommonDir {
			t.Errorf("in %s: Locate gave %+v, and git %+v", dir, got, want)
		}
	}
}

func TestOpenAgreesWithGitAtTheTopOfAClone(t *testing.T) {
	elsewhere := scratch.New(t)
	for name, alter := range map[string]func(*testing.T, scratch.Repo){
		"as it is":         func(*testing.T, scratch.Repo) {},
		"made bare":        func(_ *testing.T, r scratch.Repo) { r.Git("config", "core.bare", "true") },
		"bare after all":   func(_ *testing.T, r scratch.Repo) { r.Git("config", "--add", "core.bare", "true") },
		"another worktree": func(_ *testing.T, r scratch.Repo) { r.Git("config", "core.worktree", elsewhere.Worktree) },
		"GIT_DIR":          func(t *testing.T, _ scratch.Repo) { t.Setenv("GIT_DIR", elsewhere.GitDir) },
		"GIT_WORK_TREE":    func(t *testing.T, _ scratch.Repo) { t.Setenv("GIT_WORK_TREE", elsewhere.Worktree) },
		"a common folder":  func(_ *testing.T, r scratch.Repo) { r.Write(".git/commondir", elsewhere.GitDir) },
		"a broken HEAD":    func(_ *testing.T, r scratch.Repo) { r.Write(".git/HEAD", "nonsense") },
		"no objects":       func(t *testing.T, r scratch.Repo) { expect.OK(t, os.RemoveAll(filepath.Join(r.GitDir, "objects"))) },
		"another's": func(t *testing.T, r scratch.Repo) {
			if os.Chown(r.Worktree, os.Geteuid()+1, -1) != nil {
				t.Skip("only root can give a folder away")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := scratch.New(t)
			alter(t, r)
			want, refusal := r.Run("rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--is-inside-work-tree")
			got, err := git.Open(r.Worktree)
			expect.Equal(t, "refused", err != nil, refusal != nil)
			if err == nil {
				expect.Equal(t, "the layout", fmt.Sprintf("%s\n%s\n%t", got.GitDir, got.CommonDir, got.Worktree != ""), want)
			}
		})
	}
}

func TestUpdateRefsMovesAllOrNone(t *testing.T) {
	r := scratch.New(t)
	first, second := r.CommitAll("First"), r.CommitAll("Second")
	create := git.Move{Ref: "refs/uap/new", New: second}
	err := r.UpdateRefs(create, git.Move{Ref: "refs/heads/main", Old: first, New: first})
	if moved, ok := errors.AsType[*git.MovedError](err); !ok || moved.Ref != "refs/heads/main" || r.Git("for-each-ref", "refs/uap") != "" {
		t.Fatalf("a stale move gave %v", err)
	}
	expect.OK(t, r.UpdateRefs(create, git.Move{Ref: "refs/heads/main", Old: second, New: first}))
	if _, moved := errors.AsType[*git.MovedError](r.UpdateRefs(git.Move{Ref: create.Ref, New: first})); !moved {
		t.Error("creating a ref overwrote it")
	}
}

func TestABrokenRefIsNotAMissingOne(t *testing.T) {
	r := scratch.New(t)
	if hash, err := r.Lookup("refs/uap/ledger"); hash != "" || err != nil {
		t.Fatalf("a missing ref gave %q, %v", hash, err)
	}
	r.Write(".git/refs/uap/ledger", "")
	if _, err := r.Lookup("refs/uap/ledger"); err == nil {
		t.Error("an empty ref file read as no ref")
	}
	if _, err := r.Refs("refs/uap/"); err == nil {
		t.Error("an empty ref file was left out of a listing")
	}
}

func TestReadAllSkipsLargeBodiesAndFailsOnMissingOnes(t *testing.T) {
	r := scratch.New(t)
	r.Write("large", strings.Repeat("x", 100_000))
	r.CommitAll("Add a large file")
	hashes := []git.Hash{git.Hash(r.Git("rev-parse", ":large")), git.Hash(r.Git("rev-parse", ":README.md")), git.Hash(strings.Repeat("1", 40))}
	var got []string
	for obj, err := range store.ReadAll(r.Repo, hashes, 100) {
		if err != nil {
			got = append(got, "error")
		} else {
			got = append(got, string(obj.Body))
		}
	}
	if strings.Join(got, ",") != ",hello\n,error" {
		t.Errorf("got %q", got)
	}
}

func TestAReaderGoesOnAfterAWholeLoopAndFailsAfterABrokenOne(t *testing.T) {
	r := scratch.New(t)
	r.Write("large", strings.Repeat("x", 3<<20)) // more than a pipe holds
	r.CommitAll("Add a large file")
	readme := git.Hash(r.Git("rev-parse", ":README.md"))
	hashes := []git.Hash{readme, git.Hash(r.Git("rev-parse", ":large"))}
	objects, err := store.Open(r.Repo)
	expect.OK(t, err)
	defer objects.Close()
	for _, err := range objects.ReadAll(hashes, 100) {
		expect.OK(t, err)
	}
	if body, err := objects.Blob(store.Binary(readme)); string(body) != "hello\n" {
		t.Errorf("after a whole loop: got %q, %v", body, err)
	}
	for range objects.ReadAll(hashes, 100) {
		break
	}
	if body, err := objects.Blob(store.Binary(readme)); err == nil {
		t.Errorf("after a broken loop: got %d bytes, want an error", len(body))
	}
}

func TestSkimLendsEachBodyUntilTheNextHasBeenUsed(t *testing.T) {
	r := scratch.New(t)
	var hashes []git.Hash
	for _, name := range []string{"a", "b", "c", "d"} {
		r.Write(name, name)
		hashes = append(hashes, git.Hash(r.Git("hash-object", "-w", name)))
	}
	var previous []byte
	var pairs []string
	for obj, err := range store.Skim(r.Repo, hashes, 100) {
		expect.OK(t, err)
		pairs, previous = append(pairs, string(previous)+string(obj.Body)), obj.Body
	}
	if got := strings.Join(pairs, " "); got != "a ab bc cd" {
		t.Errorf("got %q", got)
	}
}

func TestARemoteThatHangsIsGivenUp(t *testing.T) {
	t.Setenv("UAP_REMOTE_TIMEOUT", "100ms")
	r := scratch.New(t)
	r.Git("remote", "add", "origin", scratch.NewBare(t).Dir())
	r.Git("config", "remote.origin.uploadpack", "read -r never 2>&- #")
	_, err := r.Remote("origin").List(t.Context())
	if _, ok := errors.AsType[*git.UnreachableError](err); !ok || !strings.Contains(err.Error(), "no answer in 100ms") {
		t.Errorf("got %v", err)
	}
}

func TestAMistypedTimeoutIsNotAnOutage(t *testing.T) {
	r := scratch.New(t)
	r.Git("remote", "add", "origin", scratch.NewBare(t).Dir())
	for _, setting := range []string{"5", "soon", "0s", "-1m"} {
		t.Setenv("UAP_REMOTE_TIMEOUT", setting)
		if _, err := r.Remote("origin").List(t.Context()); err == nil || git.Offline(err) || !strings.Contains(err.Error(), setting) {
			t.Errorf("%s gave %v", setting, err)
		}
	}
}

func TestAMissingRemoteIsOneLine(t *testing.T) {
	r := scratch.New(t)
	r.Git("remote", "add", "origin", "gone")
	_, err := r.Remote("origin").List(t.Context())
	if want := "cannot reach origin: git ls-remote: 'gone' does not appear to be a git repository"; !git.Offline(err) || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestALockThatACrashLeftOnOurRefIsBroken(t *testing.T) {
	r := scratch.New(t)
	r.Write(".git/refs/uap/ledger.lock", "")
	crashed := time.Now().Add(-time.Minute)
	expect.OK(t, os.Chtimes(filepath.Join(r.GitDir, "refs/uap/ledger.lock"), crashed, crashed))
	if err := r.UpdateRefs(git.Move{Ref: "refs/uap/ledger", New: r.CommitAll("Next")}); err != nil {
		t.Error(err)
	}
}

func TestAMoveThatChangesNothingOnlyChecks(t *testing.T) {
	r := scratch.New(t)
	tip := r.CommitAll("Next")
	r.Write(".git/packed-refs.lock", "") // as a killed `git gc` leaves it; a deletion would need it
	expect.OK(t, r.UpdateRefs(git.Move{Ref: "refs/uap/absent"}, git.Move{Ref: "refs/uap/new", New: tip}))
	if _, moved := errors.AsType[*git.MovedError](r.UpdateRefs(git.Move{Ref: "refs/uap/new"})); !moved {
		t.Error("a ref that exists passed as absent")
	}
}

func TestWorktreesKnowTheirBranches(t *testing.T) {
	r, parent := scratch.New(t), t.TempDir()
	onBranch, detached := filepath.Join(parent, "a b"), filepath.Join(parent, "c")
	r.Git("worktree", "add", "--quiet", "-b", "topic/x", onBranch)
	r.Git("worktree", "add", "--quiet", "--detach", detached)
	expect.OK(t, os.RemoveAll(detached))
	got, err := r.Worktrees()
	want := []git.Worktree{{Dir: r.Dir(), Branch: "main"}, {Dir: onBranch, Branch: "topic/x"}, {Dir: detached, Gone: true}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestConfigSectionTakesOnlyItsOwnKeys(t *testing.T) {
	r := scratch.New(t)
	if got, err := r.ConfigSection("uap.model"); err != nil || len(got) != 0 {
		t.Fatalf("an empty section gave %q, %v", got, err)
	}
	r.Git("config", "uap.model.keyEnv", "two\nlines")
	r.Git("config", "uapxmodel.other", "no")
	if got, err := r.ConfigSection("uap.model"); err != nil || !maps.Equal(got, map[string]string{"keyenv": "two\nlines"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDefaultBranchIsEmptyUntilARemoteHasSaid(t *testing.T) {
	r := scratch.New(t)
	if got, err := r.Remote("origin").DefaultBranch(); got != "" || err != nil {
		t.Errorf("with no remote: %q, %v", got, err)
	}
	r.Git("branch", "--move", "release/1")
	if got, err := r.Clone().Remote("origin").DefaultBranch(); got != "release/1" || err != nil {
		t.Errorf("in a clone: %q, %v", got, err)
	}
}

func TestARemoteThatIsGivenUpLeavesNoTransport(t *testing.T) {
	t.Setenv("UAP_REMOTE_TIMEOUT", "1s")
	r := scratch.New(t)
	held := filepath.Join(t.TempDir(), "held")
	expect.OK(t, exec.Command("mkfifo", held).Run())
	r.Git("remote", "add", "origin", scratch.NewBare(t).Dir())
	// The transport and its child ignore SIGTERM, and keep the pipe open for as long as they live.
	r.Git("config", "remote.origin.uploadpack", "trap '' TERM; exec 3>"+held+"; sleep 600; :")
	closed := make(chan error)
	go func() {
		_, err := os.ReadFile(held)
		closed <- err
	}()
	if _, err := r.Remote("origin").List(t.Context()); !git.Offline(err) {
		t.Errorf("got %v", err)
	}
	select {
	case <-closed:
	case <-time.After(30 * time.Second):
		t.Error("the transport is still running")
	}
}

// unreachable returns a commit that has no ref, and the loose file of its parent, which has none.
func unreachable(r scratch.Repo) (tip git.Hash, parentFile string) {
	parent := r.Git("commit-tree", "-m", "Parent", "HEAD^{tree}")
	tip = git.Hash(r.Git("commit-tree", "-m", "Tip", "-p", parent, "HEAD^{tree}"))
	return tip, filepath.Join(r.GitDir, "objects", parent[:2], parent[2:])
}

func TestNoRefMovesToAHistoryWithAGap(t *testing.T) {
	r := scratch.New(t)
	tip, parentFile := unreachable(r)
	expect.OK(t, os.Remove(parentFile))
	err := r.UpdateRefs(git.Move{Ref: "refs/uap/ledger", New: tip})
	if now, _ := r.Lookup("refs/uap/ledger"); err == nil || now != "" {
		t.Errorf("the ref holds %q, after %v", now, err)
	}
}

// A gc that has read the refs already goes on to delete the loose objects that they did not reach.
func TestWhatIsWrittenBesideGCOutlastsIt(t *testing.T) {
	r := scratch.New(t)
	collector := r.WatchCollector()
	tip, parentFile := unreachable(r)
	if collector.Ran() {
		t.Error("gc was seen before it began")
	}
	r.Write(".git/gc.pid", "1 elsewhere")
	expect.OK(t, r.UpdateRefs(git.Move{Ref: "refs/uap/ledger", New: tip}))
	expect.OK(t, os.Remove(parentFile))
	r.Git("fsck", "--strict")
	if kept, _ := filepath.Glob(filepath.Join(r.GitDir, "objects/pack/*.keep")); len(kept) > 0 {
		t.Errorf("%s stays", kept)
	}
	r.Git("gc", "--quiet", "--force", "--prune=now")
	if r.Git("fsck", "--strict"); !collector.Ran() {
		t.Error("a gc that has ended was not seen")
	}
}

func TestAMovedRefIsFlushed(t *testing.T) {
	r := scratch.New(t)
	trace := filepath.Join(t.TempDir(), "trace")
	move := git.Move{Ref: "refs/uap/ledger", New: r.CommitAll("Next")}
	expect.OK(t, r.WithEnv("GIT_TRACE2_EVENT="+trace).UpdateRefs(move))
	if events, _ := os.ReadFile(trace); !strings.Contains(string(events), "hardware-flush") {
		t.Errorf("git flushed nothing: %s", events)
	}
}
