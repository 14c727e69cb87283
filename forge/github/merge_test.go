package github

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
)

func (w *world) needsNobody() {
	w.t.Helper()
	if body := w.Find(statusIssueTitle).Body; strings.Contains(body, "Needs a person") {
		w.t.Errorf("a person was called:\n%s", body)
	}
}

func TestBranchesAreBroughtUpToDateOneAtATime(t *testing.T) {
	for name, classic := range map[string]bool{"by a ruleset": false, "by a classic rule": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "github: {reviews: 1, land: squash}")
			first, second := w.queued("first", "a"), w.queued("second", "b")
			w.push(map[string]string{"refs/heads/main": "c"})
			w.Protect("main", fakehub.Protection{Checks: []string{"build"}, Strict: true, Classic: classic})
			for _, pull := range []*fakehub.Thread{first, second} {
				w.Review(pull, "reviewer", "APPROVED", "")
				w.Report(pull.Head, "ci.yml", "build", "success")
			}
			queued := second.Head
			w.tick()
			w.tick()
			w.shows(first, "Queued.*waits for its checks: build")
			w.shows(second, "Queued.*brought up to date first")
			w.needsNobody()
			if second.Head != queued {
				t.Error("both were updated, and one run of CI is wasted")
			}
			for _, pull := range []*fakehub.Thread{first, second} {
				w.Report(pull.Head, "ci.yml", "build", "success")
				w.tick()
				w.shows(pull, "Landed")
			}
			if freeze := w.state().Work.Queue.Freeze; freeze != nil {
				t.Errorf("an untested tree landed: %+v", freeze)
			}
		})
	}
}

func TestAMergeThatAddsAnythingIsNoUpdate(t *testing.T) {
	w := newWorld(t, "github: {reviews: 1}")
	honest, other := w.queued("honest", "a"), w.queued("other", "b")
	w.push(map[string]string{"refs/heads/main": "c"})
	tree := w.Bare.Git("merge-tree", "--write-tree", "honest", "main")
	for _, branch := range []string{"honest", "other"} {
		merge := w.Bare.Git("commit-tree", "-m", "Update", "-p", branch, "-p", "main", tree)
		w.Bare.Git("update-ref", "refs/heads/"+branch, merge)
	}
	unrelated, root := w.queued("unrelated", "d"), w.Bare.Git("commit-tree", "-m", "No parent", tree)
	w.Bare.Git("branch", "--force", "unrelated", w.Bare.Git("commit-tree", "-m", "Update", "-p", root, "-p", "main", tree))
	w.tick()
	w.shows(unrelated, "Ejected.*its branch moved")
	w.shows(honest, "Queued")
	w.shows(other, "Ejected.*its branch moved")
}

func TestHandoverToGitHubsQueue(t *testing.T) {
	w := newWorld(t, "")
	w.Protect("main", fakehub.Protection{MergeQueue: true})
	good, bad := w.queued("good", "a"), w.queued("bad", "b")
	w.tick()
	w.tick()
	w.shows(good, "Queued.*in GitHub's own merge queue")
	w.needsNobody()
	if !good.InMergeQueue() || !bad.InMergeQueue() || !w.isOn(WakeWorkflow) {
		t.Fatalf("they were not both handed over, or nothing would wake a tick: %v", w.Disabled)
	}
	w.LeaveMergeQueue(good, "squash")
	w.LeaveMergeQueue(bad, "")
	w.tick()
	w.shows(good, "Landed.*it landed as")
	w.shows(bad, "Ejected.*own merge queue took it out")

	w.sign(entryFor(bad))
	w.tick()
	w.tick()
	w.shows(bad, "Queued.*in GitHub's own merge queue")
}

func TestARefusalThatMayPassCallsNobodyAtFirst(t *testing.T) {
	w := newWorld(t, "github: {land: squash}")
	pull := w.queued("change", "a")
	const expected = `Required status check "build" is expected.`
	w.Fail(fakehub.Fault{Request: "PUT /pulls", Times: 3, Status: http.StatusMethodNotAllowed, Message: expected})
	for _, started := range []string{TickWorkflow, `^\[\]$`} {
		w.tick()
		w.shows(pull, "Queued.*will be tried again")
		w.needsNobody()
		expect.Matches(t, w.Dispatches, started)
	}
	if !w.isOn(TimerWorkflow) {
		t.Error("no tick would try again")
	}
	w.Advance(patience + time.Minute)
	w.tick()
	expect.Matches(t, w.Find(statusIssueTitle).Body, "Needs a person.*is expected")
	w.tick()
	w.shows(pull, "Landed")
}

func TestASkippedCheckPassesButTestsNothing(t *testing.T) {
	for checks, want := range map[string]string{"{checks: none}": "Landed", "{}": "Queued.*no check would test"} {
		t.Run(checks, func(t *testing.T) {
			w := newWorld(t, "queue: "+checks)
			w.Protect("main", fakehub.Protection{Checks: []string{"build"}})
			pull := w.queued("change", "a")
			w.Report(pull.Head, "ci.yml", "build", "skipped")
			w.tick()
			w.shows(pull, want)
		})
	}
}

func TestAnApprovalDoesNotCancelAQueueCommand(t *testing.T) {
	w := newWorld(t, "")
	approved, pushed := w.pull("approved", "a"), w.pull("pushed", "b")
	w.Say(approved, owner, "/uap queue")
	w.Say(pushed, owner, "/uap queue")
	w.Advance(time.Minute)
	w.Review(approved, "reviewer", "APPROVED", "")
	w.amend(pushed, "c")
	w.tick()
	w.shows(approved, "Landed")
	expect.Matches(t, w.Said(pushed), "it has changed since you wrote")
}

func TestChecksThatAwaitApprovalSaySoAndCostNothing(t *testing.T) {
	w := newWorld(t, "github: {check_timeout: 1h}")
	w.Protect("main", fakehub.Protection{Checks: []string{"build"}})
	pull := w.queued("fork", "a")
	w.AwaitApproval(pull.Head, GateWorkflow)
	w.tick()
	w.shows(pull, "Queued.*waits for its checks: build")

	run := w.AwaitApproval(pull.Head, "ci.yml")
	w.Advance(2 * time.Hour)
	w.tick()
	w.shows(pull, "Queued.*Approve workflows to run")
	if w.isOn(TimerWorkflow) || !w.isOn(WakeWorkflow) {
		t.Errorf("only the end of CI should bring a tick: %v", w.Disabled)
	}
	run.Conclusion = "success"
	w.Report(pull.Head, "ci.yml", "build", "success")
	w.tick()
	w.shows(pull, "Landed")
}

func TestATickRevivesOnlyAScheduleThatGitHubTurnedOff(t *testing.T) {
	w := newWorld(t, "")
	for state, revived := range map[string]bool{"disabled_inactivity": true, "disabled_manually": false} {
		w.Disabled[ScheduleWorkflow] = state
		if w.tick(); w.isOn(ScheduleWorkflow) != revived {
			t.Errorf("a schedule that was %s is now %q", state, w.Disabled[ScheduleWorkflow])
		}
	}
}

func TestWhatGitHubsQueueMergedPassesTheAudit(t *testing.T) {
	for method, commits := range map[string]int{"merge": 2, "squash": 2, "rebase": 3} {
		t.Run(method, func(t *testing.T) {
			w := newWorld(t, "")
			w.Protect("main", fakehub.Protection{MergeQueue: true})
			id := w.addMission()
			w.attempt(id, mission.Scrutiny{})
			w.tick()
			ahead, own := w.pull("ahead", "a"), w.Threads[w.mission(id).Pull]
			w.amend(ahead, "b")
			w.sign(entryFor(ahead), queue.ChangeOf(w.mission(id)))
			w.tick()
			before := w.main()
			w.LeaveMergeQueue(ahead, method)
			between := w.main()
			w.LeaveMergeQueue(own, strings.Replace(method, "rebase", "squash", 1))
			w.Bare.Git("branch", "--delete", "--force", own.Branch)

			blind := w.newTick() // as one in a clone with no token
			blind.Forge = nil
			if _, _, err := blind.Plan(t.Context()); err != nil {
				t.Fatal(err)
			}
			w.tick()
			audit := expect.Must(status.AuditLandings(w.clone.Repo, w.ledger, "main", w.main()))
			for _, commit := range audit.Commits[:commits] {
				if commit.Grounds == nil || !commit.Grounds.HandedOver || commit.Fault != "" {
					t.Errorf("it does not account for %+v", commit)
				}
			}
			if i := slices.IndexFunc(audit.Commits, func(c status.AuditedCommit) bool {
				return c.Commit == before
			}); i >= 0 && audit.Commits[i].Grounds != nil {
				t.Error("it accounts for a commit from before the handover")
			}
			brought, freeze := w.mission(id).Brought, w.state().Work.Queue.Freeze
			if brought != (mission.Span{From: between, To: w.main()}) || freeze != nil {
				t.Errorf("the mission brought %+v, and the freeze is %+v", brought, freeze)
			}
		})
	}
}
