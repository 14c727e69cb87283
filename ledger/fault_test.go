package ledger

import (
	"crypto/ed25519"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
)

func keyOf(seed string) sign.PublicKey {
	private := ed25519.NewKeyFromSeed([]byte(strings.Repeat(seed, ed25519.SeedSize)))
	line := ssh.MarshalAuthorizedKey(expect.Must(ssh.NewPublicKey(private.Public())))
	return expect.Must(sign.ParsePublicKey(string(line)))
}

// wantReason takes an empty reason for the twin that is allowed.
func wantReason(t *testing.T, err error, reason string) {
	t.Helper()
	if reason == "" {
		expect.OK(t, err)
	} else {
		wantError(t, err, reason)
	}
}

func TestARefusedPrincipalNamesItsOneFault(t *testing.T) {
	ann, bob := keyOf("a"), keyOf("b")
	for _, c := range []struct {
		format chain.Format
		entry  AddPrincipal
		reason string
	}{
		{1, AddPrincipal{Name: "bob", Role: Member, Key: bob, GitHub: "bob"}, ""},
		{1, AddPrincipal{Name: "bob", Role: Member, Key: bob, GitHub: "b b"}, `"b b" cannot be a name`},
		{2, AddPrincipal{Name: "bob", Role: Member, Key: bob, Login: "github:bob"}, ""},
		{2, AddPrincipal{Name: "bob", Role: Member, Key: bob, GitHub: "bob"}, "login in place of github"},
		{2, AddPrincipal{Name: "bob", Role: Member, Key: bob, Login: "github:bob", GitHub: "bob"}, "login in place of github"},
		{2, AddPrincipal{Name: "bob", Role: Member, Key: bob, Login: "bob"}, "does not name its forge"},
		{2, AddPrincipal{Name: "bob", Role: Member, Key: bob, Login: "git hub:bob"}, "cannot be a forge's name"},
		{2, AddPrincipal{Name: "bob", Role: Member, Key: bob, Login: "github:b b"}, `"b b" cannot be a name`},
		{2, AddPrincipal{Name: "bob", Role: Member, Key: "bob"}, "is not an SSH public key"},
		{2, AddPrincipal{Name: "bob", Role: Member, Key: bob + " bob@laptop"}, "has text besides"},
		{2, AddPrincipal{Name: "ann", Role: Owner, Key: ann, Login: "github:ann"}, ""},
		{2, AddPrincipal{Name: "ANN", Role: Owner, Key: bob}, "that name is enrolled already"},
		{2, AddPrincipal{Name: "bob", Role: Owner, Key: ann}, "that key is enrolled already"},
		{2, AddPrincipal{Name: "ann", Role: Member, Key: ann}, "with the role owner"},
	} {
		owner := Principal{Name: "ann", Role: Owner, Key: ann}
		state := State{Authority: Authority{Format: c.format, Principals: []Principal{owner}}}
		// As it is read: a writer would first respell the login.
		wantReason(t, state.apply(c.entry, newStamp(owner, noon, 2)), c.reason)
	}
}

func TestARefusedEntryNamesItsOneFault(t *testing.T) {
	passed := mission.CheckRun{Claim: evidenceID, Passed: true}
	needsOpinion := RecordEvidence{Mission: missionID, CheckRun: passed, Scrutiny: mission.Scrutiny{NeedsOpinion: true}}
	review := func(head string) Entry {
		return Claim{ID: testID, Job: ReviewJob, Mission: missionID, Revision: 1, Commit: hashOf(head), Tree: hashOf("3")}
	}
	watch, hear := WatchComments{Since: noon}, HearComment{Comment: 7, Written: noon.Add(time.Second)}
	for _, c := range []struct {
		place   int // in a mission's life
		entries []Entry
		reason  string
	}{
		{5, []Entry{needsOpinion, review("2")}, ""},
		{5, []Entry{needsOpinion, review("7")}, "not for the mission's head"},
		{4, []Entry{review("2")}, "awaits no reviewer"},
		{8, []Entry{EndTrial{mission.CheckRun{Claim: testID}}}, ""},
		{8, []Entry{EndTrial{passed}}, "no such job"},
		{5, []Entry{EndTrial{passed}}, "is of another kind: evidence"},
		{0, []Entry{watch, hear}, ""},
		{0, []Entry{hear}, "not being watched"},
		{0, []Entry{watch, hear, hear}, "has been heard"},
		{0, []Entry{watch, HearComment{Comment: 7, Written: noon}}, "is too old"},
	} {
		state := State{Authority: Authority{Format: 2}}
		expect.OK(t, play(t, &state, noon, life()[:c.place]...))
		runner, last := Principal{Name: "runner", Role: Runner}, len(c.entries)-1
		expect.OK(t, state.Rehearse(runner, noon, c.entries[:last]...))
		wantReason(t, state.Rehearse(runner, noon, c.entries[last]), c.reason)
	}
}

func TestARefusedWaiverNamesItsOneFault(t *testing.T) {
	for reason, findings := range map[string][]mission.FindingRef{
		"":                             {{ID: "3f2a9c1d"}},
		"needs a finding":              nil,
		"needs the id of each finding": {{ID: "3f2a9c1d"}, {Check: "tests"}},
	} {
		wantReason(t, play(t, &State{Authority: Authority{Format: 2}}, noon, step{Member, Waive{findings, "withdrawn"}}), reason)
	}
}
