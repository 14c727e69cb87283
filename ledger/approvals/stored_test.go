package approvals

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/metering"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/stored"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/policies"
)

var writeStored = flag.Bool("write-stored", false, "write testdata/format-2/repository.bundle again")

// payloads holds an empty entry of every kind that this package writes.
func payloads() []payload {
	all := []payload{allow{}}
	for _, kind := range kinds {
		all = append(all, kind)
	}
	return all
}

func TestTheKindsAndFieldsOfFormat1NeverChange(t *testing.T) {
	t.Parallel()
	frozen, err := os.ReadFile(stored.Path(1, "request-fields.txt"))
	expect.OK(t, err)
	var now strings.Builder
	for _, kind := range payloads() {
		now.WriteString(stored.OldestFields(kind.kind(), kind))
	}
	for line := range strings.Lines(string(frozen)) {
		if !strings.Contains("\n"+now.String(), "\n"+line) {
			t.Errorf("format 1 has %sand this build has:\n%s", line, &now)
		}
	}
}

func TestTheStoredRepositoryOfFormat2HasEveryKindAndOpensWhole(t *testing.T) {
	t.Parallel()
	c := newWorld(t).open(stored.Open(t, 2), "owner")
	if found, err := c.Verify(); err != nil || !found.OK() {
		t.Fatalf("got %+v, %v", found, err)
	}
	requests, err := c.History()
	c.ok(err)
	tips, got := []git.Hash{git.Hash(c.git.Git("rev-parse", allowancesRef))}, map[string]string{}
	for _, r := range requests {
		tips = append(tips, r.Tip)
		got[strings.TrimPrefix(r.Commands()[0], "git push origin ")] = r.Why
	}
	want := map[string]string{
		"spent": "approved by owner, and spent", "tapped": "approved by member (from a phone)",
		"attested": "denied by member: not today", "revoked": "revoked by owner",
		"withdrawn": "withdrawn by runner", "pending": "waiting for a decision",
	}
	if !maps.Equal(got, want) {
		t.Errorf("the requests are %q", got)
	}
	chains, err := chain.ReadAll(c.repo, tips...)
	c.ok(err)
	var entries []payload
	for _, link := range slices.Concat(slices.Collect(maps.Values(chains))...) {
		kind := payloads()[slices.IndexFunc(payloads(), func(p payload) bool { return p.kind() == link.Kind })]
		entry, err := chain.Unwrap(2, link.Envelope, kind)
		c.ok(err)
		entries = append(entries, entry)
	}
	if missing := stored.Missing(payloads(), entries); len(missing) > 0 {
		t.Errorf("it lacks %s: see testdata/format-2/README.md", missing)
	}
}

// TestWriteStored tells the story that the stored repository of format 2 holds.
func TestWriteStored(t *testing.T) {
	if !*writeStored {
		t.Skip("it runs with -write-stored")
	}
	s := &story{clone: newClone(t, "member", "runner", "agent2")}
	s.git.Write(policies.Path, fmt.Sprintf("ledger: %s\n", s.state().ID))
	s.git.CommitAll("Pin the ledger")
	s.publishLedger()
	s.tellAuthority()
	s.tellLanding()
	s.tellSetbacks()
	s.tellRequests()
	s.git.Git("bundle", "create", "--quiet", stored.Path(2, "repository.bundle"),
		"HEAD", "--branches", "--glob=refs/uap")
}

type story struct {
	clone
	ids int
}

func (s *story) state() ledger.State {
	state, err := s.ledger.Read()
	s.ok(err)
	return state
}

func (s *story) by(signer string, entries ...ledger.Entry) {
	s.Helper()
	s.pass(time.Minute)
	s.ok(errOf(s.ledger.As(s.key(signer)).Append(s.Context(), entries...)))
}

func (s *story) id() string {
	s.ids++
	return fmt.Sprintf("%010d", s.ids)
}

func (s *story) mission(id mission.ID) *mission.Mission { return s.state().Work.Missions[id] }

func (s *story) create(goal string, after ...mission.ID) mission.ID {
	draft := mission.Draft{ID: mission.ID(s.id()), Terms: mission.Terms{Goal: goal, Checks: []string{"true"}, After: after}}
	s.by("member", mission.Create{Missions: []mission.Draft{draft}})
	return draft.ID
}

func (s *story) tip() git.Hash  { return git.Hash(s.git.Git("rev-parse", "main")) }
func (s *story) tree() git.Hash { return git.Hash(s.git.Git("rev-parse", "main^{tree}")) }

// commit puts a new commit on a mission's branch.
func (s *story) commit(id mission.ID) git.Hash {
	head := s.git.Git("commit-tree", "-p", "main", "-m", "Work "+s.id(), string(s.tree()))
	s.git.Git("update-ref", git.Heads+s.mission(id).Branch(), head)
	return git.Hash(head)
}

func (s *story) claim(job ledger.JobKind, id mission.ID, grants ...mission.RequestID) ledger.Claim {
	m := s.mission(id)
	claim := ledger.Claim{
		ID: mission.ClaimID(s.id()), Job: job, Until: s.clock.Add(time.Hour), Commit: m.Head, Tree: s.tree(),
		Mission: id, Revision: m.Revision, Checks: m.Checks, Fork: s.tip(), Grants: grants,
	}
	if job == ledger.AttemptJob {
		claim.Commit, claim.Worker, claim.CostCap = s.tip(), "claude", 5
	}
	s.by("runner", claim)
	return claim
}

func (s *story) attempt(id mission.ID, account mission.Account) {
	account.Claim, account.Worker = s.claim(ledger.AttemptJob, id, account.Unused...).ID, "claude"
	s.by("runner", ledger.EndAttempt{Mission: id, Account: account})
}

// finish has a worker offer work, which passes its checks.
func (s *story) finish(id mission.ID, scrutiny mission.Scrutiny) {
	s.attempt(id, mission.Account{
		Ending: mission.Finished, Head: s.commit(id), Summary: "It is done.",
		Usage: metering.Usage{Model: "a-model", Cost: new(0.25)},
	})
	evidence := ledger.RecordEvidence{Mission: id, Scrutiny: scrutiny}
	evidence.Claim, evidence.Passed = s.claim(ledger.EvidenceJob, id).ID, true
	s.by("runner", evidence)
}

func (s *story) tellAuthority() {
	other := s.join("owner")
	shared := s.git.Git("rev-parse", ledger.Ref)
	s.by("owner", ledger.SetLead{Name: "agent2"}, ledger.ClearLead{})
	s.origin.Git("update-ref", ledger.Ref, shared)
	other.record(queue.Freeze{})
	s.ok(s.ledger.As(s.key("owner")).EndFork(s.Context(), "origin", ledger.Ours))
	s.by("owner", ledger.SetAnchor{Branch: "uap/ledger"}, ledger.RemovePrincipal{Name: "agent2"})
	s.by("member", ledger.Waive{Findings: []mission.FindingRef{{ID: "0123456789ab", Check: "tests"}}, Reason: "it is moot"})
	s.by("runner", ledger.Escalate{Key: "base", Reason: "it is red"}, ledger.Resolve{Key: "base"},
		ledger.WatchComments{Since: s.clock}, ledger.KeepNotes{Notes: map[string]ledger.ForgeNote{"status": {ID: 1}}},
		ledger.HearComment{Comment: 7, Thread: 1, Login: "github:member", Written: s.clock.Add(time.Second)},
		ledger.Attest(chain.Attestation{Login: "github:member"}, queue.Freeze{Reason: "a release"}))
	s.by("member", queue.Thaw{})
}

func (s *story) tellLanding() {
	s.ids = 0
	first := s.create("Land and be reverted")
	s.finish(first, mission.Scrutiny{Proof: mission.Proof{Proven: true, Summary: "its new test fails on the base"}})
	head := s.mission(first).Head
	above := s.create("Build on it", first)
	footing := mission.Footing{On: map[mission.ID]git.Hash{first: head}, Below: head}
	s.by("runner", mission.Restack{Mission: above, Footing: footing})
	s.by("member", mission.Cancel{Mission: above})

	change := queue.ChangeOf(s.mission(first))
	trial := ledger.Claim{
		ID: mission.ClaimID(s.id()), Job: ledger.TrialJob, Until: s.clock.Add(time.Hour),
		Commit: head, Tree: s.tree(), Checks: []string{"true"}, Changes: []queue.ChangeID{change.ID},
	}
	landing := queue.Landing{
		Branch: "main", From: s.tip(), To: head, Tested: s.tree(), Trial: trial.ID, Checks: trial.Checks,
		Changes: []queue.Arrival{{Enqueue: change, Commit: head, QueuedBy: "member", CriteriaBy: "member", Revision: 1}},
	}
	s.by("runner", ledger.Attest(s.tapping("runner", "member", "runner").Attestation, change),
		trial, ledger.EndTrial{CheckRun: mission.CheckRun{Claim: trial.ID, Passed: true}},
		queue.IntendLanding{Landing: landing}, queue.AbortLanding{Reason: "the checkout is busy"},
		queue.Land{Landing: landing, Tree: s.tree()})
	s.git.Git("merge", "--quiet", "--ff-only", string(head))

	revert := mission.Revert{ID: mission.ID(s.id()), Mission: first, Reason: "it is slow"}
	s.by("member", revert)
	s.by("runner", mission.Deliver{Mission: revert.ID, Commit: s.commit(revert.ID)})
}

func (s *story) tellSetbacks() {
	doubted := s.create("Be doubted")
	doubts := []mission.Doubt{{Kind: "untested", Path: "a.go", Line: 3, Message: "no test runs it"}}
	s.finish(doubted, mission.Scrutiny{Doubts: doubts, Challenge: true, NeedsOpinion: true})
	s.attempt(doubted, mission.Account{Ending: mission.Finished})
	review := mission.Account{Claim: s.claim(ledger.ReviewJob, doubted).ID, Ending: mission.Finished}
	opinion := mission.Opinion{Reviewer: "codex", Stance: mission.Doubtful, Reasons: "it is unclear"}
	s.by("runner", ledger.RecordOpinion{Mission: doubted, Account: review, Opinion: opinion})
	s.by("member", queue.ChangeOf(s.mission(doubted)))

	asking := s.create("Ask a question")
	s.attempt(asking, mission.Account{
		Ending: mission.Limited, ResetsAt: s.clock.Add(time.Hour),
		Unused: []mission.RequestID{mission.RequestID(s.id())},
	})
	s.attempt(asking, mission.Account{Ending: mission.Questioned, Question: "Which of the two?"})

	held := s.create("Be held")
	s.finish(held, mission.Scrutiny{})
	s.by("runner", ledger.Attest(s.tapping("runner", "member", "runner").Attestation, mission.Pause{Mission: held}))

	broken := mission.Draft{ID: mission.ID(s.id()), Terms: mission.Terms{Goal: "Break", NoCheck: true}}
	s.by("agent", mission.Create{Missions: []mission.Draft{broken}})
	broken.Goal = "Break down"
	s.by("agent", mission.Replan{Seen: mission.Revision{Mission: broken.ID, Number: 1}, Terms: &broken.Terms})
	s.by("member", mission.Confirm{Seen: []mission.Revision{{Mission: broken.ID, Number: 2}}})
	s.by("runner", ledger.DropClaim{Claim: s.claim(ledger.AttemptJob, broken.ID).ID, Reason: "it was lost", Lost: true},
		mission.Halt{Missions: []mission.ID{broken.ID}, Reason: "its worker dies at once"})
	s.by("member", mission.Resume{Mission: broken.ID}, mission.Retry{Mission: broken.ID, Note: "try again"})
	s.by("runner", mission.Fail{Mission: broken.ID, Reason: "its attempts are spent"})

	back := s.create("Be sent back")
	s.finish(back, mission.Scrutiny{})
	s.by("runner", mission.LinkPull{Mission: back, Pull: 2}, mission.Rework{Mission: back, Review: 1, Reviewer: "member"},
		mission.Move{Mission: back, Head: s.commit(back)})

	pull := queue.Enqueue{ID: queue.ChangeID(s.id()), Pull: 3, Head: s.tip()}
	landing := queue.Landing{
		Branch: "next", From: s.tip(), Tested: s.tree(), Changes: []queue.Arrival{{Enqueue: pull, QueuedBy: "member"}},
	}
	merged := queue.Land{Landing: landing, Tree: s.tree(), HandedOver: true}
	merged.To = s.tip()
	s.by("member", pull)
	s.by("runner", queue.IntendLanding{Landing: landing}, queue.HandOver{Change: pull.ID, Name: pull.Name()}, merged)

	topic := queue.Enqueue{ID: queue.ChangeID(s.id()), Branch: "topic", Head: s.tip()}
	again := queue.Enqueue{ID: queue.ChangeID(s.id()), Branch: "topic", Head: s.tip()}
	s.by("member", topic, queue.Dequeue{Change: topic.ID, Name: "topic"}, again)
	s.by("runner", queue.Eject{Change: again.ID, Name: "topic", Exit: queue.Merged, Reason: "it is in the base"})
}

// tellRequests leaves open only a mission's requests, which no clock ends.
func (s *story) tellRequests() {
	s.approved("owner", s.stopped(push("spent")))
	s.runs(push("spent"))
	s.ok(errOf(s.Approve(s.Context(), s.tapping("runner", "member", "runner"), s.raised("tapped"))))
	commenting := Actor{s.key("runner"), chain.Attestation{Login: "github:member"}}
	s.ok(errOf(s.Deny(s.Context(), commenting, s.raised("attested"), "not today")))
	s.ok(errOf(s.Revoke(s.Context(), s.as("owner"), s.approved("member", s.raised("revoked")), "")))
	s.ok(errOf(s.Withdraw(s.Context(), s.key("runner"), s.raised("withdrawn"), "")))
	s.raised("pending")
	s.ok(s.Allow(s.Context(), s.key("owner"), Coverage{Rule: "git-push"}, time.Hour))
	exact := Coverage{Rule: "upload", Tool: "send", Command: "{}", Digest: digest("{}"), Only: "/project"}
	s.ok(errOf(s.AllowAlways(s.Context(), s.key("owner"), exact)))
}
