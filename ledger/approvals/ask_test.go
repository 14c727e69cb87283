package approvals

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"git-uap/ledger"
)

func TestRequestsAndGrantsExpire(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	late := c.stopped(push("main"))
	c.pass(24 * time.Hour)
	c.refused(errOf(c.Approve(t.Context(), c.as("owner"), late)), "not decided in time")

	inTime := c.stopped(push("main"))
	c.pass(24*time.Hour - time.Second)
	c.approved("owner", inTime)
	c.pass(time.Hour - time.Second)
	c.runs(push("main"))

	unspent := c.approved("owner", c.stopped(push("main")))
	c.pass(time.Hour)
	c.stopped(push("main"))
	c.is(unspent, Expired)
}

func TestRemovalEndsGrantsForGood(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"member", "agent"} {
		c := newClone(t, "member")
		r := c.approved("member", c.stopped(push("main")))
		c.record(ledger.RemovePrincipal{Name: name}, c.enrolment(name))
		again := c.stopped(push("main"))
		c.is(r, Lapsed)
		c.approved("member", again)
		c.runs(push("main"))
	}
}

func TestLeadsGrantEndsWithItsTerm(t *testing.T) {
	t.Parallel()
	c := newClone(t, "agent2")
	c.record(ledger.SetLead{Name: "agent2", Until: c.clock.Add(time.Minute)})
	c.approved("agent2", c.stopped(push("early")))
	c.approved("agent2", c.stopped(push("late")))
	c.runs(push("early"))
	c.pass(time.Minute)
	r := c.stopped(push("late"))
	c.refused(errOf(c.Approve(t.Context(), c.as("agent2"), r)), "was the lead only until")
}

func TestDenialBindsTheLeadForADay(t *testing.T) {
	t.Parallel()
	c := newClone(t, "agent2")
	c.record(ledger.SetLead{Name: "agent2"})
	c.ok(errOf(c.Deny(t.Context(), c.as("owner"), c.stopped(push("main")), "")))
	c.pass(time.Minute)
	c.closeMany(closedLimit, false)
	if archived := c.archive(false); archived == 0 {
		t.Fatal("nothing was archived")
	}
	c.pass(24*time.Hour - time.Minute - time.Second)
	r := c.stopped(push("main"))
	c.refused(errOf(c.Approve(t.Context(), c.as("agent2"), r)), "denied in the last day")
	c.pass(time.Second)
	c.approved("agent2", r)
}

func TestLeadsGrantDoesNotCoverWhatTheHookFindsHumanOnly(t *testing.T) {
	t.Parallel()
	c := newClone(t, "agent2")
	c.record(ledger.SetLead{Name: "agent2"})
	c.approved("agent2", c.stopped(push("main")))
	graver := push("main")
	graver.HumanOnly = true
	c.approved("owner", c.stopped(graver))
	c.runs(graver)
}

func TestLeadReclassifiesTheBytes(t *testing.T) {
	t.Parallel()
	c := newClone(t, "agent2")
	c.record(ledger.SetLead{Name: "agent2"})
	understated := push("main --force")
	c.refused(errOf(c.Approve(t.Context(), c.as("agent2"), c.stopped(understated))), "human-only")
	c.approved("agent2", c.stopped(push("main")))
}

func TestRequestCannotShowOneCommandAndPermitAnother(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	disguised := push("main")
	disguised.Command = "git push origin harmless"
	c.approved("owner", c.stopped(disguised))
	c.stopped(push("main"))
}

func TestApprovalIsForTheRequestThatWasRead(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	read := c.stopped(push("main"))
	c.git.Git("update-ref", "-d", refOf(read.ID))
	c.ok(os.RemoveAll(privateFile(c.repo, reachedFolder))) // which frees its id
	swapped := c.stopped(push("main"))
	c.refused(errOf(c.Approve(t.Context(), c.as("owner"), read)), "not the one that you read")

	v, err := c.read()
	c.ok(err)
	v.chains[0].Actions[0].Command = "git status"
	v.cache()
	shown, err := c.Pending()
	c.ok(err)
	c.refused(errOf(c.Approve(t.Context(), c.as("owner"), shown[0])), "not the one that you read")
	c.approved("owner", swapped)
}

func TestCacheGrantsNothing(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	r := c.stopped(push("main"))
	v, err := c.read()
	c.ok(err)
	v.chains[0].Decision = &Decision{Approved: true, As: AsKeeper}
	v.cache()
	c.is(c.stopped(push("main")), Pending)

	c.approved("owner", r)
	c.runs(push("main"))
}

func TestDamagedCacheShowsNoOtherCommand(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	c.stopped(push("main"))
	c.ok(errOf(c.Pending()))
	file := c.repo.Private("cache", string(chainCache))
	data, err := os.ReadFile(file)
	c.ok(err)
	c.ok(os.WriteFile(file, bytes.ReplaceAll(data, []byte("push"), []byte("pull")), 0o600))
	if pending, err := c.Pending(); err != nil || pending[0].Actions[0] != push("main") {
		t.Errorf("Pending = %+v, %v", pending, err)
	}
}

func TestApprovalAfterAClassifierIsAnOverride(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	classified := push("topic")
	classified.Classifier = "small-model"
	if !c.approved("owner", c.stopped(classified)).Decision.Override || c.approved("owner", c.stopped(push("main"))).Decision.Override {
		t.Error("only the approval of what the classifier stopped is an override")
	}
}

func TestNoRequestFilesNothingButSpends(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	q := Question{Agent: c.key("agent"), Action: push("main"), NoRequest: true}
	if answer, err := c.Ask(t.Context(), q); err != nil || answer.Granted || answer.Request.ID != "" {
		t.Fatalf("got %+v, %v; want no request", answer, err)
	}
	c.approved("owner", c.stopped(push("main")))
	if answer, err := c.Ask(t.Context(), q); err != nil || !answer.Granted {
		t.Fatalf("got %+v, %v; want the grant spent", answer, err)
	}
}

func TestCommandPastTheLimitIsRefused(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	if _, err := c.try(push(strings.Repeat("x", maxCommand))); err == nil || !strings.Contains(err.Error(), "holds at most 128") {
		t.Fatalf("got %v, want the limit named", err)
	}
	c.stopped(push(strings.Repeat("x", maxCommand-len("git push origin "))))
}

func TestAHookAmongManyRequestsStillFindsItsOwn(t *testing.T) {
	t.Parallel()
	c, member := newTeam(t)
	early := c.stopped(push("main"))
	c.openMany(focusAbove)
	if again := c.stopped(push("main")); again.ID != early.ID {
		t.Errorf("it waits as %s and as %s", early.ID, again.ID)
	}
	v, err := c.readAbout(push("main"))
	if c.ok(err); len(v.chains) != 1 {
		t.Errorf("a hook reads %d requests", len(v.chains))
	}

	c.ok(member.Fetch(t.Context()))
	member.approved("member", early)
	c.runs(push("main"))
	late := c.stopped(push("main"))
	c.ok(member.Fetch(t.Context()))
	c.ok(errOf(member.Deny(t.Context(), member.as("member"), late, "no")))
	if answer, err := c.try(push("main")); err != nil || answer.Request.Status != Denied || !answer.AmongMany {
		t.Errorf("the denial came back as %+v: %v", answer, err)
	}

	// So it does one that its key filed elsewhere, however that got here.
	pulled := member.stopped(push("pulled"))
	if got := c.stopped(push("pulled")); got.ID != pulled.ID {
		t.Errorf("it waits as %s and as %s", pulled.ID, got.ID)
	}
	fetched := member.stopped(push("by-git"))
	c.git.Git("fetch", "--quiet", "origin", refOf(fetched.ID)+":"+refOf(fetched.ID))
	if got := c.stopped(push("by-git")); got.ID != fetched.ID {
		t.Errorf("it waits as %s and as %s", fetched.ID, got.ID)
	}
}

func TestAmongManyARequestThatWasNeverNotedIsFound(t *testing.T) {
	t.Parallel()
	c, _ := newTeam(t)
	c.openMany(focusAbove + 1)
	c.policy.Approvals.Share = false
	r := c.stopped(push("main"))
	c.ok(os.Remove(c.noteFile(r.ID, note{tip: r.Tip})))
	if again := c.stopped(push("main")); again.ID != r.ID {
		t.Errorf("it waits as %s and as %s", r.ID, again.ID)
	}
}
