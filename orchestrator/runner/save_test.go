//go:build linux || darwin

package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

func TestWorkerCanMendTheSetupThatItBroke(t *testing.T) {
	f := newFixture(t).worker("echo 2 >lock")
	base := f.job.Base
	f.source.Write("manifest", "2\n")
	f.commit()
	f.job.Base, f.job.Setup = base, []string{"cmp manifest lock"}
	result := f.run(Passed)
	expect.Contains(t, result.Tail, "That failed with status 2")
	f.wantChanged(result, "lock")
}

func TestSetupIsNotWork(t *testing.T) {
	f := newFixture(t)
	f.source.Write("lock", "1\n")
	f.source.Write("other lock", "1\n")
	f.commit()
	f.job.Setup = []string{`mkdir deps; touch deps/a 'b[1] é'; echo 2 >lock; echo 2 >'other lock'`}
	f.wantChanged(f.worker(`touch b1; echo 3 >lock`).run(Passed), "b1", "lock")

	idle := fixtureIn(t, f.source.Clone()).worker("true")
	idle.job.Setup = f.job.Setup
	if result := idle.run(Passed); result.Head != "" {
		t.Errorf("the setup alone made %s", result.Head)
	}
}

// diverged returns a job whose branch and base have both changed README.md.
func diverged(t *testing.T) *fixture {
	f := newFixture(t)
	f.source.Git("switch", "--quiet", "--detach")
	f.source.Write("README.md", "branch\n")
	f.commit()
	f.source.Git("switch", "--quiet", "main")
	f.source.Write("README.md", "base\n")
	f.job.Base = f.source.CommitAll("Move the base")
	return f
}

func TestUncommittedMergeKeepsBothParents(t *testing.T) {
	f := diverged(t).worker("git merge main; echo both >README.md")
	result := f.run(Passed)
	if got, want := f.source.Git("rev-parse", string(result.Head)+"^@"), fmt.Sprintf("%s\n%s", f.job.Commit, f.job.Base); got != want {
		t.Errorf("parents are %q, want %q", got, want)
	}
}

func TestUnfinishedRebaseLosesNoCommit(t *testing.T) {
	f := diverged(t).worker("touch a; git add a; git commit -qm A; git rebase main")
	f.wantChanged(f.run(Failed), "a")
}

func TestAnEditThatGitIsToldToOverlookIsKept(t *testing.T) {
	f := diverged(t).worker("git update-index --assume-unchanged README.md; echo hidden >README.md")
	f.wantChanged(f.run(Passed), "README.md")
}

func TestWorkerMayStartOverFromTheBase(t *testing.T) {
	f := diverged(t).worker("git reset --hard main")
	if result := f.run(Passed); result.Head != f.job.Base {
		t.Errorf("head is %q, want the base", result.Head)
	}
}

func TestWorkThatCannotBeSavedIsKept(t *testing.T) {
	f := newFixture(t).worker("echo precious >a; rm -rf .git")
	result := f.run(Failed)
	expect.Contains(t, result.Reason, "could not be saved")
	_, kept, _ := strings.Cut(fmt.Sprint(result.Notes), "kept in ")
	kept, _, _ = strings.Cut(kept, ";")
	if err := Discard(f.dir); err != nil || !exists(filepath.Join(kept, "a")) {
		t.Errorf("the work is not in %q: %v", kept, err)
	}
}

func TestCloneOfEachShape(t *testing.T) {
	origin := scratch.New(t)
	origin.Write("README.md", "second\n")
	origin.CommitAll("Second")
	origin.Git("config", "uploadpack.allowFilter", "true")
	for _, options := range [][]string{
		{"--depth=1"}, {"--shared"}, {"--bare"},
		{"--filter=blob:none", "--no-checkout"}, {"--filter=tree:0", "--no-checkout"},
	} {
		dir := filepath.Join(t.TempDir(), `a "b": c`)
		from := "file://" + origin.Dir()
		if options[0] == "--shared" {
			from = origin.Dir()
		}
		origin.Git(append([]string{"clone", "--quiet", from, dir}, options...)...)
		source, err := git.Open(dir)
		expect.OK(t, err)
		f := fixtureIn(t, origin).worker("grep second README.md && git log --oneline && touch a")
		f.runner.Source, f.dir = source, t.TempDir()
		f.wantChanged(f.run(Passed), "a")
	}
}

func TestCloneGetsNoPasswordAndNoPrivateObject(t *testing.T) {
	f := newFixture(t)
	private := f.source.Git("commit-tree", "-m", "A request", "HEAD^{tree}")
	f.source.Git("update-ref", "refs/uap/approvals/1", private)
	f.source.Git("remote", "add", "origin", "https://token@git.example.com/project")
	expect.Contains(t, f.checks("! git cat-file -e "+private, "git remote get-url origin").run(Passed).Tail, "\nhttps://git.example.com/project\n")
}

func TestNoFormOfAddressKeepsItsPassword(t *testing.T) {
	for address, want := range map[string]string{
		"https://name:password@example.com/a":  "https://example.com/a",
		"https://name:pass%word@example.com/a": "",
		"ssh://git:password@example.com/a":     "ssh://git@example.com/a",
		"git@example.com:a":                    "git@example.com:a",
	} {
		if got := withoutCredentials(address); got != want {
			t.Errorf("%s became %q, want %q", address, got, want)
		}
	}
}

func TestUnusableResults(t *testing.T) {
	f := newFixture(t).worker("touch a")
	f.prepare()
	good, err := f.runner.Run(t.Context(), f.dir)
	expect.OK(t, err)
	refuses := func(err error, want string) {
		t.Helper()
		expect.Contains(t, fmt.Sprint(err), want)
	}
	bundle, path := filepath.Join(f.dir, workBundle), filepath.Join(f.dir, resultFile)
	other := git.Hash(strings.Repeat("b", 40))
	refuses(Import(t.Context(), f.source.Repo, f.dir, other), "does not hold the commit")
	for size, want := range map[int64]string{maxBundleSize + 1: "over the limit of 512 MiB", 10: "not a bundle"} {
		refuses(os.Truncate(bundle, size), "<nil>")
		refuses(Import(t.Context(), f.source.Repo, f.dir, good.Head), want)
	}
	for content, want := range map[string]string{
		`{"outcome": "won"}`: "is not an outcome", `{"outcome": "passed", "commit": "--all"}`: "in full", `{`: "unexpected EOF",
		strings.Repeat(" ", maxJSONSize+1): "over the limit of 4 MiB",
	} {
		refuses(os.WriteFile(path, []byte(content), 0o600), "<nil>")
		_, err := Load(f.dir)
		refuses(err, want)
	}
}

// The job's bundle lacks what its commit shares with an old base, and so does a partial clone.
func TestPartialCloneGetsTheFilesOfAnOlderBranch(t *testing.T) {
	f := newFixture(t)
	f.source.Write("old", "only before the base moved\n")
	f.commit()
	f.source.Git("switch", "--quiet", "--detach")
	f.source.Write("new", "")
	f.commit()
	f.source.Git("switch", "--quiet", "main")
	f.source.Git("rm", "--quiet", "old")
	f.job.Base = f.source.CommitAll("Move the base")
	f.source.Git("config", "uploadpack.allowFilter", "true")
	f.source.Git("config", "uploadpack.allowAnySHA1InWant", "true")
	dir := t.TempDir()
	f.source.Git("clone", "--quiet", "--filter=tree:0", "file://"+f.source.Dir(), dir)
	var err error
	if f.runner.Source, err = git.Open(dir); err != nil {
		t.Fatal(err)
	}
	f.wantChanged(f.worker("grep only old && touch a").run(Passed), "a")
}
