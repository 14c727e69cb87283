package mission_test

import (
	"fmt"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/metering"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
)

// standing is a mission's stage, and the attempts and continuations that it has spent.
func (w *world) standing() string {
	return fmt.Sprint(w.m.Stage, " ", w.m.Failures, " ", w.m.Continuations)
}

func (w *world) finish(head git.Hash) {
	account := mission.Account{Ending: mission.Finished, Head: head}
	expect.OK(w, w.AddAttempt(id, mission.Attempt{Account: account, Revision: 1}, runner))
}

func (w *world) pass(scrutiny mission.Scrutiny) {
	w.m.AddEvidence(mission.Evidence{CheckRun: mission.CheckRun{Passed: true}, Scrutiny: scrutiny, Head: w.m.Head}, runner)
}

func (w *world) review(opinion mission.Opinion) error {
	return w.AddReview(w.m, mission.Attempt{Account: mission.Account{Ending: mission.Finished}}, opinion, runner)
}

func TestWhatEachEndingSpends(t *testing.T) {
	for ending, want := range map[mission.Ending]string{
		mission.Finished: "pending 0 0", mission.WorkerFailed: "pending 1 0", mission.Unfinished: "pending 0 1",
		mission.Asked: "waiting 0 0", mission.Questioned: "blocked 0 0",
		mission.Interrupted: "waiting 0 0", mission.Lost: "waiting 0 0",
		mission.Limited: "waiting 0 0", mission.SignedOut: "waiting 0 0", mission.Capped: "waiting 0 0",
	} {
		attempt := mission.Attempt{Revision: 1, Account: mission.Account{Ending: ending, Head: hash("1"), Question: "UTC?"}}
		w := newWorld(t, mission.Waiting)
		expect.OK(t, w.AddAttempt(id, attempt, runner))
		expect.Equal(t, string(ending), w.standing(), want)
		expect.Equal(t, "offered after "+string(ending), w.m.Offered, ending == mission.Finished)

		replanned, closed := newWorld(t, mission.Pending), newWorld(t, mission.Cancelled)
		replanned.m.Revision++
		for _, w := range []*world{replanned, closed} {
			before := w.standing()
			expect.OK(t, w.AddAttempt(id, attempt, runner))
			expect.Equal(t, "too late, "+string(ending), w.standing(), before)
			expect.Equal(t, "its work is kept", w.m.Head, hash("1"))
		}
	}
}

func TestAnAccountMustMakeSense(t *testing.T) {
	for reason, account := range map[string]mission.Account{
		"<nil>":            {Ending: mission.WorkerFailed, Usage: metering.Usage{Cost: new(1e6)}},
		"out of range":     {Ending: mission.WorkerFailed, Usage: metering.Usage{Cost: new(1e6 + 1)}},
		"less than no":     {Ending: mission.WorkerFailed, Elapsed: -1},
		"head in full":     {Ending: mission.Finished, Head: "1111111"},
		"offers no work":   {Ending: mission.Finished},
		"asks no question": {Ending: mission.Questioned},
		"is not an ending": {Ending: "bored"},
	} {
		err := newWorld(t, mission.Pending).AddAttempt(id, mission.Attempt{Account: account}, runner)
		expect.Contains(t, fmt.Sprint(err), reason)
	}
}

func TestFormat1CarriesALimitOnlyAsANote(t *testing.T) {
	w, old := newWorld(t, mission.Pending), runner
	old.Format = 1
	account := mission.Account{Ending: mission.Limited, Worker: "claude"}
	expect.Contains(t, fmt.Sprint(w.AddAttempt(id, mission.Attempt{Account: account}, old)), "is not an ending")
	expect.OK(t, w.AddAttempt(id, mission.Attempt{Account: account.InFormat1()}, old))
	expect.Equal(t, "the times that it was held", w.Limits["claude"].Times, 1)
}

func TestAnAttemptFailsOnceHoweverOftenItIsChecked(t *testing.T) {
	passed := mission.CheckRun{Passed: true}
	for _, c := range []struct {
		evidence mission.Evidence
		want     string
	}{
		{mission.Evidence{CheckRun: passed}, "ready 0 0"},
		{mission.Evidence{}, "pending 1 0"},
		{mission.Evidence{CheckRun: passed, Findings: make([]mission.Objection, 1)}, "pending 1 0"},
		{mission.Evidence{CheckRun: passed, Scrutiny: mission.Scrutiny{Challenge: true}}, "pending 0 0"},
	} {
		w := newWorld(t, mission.Pending)
		w.finish(hash("1"))
		c.evidence.Head = hash("1")
		for range 2 {
			w.m.AddEvidence(c.evidence, runner)
			expect.Equal(t, "the mission", w.standing(), c.want)
			expect.Equal(t, "offered", w.m.Offered, w.m.Stage == mission.Ready)
		}
	}
}

func TestAWorkerMayStandByChallengedWork(t *testing.T) {
	for head, want := range map[git.Hash]mission.State{"": mission.Ready, hash("2"): mission.Pending} {
		w := newWorld(t, mission.Pending)
		w.finish(hash("1"))
		w.pass(mission.Scrutiny{Challenge: true, Doubts: []mission.Doubt{{Kind: "hard-coded"}}})
		w.finish(head)
		expect.Equal(t, "the stage", w.m.Stage, want)
		expect.Equal(t, "the doubt stays", len(w.m.Doubts()) == 1, head == "")
	}
}

func TestWhatEachVerdictDoes(t *testing.T) {
	for opinion, want := range map[mission.Opinion]string{
		{Stance: mission.Accepts}:                    "ready [now expects 3 looks for 3]",
		{Stance: mission.Accepts, Clears: true}:      "ready [looks for 3]",
		{Stance: mission.Doubtful, Clears: true}:     "ready [now expects 3 looks for 3 the reviewer has a doubt: no reason given]",
		{Stance: mission.SendsBack, Reasons: "slow"}: "pending [now expects 3 looks for 3 the reviewer objects: slow]",
	} {
		w := newWorld(t, mission.Pending)
		w.finish(hash("1"))
		expect.Contains(t, fmt.Sprint(w.review(opinion)), "awaits no reviewer")
		w.pass(mission.Scrutiny{NeedsOpinion: true, Doubts: []mission.Doubt{
			{Kind: "expectations", Message: "now expects 3"}, {Kind: "hard-coded", Message: "looks for 3"},
		}})
		expect.Contains(t, fmt.Sprint(w.review(mission.Opinion{Stance: "maybe"})), "is not a verdict")
		expect.OK(t, w.review(opinion))
		expect.Equal(t, "the mission", fmt.Sprint(w.m.Stage, " ", list.Map(w.m.Doubts(), mission.Doubt.String)), want)
	}
}

func TestAReviewerSendsBackOnlyAWorkersHeadAndOnlyTwice(t *testing.T) {
	object := func(w *world) mission.State {
		w.pass(mission.Scrutiny{NeedsOpinion: true})
		expect.OK(t, w.review(mission.Opinion{Stance: mission.SendsBack}))
		return w.m.Stage
	}
	w := newWorld(t, mission.Pending)
	for i, want := range []mission.State{mission.Pending, mission.Pending, mission.Ready} {
		w.finish(hash(fmt.Sprint(i)))
		expect.Equal(t, fmt.Sprint("after objection ", i+1), object(w), want)
	}
	w = newWorld(t, mission.Pending)
	w.try(runner, mission.Move{Mission: id, Head: hash("1")}, "")
	expect.Equal(t, "a person's head", object(w), mission.Ready)
}

func TestWhatVoidsEvidenceAndThePersonsWordToQueue(t *testing.T) {
	steer := func(e mission.Entry) func(*world) { return func(w *world) { w.try(person, e, "") } }
	for _, c := range []struct {
		name  string
		event func(*world)
		state mission.State
		stand bool
	}{
		{"a new priority", steer(mission.Replan{Seen: seen, Priority: 5}), mission.Ready, true},
		{"new terms", steer(mission.Replan{Seen: seen, Terms: &create(id).Missions[0].Terms}), mission.Pending, false},
		{"a push", steer(mission.Move{Mission: id, Head: hash("2")}), mission.Pending, false},
		{"a deleted branch", steer(mission.Move{Mission: id}), mission.Paused, false},
		{"another attempt", func(w *world) { w.finish(hash("2")) }, mission.Pending, false},
	} {
		w := newWorld(t, mission.Pending)
		w.finish(hash("1"))
		w.pass(mission.Scrutiny{})
		w.m.Requeue = true
		c.event(w)
		expect.Equal(t, "the state after "+c.name, w.m.State(), c.state)
		expect.Equal(t, "evidence after "+c.name, w.m.CurrentEvidence() != nil, c.stand)
		expect.Equal(t, "a tick may queue it after "+c.name, w.m.MayRequeue(), c.stand)
	}
}

func TestAPlainRetrySkipsTheWorkerIfOnlyTheGateObjected(t *testing.T) {
	for _, passed := range []bool{true, false} {
		w := newWorld(t, mission.Pending)
		w.finish(hash("1"))
		w.m.AddEvidence(mission.Evidence{CheckRun: mission.CheckRun{Passed: passed}, Findings: make([]mission.Objection, 1), Head: hash("1")}, runner)
		w.try(person, mission.Retry{Mission: id}, "")
		expect.Equal(t, "offered", w.m.Offered, passed)
	}
}
