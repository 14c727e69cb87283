package ledger

import (
	"errors"
	"maps"
	"os"
	"strings"
	"testing"

	"git-uap/internal/list"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/internal/testkit/stored"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// newOldClone is [newClone] in format 1, with an owner, a member and a runner.
func newOldClone(t *testing.T) clone {
	c := cloneOf(t, scratch.New(t), map[string]sign.Signer{"owner": scratch.Key(t)})
	member := c.enrolling("member", Member)
	member.Login = "github:member"
	f := newFold()
	entries := []Entry{start{"owner"}, member, c.enrolling("runner", Runner)}
	c.check(c.As(c.keys["owner"]).write(t.Context(), f, nil, "n", entries, func() error { return c.switchTo(f) }))
	return c
}

func (c clone) isIn(format chain.Format) {
	c.tb.Helper()
	if got := c.state().Format; got != format {
		c.tb.Fatalf("the ledger is in format %d, want %d", got, format)
	}
}

func (c clone) newest() (last Record) {
	for record, err := range c.Records(1) {
		c.check(err)
		last = record
	}
	return last
}

func TestAnUnpublishedLedgerIsRaisedByItsOwnersWrite(t *testing.T) {
	t.Parallel()
	c := newOldClone(t)
	before := c.sign("member", queue.Freeze{})
	c.isIn(1)
	wantError(t, c.try("owner", queue.Dequeue{}), "queue")
	c.isIn(1)
	after := c.sign("owner", queue.Thaw{})
	c.isIn(2)
	timeline, err := c.Timeline()
	c.check(err)
	for _, state := range []State{before, after} {
		if then, err := timeline.At(state.Tip); err != nil || then.Format != state.Format {
			t.Errorf("at %d the format was %d: %v", state.Position, then.Format, err)
		}
	}
}

func TestAPublishedLedgerIsRaisedOnlyByAnOwnersUpgrade(t *testing.T) {
	t.Parallel()
	c := newOldClone(t)
	c.Git("remote", "add", "origin", scratch.NewBare(t).Dir())
	c.sync()
	c.sign("owner", queue.Freeze{})
	_, err := c.As(c.keys["owner"]).KeepUp(t.Context())
	c.check(err)
	c.isIn(1)

	onAnotherForge := c.enrolling("member", Member)
	onAnotherForge.Login = "codeberg:member"
	for _, entry := range []Entry{mission.Revert{}, onAnotherForge} {
		err := c.try("owner", entry)
		if wantError(t, err, "git uap upgrade"); !errors.Is(err, chain.ErrOldFormat) {
			t.Errorf("got %v", err)
		}
	}
	_, err = c.As(c.keys["member"]).Upgrade(t.Context())
	wantError(t, err, "may not raise")
	_, err = c.As(c.keys["owner"]).Upgrade(t.Context())
	c.check(err)
	c.sign("owner", onAnotherForge)
	wantError(t, c.try("runner", Attest(comment("member"), queue.Thaw{})), "no owner has linked")
}

func TestALoginNamesItsForgeFromFormat2(t *testing.T) {
	t.Parallel()
	c := newOldClone(t)
	for _, step := range []struct {
		entry   Entry
		spelled string
	}{{queue.Freeze{}, `"attested":"member"`}, {queue.Thaw{}, `"attested":"github:member"`}} {
		c.sign("runner", Attest(comment("member"), step.entry))
		stored := c.Git("log", "-1", "--format=%b", Ref)
		if r := c.newest(); !strings.Contains(stored, step.spelled) || r.Attested != "member" || r.Via != "github" {
			t.Errorf("%s was read as %+v", stored, r)
		}
		_, err := c.As(c.keys["owner"]).Upgrade(t.Context())
		c.check(err)
	}
	c.force("runner", queue.Freeze{}, func(e *chain.Envelope) { e.Attested = "member" })
	if void := c.newest().Void; !strings.Contains(void, "no owner has linked") {
		t.Errorf("a login with no forge gave %q", void)
	}
}

func TestAPhoneAttestsOnlyWhatItsButtonsOffer(t *testing.T) {
	t.Parallel()
	c := newOldClone(t)
	pairing, err := chain.Pair(c.keys["member"], c.keys["runner"].PublicKey(), noon)
	c.check(err)
	tap, hold := chain.Attestation{Pairing: &pairing}, mission.Pause{Mission: missionID}
	c.sign("member", life()[0].entry)
	wantError(t, c.try("runner", Attest(tap, hold)), "git uap upgrade")
	c.force("runner", Attest(tap, hold), func(e *chain.Envelope) { e.Format = 1 })
	if void := c.newest().Void; !strings.Contains(void, `unknown field "pairing"`) {
		t.Errorf("a tap in format 1 gave %q", void)
	}

	c.sign("owner", ClearLead{})
	for _, entry := range []Entry{
		queue.Freeze{}, mission.Cancel{Mission: missionID},
		queue.Enqueue{Branch: "topic"}, queue.Enqueue{Mission: missionID, Doubts: "some"},
	} {
		wantError(t, c.try("runner", Attest(tap, entry)), "needs a person's own key")
	}
	if held := c.sign("runner", Attest(tap, hold)).Work.Missions[missionID].Pause; held.By != "member" {
		t.Errorf("it was held by %s", held.By)
	}
}

// A new field of an old kind needs a format tag. Without one, older builds take its entries for void.
func TestTheKindsAndFieldsOfFormat1NeverChange(t *testing.T) {
	t.Parallel()
	frozen, err := os.ReadFile(stored.Path(1, "ledger-fields.txt"))
	expect.OK(t, err)
	var now strings.Builder
	for _, k := range kinds {
		if line := stored.OldestFields(k.name, k.empty); k.since == chain.Oldest {
			if now.WriteString(line); !strings.Contains("\n"+string(frozen), "\n"+line) {
				t.Errorf("format 1 has no such kind or fields: %s", line)
			}
		}
	}
	if now.Len() != len(frozen) {
		t.Errorf("format 1 is now:\n%s", &now)
	}
}

func TestTheStoredRepositoryOfFormat2HasEveryKindAndOpensWhole(t *testing.T) {
	t.Parallel()
	c := cloneOf(t, stored.Open(t, 2), nil)
	var entries []Entry
	for record, err := range c.Records(0) {
		if c.check(err); record.Void != "" {
			t.Fatalf("entry %d is void: %s", record.Position, record.Void)
		}
		entries = append(entries, record.Entry)
	}
	if missing := stored.Missing(list.Map(kinds, func(k kind) Entry { return k.empty }), entries); len(missing) > 0 {
		t.Errorf("it lacks %s: see testdata/format-2/README.md", missing)
	}
	got := map[string]mission.State{}
	for _, m := range c.state().Work.Missions {
		got[m.Title()] = m.State()
	}
	want := map[string]mission.State{
		"Land and be reverted": mission.Reverted, "Revert “Land and be reverted”": mission.Delivered,
		"Build on it": mission.Cancelled, "Be doubted": mission.Queued, "Ask a question": mission.Blocked,
		"Be held": mission.Paused, "Break down": mission.Failed, "Be sent back": mission.Pending,
	}
	if !maps.Equal(got, want) {
		t.Errorf("the missions are %v", got)
	}
}
