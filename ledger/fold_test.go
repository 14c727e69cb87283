package ledger

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/ledger/chain"
)

// wantVoid checks that the newest commit is void for a reason, and that the state is still before.
func (c clone) wantVoid(before State, reason string) {
	c.tb.Helper()
	report, err := c.Verify()
	c.check(err)
	last := report.Void[len(report.Void)-1]
	if last.Entry != report.Tip || !strings.Contains(last.Reason, reason) {
		c.tb.Fatalf("the last void entry is %+v, want %s for %q", last, report.Tip, reason)
	}
	if after := c.state(); !reflect.DeepEqual(after.Authority, before.Authority) {
		c.tb.Fatalf("a void entry changed %+v into %+v", before.Authority, after.Authority)
	}
}

func TestWhatAWriterIsRefusedAReaderVoids(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	deadline := noon.Add(time.Hour)
	before := c.sign("owner", SetLead{Name: "agent", Until: deadline})
	promotion := c.enrolling("stranger", Owner)
	for _, refused := range []struct {
		signer string
		entry  Entry
		reason string
	}{
		{"stranger", promotion, "is not enrolled"},
		{"member", promotion, "may not enrol"},
		{"agent", promotion, "may not enrol"},
		{"runner", promotion, "may not enrol"},
		{"runner", Attest(comment("member"), promotion), "needs a person's own key"},
		{"runner", Attest(comment("stranger"), ClearLead{}), "no owner has linked"},
		{"runner", Attest(comment("member"), ClearLead{}), "may not empty"},
		{"agent2", Attest(comment("member"), ClearLead{}), "is not a runner"},
		{"member", RemovePrincipal{"agent"}, "may not remove"},
		{"owner", RemovePrincipal{"owner"}, "last owner"},
		{"owner", RemovePrincipal{"nobody"}, "no principal is called"},
		{"owner", c.enrolling("owner", Member), "enrolled already"},
		{"owner", AddPrincipal{Name: "OWNER", Role: Member, Key: promotion.Key}, "enrolled already"},
		{"owner", AddPrincipal{Name: "twin", Role: Owner, Key: c.keys["agent"].PublicKey()}, "enrolled already"},
		{"owner", AddPrincipal{Name: "twin", Role: Member, Key: promotion.Key, GitHub: "MEMBER"}, "linked to member"},
		{"owner", AddPrincipal{Name: "bot", Role: Agent, Key: promotion.Key, GitHub: "bot"}, "only a person"},
		{"owner", AddPrincipal{Name: "../up", Role: Member, Key: promotion.Key}, "cannot be a name"},
		{"owner", AddPrincipal{Name: "root", Role: "admin", Key: promotion.Key}, "is not a role"},
		{"owner", AddPrincipal{Name: "keyless", Role: Member, Key: "ssh-ed25519"}, "not an SSH public key"},
		{"owner", start{"again"}, "started already"},
		{"member", SetLead{Name: "member"}, "neither an owner nor the lead"},
		{"owner", SetLead{Name: "runner"}, "is a runner"},
		{"owner", SetLead{Name: "agent", Until: noon}, "has passed"},
		{"agent", SetLead{Name: "agent2", Until: deadline.Add(time.Hour)}, "keeps the deadline"},
		{"agent", SetLead{Name: "agent"}, "is the lead already"},
		{"member", SetAnchor{"uap/ledger"}, "may not anchor"},
		{"owner", SetAnchor{"a..b"}, "cannot be a branch's name"},
		{"member", endFork{before.Tip}, "may not end a fork"},
		{"member", raiseFormat{3}, "may not raise"},
		{"owner", raiseFormat{2}, "no higher"},
	} {
		wantError(t, c.try(refused.signer, refused.entry), refused.reason)
		c.force(refused.signer, refused.entry)
		c.wantVoid(before, refused.reason)
	}
	if _, ok := c.sign("owner", promotion).ByName("stranger"); !ok {
		t.Error("the owner's entry after the void ones did not count")
	}
}

func TestMalformedEntriesAreVoid(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	c.force("owner", ClearLead{}, func(e *chain.Envelope) { e.Nonce = "once" })
	before := c.state()
	for reason, tamper := range map[string]func(*chain.Envelope){
		"repeats":          func(e *chain.Envelope) { e.Nonce = "once" },
		"lacks a nonce":    func(e *chain.Envelope) { e.Nonce = "" },
		"format 1":         func(e *chain.Envelope) { e.Format = 1 },
		"no entry of kind": func(e *chain.Envelope) { e.Kind = "lead.seize" },
		"unknown field":    func(e *chain.Envelope) { e.Data = []byte(`{"name":"agent","actor":"owner"}`) },
	} {
		c.force("owner", SetLead{Name: "agent"}, tamper)
		c.wantVoid(before, reason)
	}

	commit := func(content string) {
		hash, err := c.RunInput(content, "hash-object", "-t", "commit", "-w", "--stdin")
		c.check(err)
		c.Git("update-ref", Ref, hash)
	}
	for reason, edit := range map[string][2]string{
		"bad signature":   {`"agent"`, `"agent2"`},
		"is a merge":      {"\nauthor ", "\nparent " + c.Git("rev-parse", "HEAD") + "\nauthor "},
		"carries files":   {"4b825dc642cb6eb9a060e54bf8d69288fbee4904", c.Git("rev-parse", "HEAD^{tree}")},
		"larger than":     {"Make ", strings.Repeat("x", chain.MaxSize)},
		"not signed":      {"gpgsig ", "note "},
		"bad signature: ": {"\ngpgsig ", "\nextra header\ngpgsig "},
	} {
		c.force("owner", SetLead{Name: "agent"})
		commit(strings.Replace(c.Git("cat-file", "commit", Ref), edit[0], edit[1], 1) + "\n")
		c.wantVoid(before, reason)
	}
}

func TestTheLeadHandsOnItsDeadlineAndLosesThePost(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	deadline := noon.Add(time.Hour)
	c.sign("owner", SetLead{Name: "agent", Until: deadline})
	lead := c.sign("agent", SetLead{Name: "agent2"}).Lead
	if lead.Name != "agent2" || !lead.Until.Equal(deadline) || !lead.InLine(c.keys["agent"].PublicKey()) {
		t.Fatalf("after a hand-over the lead is %+v", lead)
	}
	wantError(t, c.try("agent", SetLead{Name: "agent"}), "neither an owner nor the lead")
	c.Now = func() time.Time { return deadline }
	wantError(t, c.try("agent2", SetLead{Name: "member"}), "neither an owner nor the lead")
	if lead := c.sign("owner", SetLead{Name: "agent2"}).Lead; lead.InLine(c.keys["agent"].PublicKey()) {
		t.Error("an owner's appointment kept the old line of hand-overs")
	}
	if c.sign("owner", RemovePrincipal{"agent2"}).Lead != nil {
		t.Error("a removed principal still leads")
	}
}

func TestARunnerAttestsForALinkedLogin(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	link := c.enrolling("owner", Owner)
	link.GitHub = "Boss"
	c.sign("owner", link)
	if lead := c.sign("runner", Attest(comment("boss"), SetLead{Name: "agent"})).Lead; !lead.Holds(noon) {
		t.Fatal("the attested entry did not count")
	}
	for record, err := range c.Records(1) {
		if err != nil || record.Actor != "runner" || record.Attested != "boss" {
			t.Errorf("the record is %+v, %v", record, err)
		}
	}
}

func TestTimelineReachesPastTheBriefCache(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	early := c.sign("owner", SetLead{Name: "agent"})
	member, _ := early.ByName("member")
	c.sign("owner", c.enrolling("member", Member), RemovePrincipal{"member"}, c.enrolling("member", Member))
	filler := make([]Entry, recentEntries)
	for i := range filler {
		filler[i] = SetLead{Name: "agent2"}
	}
	recent := c.sign("owner", filler...)
	c.sign("owner", ClearLead{}, RemovePrincipal{"runner"})

	timeline, err := c.Timeline()
	c.check(err)
	for _, want := range []State{recent, early} {
		got, err := timeline.At(want.Tip)
		c.check(err)
		slices.SortFunc(got.Principals, func(a, b Principal) int { return a.Since - b.Since })
		if !reflect.DeepEqual(got, want.Authority) {
			t.Errorf("at %d: got %+v, want %+v", want.Position, got, want.Authority)
		}
	}
	if timeline.Now.Still(member) {
		t.Error("a principal that was removed and added again kept its old standing")
	}
	if _, err := timeline.At(git.Hash(c.Git("rev-parse", "HEAD"))); !errors.Is(err, ErrUnknownTip) {
		t.Errorf("a commit outside the ledger gave %v", err)
	}
}

func TestDamagedCachesChangeNoAnswer(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	want := c.state().Authority
	for name, damage := range map[string]func(string) string{
		"emptied":   func(string) string { return "" },
		"cut short": func(s string) string { return s[:len(s)/2] },
		"edited":    func(s string) string { return strings.ReplaceAll(s, `"role":"agent"`, `"role":"owner"`) },
	} {
		for _, read := range []func() (State, error){c.anew().Glance, c.anew().Read} {
			caches, _ := filepath.Glob(c.Private("cache", "ledger*"))
			for _, file := range caches {
				data, err := os.ReadFile(file)
				c.check(errors.Join(err, os.WriteFile(file, []byte(damage(string(data))), 0o600)))
			}
			if got, err := read(); len(caches) != 3 || err != nil || !reflect.DeepEqual(got.Authority, want) {
				t.Errorf("%d caches %s: got %+v, %v", len(caches), name, got, err)
			}
		}
	}
}

func TestAReaderThatIsBehindSaysUpgradeAndWritesNothing(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	raised := c.force("owner", raiseFormat{3})
	_, err := c.Glance()
	wantError(t, err, "upgrade")
	wantError(t, c.try("owner", ClearLead{}), "upgrade")
	if head := c.Git("rev-parse", Ref); head != string(raised) {
		t.Errorf("the ledger moved to %s", head)
	}
}

func TestOnlyThePinnedLedgerIsRead(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	_, err := In(c.repo, c.state().ID).Glance()
	c.check(err)
	if _, err := In(c.repo, newClone(t).state().ID).Glance(); !errors.Is(err, ErrNotPinned) {
		t.Errorf("another ledger's pin gave %v", err)
	}
}
