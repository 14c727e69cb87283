package github

import (
	"strconv"
	"testing"
	"time"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/internal/metering"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

func (w *world) record(entries ...ledger.Entry) {
	expect.Must(w.ledger.As(w.runner).Append(w.t.Context(), entries...))
}

func (w *world) mission(id mission.ID) *mission.Mission { return w.state().Work.Missions[id] }

func (w *world) claim(job ledger.JobKind, id mission.ID, commit git.Hash) mission.ClaimID {
	m := w.mission(id)
	claim := ledger.Claim{
		ID: mission.NewClaimID(), Job: job, Until: w.Now().Add(time.Hour), Mission: id, Revision: m.Revision,
		Commit: commit, Tree: git.Hash(w.Bare.Git("rev-parse", string(commit)+"^{tree}")), Checks: m.Checks,
	}
	w.record(claim)
	return claim.ID
}

// attempt records what a worker's job and the check of its commit would.
func (w *world) attempt(id mission.ID, found mission.Scrutiny) {
	m := w.mission(id)
	w.push(map[string]string{git.Heads + m.Branch(): "work" + strconv.Itoa(len(m.Attempts))})
	head := expect.Must(w.Bare.Commit(m.Branch()))
	w.record(ledger.EndAttempt{Mission: id, Account: mission.Account{
		Claim: w.claim(ledger.AttemptJob, id, w.main()), Ending: mission.Finished, Head: head,
		Usage: metering.Usage{Cost: new(0.25)},
	}})
	passed := mission.CheckRun{Claim: w.claim(ledger.EvidenceJob, id, head), Passed: true}
	w.record(ledger.RecordEvidence{Mission: id, CheckRun: passed, Scrutiny: found})
}

func doubting(message string) mission.Scrutiny {
	return mission.Scrutiny{
		Proof:  mission.Proof{Proven: true, Summary: "its new test fails on the base"},
		Doubts: []mission.Doubt{{Kind: "untested", Message: message}},
	}
}

func TestAQueueCommandAcceptsOnlyDoubtsThatWereShown(t *testing.T) {
	for name, hasPull := range map[string]bool{"in its pull request": true, "in its issue": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "")
			w.NoPullsByActions = !hasPull
			issue := w.Open(owner, "Work", "```uap\nno_check: true\n```", "uap")
			w.tick()
			id := forge.MissionIn(w.state().Work, issue.Number).ID
			w.sign(mission.Confirm{Seen: []mission.Revision{{Mission: id, Number: 1}}})
			first := doubting("the tests were bent")
			first.Challenge = true
			w.attempt(id, first)
			w.attempt(id, doubting("no test runs it"))

			// The ledger has the doubt by now, and GitHub does not show it yet.
			w.Say(issue, owner, "/uap queue")
			w.Say(issue, owner, "/uap queue "+w.mission(id).Head.Short())
			w.Advance(time.Hour)
			w.tick()
			said := w.Said(issue)
			for _, answer := range said[len(said)-2:] {
				expect.Matches(t, answer, "doubts that were not shown when you wrote")
			}
			thread := w.Threads[threadOf(w.mission(id))]
			expect.Matches(t, w.Said(thread)[0], `Proof.*fails on the base.*Doubts.*no test runs it.*`+
				`sent back for.*the tests were bent.*Cost.*0\.50.*2 attempts`)

			// A listing can be late with a comment that was written before the doubt was shown.
			w.Advance(-time.Hour)
			w.Say(issue, owner, "/uap queue "+w.mission(id).Head.Short())
			w.Advance(time.Hour)
			w.tick()
			if stage := w.mission(id).Stage; stage != mission.Ready || (thread != issue) != hasPull {
				t.Fatalf("it is %s, and shown in #%d", stage, thread.Number)
			}
			w.Say(issue, owner, "/uap queue")
			w.tick()
			if stage := w.mission(id).Stage; stage != mission.Delivered {
				t.Errorf("it is %s: %q", stage, w.Said(issue))
			}
		})
	}
}

func TestAResumeLiftsNoLaterPauseOfATick(t *testing.T) {
	w := newWorld(t, "")
	id, thread := w.addMission(), w.Open(owner, "Anything", "")
	w.sign(queue.Freeze{})
	w.Say(thread, owner, "/uap resume "+string(id))
	w.Say(thread, owner, "/uap thaw")
	w.Advance(time.Minute)
	w.record(mission.Halt{Missions: []mission.ID{id}, Reason: "its worker dies at once"})
	w.tick()
	w.shows(thread, "a tick stopped it after you wrote: its worker dies", "Recorded")
	w.Say(thread, owner, "/uap resume "+string(id))
	w.tick()
	if pause := w.mission(id).Pause; pause != nil {
		t.Errorf("it is still paused: %+v", pause)
	}
}
