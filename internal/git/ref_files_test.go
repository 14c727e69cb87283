package git_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

// withoutGit returns a view in which every git command fails, so that only files can answer.
func withoutGit(repo *git.Repo) *git.Repo { return repo.WithEnv("GIT_CONFIG_COUNT=none") }

func listedByGit(r scratch.Repo, prefixes ...string) map[string]git.Hash {
	refs := map[string]git.Hash{}
	for line := range strings.Lines(r.Git(append([]string{"for-each-ref"}, prefixes...)...)) {
		fields := strings.Fields(line)
		refs[fields[2]] = git.Hash(fields[0])
	}
	return refs
}

func TestRefsAreReadAsGitReadsThem(t *testing.T) {
	r := scratch.New(t)
	first, second := r.CommitAll("First"), r.CommitAll("Second")
	for _, ref := range []string{"heads/packed", "heads/moved", "heads/a/b", "heads/ab", "remotes/origin/main", "uap/ledger"} {
		r.Git("update-ref", "refs/"+ref, string(first))
	}
	r.Git("tag", "--message=Release", "v1.0")
	r.Git("pack-refs", "--all")
	r.Git("update-ref", "refs/heads/moved", string(second))
	r.Git("update-ref", "refs/heads/a/loose", string(second))
	r.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
	r.Write(".git/refs/heads/locked.lock", "")
	compare := func(repo *git.Repo, names ...string) {
		t.Helper()
		for _, name := range names {
			want, _ := r.Run("rev-parse", "--verify", "--quiet", name)
			if named, err := repo.NamedRefs(name, "HEAD"); string(named[name]) != want || err != nil {
				t.Errorf("%s is among %v, %v, and git says %q", name, named, err, want)
			}
			if got, err := repo.Lookup(name); string(got) != want || err != nil {
				t.Errorf("%s is %q, %v, and git says %q", name, got, err, want)
			}
		}
	}
	list := func(repo *git.Repo, prefixes ...string) {
		t.Helper()
		got, err := repo.Refs(prefixes...)
		if want := listedByGit(r, prefixes...); !maps.Equal(got, want) || err != nil {
			t.Errorf("%s has %v, %v, and git says %v", prefixes, got, err, want)
		}
	}
	files := withoutGit(r.Repo)
	if _, err := files.Lookup("main"); err == nil {
		t.Fatal("git still answers")
	}
	compare(files, "HEAD", "refs/heads/packed", "refs/heads/moved", "refs/heads/a/loose", "refs/heads/locked",
		"refs/tags/v1.0", "refs/remotes/origin/HEAD", "refs/uap/none")
	for _, prefix := range []string{"refs/heads/", "refs/heads/a", "refs/heads/moved", "refs/heads/moved/", "refs/tags", "refs/uap/none/"} {
		list(files, prefix, "refs/remotes/origin/")
	}

	r.Git("update-ref", "refs/heads/café", string(first))
	r.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/gone")
	compare(r.Repo, "refs/heads/café", "refs/heads/moved~", "refs/heads/a", "refs/heads/moved/x", "refs/heads/../../HEAD", "refs/heads/")
	for _, prefix := range []string{"refs/heads/", "refs/remotes/", "refs/heads/a*", "refs/"} {
		list(r.Repo, prefix)
	}
}

func TestEachWorktreeHasItsOwnHead(t *testing.T) {
	r, dir := scratch.New(t), t.TempDir()
	r.Git("worktree", "add", "--quiet", "-b", "topic", dir)
	linked, err := git.Open(dir)
	expect.OK(t, err)
	branch := func(repo *git.Repo) string { return fmt.Sprint(withoutGit(repo).CurrentBranch()) }
	got := []string{branch(linked), branch(linked.MainCheckout())}
	r.Git("checkout", "--quiet", "--detach")
	got = append(got, branch(r.Repo))
	r.Git("checkout", "--quiet", "--orphan", "unborn")
	if got := fmt.Sprint(append(got, branch(r.Repo))); got != "[topic<nil> main<nil> <nil> unborn<nil>]" {
		t.Errorf("the branches are %s", got)
	}
}

func TestADamagedListOfRefsIsNotAnEmptyOne(t *testing.T) {
	r := scratch.New(t)
	tip := r.CommitAll("First")
	for _, packed := range []string{string(tip) + " refs/uap/led", "\x00\x00\x00\n", strings.Repeat("x", 40) + " refs/uap/ledger\n"} {
		r.Write(".git/packed-refs", packed)
		if refs, err := r.Refs("refs/uap"); err == nil {
			t.Errorf("%q read as %v", packed, refs)
		}
	}
}

func TestPackingHidesNoRef(t *testing.T) {
	r := scratch.New(t)
	tips := []git.Hash{r.CommitAll("First"), r.CommitAll("Second")}
	const ref = "refs/uap/deep/ref"
	r.Git("update-ref", ref, string(tips[0]))
	packed := make(chan error)
	for round := range 6 {
		want := tips[round%2]
		r.Git("update-ref", ref, string(want))
		go func() { _, err := r.Run("pack-refs", "--all"); packed <- err }()
		for packing := true; packing; {
			tip, _ := r.Lookup(ref)
			if refs, err := r.Refs("refs/uap"); tip != want || refs[ref] != want {
				t.Errorf("read %q and %v, %v", tip, refs, err)
			}
			select {
			case err := <-packed:
				if packing = false; err != nil {
					t.Fatal(err)
				}
			default:
			}
		}
	}
}
