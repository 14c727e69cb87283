package queue_test

import (
	"testing"
	"time"

	"git-uap/internal/testkit/expect"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// tested returns a world with two changes queued, and the sound landing of the first, a mission's.
func tested(t *testing.T) (*world, queue.Land) {
	w := newWorld(t, ofMission, feature)
	w.addTrial("passed", true, idM)
	w.addTrial("failed", false, idM, idF)
	return w, queue.Land{Tree: hash("7"), Landing: queue.Landing{
		Branch: "main", From: hash("1"), To: hash("2"), Tested: hash("7"), Trial: "passed", Checks: []string{"test", "accept"},
		Changes: []queue.Arrival{{Enqueue: ofMission, Commit: hash("2"), QueuedBy: "ann", CriteriaBy: "ann", Revision: 1}},
	}}
}

var featureArrives = queue.Arrival{Enqueue: feature, QueuedBy: "ann"}

func TestOnlyASoundLandingCounts(t *testing.T) {
	for _, c := range []struct {
		spoil  func(*world, *queue.Land)
		reason string
	}{
		{func(*world, *queue.Land) {}, ""},
		{func(_ *world, l *queue.Land) { l.Trial = "other" }, "keeps no trial"},
		{func(_ *world, l *queue.Land) { l.Trial = "failed" }, "its trial failed"},
		{func(_ *world, l *queue.Land) { l.Tested, l.Tree = hash("8"), hash("8") }, "of another tree"},
		{func(_ *world, l *queue.Land) { l.Tree = hash("8") }, "not the tree that was tested"},
		{func(_ *world, l *queue.Land) { l.Checks = append(l.Checks, "lint") }, "did not run all of its checks"},
		{func(_ *world, l *queue.Land) { l.Checks = []string{"test"} }, "its mission's checks are not among"},
		{func(_ *world, l *queue.Land) { l.Checks, l.Trial, l.Changes[0] = nil, "", featureArrives }, ""},
		{func(_ *world, l *queue.Land) { l.Changes = nil }, "lands no change"},
		{func(_ *world, l *queue.Land) { l.Changes = append(l.Changes, l.Changes...) }, "twice"},
		{func(_ *world, l *queue.Land) { l.Changes[0].ID = idNext }, "no change"},
		{func(_ *world, l *queue.Land) { l.Changes[0].Head = hash("b") }, "not how it was queued"},
		{func(_ *world, l *queue.Land) { l.Changes[0].QueuedBy = "bob" }, "was queued by ann"},
		{func(_ *world, l *queue.Land) { l.Changes[0].Revision = 2 }, "at revision 1, not 2"},
		{func(_ *world, l *queue.Land) { l.Changes[0].CriteriaBy = "bob" }, "were signed by ann"},
		{func(_ *world, l *queue.Land) { l.Branch = "" }, "names no branch"},
		{func(_ *world, l *queue.Land) { l.From = "1111111" }, "old tip in full"},
		{func(_ *world, l *queue.Land) { l.To = "" }, "new tip in full"},
		{func(w *world, _ *queue.Land) { w.m.Pause = &mission.Hold{} }, "is paused"},
		{func(w *world, _ *queue.Land) { w.m.Below = hash("b") }, "work that has not landed"},
		{func(w *world, _ *queue.Land) { w.sign(person, queue.Freeze{}) }, "is frozen"},
		{func(w *world, _ *queue.Land) { w.sign(person, queue.Freeze{}, queue.Thaw{}) }, ""},
	} {
		t.Run(c.reason, func(t *testing.T) {
			w, land := tested(t)
			c.spoil(w, &land)
			w.try(runner, land, c.reason)
		})
	}
}

func TestALandingDeliversAndKeepsTheTrialsBehindIt(t *testing.T) {
	w, land := tested(t)
	w.sign(runner, land)
	expect.Equal(t, "the queue", w.queued(), "feature")
	expect.Equal(t, "the mission", w.m.Stage, mission.Delivered)
	behind, _ := w.Trial("failed")
	expect.Matches(t, behind.Changes, `^\[`+idF+`\]$`)
	w.addTrial("late", true, idM, idF)
	expect.Equal(t, "with one that ended after the landing", w.trials(), "[passed failed late]")
}

func TestAMissionBringsOnlyItsOwnPartOfABatch(t *testing.T) {
	w, land := tested(t)
	land.Changes = []queue.Arrival{featureArrives, land.Changes[0]}
	land.Changes[0].Commit = hash("3")
	w.sign(runner, land)
	expect.Equal(t, "what it brought", w.m.Brought, mission.Span{From: hash("3"), To: land.To})
}

func TestALandingRepeatsWhatWasAnnounced(t *testing.T) {
	for _, c := range []struct {
		spoil             func(*queue.Land)
		begun, handedOver string
		freezes           bool // if it was only begun
	}{
		{func(*queue.Land) {}, "", "", false},
		{func(l *queue.Land) { l.Tree = hash("8") }, "", "", true},
		{func(l *queue.Land) { l.From = hash("8") }, "another old tip", "", false},
		{func(l *queue.Land) { l.Branch = "next" }, "another branch", "another branch", false},
		{func(l *queue.Land) { l.Tested = hash("8") }, "another tested tree", "another tested tree", false},
		{func(l *queue.Land) { l.Trial = "failed" }, "another trial", "another trial", false},
		{func(l *queue.Land) { l.Checks = nil }, "other checks", "other checks", false},
		{func(l *queue.Land) { l.Changes = []queue.Arrival{featureArrives} }, "other changes", "feature was not handed over", false},
		{func(l *queue.Land) { l.Changes = []queue.Arrival{{}} }, "other changes", "no change", false},
		{func(l *queue.Land) { l.Changes = append(l.Changes, featureArrives) }, "other changes", "this lands 2", false},
	} {
		w, land := tested(t)
		w.sign(runner, queue.IntendLanding{Landing: land.Landing})
		c.spoil(&land)
		w.try(runner, land, c.begun)
		expect.Equal(t, "frozen", w.Freeze != nil, c.freezes)

		w, land = tested(t)
		w.sign(runner, queue.IntendLanding{Landing: land.Landing}, queue.HandOver{Change: idM})
		c.spoil(&land)
		land.HandedOver = true
		w.try(runner, land, c.handedOver)
		expect.Equal(t, "frozen after a handover", w.Freeze != nil, false)
	}
}

func TestAnIntentHoldsItsChangesForAMinute(t *testing.T) {
	again := ofMission
	again.ID = idNext
	for _, c := range []struct {
		after  time.Duration
		entry  queue.Entry
		reason string
	}{
		{59 * time.Second, queue.Dequeue{Change: idM}, "is landing at this moment"},
		{59 * time.Second, again, "is landing at this moment"},
		{59 * time.Second, queue.Dequeue{Change: idF}, ""},
		{time.Minute, queue.Dequeue{Change: idM}, ""},
		{time.Minute, again, ""},
	} {
		w, land := tested(t)
		w.sign(runner, queue.IntendLanding{Landing: land.Landing})
		later := person
		later.Time = noon.Add(c.after)
		w.try(later, c.entry, c.reason)
	}
}

func TestAMissionTakesItsChangeOutUnlessThatIsLanding(t *testing.T) {
	for _, entry := range []mission.Entry{
		mission.Cancel{Mission: missionID},
		mission.Replan{Seen: mission.Revision{Mission: missionID, Number: 1}, Terms: &mission.Terms{Goal: "Do more", NoCheck: true}},
	} {
		w, land := tested(t)
		w.sign(runner, queue.IntendLanding{Landing: land.Landing})
		expect.Matches(t, entry.Apply(&w.board, &w.Queue, person), "is landing at this moment")
		w.sign(runner, queue.AbortLanding{})
		expect.OK(t, entry.Apply(&w.board, &w.Queue, person))
		expect.Equal(t, "the queue", w.queued(), "feature")
	}
}

func TestOneIntentIsOpenUntilItIsCalledOffOrHandedOver(t *testing.T) {
	w, land := tested(t)
	one, two := queue.IntendLanding{Landing: land.Landing}, queue.IntendLanding{Landing: land.Landing}
	two.Changes = append(two.Changes, featureArrives)
	w.try(runner, queue.AbortLanding{}, "no landing is under way")
	w.try(runner, queue.HandOver{Change: idM}, "no landing is under way")
	w.sign(runner, two)
	w.try(runner, one, "another landing is under way")
	w.try(runner, queue.HandOver{Change: idM}, "more than one change")
	w.sign(runner, queue.AbortLanding{}, one)
	w.try(runner, queue.HandOver{Change: idF}, "is of another change")
	w.sign(runner, queue.HandOver{Change: idM})
	expect.Equal(t, "the queue", w.queued(), ofMission.Branch+" feature")
}
