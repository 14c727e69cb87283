package inforce_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/policies"
	"git-uap/policies/inforce"
)

func TestMain(m *testing.M) { scratch.Main(m) }

// One clone goes through all the steps, so that each also shows that the last answer was forgotten.
func TestWhatIsCheckedOutNeverDropsThePolicy(t *testing.T) {
	r := scratch.New(t)
	set := func(batch string) { r.Write(policies.Path, "queue: {batch: "+batch+"}\n") }
	r.Write(".git/uap/set-up", "")
	r.Write("src/a", "")
	before := string(r.CommitAll("Before the policy"))
	set("1")
	older := string(r.CommitAll("First policy"))
	set("2")
	r.CommitAll("Second policy")
	linked := filepath.Join(t.TempDir(), "linked")
	r.Git("worktree", "add", "--quiet", "--detach", linked, before)
	worktree, err := git.Locate(linked)
	expect.OK(t, err)
	run := func(args ...string) func() { return func() { r.Git(args...) } }
	for _, step := range []struct {
		name        string
		do          func()
		batch, from string
	}{
		{"the base", func() {}, "2", ""},
		{"a sparse checkout", run("sparse-checkout", "set", "src"), "2", "HEAD"},
		{"a whole one again", run("sparse-checkout", "disable"), "2", ""},
		{"a commit with no policy", run("checkout", "--quiet", before), "2", "main"},
		{"an older policy", run("checkout", "--quiet", "-b", "topic", older), "2", "main"},
		{"an edit", func() { set("3") }, "3", ""},
		{"a branch's own change", func() { r.CommitAll("Third policy") }, "3", ""},
		{"a base that was fetched and not pulled", func() {
			r.Git("remote", "add", "upstream", "unused")
			r.Git("checkout", "--quiet", "--detach", "main")
			set("4")
			r.Git("update-ref", "refs/remotes/upstream/main", string(r.CommitAll("Fourth policy")))
			r.Git("checkout", "--quiet", "main")
		}, "4", "upstream/main"},
		{"packed refs", run("pack-refs", "--all"), "4", "upstream/main"},
		{"a base that moved back", run("update-ref", "refs/remotes/upstream/main", older), "2", ""},
		{"an edit back to an older version", func() { set("1") }, "1", ""},
	} {
		step.do()
		time.Sleep(25 * time.Millisecond) // an answer is remembered only once the files have settled
		for _, repo := range []*git.Repo{r.Repo, worktree} {
			if _, err := inforce.Trusted(repo); err != nil { // as a hook does, which remembers
				t.Fatal(err)
			}
			file, err := inforce.Read(repo)
			if err != nil || !strings.Contains(string(file.Data), step.batch) || file.From != step.from {
				t.Errorf("%s: got %q from %q (%v), want %s from %q", step.name, file.Data, file.From, err, step.batch, step.from)
			}
		}
	}

	t.Setenv("PATH", "")
	if _, err := inforce.Trusted(r.Repo); err != nil {
		t.Errorf("a remembered answer needed git: %v", err)
	}
	expect.OK(t, os.RemoveAll(r.Private("cache")))
	if _, err := inforce.Trusted(r.Repo); err == nil || !strings.Contains(err.Error(), "cannot tell which policy") {
		t.Errorf("with no git and no memory, got %v", err)
	}
}

func TestTheGuardGetsTheSamePolicyFromMemory(t *testing.T) {
	r := scratch.New(t)
	r.Write(".git/uap/set-up", "")
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	expect.OK(t, os.MkdirAll(filepath.Dir(inforce.PersonalPath()), 0o700))
	const usual = "queue: {base: refs/heads/main, checks: make}\nmissions: {worker: claude}\n"
	for i, c := range []struct{ committed, edited, personal string }{
		{committed: usual},
		{committed: usual, edited: usual + "unknown: ask\n"},
		{committed: usual, personal: "unknown: ask\napprovals: {wait: 1h}\n"},
		{committed: usual, personal: "unknown: maybe\n"},
		{committed: usual + "unknown: pass\n", personal: "unknown: ask\n"},
		{committed: usual + "approvals: {share: true}\n"},
		{committed: usual + "<<: {long_lived: next}\n"},
		{committed: usual + "gate: {checks: {tests: sometimes}}\n"},
	} {
		r.Write(policies.Path, fmt.Sprintf("%s# %d\n", c.committed, i))
		r.CommitAll("Change the policy")
		if c.edited != "" {
			r.Write(policies.Path, c.edited)
		}
		expect.OK(t, os.WriteFile(inforce.PersonalPath(), []byte(c.personal), 0o600))
		time.Sleep(25 * time.Millisecond)
		whole, wantErr := inforce.Trusted(r.Repo) // which remembers
		got, err := inforce.ForGuard(r.Repo)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Errorf("%+v: got the error %v, want %v", c, err, wantErr)
		}
		if want := whole.ForGuard(); err == nil && fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%+v: got %+v, want %+v", c, got, want)
		}
	}
}
