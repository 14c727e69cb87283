package queue_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

const (
	missionID        = "aaaaaaaaaa"
	idM, idF, idNext = "1111111111", "2222222222", "3333333333"
)

var (
	noon   = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	person = entries.Stamp{By: "ann", Role: "member", Person: true, Time: noon, Format: 2}
	runner = entries.Stamp{By: "bot", Role: "runner", Runner: true, Time: noon, Format: 2}
	agent  = entries.Stamp{By: "pal", Role: "agent", Time: noon, Format: 2}

	ofMission = queue.Enqueue{ID: idM, Branch: "uap/" + missionID, Head: hash("a"), Mission: missionID}
	feature   = queue.Enqueue{ID: idF, Branch: "feature", Head: hash("f")}
)

func hash(digit string) git.Hash { return git.Hash(strings.Repeat(digit, 40)) }

// A world starts with an empty queue, and one mission that is ready.
type world struct {
	*testing.T
	queue.Queue
	board mission.Board
	m     *mission.Mission
}

func newWorld(t *testing.T, queued ...queue.Entry) *world {
	m := &mission.Mission{
		ID: missionID, Terms: mission.Terms{Checks: []string{"accept"}}, Revision: 1, ConfirmedBy: "ann",
		Stage: mission.Ready, Head: hash("a"), Evidence: []mission.Evidence{{Head: hash("a"), Revision: 1}},
	}
	w := &world{T: t, m: m, board: mission.Board{Missions: map[mission.ID]*mission.Mission{missionID: m}}}
	w.sign(person, queued...)
	return w
}

func (w *world) sign(at entries.Stamp, all ...queue.Entry) {
	w.Helper()
	for _, e := range all {
		expect.OK(w, e.Apply(&w.Queue, &w.board, at))
	}
}

// try wants an entry refused for a reason and without effect, or allowed if the reason is empty.
func (w *world) try(at entries.Stamp, e queue.Entry, reason string) {
	w.Helper()
	state := func() string { return string(expect.Must(json.Marshal([]any{w.Queue, w.board}))) }
	before := state()
	if err := e.Apply(&w.Queue, &w.board, at); reason == "" {
		expect.OK(w, err)
	} else {
		expect.Contains(w, fmt.Sprint(err), reason)
		expect.Equal(w, "the state after a refusal", state(), before)
	}
}

func (w *world) queued() string {
	return strings.Join(list.Map(w.Changes, (*queue.Change).Name), " ")
}

func (w *world) addTrial(claim mission.ClaimID, passed bool, changes ...queue.ChangeID) {
	run := mission.CheckRun{Claim: claim, Passed: passed}
	w.AddTrial(queue.Trial{CheckRun: run, Tree: hash("7"), Checks: []string{"test", "accept"}, Changes: changes}, runner)
}

func (w *world) trials() string {
	return fmt.Sprint(list.Map(w.Trials, func(t queue.Trial) mission.ClaimID { return t.Claim }))
}

func TestWhoMayChangeTheQueueAndHow(t *testing.T) {
	other := queue.Enqueue{ID: idNext, Branch: "other", Head: hash("b")}
	for _, c := range []struct {
		by     entries.Stamp
		entry  queue.Entry
		reason string
	}{
		{person, other, ""},
		{runner, other, "may not queue"},
		{runner, ofMission, ""},
		{agent, ofMission, "may not queue"},
		{person, queue.Enqueue{ID: idNext, Pull: 7, Head: hash("b")}, ""},
		{person, queue.Enqueue{ID: idNext, Head: hash("b")}, "neither a branch nor a pull request"},
		{person, queue.Enqueue{ID: idNext, Branch: "other", Head: "bbbbbbb"}, "head in full"},
		{person, queue.Enqueue{ID: idF, Branch: "other", Head: hash("b")}, "is taken"},
		{person, queue.Enqueue{ID: "ABCDEF0123", Branch: "other", Head: hash("b")}, "is not an id"},
		{person, queue.Enqueue{ID: idNext, Branch: "other", Head: hash("b"), Priority: 1001}, "a priority lies"},
		{person, queue.Enqueue{ID: idNext, Branch: "other", Head: feature.Head}, "same commit as feature"},
		{person, queue.Enqueue{ID: idNext, Branch: "feature", Head: feature.Head}, ""},
		{person, queue.Enqueue{ID: idM, Branch: ofMission.Branch, Head: hash("a")}, "is the branch of a mission"},
		{person, queue.Enqueue{ID: idM, Branch: ofMission.Branch, Head: hash("b"), Mission: missionID}, "has no evidence"},
		{person, queue.Enqueue{ID: idM, Branch: "other", Head: hash("a"), Mission: missionID}, `not "other"`},
		{person, queue.Dequeue{Change: idF}, ""},
		{runner, queue.Dequeue{Change: idF}, "may not change the queue"},
		{person, queue.Dequeue{Change: idNext}, "no change"},
		{runner, queue.Eject{Change: idF, Exit: queue.Merged}, ""},
		{runner, queue.Eject{Change: idF, Exit: queue.Landed}, "no way to eject"},
		{person, queue.Freeze{}, ""},
		{runner, queue.Freeze{}, "may not freeze"},
		{person, queue.Thaw{}, ""},
		{runner, queue.Thaw{}, "may not thaw"},
	} {
		t.Run(c.reason, func(t *testing.T) { newWorld(t, feature).try(c.by, c.entry, c.reason) })
	}
}

func TestAChangeReplacesThatOfItsBranchOrPullRequest(t *testing.T) {
	w := newWorld(t, feature, queue.Enqueue{ID: idM, Pull: 7, Head: hash("b")})
	w.sign(person, queue.Enqueue{ID: idNext, Branch: "feature", Head: hash("c")})
	expect.Equal(t, "the queue", w.queued(), "#7 feature")
	w.sign(person, queue.Enqueue{ID: idF, Branch: "renamed", Pull: 7, Head: hash("d")})
	expect.Equal(t, "the queue", w.queued(), "feature renamed")
}

func TestAMissionsWorkIsQueuedAsItsOwnUnderAnyName(t *testing.T) {
	for change, want := range map[queue.Enqueue]mission.ID{
		{Branch: ofMission.Branch, Head: hash("b")}: missionID,
		{Branch: "copy", Head: ofMission.Head}:      missionID,
		feature:                                     "",
	} {
		got := queue.AsMission(newWorld(t).board, change)
		expect.Equal(t, "the mission of "+change.Branch, got.Mission, want)
		expect.Equal(t, "the head of "+change.Branch, got.Head, change.Head)
	}
}

func TestOnlyAPersonAcceptsDoubts(t *testing.T) {
	for _, c := range []struct {
		name   string
		since  func(*world) // a person queued it
		reason string
	}{
		{"nothing", func(*world) {}, ""},
		{"a removal", func(w *world) { w.sign(person, queue.Dequeue{Change: idM}) }, "may not queue work that has a doubt"},
		{"an outdated head", func(w *world) { w.sign(runner, queue.Eject{Change: idM, Exit: queue.Outdated}) }, "may not queue work that has a doubt"},
		{"another doubt", func(w *world) { w.m.Evidence[0].Doubts[0].Line++ }, "may not queue work that has a doubt"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t)
			w.m.Evidence[0].Doubts = []mission.Doubt{{Kind: "hard-coded"}}
			seen := queue.ChangeOf(w.m)
			seen.ID = idM
			w.try(person, ofMission, "have changed since you saw them")
			w.try(runner, seen, "may not queue work that has a doubt")
			w.sign(person, seen)
			c.since(w)
			w.try(runner, queue.ChangeOf(w.m), c.reason)
		})
	}
}

func TestWhatAnExitDoesToItsMission(t *testing.T) {
	for _, c := range []struct {
		entry         queue.Entry
		stage         mission.State
		continuations int
		reason        string
	}{
		{queue.Eject{Change: idM, Exit: queue.Conflicted}, mission.Pending, 1, ""},
		{queue.Eject{Change: idM, Exit: queue.Blocked}, mission.Pending, 1, ""},
		{queue.Eject{Change: idM, Exit: queue.ChecksFailed}, mission.Pending, 1, ""},
		{queue.Eject{Change: idM, Exit: queue.Outdated}, mission.Ready, 0, ""},
		{queue.Eject{Change: idM, Exit: queue.Merged}, mission.Queued, 0, "is delivered, and not dropped"},
		{queue.Dequeue{Change: idM}, mission.Ready, 0, ""},
	} {
		w := newWorld(t, ofMission)
		w.try(person, c.entry, c.reason)
		expect.Equal(t, fmt.Sprint("the stage after ", c.entry), w.m.Stage, c.stage)
		expect.Equal(t, fmt.Sprint("the cost of ", c.entry), w.m.Spent, mission.Spent{Continuations: c.continuations})
	}
}

func TestWhichTrialsAreKept(t *testing.T) {
	w := newWorld(t, ofMission, feature)
	w.addTrial("both", true, idM, idF)
	for _, claim := range []mission.ClaimID{"1", "2", "3", "4"} {
		w.addTrial(claim, claim != "3", idF)
	}
	expect.Equal(t, "the last three of each list", w.trials(), "[both 2 3 4]")
	w.sign(person, queue.Thaw{})
	expect.Equal(t, "after a thaw", w.trials(), "[both 2 4]")
	w.sign(person, queue.Dequeue{Change: idM})
	w.addTrial("late", true, idM, idF)
	expect.Equal(t, "after a change left without landing", w.trials(), "[2 4]")
	w.addTrial("base", true)
	w.sign(person, queue.Dequeue{Change: idF})
	expect.Equal(t, "in an empty queue", w.trials(), "[]")
}

func TestTrialsGiveTurnsAndCountLossesInARow(t *testing.T) {
	w := newWorld(t, ofMission, feature)
	both := []queue.ChangeID{idM, idF}
	expect.OK(t, w.BeginTrial(both[1:], runner))
	expect.OK(t, w.BeginTrial(both, runner))
	expect.Equal(t, "the turns", [2]int{w.Find(idM).Turn, w.Find(idF).Turn}, [2]int{2, 1})

	lost := func() [2]int { return [2]int{w.Find(idM).Lost, w.Find(idF).Lost} }
	w.LoseTrial(both, runner)
	w.LoseTrial(both[:1], runner)
	expect.Equal(t, "the losses", lost(), [2]int{2, 1})
	w.addTrial("reported", false, idF)
	expect.Equal(t, "after a result", lost(), [2]int{2, 0})
	w.sign(person, queue.Thaw{})
	expect.Equal(t, "after a thaw", lost(), [2]int{0, 0})
}
