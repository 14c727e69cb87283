package git_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

// prunedBeside moves a ref while `git prune` has read the refs already, and has yet to delete.
func prunedBeside(t *testing.T, r scratch.Repo, ref string) {
	t.Helper()
	tip, parentFile := unreachable(r)
	expect.OK(t, r.UpdateRefs(git.Move{Ref: ref, New: tip}))
	r.Git("update-ref", "-d", ref)
	r.Git("prune")
	if _, err := os.Stat(parentFile); err == nil {
		t.Fatal("git pruned nothing")
	}
	r.Write(filepath.Join(".git", ref), string(tip)+"\n")
}

func TestWhatIsWrittenBesidePruneComesBack(t *testing.T) {
	for _, ref := range []string{"refs/uap/ledger", "refs/heads/work"} {
		r := scratch.New(t)
		prunedBeside(t, r, ref)
		if _, err := git.Open(r.Dir()); err != nil {
			t.Fatal(err)
		}
		r.Git("fsck", "--strict")
	}
}

func TestAnOldSpareIsUsedBeforeItIsDropped(t *testing.T) {
	r := scratch.New(t)
	prunedBeside(t, r, "refs/uap/ledger")
	spares, _ := filepath.Glob(r.Private("spares", "*"))
	for _, spare := range spares {
		expect.OK(t, os.Chtimes(spare, time.Time{}, time.Now().Add(-2*time.Hour)))
	}
	r.RestorePruned()
	r.Git("fsck", "--strict")
	if left, _ := filepath.Glob(r.Private("spares", "*")); len(spares) == 0 || len(left) > 0 {
		t.Errorf("of %d spares, %d are left", len(spares), len(left))
	}
}

func TestAWriteThatPruneForestalledIsWorthAnotherTry(t *testing.T) {
	r := scratch.New(t)
	collector := r.WatchCollector()
	tip, _ := unreachable(r)
	r.Git("prune")
	if err := r.UpdateRefs(git.Move{Ref: "refs/uap/ledger", New: tip}); !collector.MayHaveCaused(err) {
		t.Errorf("%v is final", err)
	}
	if _, err := r.Commit("none"); collector.MayHaveCaused(err) {
		t.Errorf("%v is not final", err)
	}
}

func BenchmarkRestoreWithNothingPruned(b *testing.B) {
	r := scratch.New(b)
	for i := range 1000 {
		r.Write(fmt.Sprint(i), fmt.Sprint(i))
	}
	r.Git("add", "--all")
	tip := git.Hash(r.Git("commit-tree", "-m", "Many", r.Git("write-tree")))
	expect.OK(b, r.UpdateRefs(git.Move{Ref: "refs/uap/many", New: tip}))
	for b.Loop() {
		r.RestorePruned()
	}
}
