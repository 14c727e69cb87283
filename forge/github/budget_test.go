package github

import (
	"fmt"
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/ledger"
)

// TestRequestBudget counts a tick's requests with 100 open pull requests, on a base that requires a review and a check.
func TestRequestBudget(t *testing.T) {
	setUp := func(t *testing.T, open int) (w *world, pulls []*fakehub.Thread) {
		w = newWorld(t, "")
		w.clone.Git("remote", "set-head", Origin, "main") // as Join does
		w.Protect("main", fakehub.Protection{Checks: []string{"build"}, Reviews: 1})
		files := map[string]string{}
		for i := range open {
			branch := fmt.Sprint("change-", i)
			pulls, files["refs/heads/"+branch] = append(pulls, w.OpenPull("contributor", branch, branch, false)), branch
		}
		w.push(files)
		return w, pulls
	}
	count := func(w *world, what string, most int) {
		w.Advance(10 * time.Minute)
		w.tick()
		w.t.Logf("%s: %d requests", what, len(w.Requests))
		if len(w.Requests) > most {
			w.t.Errorf("want at most %d: %q", most, w.Requests)
		}
	}
	t.Run("none queued", func(t *testing.T) {
		w, pulls := setUp(t, 100)
		count(w, "idle", 6)
		for _, pull := range pulls[:5] {
			w.Review(pull, owner, "APPROVED", "")
			w.Say(pull, owner, "/uap queue")
		}
		count(w, "5 approved and queued by comment, with no check reported", 30)
		w.shows(pulls[4], "Queued.*waits for its checks")
		expect.Matches(t, w.Dispatches, TickWorkflow)

		// The look at statuses that was put off comes with the next tick.
		w.Statuses = append(w.Statuses, fakehub.Status{Head: pulls[4].Head, Context: "build", State: "failure"})
		count(w, "one of them fails by a status", 30)
		w.shows(pulls[4], "Ejected.*build ended as failure")
	})
	t.Run("ten wait for checks", func(t *testing.T) {
		w, pulls := setUp(t, 10)
		var entries []ledger.Entry
		for _, pull := range pulls {
			w.Review(pull, owner, "APPROVED", "")
			entries = append(entries, entryFor(pull))
		}
		w.sign(entries...)
		for range 2 { // the first tick's comments make the second read the reviews again
			w.Advance(time.Minute)
			w.tick()
		}
		count(w, "none of them has reported", 30)
	})
	t.Run("all queued", func(t *testing.T) {
		w, pulls := setUp(t, 100)
		var entries []ledger.Entry
		for _, pull := range pulls {
			entries = append(entries, entryFor(pull))
		}
		w.sign(entries...)
		for w.tick(); len(w.Requests) > 6; w.Advance(10 * time.Minute) { // until each has its comment
			w.tick()
			if time.Until(w.Now()) > 3*time.Hour {
				t.Fatalf("the ticks never come to rest: %q", w.Requests)
			}
		}
		tip := w.state().Tip
		count(w, "idle", 6)
		if w.state().Tip != tip {
			t.Error("an idle tick wrote to the ledger")
		}
		w.amend(pulls[0], "x")
		w.amend(pulls[1], "x")
		for _, pull := range pulls[2:5] {
			w.Review(pull, "reviewer", "APPROVED", "")
		}
		count(w, "2 pushed to and 3 approved", 30)
		w.shows(pulls[0], "Ejected")
		w.shows(pulls[4], "waits for its checks")
		w.shows(pulls[99], "needs 1 more approving review")
	})
}
