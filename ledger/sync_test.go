package ledger

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

// newPublished returns a clone whose ledger is published, and its remote.
func newPublished(tb testing.TB) (clone, scratch.Repo) {
	tb.Helper()
	c, remote := newClone(tb), scratch.NewBare(tb)
	c.Git("remote", "add", "origin", remote.Dir())
	if synced := c.sync(); !synced.Published || synced.Pushed != 6 {
		tb.Fatalf("the first sync gave %+v", synced)
	}
	return c, remote
}

// newTeam returns two clones of one published ledger, and their remote.
func newTeam(tb testing.TB) (first, second clone, remote scratch.Repo) {
	tb.Helper()
	first, remote = newPublished(tb)
	return first, first.join(remote), remote
}

func (c clone) join(remote scratch.Repo) clone {
	c.tb.Helper()
	other := cloneOf(c.tb, remote.Clone(), c.keys)
	_, err := other.Join(c.tb.Context(), "origin")
	c.check(err)
	return other
}

func (c clone) sync() Synced {
	c.tb.Helper()
	synced, err := c.Sync(c.tb.Context(), "origin")
	c.check(err)
	return synced
}

func (c clone) wantSameAs(other clone) {
	c.tb.Helper()
	ours, err := c.Fetch(c.tb.Context())
	c.check(err)
	theirs, err := other.Fetch(c.tb.Context())
	c.check(err)
	if !reflect.DeepEqual(ours.Authority, theirs.Authority) {
		c.tb.Fatalf("the clones differ:\n%+v\n%+v", ours.Authority, theirs.Authority)
	}
}

// script writes a shell script and returns its path.
func script(tb testing.TB, body string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "script")
	expect.OK(tb, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755))
	return path
}

func TestWritersInTwoClonesAllSucceed(t *testing.T) {
	t.Parallel()
	first, second, _ := newTeam(t)
	var writers sync.WaitGroup
	const each = 3
	for w, c := range []clone{first, first, second, second} {
		writers.Go(func() {
			for i := range each {
				if err := c.try("owner", AddPrincipal{Name: fmt.Sprintf("m%d.%d", w, i), Role: Member, Key: scratch.Key(t).PublicKey()}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	first.wantSameAs(second)
	if state := first.state(); len(state.Principals) != 5+4*each || state.Position != 6+4*each {
		t.Errorf("got %d principals in %d entries", len(state.Principals), state.Position)
	}
}

func TestAWriteThatSkipsItsLookStillGoesByTheRemote(t *testing.T) {
	t.Parallel()
	first, second, remote := newTeam(t)
	var positions []int
	write := func() error {
		_, err := first.As(first.keys["owner"]).JustFetched().Update(t.Context(), func(s State) ([]Entry, error) {
			positions = append(positions, s.Position)
			return []Entry{first.enrolling(fmt.Sprint("new", len(positions)), Member)}, nil
		})
		return err
	}
	theirs := second.sign("owner", RemovePrincipal{"member"}).Position
	first.check(write())
	if !slices.Equal(positions, []int{theirs - 1, theirs}) {
		t.Errorf("it decided after %v entries, and the remote had %d", positions, theirs)
	}
	remote.Git("update-ref", Ref, Ref+"~1")
	wantError(t, write(), "in origin was rewound")
}

// Hooks for a server that dies once, after or before it moves its refs.
const (
	diesAfter  = `[ "$1" = committed ] && mkdir dropped 2>/dev/null && kill -9 $PPID; exit 0`
	diesBefore = `[ "$1" = prepared ] && mkdir dropped 2>/dev/null && { cut -d' ' -f2 >dropped/tip; find refs -name '*.lock' -delete; kill -9 $PPID; }; exit 0`
)

func (c clone) onTransaction(remote scratch.Repo, hook string) {
	hooks := filepath.Join(remote.Dir(), "hooks")
	c.check(errors.Join(os.MkdirAll(hooks, 0o755), os.Rename(script(c.tb, hook), filepath.Join(hooks, "reference-transaction"))))
}

func TestAPushThatGetsNoAnswerIsRecordedOnce(t *testing.T) {
	t.Parallel()
	// Just before the second push the first takes effect after all, and someone builds on it.
	const late = `(cd "$1" && [ -e dropped/tip ] && tip=$(cat dropped/tip) && git update-ref ` + Ref + ` $(git commit-tree -p $tip -m Later $tip^{tree}))`
	for name, server := range map[string]struct{ hook, beforePush string }{
		"arrived": {diesAfter, ""}, "never there": {diesBefore, ""}, "arrived late": {diesBefore, late},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, remote := newPublished(t)
			c.onTransaction(remote, server.hook)
			c.Git("config", "remote.origin.receivepack", "sh "+script(t, server.beforePush+"\nexec git receive-pack \"$@\""))
			state := c.sign("owner", SetLead{Name: "agent"})
			_, err := os.Stat(filepath.Join(remote.Dir(), "dropped"))
			if err != nil || state.Position != 7 || remote.Git("rev-parse", Ref) != c.Git("rev-parse", Ref) {
				t.Errorf("the ledger has %d entries; dropping the answer: %v", state.Position, err)
			}
		})
	}
}

func TestOfflineAWriteFailsAndReadsGoOn(t *testing.T) {
	t.Parallel()
	c, _ := newPublished(t)
	before := c.state().Tip
	c.Git("remote", "set-url", "origin", filepath.Join(t.TempDir(), "gone"))
	wantError(t, c.try("owner", SetLead{Name: "agent"}), "cannot reach origin")
	if c.state().Tip != before {
		t.Error("a write that the remote never took counts here")
	}
}

func TestAFirstSyncLeavesTheLedgerLocalOnlyIfItSurelyFailed(t *testing.T) {
	t.Parallel()
	for _, server := range []struct{ hook, reason, remote string }{
		{"exit 1", "origin", ""},
		{diesAfter, "", "origin"},
		{`[ "$1" = committed ] && rm HEAD && kill -9 $PPID; exit 0`, "may or may not", "origin"},
	} {
		c, remote := newClone(t), scratch.NewBare(t)
		c.Git("remote", "add", "origin", remote.Dir())
		c.onTransaction(remote, server.hook)
		if _, err := c.Sync(t.Context(), "origin"); server.reason == "" {
			c.check(err)
		} else {
			wantError(t, err, server.reason)
		}
		if got, err := c.Remote(); err != nil || got != server.remote {
			t.Errorf("with %s the ledger is published to %q: %v", server.hook, got, err)
		}
	}
}

func TestARewoundRemoteIsNamedAndRepaired(t *testing.T) {
	t.Parallel()
	for name, rewind := range map[string][]string{"moved back": {Ref, Ref + "~1"}, "deleted": {"-d", Ref}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			first, second, remote := newTeam(t)
			first.sign("owner", RemovePrincipal{"member"})
			remote.Git(append([]string{"update-ref"}, rewind...)...)
			wantError(t, first.try("owner", ClearLead{}), "in origin was rewound")
			if !first.sync().Repaired {
				t.Error("sync did not say that it repaired anything")
			}
			second.wantSameAs(first)
		})
	}
}

func TestALocalRewindIsNamedAndRepaired(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	want := c.sign("owner", RemovePrincipal{"member"}).Tip
	c.Git("update-ref", Ref, Ref+"~1")
	c.check(os.RemoveAll(c.Private("cache")))
	_, err := c.Glance()
	wantError(t, err, "in this clone was rewound")
	if restored, err := c.Restore(t.Context()); err != nil || !restored || c.state().Tip != want {
		t.Errorf("restored: %v, %v", restored, err)
	}
}

func TestJoiningAgainDoesNotForgetARewind(t *testing.T) {
	t.Parallel()
	c, remote := newPublished(t)
	c.sign("owner", RemovePrincipal{"member"})
	remote.Git("update-ref", Ref, Ref+"~1")
	c.Git("update-ref", Ref, "HEAD")
	_, err := c.Join(t.Context(), "origin")
	wantError(t, err, "in origin was rewound")
}

func TestDroppingOnlyVoidEntriesIsNoRewind(t *testing.T) {
	t.Parallel()
	first, second, remote := newTeam(t)
	second.force("stranger", ClearLead{})
	second.Git("push", "--quiet", "origin", Ref)
	first.sync()
	remote.Git("update-ref", Ref, Ref+"~1")
	first.sign("owner", SetLead{Name: "agent"})
	second.wantSameAs(first)
}

// fork makes second write where first's newest entry was.
func fork(first, second clone, remote scratch.Repo, ours Entry, signer string, theirs Entry) {
	first.sign("owner", ours)
	remote.Git("update-ref", Ref, Ref+"~1")
	second.sign(signer, theirs)
}

func TestAnOwnerEndsAFork(t *testing.T) {
	t.Parallel()
	for keep, lead := range map[Side]string{Ours: "agent", Theirs: "agent2"} {
		t.Run(string(keep), func(t *testing.T) {
			t.Parallel()
			first, second, remote := newTeam(t)
			wantError(t, first.As(first.keys["owner"]).EndFork(t.Context(), "origin", keep), "has not forked")
			fork(first, second, remote, SetLead{Name: "agent"}, "owner", SetLead{Name: "agent2"})
			_, err := first.Sync(t.Context(), "origin")
			wantError(t, err, "in origin has forked")
			wantError(t, first.As(first.keys["member"]).EndFork(t.Context(), "origin", keep), "an owner on both sides")
			first.check(first.As(first.keys["owner"]).EndFork(t.Context(), "origin", keep))
			second.wantSameAs(first)
			if got := second.state().Lead.Name; got != lead {
				t.Errorf("the lead is %s, want %s", got, lead)
			}
		})
	}
}

func TestAnAbandonedSideStaysAbandoned(t *testing.T) {
	t.Parallel()
	first, second, remote := newTeam(t)
	fork(first, second, remote, SetLead{Name: "agent"}, "owner", SetLead{Name: "agent2"})
	second.sign("owner", endFork{first.state().Tip})
	wantError(t, first.As(first.keys["owner"]).EndFork(t.Context(), "origin", Ours), "abandoned that side for good")
	first.force("owner", endFork{git.Hash(second.Git("rev-parse", Ref+"~1"))})
	first.Git("push", "--quiet", "--force", "origin", Ref)
	_, err := second.Fetch(t.Context())
	wantError(t, err, "has forked")
}

func TestARemovedOwnerCannotForkPastTheRemoval(t *testing.T) {
	t.Parallel()
	first, second, remote := newTeam(t)
	first.sign("owner", first.enrolling("former", Owner))
	second.sync()
	fork(first, second, remote, RemovePrincipal{"former"}, "former", RemovePrincipal{"owner"})
	second.sign("former", endFork{first.state().Tip})
	_, err := first.Fetch(t.Context())
	wantError(t, err, "has forked")
}

func TestTheAnchorRevealsARewindToANewClone(t *testing.T) {
	t.Parallel()
	first, second, remote := newTeam(t)
	first.sign("owner", SetAnchor{"uap/ledger"})
	second.sync()
	want := first.sign("owner", RemovePrincipal{"member"}).Tip
	remote.Git("update-ref", Ref, Ref+"~1")
	_, err := cloneOf(t, remote.Clone(), nil).Join(t.Context(), "origin")
	wantError(t, err, "which the branch uap/ledger holds")
	second.sync() // it never saw the lost entry, and restores it from the branch
	if got := first.join(remote).state().Tip; got != want {
		t.Errorf("the ledger is at %s, want %s", got, want)
	}
}

func TestOtherRefsMoveWithTheLedgerOrNotAtAll(t *testing.T) {
	t.Parallel()
	published, remote := newPublished(t)
	local := newClone(t)
	for _, where := range []struct {
		clone
		refs scratch.Repo
	}{{published, remote}, {local, local.Repo}} {
		c := where.clone
		base, next := git.Hash(c.Git("rev-parse", "HEAD")), c.CommitAll("Next")
		c.Git("push", "--quiet", where.refs.Dir(), "HEAD~:refs/heads/base")
		writer := c.As(c.keys["owner"])
		_, err := writer.Moving(git.Move{Ref: "refs/heads/base", New: next}).Append(t.Context(), SetLead{Name: "agent"})
		if _, moved := errors.AsType[*git.MovedError](err); !moved || c.state().Lead != nil {
			t.Fatalf("a stale lease gave %v", err)
		}
		_, err = writer.Moving(git.Move{Ref: "refs/heads/base", Old: base, New: next}).Append(t.Context(), SetLead{Name: "agent"})
		if err != nil || where.refs.Git("rev-parse", "base") != string(next) || c.state().Lead == nil {
			t.Fatalf("a good lease gave %v", err)
		}
	}
}

func TestAnchoringInABranchThatExists(t *testing.T) {
	t.Parallel()
	c, remote := newPublished(t)
	c.Git("push", "--quiet", "origin", "main", Ref+":refs/heads/earlier")
	wantError(t, c.try("owner", SetAnchor{"main"}), "holds something else")
	if tip := c.sign("owner", SetAnchor{"earlier"}).Tip; remote.Git("rev-parse", "earlier") != string(tip) {
		t.Error("a branch that held an earlier entry did not follow")
	}
}

func TestATagOfTheLedgerIsNoLedger(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	c.Git("tag", "--message", "Tag", "tag", Ref)
	c.Git("update-ref", Ref, "refs/tags/tag")
	wantError(t, c.try("owner", ClearLead{}), "is no commit")
	_, err := c.Restore(t.Context())
	c.check(err)
	c.sign("owner", ClearLead{})
}
