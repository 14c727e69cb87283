package github

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

func TestPullLandsOnceItHasAllThatItNeeds(t *testing.T) {
	w := newWorld(t, "github: {checks: [lint], dispatch: [uap-tick.yml]}")
	w.Protect("main", fakehub.Protection{Methods: []string{"rebase"}, Checks: []string{"build", queueStatus}, Reviews: 1})
	w.PageSize = 2
	pull := w.pull("fork", "a")
	w.Review(pull, "reviewer", "APPROVED", "")
	w.amend(pull, "b")
	w.Review(pull, "passer-by", "APPROVED", "")
	w.sign(entryFor(pull))
	pull.Draft = true
	for _, stage := range []struct {
		shows string
		next  func()
	}{
		{"is a draft", func() { pull.Draft = false }},
		{"needs 1 more approving review of its present head", func() { w.Review(pull, "reviewer", "CHANGES_REQUESTED", "") }},
		{"reviewer asked for changes", func() {
			w.Review(pull, "reviewer", "APPROVED", "")
			w.Review(pull, "reviewer", "COMMENTED", "")
		}},
		{"waits for its checks: build, lint", func() { w.Report(pull.Head, "ci.yml", "build", "success") }},
		{"waits for its checks: lint", func() {
			w.Statuses = append(w.Statuses, fakehub.Status{Head: pull.Head, Context: "LINT", State: "success"})
		}},
	} {
		w.Advance(time.Minute)
		w.tick()
		w.shows(pull, "Queued.*"+stage.shows)
		expect.Matches(t, w.Status(pull.Head, queueStatus), "pending .*"+stage.shows)
		if w.isOn(TimerWorkflow) != strings.Contains(stage.shows, "checks") || !w.isOn(WakeWorkflow) || len(w.Dispatches) > 0 {
			t.Errorf("while it %s, the tick started %v and turned off %v", stage.shows, w.Dispatches, w.Disabled)
		}
		stage.next()
	}
	before := w.main()
	w.tick()
	w.shows(pull, "Landed")
	// A rebase copies each of its two commits.
	expect.Matches(t, w.Bare.Git("rev-parse", "main", "main~2"), fmt.Sprintf("^%s\n%s$", pull.Merged, before))
	expect.Matches(t, w.Dispatches, `^\[{uap-tick.yml main}\]$`)
	if w.isOn(WakeWorkflow) || w.isOn(TimerWorkflow) {
		t.Errorf("with nothing to wait for, only these are off: %v", w.Disabled)
	}
	w.tick()
	if len(w.Dispatches) > 0 {
		t.Errorf("the next tick started %v again", w.Dispatches)
	}
	w.Advance(oldNews + time.Minute)
	w.tick()
	w.shows(pull, "Landed")
	expect.Matches(t, slices.Sorted(maps.Keys(w.state().Work.Forge.Notes)), `^\[board landing: uap-tick.yml\]$`)
}

func TestEjectionsSayWhy(t *testing.T) {
	w := newWorld(t, "github: {checks: [build], check_timeout: 10m}")
	want := map[*fakehub.Thread]string{}
	add := func(branch, file, conclusion, why string) *fakehub.Thread {
		pull := w.queued(branch, file)
		w.Report(pull.Head, "ci.yml", "build", conclusion)
		want[pull] = why
		return pull
	}
	add("red", "a", "failure", "the required check build ended as failure")
	slow := add("slow", "b", "", "its checks did not succeed within 10m: build")
	add("closed", "c", "success", "its pull request was closed").Closed = true
	add("aside", "d", "success", "aims at release").Base = "release"
	add("guarded", ".github/workflows/x.yml", "success", "the gate blocks")
	w.amend(add("fork", "e", "success", "its branch moved"), "f")
	unrelated := w.OpenPull("contributor", "Unrelated", "unrelated", false)
	w.Bare.Git("branch", "unrelated", w.Bare.Git("commit-tree", "-m", "No parent", "main^{tree}"))
	w.Notice()
	w.sign(entryFor(unrelated))
	w.Report(unrelated.Head, "ci.yml", "build", "success")
	good := w.queued("good", "g")
	w.Report(good.Head, "ci.yml", "build", "success")
	w.Advance(time.Hour)
	w.MissesMerges = true
	w.tick()
	w.shows(slow, "waits for its checks")
	w.Advance(10 * time.Minute)
	w.tick()
	for pull, why := range want {
		w.shows(pull, "Ejected.*"+why)
	}
	w.shows(unrelated, "no history in common")
	expect.Matches(t, w.Said(w.Find(statusIssueTitle)), "Needs a person.*red #\\d+: ejected.*@owner")

	// It landed by a push, which GitHub missed.
	w.shows(good, "Landed")
	expect.Matches(t, w.Bare.Git("log", "-1", "--format=%P", "main"), " "+string(good.Head))
	w.tick()
	if !good.Closed || len(w.Said(w.Find(statusIssueTitle))) != 2 {
		t.Errorf("closed: %t; escalations: %q", good.Closed, w.Said(w.Find(statusIssueTitle)))
	}
}

func TestCodeOwnersOfTheBaseDecide(t *testing.T) {
	w := newWorld(t, "")
	w.push(map[string]string{"refs/heads/main": "docs/CODEOWNERS=* @reviewer"})
	w.Protect("main", fakehub.Protection{CodeOwners: true})
	owners, schema := w.queued("owners", ".github/CODEOWNERS=\ufeff/db/ @owner"), w.queued("schema", "db/a.sql")
	w.Review(owners, "reviewer", "APPROVED", "")
	w.Review(schema, "reviewer", "APPROVED", "")
	w.tick()
	w.shows(owners, "Landed")
	w.shows(schema, "from an owner of db/a.sql: @owner") // although it was ready when the step began
	w.Review(schema, owner, "APPROVED", "")
	w.tick()
	w.shows(schema, "Landed")
}

func TestWaitingForChecks(t *testing.T) {
	w := newWorld(t, "missions: {worker: 'false'}")
	w.Protect("main", fakehub.Protection{Classic: true, Checks: []string{"build"}})
	w.addMission()
	pull := w.queued("change", "a")
	w.tick()
	if len(w.state().Work.Claims) != 1 || !w.isOn(WakeWorkflow) {
		t.Error("beside a worker that may take hours, the end of CI would start no tick")
	}

	// The time for which people hold it does not count.
	pull.Draft = true
	w.tick()
	w.Advance(48 * time.Hour)
	pull.Draft = false
	w.tick()
	w.shows(pull, "Queued.*waits for its checks: build")
}

func TestAMissionsPullRequest(t *testing.T) {
	w := newWorld(t, "")
	m := &mission.Mission{ID: "0123456789", Issue: 7, ConfirmedBy: owner, Terms: mission.Terms{Goal: "Tell @everyone", NoCheck: true}}
	w.OpenPull("contributor", "A namesake in a fork", m.Branch(), true)
	forge := w.newTick().Forge
	w.NoPullsByActions = true
	_, err := forge.Propose(t.Context(), m, "main")
	if !problem.IsRefusal(err) || problem.HintOf(err) != allowPulls {
		t.Errorf("without the setting: %v", problem.Explain(err))
	}
	w.NoPullsByActions = false
	number := expect.Must(forge.Propose(t.Context(), m, "main"))
	expect.Matches(t, w.Threads[number].Body, "Closes #7.*```text\nTell @everyone")
	if again := expect.Must(forge.Propose(t.Context(), m, "main")); again != number {
		t.Errorf("it opened %d, and then %d", number, again)
	}
}

func TestLandingRechecksWhatItsNotesSay(t *testing.T) {
	w := newWorld(t, "github: {checks: [build], land: squash}")
	pull := w.queued("change", "a")
	run := w.Report(pull.Head, "ci.yml", "build", "success")
	w.sign(queue.Freeze{})
	w.tick()
	run.Conclusion = "failure"
	w.sign(queue.Thaw{})
	w.tick()
	w.shows(pull, "Ejected.*build ended as failure")
}

func TestMergeThroughTheAPIGoesWrong(t *testing.T) {
	setUp := func(t *testing.T, file string) (*world, *fakehub.Thread) {
		w := newWorld(t, "")
		w.Settings["allow_merge_commit"] = false
		return w, w.queued("change", file)
	}
	t.Run("the answer is lost", func(t *testing.T) {
		w, pull := setUp(t, "a")
		w.Fail(fakehub.Fault{Request: "PUT /pulls", Times: 1, Status: http.StatusBadGateway, After: true})
		expect.Matches(t, w.tryTick(), "502")
		w.tick()
		w.shows(pull, "Landed.*it landed as "+pull.Merged.Short())
	})
	t.Run("the base moves at the last moment", func(t *testing.T) {
		w, _ := setUp(t, "a")
		w.BeforeMerge = func() { w.push(map[string]string{"refs/heads/main": "b"}) }
		w.tick()
		expect.Matches(t, w.Find(statusIssueTitle).Body, "frozen.*not the one that was tested.*`/uap thaw`")
	})
	t.Run("the head moves at the last moment", func(t *testing.T) {
		w, pull := setUp(t, "a")
		before := w.main()
		w.BeforeMerge = func() { w.amend(pull, "b") }
		w.tick()
		w.shows(pull, "Ejected.*its branch moved")
		if w.main() != before {
			t.Error("an untested head landed")
		}
	})
	t.Run("a rule is not met", func(t *testing.T) {
		h := fakehub.New(t)
		const expected = `Required status check "workflow lint" is expected.`
		h.Fail(fakehub.Fault{Request: "GET", Times: 1, Status: http.StatusMethodNotAllowed, Message: expected})
		_, unmet := clientFor(h, h.Token(owner)).Repository(t.Context())
		expect.Matches(t, unmet, "workflow lint")
		expect.Matches(t, mergeRemedy(unmet), "^meet that rule")
	})
	t.Run("it changes a workflow", func(t *testing.T) {
		w, pull := setUp(t, ".github/workflows/x.yml")
		w.Review(pull, "reviewer", "APPROVED", "")
		other := w.queued("other", "b")
		pulls := expect.Must(w.newTick().Forge.Pulls(t.Context(), "main", []int{pull.Number, other.Number}, true))
		if !pulls[pull.Number].Alone || pulls[other.Number].Alone {
			t.Errorf("only the first should go alone: %+v", pulls)
		}
		w.tick()
		w.shows(pull, "Queued.*403.*merge it by hand, or use an App's token")
		w.shows(other, "Landed")
	})
}

func TestOutagesBlameNobody(t *testing.T) {
	w := newWorld(t, "github: {checks: [build]}")
	pull := w.queued("change", "a")
	w.Report(pull.Head, "ci.yml", "build", "success")
	for _, request := range []string{"GET /pulls/", "GET /branches", "GET /rules", "GET /commits"} {
		w.Fail(fakehub.Fault{Request: request, Times: 1, Status: http.StatusForbidden, Message: "You have exceeded a secondary rate limit"})
		expect.Matches(t, w.tryTick(), "rate limit")
		if len(w.state().Work.Queue.Changes) != 1 {
			t.Fatalf("a limit on %s moved the queue", request)
		}
	}
	w.Fail(fakehub.Fault{Request: "GET /rules", Times: 1, Status: http.StatusForbidden, Message: "Resource not accessible"})
	expect.Matches(t, w.tryTick(), "403")
	pull.Locked, w.FreePlan = true, true
	w.tick()
	expect.Matches(t, w.warnings, "issue is locked")
	expect.Matches(t, w.Status(pull.Head, queueStatus), "success")
}

func TestWhatWasDeletedComesBackAndWhatWasNotNotedIsFound(t *testing.T) {
	w := newWorld(t, "github: {reviews: 1}")
	pull := w.queued("change", "a")
	w.Say(pull, "contributor", noticeMarker+"Landed")
	w.Fail(fakehub.Fault{Request: "POST /issues/", Times: 1, Status: http.StatusBadGateway, After: true})
	expect.Matches(t, w.tryTick(), "502")
	w.tick()
	w.shows(pull, "Queued")

	w.Comments = nil
	delete(w.Threads, w.Find(statusIssueTitle).Number)
	w.Review(pull, "reviewer", "CHANGES_REQUESTED", "")
	w.tick()
	w.shows(pull, "asked for changes")
	expect.Matches(t, w.Find(statusIssueTitle).Body, `1\. .change. #\d+: reviewer asked for changes`)
}

func TestGateThatAReviewClearedIsRunAgain(t *testing.T) {
	w := newWorld(t, "")
	w.Protect("main", fakehub.Protection{Checks: []string{gateCheck}})
	pull := w.queued("change", "CODEOWNERS")
	w.Review(pull, "reviewer", "APPROVED", "")
	stale := w.Report(pull.Head, GateWorkflow, gateCheck, "failure")
	w.Report(pull.Head, GateWorkflow, gateCheck, "success")
	w.tick()
	w.tick()
	w.shows(pull, "waits for its checks: uap gate")
	if stale.Reruns != 1 {
		t.Errorf("the failed run was repeated %d times", stale.Reruns)
	}
	stale.Conclusion = "success"
	w.tick()
	w.shows(pull, "Landed")
}

func TestATickFollowsAMissionThatBacksOff(t *testing.T) {
	w := newWorld(t, "missions: {worker: 'false', backoff: 10m}")
	id := w.addMission()
	w.tick()
	expect.Matches(t, w.Disabled, TimerWorkflow)
	report := mission.Account{Claim: w.state().Work.Missions[id].Claim, Ending: mission.WorkerFailed, Reason: "it failed"}
	expect.Must(w.ledger.As(w.runner).Append(t.Context(), ledger.EndAttempt{Mission: id, Account: report}))
	w.tick()
	if !w.isOn(TimerWorkflow) || len(w.Dispatches) > 0 {
		t.Errorf("it turned off %v, and started %v", w.Disabled, w.Dispatches)
	}
}
