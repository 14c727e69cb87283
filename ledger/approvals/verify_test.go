package approvals

import (
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/ledger/chain"
)

// forge stores an entry that would follow r, and returns the move to it.
func (c clone) forge(r Request, ledgerTip git.Hash, by string, e entry) git.Move {
	link := c.seal(r.Tip, ledgerTip, by, e)
	c.ok(chain.Store(c.repo, link))
	return git.Move{Ref: refOf(r.ID), Old: r.Tip, New: link.Hash}
}

func (c clone) approval(as Standing) approve {
	return approve{grounds: grounds{as, "git-push"}, Until: c.deadline(time.Hour)}
}

func TestEntriesThatBreakTheRulesAreVoid(t *testing.T) {
	t.Parallel()
	c := newClone(t, "member", "member2", "runner")
	beforeRemoval := c.ledgerTip()
	c.record(ledger.RemovePrincipal{Name: "member2"})
	c.policy.Approvals.Share = true
	r, now := c.stopped(push("main")), c.ledgerTip()
	forgeries := []struct {
		by     string
		ledger git.Hash
		entry  entry
		reason string
	}{
		{"agent", now, c.approval(AsOwner), "is not the lead"},
		{"runner", now, c.approval(AsLead), "is not the lead"},
		{"stranger", now, c.approval(AsKeeper), "is not enrolled"},
		{"member2", now, c.approval(AsMember), "is not enrolled"},
		{"member2", beforeRemoval, c.approval(AsMember), "older ledger"},
		{"member", now, c.approval(AsOwner), "misstates"},
		{"member", now, approve{grounds: grounds{AsMember, "git-push"}}, "no time to be spent"},
		{"owner", "", c.approval(AsOwner), "names no ledger entry"},
		{"agent", now, spend{}, "has not been approved"},
		{"agent", now, c.newRequest(true, push("other")), "holds a request already"},
	}
	for _, forgery := range forgeries {
		move := c.forge(r, forgery.ledger, forgery.by, forgery.entry)
		c.refused(c.CheckPush([]git.Move{move}), forgery.reason)
		c.ok(c.repo.UpdateRefs(move))
		r.Tip = move.New
	}
	result, err := c.Verify()
	if c.ok(err); len(result.Void) != len(forgeries) {
		t.Fatalf("Verify found %d void entries, want %d", len(result.Void), len(forgeries))
	}
	move := c.forge(c.is(r, Pending), now, "member", c.approval(AsMember))
	c.ok(c.CheckPush([]git.Move{move}))
	c.ok(c.repo.UpdateRefs(move))
	c.runs(push("main"))
}

func TestEntryUnderAnUnknownLedgerStopsItsChain(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	r := c.approved("owner", c.stopped(push("main")))
	c.ok(c.repo.UpdateRefs(c.forge(r, git.Hash(strings.Repeat("a", 40)), "agent", spend{})))
	c.stopped(push("main"))
	if result, err := c.Verify(); err != nil || len(result.Unjudged) != 1 || result.Unjudged[0] != r.ID {
		t.Errorf("Verify = %+v, %v; want %s unjudged", result, err, r.ID)
	}
}

func TestCheckPush(t *testing.T) {
	t.Parallel()
	c := newClone(t, "runner")
	private, asked := c.stopped(push("main")), c.raised("main")
	open := c.approved("owner", asked)
	closed, err := c.Deny(t.Context(), c.as("owner"), c.raised("topic"), "")
	c.ok(err)
	archiving := func(r Request) git.Move {
		return c.archiving(sharedArchive, "", []indexRow{{chainTip: chainTip{r.ID, r.Tip}}})
	}
	check := func(moves ...git.Move) error { return c.CheckPush(moves) }
	deleting := func(r Request) git.Move { return git.Move{Ref: refOf(r.ID), Old: r.Tip} }

	c.ok(check(git.Move{Ref: refOf(open.ID), New: open.Tip}))
	c.refused(check(git.Move{Ref: refOf(private.ID), New: private.Tip}), "stays in its clone")
	c.refused(check(git.Move{Ref: privateArchive, New: private.Tip}), "stays in its clone")
	c.refused(check(git.Move{Ref: refOf("0123456789ab"), New: open.Tip}), "does not give the id")
	c.refused(check(git.Move{Ref: refOf(open.ID), Old: open.Tip, New: asked.Tip}), "would rewind it")
	c.refused(check(deleting(closed)), "only by the push that archives it")
	c.refused(check(archiving(open), deleting(open)), "is still open")
	c.refused(check(archiving(asked), deleting(open)), "without all its entries")

	archive := archiving(closed)
	c.ok(check(archive, deleting(closed)))
	c.ok(c.repo.UpdateRefs(archive, deleting(closed)))
	c.refused(check(git.Move{Ref: refOf(closed.ID), New: closed.Root}), "cannot be opened again")
	c.refused(check(git.Move{Ref: sharedArchive, Old: archive.New}), "would rewind it")
}

func FuzzJudge(f *testing.F) {
	for _, seed := range [][2]string{
		{"spend", `{"action":0}`}, {"spend", `{"action":-1}`}, {"spend", `{"action":7}`}, {"revoke", `{}`}, {"withdraw", `null`},
		{"approve", `{"as":"owner","rule":"git-push"}`}, {"deny", `{"extra":1}`}, {"request", `{"actions":[]}`}, {"", ``},
	} {
		f.Add(seed[0], []byte(seed[1]))
	}
	f.Fuzz(func(t *testing.T, kind string, data []byte) {
		agent := ledger.Principal{Key: "agent"}
		granted := folded{Request: Request{
			Actions: []Action{push("main")}, Requester: agent, Decision: &Decision{Approved: true, As: AsKeeper},
		}}
		err := granted.judge(chain.Envelope{Format: chain.Newest, Kind: kind, Data: data}, agent.Key, ledger.Authority{Format: chain.Newest})
		if status, _ := granted.statusAt(time.Time{}, ledger.Authority{Format: chain.Newest}); (err == nil) == (status == Approved) {
			t.Errorf("the grant is %s after an entry judged %v", status, err)
		}
	})
}
