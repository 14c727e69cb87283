package approvals

import (
	"slices"
	"strings"
	"testing"
)

func login(password string) Action { return push("main --password " + password) }

func (c clone) keepsFromTheRemote(a Action) {
	c.Helper()
	pushed := c.origin.Git("log", "--glob="+requestRefs)
	if !strings.Contains(pushed, "[redacted]") || strings.Contains(pushed, a.Digest[:16]) {
		c.Fatalf("want a redacted command without the digest %s:\n%s", a.Digest, pushed)
	}
}

func TestASharedRequestCannotBeGuessed(t *testing.T) {
	t.Parallel()
	c, other := newTeam(t)
	r := other.approved("member", c.stopped(login("hunter2")))
	c.keepsFromTheRemote(login("hunter2"))
	if terms, err := c.Covers(Request{Actions: r.Actions}); err != nil ||
		terms[0].Digest != login("hunter2").Digest {
		t.Errorf("an allowance would cover %+v, %v", terms, err)
	}
	c.stopped(login("hunter3"))
	c.runs(login("hunter2"))

	set, err := c.Declare(t.Context(), c.key("agent"), []Action{login("letmein"), push("a")}, nil)
	c.ok(err)
	c.keepsFromTheRemote(login("letmein"))
	other.approved("member", set)
	c.runs(login("letmein"))
}

func TestAGrantWithAPlainDigestStillCounts(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	c.approved("owner", c.stopped(login("hunter2")))
	c.publishLedger()
	c.runs(login("hunter2"))
}

func TestOnlyItsRunnerOpensAMissionsDigest(t *testing.T) {
	t.Parallel()
	c, _ := newTeam(t, "runner", "runner2")
	action := login("hunter2")
	r, err := c.Raise(t.Context(), c.key("runner"), "mission", "claim", action)
	c.ok(err)
	c.keepsFromTheRemote(action)
	for runner, want := range map[string]bool{"runner": true, "runner2": false} {
		digests, err := r.Actions[0].Digests(c.key(runner))
		if c.ok(err); slices.Contains(digests, action.Digest) != want {
			t.Errorf("%s opens it to %s", runner, digests)
		}
	}
}

func TestAPlainDigestIsNotPushedWhenItsRequestIsOfNoUse(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	action := login("hunter2")
	routine := c.stopped(action)
	c.publishLedger()
	action.HumanOnly = true
	grave := c.stopped(action)
	if pushed := c.origin.Git("log", "--all"); grave.ID == routine.ID || strings.Contains(pushed, action.Digest) {
		t.Fatalf("it waits as %s after %s, and the remote has:\n%s", grave.ID, routine.ID, pushed)
	}
	c.approved("owner", grave)
	c.runs(action)
}
