package github

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"git-uap/forge/github/api"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/internal/testkit/scratch"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
	"git-uap/policies/guard"
)

func (w *world) thread() *fakehub.Thread { return w.Open("visitor", "A thread", "") }

// listen takes only the part of a tick that hears comments.
func (w *world) listen() error { return w.newTick().Forge.Listen(w.t.Context(), func(status.Event) {}) }

func TestWhoseCommandsCount(t *testing.T) {
	w := newWorld(t, "")
	w.sign(ledger.AddPrincipal{Name: "former", Role: ledger.Member, Key: scratch.Key(t).PublicKey(), GitHub: "former"},
		ledger.AddPrincipal{Name: "member", Role: ledger.Member, Key: scratch.Key(t).PublicKey(), GitHub: "Reviewer"})
	w.Permissions["writer"] = "write"
	want := map[*fakehub.Thread][]string{w.Find("An old issue"): nil}
	say := func(author, body string, answers ...string) *fakehub.Comment {
		thread := w.thread()
		want[thread] = answers
		return w.Say(thread, author, body)
	}
	say("writer", "/uap freeze", "^@writer `/uap freeze` did not go through: your login is linked to no principal.*--github writer")
	say("former", "/uap freeze", "you do not have write access")
	say("helper[bot]", "/uap freeze")
	say(owner, "/uap freeze", "the app Assistant posted it").App = "Assistant"
	w.Edit(say(owner, "Thanks!", "the comment was edited"), "/uap freeze")
	say(owner, "> /uap freeze\n\n```\n/uap freeze\n```")
	say(owner, "Never say\n/uap lead set member", "must be the whole comment")
	say(owner, "/uap thaw when it is green", "its words do not fit.*`/uap thaw`")
	say(owner, "/uap principal add writer", "no such command")
	say("reviewer", "/uap lead set member", "member is neither an owner nor the lead")
	say("visitor", "/uap lead set member", "linked to no principal")
	say("visitor", "/uap", "These are the commands")
	w.tick()
	if state := w.state(); state.Work.Queue.Freeze != nil || state.Lead != nil {
		t.Errorf("a command that does not count ran: %+v, %+v", state.Work.Queue.Freeze, state.Lead)
	}

	say("reviewer", "Something is off.\r\n/UAP freeze see @everyone", "Recorded: Freeze the queue")
	say(owner, " /uap lead set member 2d\r\n", "Recorded: Make member the lead")
	say("visitor", "/uap lead", "member is the lead until 20")
	w.tick()
	if freeze := w.state().Work.Queue.Freeze; freeze == nil || freeze.By != "member" {
		t.Errorf("the freeze is %+v", freeze)
	}

	say("reviewer", "/uap thaw", "Recorded: Thaw")
	say(owner, "/uap lead clear", "Recorded")
	say("visitor", "/uap lead", "There is no lead")
	w.tick()
	for thread, answers := range want {
		w.shows(thread, answers...)
	}
	for _, c := range w.Comments {
		if c.Author == fakehub.Bot && strings.Contains(c.Body, "@everyone") {
			t.Errorf("a comment passes on a mention: %s", c.Body)
		}
	}
}

func TestACommandRunsAtMostOnce(t *testing.T) {
	w := newWorld(t, "")
	w.PageSize = 1
	thread := w.thread()
	w.Say(thread, owner, "/uap freeze")
	w.Say(thread, "visitor", "Hello.")

	w.Fail(fakehub.Fault{Request: "GET /issues/comments?direction=asc&page=2", Times: api.MaxTries, Status: http.StatusInternalServerError})
	expect.Matches(t, w.tryTick(), "500")
	if w.state().Work.Queue.Freeze != nil {
		t.Fatal("a command ran from half a listing")
	}
	w.Fail(fakehub.Fault{Request: "POST /issues/", Times: 1, Status: http.StatusTooManyRequests})
	expect.Matches(t, w.tryTick(), "rate limit")
	w.shows(thread)
	w.sign(queue.Thaw{})
	w.tick()
	w.shows(thread, "Recorded: Freeze")
	if w.state().Work.Queue.Freeze != nil {
		t.Error("the command ran again")
	}

	// A tick was killed between hearing and acting.
	c := w.Say(thread, owner, "/uap freeze")
	expect.Must(w.ledger.As(w.runner).Append(t.Context(), ledger.HearComment{Comment: c.ID, Written: c.Created},
		ledger.KeepNotes{Notes: map[string]ledger.ForgeNote{answerTopic.of(int(c.ID)): {ID: int64(thread.Number), By: owner, Time: w.Now()}}}))
	w.Advance(commandTimeout)
	w.tick()
	w.shows(thread, "Recorded", "^@owner .* was cut short")
	if w.state().Work.Queue.Freeze != nil {
		t.Error("a command ran that had been heard")
	}
}

func TestRacingTicksHearACommandOnce(t *testing.T) {
	w := newWorld(t, "")
	w.ledger.Now = time.Now // the Hub's clock is not for sharing
	thread := w.thread()
	w.Say(thread, owner, "/uap freeze")
	var ticks sync.WaitGroup
	for range 3 {
		ticks.Go(func() {
			if err := w.listen(); err != nil {
				t.Error(err)
			}
		})
	}
	ticks.Wait()
	w.shows(thread, "Recorded")
}

func TestAFloodOfCommentsHoldsNobodyUp(t *testing.T) {
	w := newWorld(t, "")
	flood, thread := w.thread(), w.thread()
	for range maxCommands {
		w.Say(flood, "visitor", "/uap lead")
	}
	for range maxRelisted {
		w.Say(flood, "visitor", "Hello.")
	}
	w.Say(thread, owner, "/uap freeze")
	w.Advance(time.Hour)
	w.tick()
	w.shows(thread, "Recorded")
	expect.Matches(t, w.Dispatches, "uap-tick.yml")
	w.tick()
	if len(w.Said(flood)) != maxCommands || len(w.state().Work.Forge.Heard) > 0 {
		t.Errorf("%d answers, and %d comments are still remembered", len(w.Said(flood)), len(w.state().Work.Forge.Heard))
	}
}

func TestMoreCommentsThanAListingHoldsAreHeardInTurns(t *testing.T) {
	w := newWorld(t, "")
	w.PageSize = 1
	flood, thread := w.thread(), w.thread()
	for range api.MaxPages {
		w.Say(flood, "visitor", "Hello.")
	}
	w.Say(thread, owner, "/uap freeze")
	w.Advance(time.Hour)
	w.tick()
	w.shows(thread)
	if !w.isOn(TimerWorkflow) {
		t.Error("no tick would hear the rest")
	}
	w.tick()
	w.shows(thread, "Recorded: Freeze")
}

func TestQueueCommandClearsProtectedFilesButNotThePolicy(t *testing.T) {
	w := newWorld(t, "")
	owners, notes := w.pull("fork", "CODEOWNERS"), w.pull("notes", ".uap/notes")
	w.Say(owners, owner, "/uap queue")
	w.Say(notes, owner, "/uap queue "+notes.Head.Short())
	w.tick()
	expect.Matches(t, w.Said(owners), "changes 1 protected file.*`/uap queue "+owners.Head.Short())
	expect.Matches(t, w.Said(owners), "Ejected")
	w.Say(owners, owner, "/uap queue "+owners.Head.Short())
	w.tick()
	expect.Matches(t, w.Said(owners), "(?s)clears 1 protected file.*CODEOWNERS: adds the code owners")
	expect.Matches(t, w.Said(owners), "Landed")
	w.shows(notes, "(?s)Ejected.*adds the policy")
}

func TestQueueCommandIsBoundToAHead(t *testing.T) {
	w := newWorld(t, "github: {reviews: 1}")
	pull := w.pull("fork", "a")
	seen := pull.Head
	w.Say(pull, owner, "/uap queue")
	w.Say(pull, owner, "/uap queue "+seen.Short())
	w.amend(pull, "b")
	w.tick()
	refusals := []string{"has changed since you wrote.*`/uap queue " + pull.Head.Short(), "its head is " + pull.Head.Short() + ", which is not what you named"}
	w.shows(pull, refusals...)

	w.Say(pull, owner, "/uap queue "+pull.Head.Short())
	w.tick()
	w.shows(pull, append(refusals, "Queued.* at "+pull.Head.Short()+" by owner")...)
	issue := w.thread()
	w.Say(issue, owner, "/uap queue")
	w.Say(pull, owner, "/uap dequeue")
	w.tick()
	w.shows(pull, append(refusals, "Out of the queue.*owner took it out", "Recorded")...)
	w.shows(issue, "neither a pull request nor")
}

func TestRequestsByComment(t *testing.T) {
	w := newWorld(t, "")
	want := map[mission.RequestID]approvals.Status{}
	mission := w.addMission()
	book := approvals.In(w.clone.Repo, w.ledger, w.policy)
	for _, c := range []struct {
		command, comment, answer string
		humanOnly                bool
		status                   approvals.Status
	}{
		{"git push origin a", "/uap approve %s", "is approved.*git push origin a", false, approvals.Approved},
		{"git push origin b", "/uap approve %s\nbut only on Monday", "must be the whole comment", false, approvals.Pending},
		{"git push origin c", "/uap deny %s not that branch", "is denied", false, approvals.Denied},
		{"git push origin d", "/uap approve %s", "needs your own key, since it is human-only", true, approvals.Pending},
		{"cat ~/.ssh/id_ed25519", "/uap approve %s", "did not go through.*secrets", false, approvals.Pending}, // its requester calls it routine
		{"git push origin " + strings.Repeat("e", 4000), "/uap approve %s", "too long to show", false, approvals.Pending},
	} {
		action := approvals.NewAction("", c.command, ".", guard.Verdict{Rule: "git-push", HumanOnly: c.humanOnly})
		request, thread := expect.Must(book.Raise(t.Context(), w.runner, mission, "claim", action)), w.thread()
		w.Say(thread, owner, fmt.Sprintf(c.comment, request.ID))
		want[request.ID] = c.status
		defer w.shows(thread, c.answer)
	}
	// Its id can be worked out before a request is made.
	foreseen := w.thread()
	early := w.Say(foreseen, owner, "")
	w.Advance(time.Hour)
	late := expect.Must(book.Raise(t.Context(), w.runner, mission, "claim", approvals.NewAction("", "git push origin f", ".", guard.Verdict{Rule: "git-push"})))
	early.Body = "/uap approve " + string(late.ID)
	want[late.ID] = approvals.Pending
	defer w.shows(foreseen, "was made after you wrote")

	expect.OK(t, w.listen())
	for id, status := range want {
		if r := expect.Must(book.Get(string(id))); r.Status != status || r.Decision != nil && (r.Decision.Attester != "runner" || r.Decision.By.Name != owner) {
			t.Errorf("%.40s is %s by %+v, want %s", r.Commands()[0], r.Status, r.Decision, status)
		}
	}
}
