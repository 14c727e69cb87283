package approvals

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
)

func (c clone) raised(branch string) Request {
	c.Helper()
	r, err := c.Raise(c.Context(), c.key("runner"), "mission", "claim", push(branch))
	c.ok(err)
	return r
}

// pushThrough puts a script in place of the remote's receive-pack. It can make and test the file $once.
func (c clone) pushThrough(script string) {
	dir := c.TempDir()
	file := filepath.Join(dir, "receive-pack")
	c.ok(os.WriteFile(file, fmt.Appendf(nil, "once=%s/once\n%s\n", dir, script), 0o600))
	c.git.Git("config", "remote.origin.receivepack", "sh "+file)
}

// dropAnswers makes the remote die once it has taken a push, before it says so.
func (c clone) dropAnswers(then string) {
	hook := filepath.Join(c.origin.Dir(), "hooks", "reference-transaction")
	c.ok(os.MkdirAll(filepath.Dir(hook), 0o755))
	c.ok(os.WriteFile(hook, fmt.Appendf(nil, "#!/bin/sh\n[ $1 = committed ] || exit 0\n%s\nkill -9 $PPID\n", then), 0o700))
}

func TestSpendCountsOnceTheRemoteHasIt(t *testing.T) {
	t.Parallel()
	c, other := newTeam(t)
	r := other.approved("member", c.stopped(push("main")))
	c.pushThrough("exit 1")
	if answer, err := c.try(push("main")); answer.Granted || err == nil || !strings.Contains(err.Error(), "only once the remote has taken") {
		t.Fatalf("got %+v, %v; want the spend to fail", answer, err)
	}
	c.is(r, Approved)

	c.pushThrough(`[ -e $once ] && exec git receive-pack "$@"; touch $once; exit 1`)
	c.runs(push("main"))
	other.synced()
	other.is(r, Spent)
}

func TestLostPushResponse(t *testing.T) { // not parallel: a hook that was just written is busy while another test forks
	c, other := newTeam(t)
	c.dropAnswers("")
	other.approved("member", c.stopped(push("main")))
	c.runs(push("main"))
	if entries := c.origin.Git("rev-list", "--count", "--glob="+requestRefs); entries != "3" {
		t.Fatalf("the remote has %s entries, want each of the 3 once", entries)
	}

	// With no way to look, the action does not run, and the grant is not spent again either.
	r := other.approved("member", c.stopped(push("main")))
	c.dropAnswers("mv HEAD HEAD.away")
	if answer, err := c.try(push("main")); answer.Granted || err == nil || !strings.Contains(err.Error(), "may or may not") {
		t.Fatalf("got %+v, %v; want an unclear push", answer, err)
	}
	c.ok(os.Rename(filepath.Join(c.origin.Dir(), "HEAD.away"), filepath.Join(c.origin.Dir(), "HEAD")))
	c.dropAnswers("")
	c.stopped(push("main"))
	c.is(r, Spent)
}

func TestForkedRequestIsClosedOnBothSides(t *testing.T) {
	t.Parallel()
	c, other := newTeam(t)
	r := c.stopped(push("main"))
	c.ok(errOf(c.Deny(t.Context(), c.as("owner"), r, "")))
	c.origin.Git("update-ref", refOf(r.ID), string(r.Tip))
	other.approved("member", r)

	if synced := c.synced(); !slices.Equal(synced.Forked, []mission.RequestID{r.ID}) {
		t.Fatalf("Sync = %+v, want the fork named", synced)
	}
	other.synced()
	for _, side := range []clone{c, other} {
		if got, err := side.Get(string(r.ID)); err != nil || got.Status.Open() {
			t.Errorf("got %s, %v; want it closed", got.Status, err)
		}
	}
}

func TestRequestMadeOnAnAbandonedSideOfTheLedgerIsMadeAgain(t *testing.T) {
	t.Parallel()
	c, other := newTeam(t)
	before := c.ledgerTip()
	c.record(c.enrolment("member2"))
	c.policy.Approvals.Share = false
	c.stopped(push("main"))
	c.stopped(push("main")) // now it is cached
	c.origin.Git("update-ref", ledger.Ref, string(before))
	other.record(c.enrolment("member3"))
	c.ok(c.ledger.As(c.key("owner")).EndFork(t.Context(), "origin", ledger.Theirs))

	c.approved("owner", c.stopped(push("main")))
	c.runs(push("main"))
}

func TestMissionRequest(t *testing.T) {
	t.Parallel()
	c := newClone(t, "member", "runner", "runner2")
	c.refused(errOf(c.Raise(t.Context(), c.key("agent"), "mission", "claim", push("main"))), "only a runner")
	r := c.raised("main")
	c.publishLedger()
	if synced := c.synced(); synced.Pushed != 1 || c.raised("main").ID != r.ID {
		t.Fatalf("Sync = %+v, want the one request pushed", synced)
	}
	other := c.join("member")
	c.refused(errOf(other.SpendInto(t.Context(), c.key("runner"), r, "first")), "has not been approved")
	c.pass(365 * 24 * time.Hour)
	other.approved("member", r)
	c.pass(365 * 24 * time.Hour)

	c.stopped(push("main")) // the grant is the mission's, and no agent's
	c.refused(errOf(c.SpendInto(t.Context(), c.key("agent"), r, "first")), "is not for agent")
	c.ok(errOf(other.SpendInto(t.Context(), c.key("runner2"), r, "first")))
	c.ok(errOf(c.SpendInto(t.Context(), c.key("runner"), r, "first")))
	c.refused(errOf(c.SpendInto(t.Context(), c.key("runner"), r, "second")), "and spent")
	late := problem.Explain(errOf(c.Revoke(t.Context(), c.as("member"), r, "")))
	if !strings.Contains(late, "git uap mission retry mission") {
		t.Errorf("revoking a grant that an attempt has says %q, and names no way back", late)
	}

	again := c.raised("main")
	c.refused(errOf(c.Withdraw(t.Context(), c.key("agent"), again, "")), "only its requester")
	c.ok(errOf(c.Withdraw(t.Context(), c.key("runner"), again, "the mission was cancelled")))
	c.is(again, Revoked)
}

func TestAttestedDecision(t *testing.T) {
	t.Parallel()
	c := newClone(t, "member", "runner")
	attest := func(signer, login string, r Request) (Request, error) {
		word := chain.Attestation{Login: chain.LoginOn(chain.GitHub, login)}
		return c.Approve(t.Context(), Actor{c.key(signer), word}, r)
	}
	r := c.raised("main")
	c.refused(errOf(attest("runner", "", r)), "is not the lead")
	c.refused(errOf(attest("runner", "stranger", r)), "no owner has linked @stranger")
	c.refused(errOf(attest("agent", "member", r)), "is not a runner")

	grave := push("topic")
	grave.HumanOnly = true
	humanOnly, err := c.Raise(t.Context(), c.key("runner"), "mission", "claim", grave)
	c.ok(err)
	c.refused(errOf(attest("runner", "member", humanOnly)), "needs a person's own key")
	c.refused(errOf(attest("runner", "member", c.raised("main --force"))), "needs a person's own key")

	c.ok(errOf(attest("runner", "member", r)))
	if d := c.is(r, Approved).Decision; d.By.Name != "member" || d.Attester != "runner" {
		t.Errorf("the decision is by %s, attested by %q", d.By.Name, d.Attester)
	}
	c.ok(errOf(c.SpendInto(t.Context(), c.key("runner"), r, "first")))

	// Unlinking the login ends what is unspent, and leaves what was spent as it was.
	unspent, err := attest("runner", "member", c.raised("docs"))
	c.ok(err)
	relinked := c.enrolment("member")
	relinked.GitHub = "another"
	c.record(relinked)
	c.is(unspent, Lapsed)
	c.is(r, Spent)
}

func TestAStrayRefIsFetchedOnceUntilItMoves(t *testing.T) {
	t.Parallel()
	c, other := newTeam(t)
	asked := other.stopped(push("main"))
	ref := refOf(asked.ID)
	junk := git.Hash(c.origin.Git("commit-tree", "-m", "junk", c.origin.Git("mktree")))
	c.origin.Git("update-ref", ref, string(junk))
	c.ok(c.Fetch(t.Context()))
	c.git.Git("prune")
	if synced := c.synced(); !slices.Equal(synced.Stray, []string{ref}) {
		t.Errorf("Sync named %v as stray, want %s", synced.Stray, ref)
	}
	if fetched, err := c.repo.HasCommit(junk); fetched || err != nil {
		t.Errorf("the stray ref was fetched again (%v)", err)
	}

	c.origin.Git("update-ref", ref, string(asked.Tip))
	c.ok(c.Fetch(t.Context()))
	c.is(asked, Pending)
}
