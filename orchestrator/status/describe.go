package status

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// Tense says whether an entry is told of as a dry run's plan or as a fact.
type Tense bool

// The tenses.
const (
	Planned  Tense = false
	Recorded Tense = true
)

// say makes an event of a sentence that starts with "Verb/Verbed ".
func (t Tense) say(what EventType, kind EventKind, format string, args ...any) Event {
	verbs, rest, _ := strings.Cut(format, " ")
	verb, past, _ := strings.Cut(verbs, "/")
	if t == Recorded {
		verb = past
	}
	return event(what, kind, verb+" "+fmt.Sprintf(rest, args...))
}

func event(what EventType, kind EventKind, words string) Event {
	return Event{Type: what, Kind: kind, Text: words}
}

func (e Event) because(reason string) Event {
	e.Text = text.Because(e.Text, reason)
	return e
}

// About names the mission and the job that the event is about. Either may be empty.
func (e Event) About(m mission.ID, job mission.ClaimID) Event {
	e.Mission, e.Job = m, job
	return e
}

func (e Event) with(detail string) Event {
	e.Detail = detail
	return e
}

// Describe words an entry that a tick writes. Mere bookkeeping gets no text.
func (t Tense) Describe(work *ledger.Work, entry ledger.Entry) Event {
	switch e := entry.(type) {
	case ledger.Claim:
		started := t.say(JobStarted, Progress, "Start/Started %s", JobTitle(work, e))
		return started.About(e.Mission, e.ID)
	case ledger.DropClaim:
		dropped := t.say(JobDropped, Progress, "Drop/Dropped job %s", e.Claim)
		if claim, open := work.Claims[e.Claim]; open {
			dropped.Text += ", " + JobTitle(work, claim)
		}
		return dropped.because(e.Reason).About(work.Claims[e.Claim].Mission, e.Claim)
	case ledger.Escalate:
		return event(PersonNeeded, Setback, "A person is needed").because(e.Reason)
	}
	return cmp.Or(
		t.describeQueue(work, entry), t.describeMission(work, entry), describeEnd(work, entry),
	)
}

func (t Tense) describeQueue(work *ledger.Work, entry ledger.Entry) Event {
	switch e := entry.(type) {
	case queue.Enqueue:
		queued := t.say(ChangeQueued, Progress, "Queue/Queued %s at %s", e.Name(), e.Head.Short())
		return queued.About(e.Mission, "")
	case queue.Eject:
		left := t.say(ChangeLeft, Progress, "Drop/Dropped %s", e.Name)
		if e.Exit.Ejected() {
			left = t.say(ChangeLeft, Setback, "Eject/Ejected %s", e.Name).with(e.Detail)
		}
		if change := recentChange(work, e.Change); change != nil {
			left.Mission = change.Mission
		}
		return left.because(e.Reason)
	case queue.Land:
		landed := t.say(Landed, Success, "Land/Landed %s on %s", ArrivalNames(e.Changes), e.Branch)
		if len(e.Changes) == 1 {
			landed.Mission = e.Changes[0].Mission
		}
		return landed
	case queue.HandOver:
		return t.say(HandedOver, Progress, "Hand/Handed %s over to the forge's own queue", e.Name)
	case queue.AbortLanding:
		return t.say(LandingAborted, Progress, "Call/Called off a landing").because(e.Reason)
	}
	return Event{}
}

func (t Tense) describeMission(work *ledger.Work, entry ledger.Entry) Event {
	one := func(id mission.ID, what EventType, kind EventKind, format string) Event {
		return t.say(what, kind, format, id).About(id, "")
	}
	switch e := entry.(type) {
	case mission.Deliver:
		const format = "Deliver/Delivered mission %s, which was merged by hand"
		return one(e.Mission, MissionDelivered, Success, format)
	case mission.Fail:
		failed := one(e.Mission, MissionFailed, Setback, "Give/Gave up on mission %s")
		return failed.because(e.Reason)
	case mission.Halt:
		count := text.Count(len(e.Missions), "mission")
		paused := t.say(MissionPaused, Setback, "Pause/Paused %s", count)
		if len(e.Missions) == 1 {
			paused.Mission = e.Missions[0]
		}
		return paused.because(e.Reason)
	case mission.Move:
		if e.Head == "" {
			paused := one(e.Mission, MissionPaused, Setback, "Pause/Paused mission %s")
			return paused.because("its branch was deleted or emptied")
		}
		format := "Follow/Followed the branch of mission %s to " + e.Head.Short()
		return one(e.Mission, MissionMoved, Progress, format)
	case mission.Restack:
		return t.describeRestack(work.Missions[e.Mission], e).About(e.Mission, "")
	case mission.LinkPull:
		format := "Link/Linked mission %s to pull request " + strconv.Itoa(e.Pull)
		return one(e.Mission, MissionLinked, Progress, format)
	case mission.Rework:
		sentBack := one(e.Mission, MissionSentBack, Progress, "Send/Sent mission %s back")
		return sentBack.because(e.Reviewer + " asked for changes")
	}
	return Event{}
}

func (t Tense) describeRestack(m *mission.Mission, e mission.Restack) Event {
	moved := t.say(MissionRestacked, Progress, "Put/Put mission %s on the base", m.ID)
	switch lower := text.Join(list.Keys(e.On), ", "); {
	case e.Stacked():
		moved = t.say(MissionRestacked, Progress, "Put/Put mission %s on top of %s", m.ID, lower)
	case m.Reverts != nil && m.Head == "":
		const format = "Make/Made the revert of mission %s"
		moved = t.say(MissionRestacked, Progress, format, m.Reverts.Mission)
	case e.Head == "":
		return Event{}
	}
	if len(e.Conflicts) > 0 {
		moved.Kind, moved.Text = Setback, moved.Text+", with conflicts in "+text.Some(e.Conflicts)
	}
	return moved
}

// describeEnd words the end of a job, which no plan foresees.
func describeEnd(work *ledger.Work, entry ledger.Entry) Event {
	switch e := entry.(type) {
	case ledger.EndTrial:
		test := "The test of " + changeNames(work, work.Claims[e.Claim])
		if e.Passed {
			return event(JobEnded, Progress, test+" passed").About("", e.Claim)
		}
		return event(JobEnded, Setback, test+" failed").because(e.Reason).About("", e.Claim)
	case ledger.EndAttempt:
		return describeAttempt(e).About(e.Mission, e.Claim)
	case ledger.RecordEvidence:
		return describeEvidence(e).About(e.Mission, e.Claim)
	case ledger.RecordOpinion:
		said := text.Because(e.Opinion.Stance.Phrase(), e.Opinion.Reasons)
		if e.Ending.Waits() {
			said = text.Because("must wait", e.Reason)
		}
		words := "The reviewer of mission " + string(e.Mission) + " " + said
		return event(JobEnded, Progress, words).About(e.Mission, e.Claim)
	}
	return Event{}
}

func describeAttempt(e ledger.EndAttempt) Event {
	words := "The attempt at mission " + string(e.Mission) + " " + e.Ending.Phrase()
	if cost := e.Usage.Cost; cost != nil {
		words += " (" + mission.Dollars(*cost) + ")"
	}
	ended := event(JobEnded, Progress, words).because(e.Reason)
	ended.Ending, ended.Usage, ended.Until = e.Ending, e.Usage, e.ResetsAt
	switch e.Ending {
	case mission.WorkerFailed:
		ended.Kind, ended.Detail = Setback, OutputOf(e.Claim)
	case mission.SignedOut:
		ended.Kind = Setback
	case mission.Questioned:
		ended.Type, ended.Kind = MissionBlocked, Setback
	default:
	}
	return ended
}

func describeEvidence(e ledger.RecordEvidence) Event {
	name := "mission " + string(e.Mission)
	sentBack := event(MissionSentBack, Setback, "Sent "+name+" back")
	switch {
	case !e.Passed:
		return sentBack.because(e.Reason).with(OutputOf(e.Claim))
	case len(e.Findings) > 0:
		return sentBack.because("the gate blocks " + e.Findings[0].String())
	case e.Challenge:
		return sentBack.because(e.Doubts[0].String())
	}
	passed := event(MissionReady, Success, "The work on "+name+" passed its checks and the gate")
	if e.NeedsOpinion {
		passed.Type, passed.Kind = JobEnded, Progress
	}
	if doubts := e.Evidence().Doubts; len(doubts) > 0 {
		passed.Text += ", with " + text.Count(len(doubts), "doubt")
		passed.Detail = strings.Join(list.Map(doubts, mission.Doubt.String), "\n")
	}
	return passed
}

// JobTitle names a job, as in "a test of the base".
func JobTitle(work *ledger.Work, claim ledger.Claim) string {
	switch claim.Job {
	case ledger.AttemptJob:
		return "an attempt at " + MissionName(work.Missions[claim.Mission])
	case ledger.EvidenceJob:
		return "the checks of " + MissionName(work.Missions[claim.Mission])
	case ledger.ReviewJob:
		return "the review of " + MissionName(work.Missions[claim.Mission])
	default:
		return "a test of " + changeNames(work, claim)
	}
}

func changeNames(work *ledger.Work, trial ledger.Claim) string {
	var names []string
	for _, id := range trial.Changes {
		if change := recentChange(work, id); change != nil {
			names = append(names, change.Name())
		}
	}
	return cmp.Or(text.Some(names), "the base")
}

// recentChange finds a change that is in the queue, or has lately left it.
func recentChange(work *ledger.Work, id queue.ChangeID) *queue.Change {
	for _, change := range work.Queue.Left {
		if change.ID == id {
			return change
		}
	}
	return work.Queue.Find(id)
}

// ArrivalNames lists the changes of a landing.
func ArrivalNames(arrivals []queue.Arrival) string {
	return text.Some(list.Map(arrivals, queue.Arrival.Name))
}
