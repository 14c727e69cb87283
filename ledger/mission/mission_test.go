package mission_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

const id, above, third mission.ID = "aaaaaaaaaa", "bbbbbbbbbb", "cccccccccc"

var (
	noon   = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	person = entries.Stamp{By: "ann", Role: "member", Person: true, Time: noon, Format: 2}
	runner = entries.Stamp{By: "bot", Role: "runner", Runner: true, Time: noon, Format: 2}
	agent  = entries.Stamp{By: "pal", Role: "agent", Time: noon, Format: 2}

	seen = mission.Revision{Mission: id, Number: 1}
)

func hash(digit string) git.Hash { return git.Hash(strings.Repeat(digit, 40)) }

func create(id mission.ID, after ...mission.ID) mission.Create {
	terms := mission.Terms{Goal: "Do it", Checks: []string{"test " + string(id)}, After: after}
	return mission.Create{Missions: []mission.Draft{{ID: id, Terms: terms}}}
}

// A world starts with one mission, m, which an agent proposed.
type world struct {
	*testing.T
	mission.Board
	m *mission.Mission
}

func newWorld(t *testing.T, stage mission.State) *world {
	w := &world{T: t}
	w.try(agent, create(id), "")
	w.m = w.Missions[id]
	w.m.Stage = stage
	return w
}

// try wants an entry refused for a reason and without effect, or allowed if the reason is empty.
func (w *world) try(at entries.Stamp, e mission.Entry, reason string) {
	w.Helper()
	state := func() string { return string(expect.Must(json.Marshal(w.Board))) }
	before := state()
	if err := e.Apply(&w.Board, &queue.Queue{}, at); reason == "" {
		expect.OK(w, err)
	} else {
		expect.Contains(w, fmt.Sprint(err), reason)
		expect.Equal(w, "the board after a refusal", state(), before)
	}
}

func TestTheStagesAtWhichEachEntryCounts(t *testing.T) {
	const open = "proposed pending waiting blocked ready queued failed"
	for _, c := range []struct {
		entry     mission.Entry
		from      string
		to        mission.State
		needsIdle bool
	}{
		{mission.Confirm{Seen: []mission.Revision{seen}}, "proposed", mission.Pending, false},
		{mission.Pause{Mission: id}, "pending waiting ready queued", mission.Paused, false},
		{mission.Retry{Mission: id, Note: "Use UTC"}, "failed pending waiting ready blocked", mission.Pending, true},
		{mission.Cancel{Mission: id}, open, mission.Cancelled, false},
		{mission.Fail{Mission: id}, "pending waiting", mission.Failed, true},
		{mission.Halt{Missions: []mission.ID{id}}, "pending waiting", mission.Paused, false},
		{mission.Move{Mission: id, Head: hash("2")}, "pending waiting blocked ready queued failed", mission.Pending, true},
		{mission.Deliver{Mission: id, Commit: hash("2")}, open, mission.Delivered, false},
		{mission.Rework{Mission: id, Review: 1}, "ready queued", mission.Pending, true},
	} {
		for stage := range strings.FieldsSeq(open + " delivered cancelled reverted") {
			t.Run(fmt.Sprintf("%T/%s", c.entry, stage), func(t *testing.T) {
				w := newWorld(t, mission.State(stage))
				if !slices.Contains(strings.Fields(c.from), stage) {
					w.try(person, c.entry, " "+stage)
					return
				}
				if c.needsIdle {
					w.m.Claim = "1111111111"
					w.try(person, c.entry, "is running")
					w.m.Claim = ""
				}
				w.try(person, c.entry, "")
				expect.Equal(t, "the state", w.m.State(), c.to)
			})
		}
	}
}

func TestWhoMaySteerAndWithWhat(t *testing.T) {
	terms := &mission.Terms{Goal: "Do less", NoCheck: true}
	for _, c := range []struct {
		stage  mission.State
		by     entries.Stamp
		entry  mission.Entry
		reason string
	}{
		{mission.Proposed, agent, mission.Confirm{Seen: []mission.Revision{seen}}, "may not confirm"},
		{mission.Proposed, person, mission.Confirm{Seen: []mission.Revision{{Mission: id, Number: 2}}}, "changed since you saw them"},
		{mission.Proposed, agent, mission.Replan{Seen: seen, Terms: terms}, ""},
		{mission.Proposed, runner, mission.Replan{Seen: seen, Terms: terms}, "may not replan"},
		{mission.Pending, agent, mission.Replan{Seen: seen, Terms: terms}, "may not replan"},
		{mission.Pending, person, mission.Replan{Seen: seen, Priority: -1000}, ""},
		{mission.Pending, person, mission.Replan{Seen: seen, Priority: -1001}, "a priority lies"},
		{mission.Pending, person, mission.Replan{Seen: seen, Terms: &create(id, id).Missions[0].Terms}, "circle"},
		{mission.Pending, person, create(above, id), ""},
		{mission.Pending, person, create(above, third), "no mission has the id"},
		{mission.Pending, person, create(id), "is taken"},
		{mission.Proposed, agent, mission.Cancel{Mission: id}, ""},
		{mission.Pending, agent, mission.Cancel{Mission: id}, "may not cancel"},
		{mission.Pending, runner, mission.Pause{Mission: id}, "may not steer"},
		{mission.Failed, agent, mission.Retry{Mission: id}, "may not steer"},
		{mission.Ready, person, mission.Retry{Mission: id, Fresh: true}, ""},
		{mission.Ready, person, mission.Retry{Mission: id}, "would not know what to change"},
		{mission.Blocked, person, mission.Retry{Mission: id, Note: " "}, "would ask again"},
		{mission.Ready, runner, mission.Rework{Mission: id}, "has been acted on"},
		{mission.Delivered, person, mission.Revert{ID: third, Mission: id, Reason: "it breaks"}, ""},
		{mission.Delivered, agent, mission.Revert{ID: third, Mission: id, Reason: "it breaks"}, "may not revert"},
		{mission.Delivered, person, mission.Revert{ID: third, Mission: id}, "needs a reason"},
		{mission.Ready, person, mission.Revert{ID: third, Mission: id, Reason: "it breaks"}, "is ready"},
	} {
		t.Run(c.reason, func(t *testing.T) { newWorld(t, c.stage).try(c.by, c.entry, c.reason) })
	}
}

func TestTerms(t *testing.T) {
	for _, c := range []struct {
		terms  mission.Terms
		reason string
	}{
		{mission.Terms{Goal: "Do it", Checks: []string{"test"}}, "<nil>"},
		{mission.Terms{Goal: " \n", NoCheck: true}, "needs a goal"},
		{mission.Terms{Goal: "Do it"}, "needs a command"},
		{mission.Terms{Goal: "Do it", Checks: []string{"test"}, NoCheck: true}, "both a check and no check"},
		{mission.Terms{Goal: "Do it", Checks: []string{"test", " "}}, "would always pass"},
		{mission.Terms{Goal: strings.Repeat("x", 64<<10), NoCheck: true}, "<nil>"},
		{mission.Terms{Goal: strings.Repeat("x", 64<<10), NoCheck: true, Scope: []string{"*"}}, "at most 64 KiB"},
	} {
		expect.Contains(t, fmt.Sprint(c.terms.Check()), c.reason)
	}
}

func TestOnlyAPersonsSignatureStartsAMission(t *testing.T) {
	for _, c := range []struct {
		by      entries.Stamp
		propose bool
		want    mission.State
	}{{person, false, mission.Pending}, {person, true, mission.Proposed}, {agent, false, mission.Proposed}, {runner, false, mission.Proposed}} {
		w := &world{T: t}
		w.try(c.by, mission.Create{Missions: create(id).Missions, Propose: c.propose}, "")
		expect.Equal(t, fmt.Sprint(c.by.Role, " ", c.propose), w.Missions[id].Stage, c.want)
	}
}

func TestWhatRenewsTheBudgets(t *testing.T) {
	spent, resume := mission.Spent{Failures: 2, Continuations: 1}, mission.Resume{Mission: id}
	for _, c := range []struct {
		pausedBy entries.Stamp
		entry    mission.Entry
		want     mission.Spent
	}{
		{person, mission.Retry{Mission: id}, mission.Spent{}},
		{person, mission.Replan{Seen: seen, Terms: &create(id).Missions[0].Terms}, mission.Spent{}},
		{person, mission.Replan{Seen: seen, Priority: 5}, spent},
		{person, resume, spent},
		{runner, resume, mission.Spent{}},
	} {
		w := newWorld(t, mission.Pending)
		w.m.Spent, w.m.Pause = spent, mission.HoldBy(c.pausedBy, "")
		w.try(person, c.entry, "")
		expect.Equal(t, fmt.Sprintf("after %+v", c.entry), w.m.Spent, c.want)
	}
}

func TestAStackStandsOnExactlyTheWorkThatPassed(t *testing.T) {
	type on = map[mission.ID]git.Hash
	for _, c := range []struct {
		lower   mission.State
		footing mission.Footing
		reason  string
	}{
		{mission.Ready, mission.Footing{On: on{id: hash("1")}, Below: hash("1")}, ""},
		{mission.Pending, mission.Footing{On: on{id: hash("1")}, Below: hash("1")}, "has not passed"},
		{mission.Ready, mission.Footing{On: on{id: hash("2")}, Below: hash("2")}, "not on the head"},
		{mission.Ready, mission.Footing{On: on{id: hash("1")}}, "but no commit below"},
		{mission.Delivered, mission.Footing{}, ""},
		{mission.Delivered, mission.Footing{Below: hash("1")}, "but no mission"},
		{mission.Delivered, mission.Footing{On: on{id: hash("1")}, Below: hash("1")}, "does not wait for"},
	} {
		w := newWorld(t, c.lower)
		w.m.Head = hash("1")
		w.try(person, create(above, id), "")
		w.try(runner, mission.Restack{Mission: above, Footing: c.footing}, c.reason)
	}
}

func TestARevertMustPassTheChecksOfWhatWasBuiltOnTheWork(t *testing.T) {
	for reopen, want := range map[bool]mission.State{false: mission.Reverted, true: mission.Pending} {
		w := newWorld(t, mission.Delivered)
		w.try(person, create(above, id), "")
		w.try(runner, mission.Deliver{Mission: above}, "")
		w.try(person, mission.Revert{ID: third, Mission: id, Reason: "it breaks", Reopen: reopen}, "")
		w.try(person, mission.Revert{ID: "dddddddddd", Mission: id, Reason: "it breaks"}, "being reverted already")
		expect.Equal(t, "its checks", fmt.Sprint(w.Missions[third].Checks), "[test bbbbbbbbbb]")
		expect.Equal(t, "its priority", w.Missions[third].Priority, 1000)
		w.try(runner, mission.Deliver{Mission: third}, "")
		expect.Equal(t, "the first mission", w.m.Stage, want)
		expect.Equal(t, "only a person queues it again", w.m.Withheld, reopen)
	}
}
