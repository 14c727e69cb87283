package ledger

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// step is an entry and the role that signs it.
type step struct {
	role  Role
	entry Entry
}

const (
	missionID, changeID           = "aaaaaaaaaa", "cccccccccc"
	attemptID, evidenceID, testID = "1111111111", "2222222222", "3333333333"
)

func hashOf(digit string) git.Hash { return git.Hash(strings.Repeat(digit, 40)) }

var (
	queued  = queue.Enqueue{ID: changeID, Branch: "uap/" + missionID, Head: hashOf("2"), Mission: missionID}
	landing = queue.Landing{
		Branch: "main", From: hashOf("1"), To: hashOf("5"), Tested: hashOf("4"), Trial: testID, Checks: []string{"test", "accept"},
		Changes: []queue.Arrival{{Enqueue: queued, Commit: hashOf("5"), QueuedBy: "member", CriteriaBy: "member", Revision: 1}},
	}
)

// life is a mission from its proposal to its landing. Each step is the allowed twin of the refusals at its place.
func life() []step {
	return []step{
		0: {Agent, mission.Create{Missions: []mission.Draft{{ID: missionID, Terms: mission.Terms{Goal: "Do it", Checks: []string{"accept"}}}}}},
		1: {Member, mission.Confirm{Seen: []mission.Revision{{Mission: missionID, Number: 1}}}},
		2: {Runner, Claim{ID: attemptID, Job: AttemptJob, Mission: missionID, Revision: 1, Commit: hashOf("1")}},
		3: {Runner, EndAttempt{missionID, mission.Account{Claim: attemptID, Ending: mission.Finished, Head: hashOf("2")}}},
		4: {Runner, Claim{ID: evidenceID, Job: EvidenceJob, Mission: missionID, Revision: 1, Commit: hashOf("2"), Tree: hashOf("3"), Checks: []string{"accept"}}},
		5: {Runner, RecordEvidence{Mission: missionID, CheckRun: mission.CheckRun{Claim: evidenceID, Passed: true}}},
		6: {Member, queued},
		7: {Runner, Claim{ID: testID, Job: TrialJob, Commit: hashOf("6"), Tree: hashOf("4"), Checks: landing.Checks, Changes: []queue.ChangeID{changeID}}},
		8: {Runner, EndTrial{mission.CheckRun{Claim: testID, Passed: true}}},
		9: {Runner, queue.Land{Landing: landing, Tree: landing.Tested}},
	}
}

// play takes the state through JSON after each step, as the cache does.
func play(t *testing.T, state *State, at time.Time, steps ...step) error {
	for _, s := range steps {
		before, _ := json.Marshal(state)
		refusal := state.Rehearse(Principal{Name: string(s.role), Role: s.role}, at, s.entry)
		after, _ := json.Marshal(state)
		if refusal != nil {
			if string(after) != string(before) {
				t.Errorf("a refused %s changed the state", kindOf(s.entry).name)
			}
			return refusal
		}
		*state = State{}
		expect.OK(t, json.Unmarshal(after, state))
	}
	return nil
}

func TestWorkRules(t *testing.T) {
	var whole State
	if err := play(t, &whole, noon, life()...); err != nil || whole.Work.Missions[missionID].State() != mission.Delivered {
		t.Fatalf("the mission was not delivered: %v", err)
	}
	signedBy := func(role Role, place int) step { return step{role, life()[place].entry} }
	land := func(change func(*queue.Land)) step {
		entry := queue.Land{Landing: landing, Tree: landing.Tested}
		change(&entry)
		return step{Runner, entry}
	}
	weakChecks := life()[4].entry.(Claim)
	weakChecks.Checks = []string{"true"}
	replan := step{Member, mission.Replan{Seen: mission.Revision{Mission: missionID, Number: 1}, Terms: &mission.Terms{Goal: "Do more", NoCheck: true}}}
	cancel := step{Member, mission.Cancel{Mission: missionID}}

	for _, c := range []struct {
		place  int
		steps  []step
		reason string
	}{
		{0, []step{{Member, mission.Create{Missions: []mission.Draft{{ID: "../../main", Terms: mission.Terms{Goal: "Do it", NoCheck: true}}}}}}, "is not an id of 10"},
		{1, []step{signedBy(Agent, 1)}, "may not confirm"},
		{1, []step{signedBy(Runner, 1)}, "may not confirm"},
		{1, []step{{Agent, replan.entry}, life()[1]}, "have changed since you saw them"},
		{1, []step{life()[2]}, "is proposed, so it cannot be started"},
		{2, []step{{Agent, cancel.entry}}, "may not cancel"},
		{2, []step{{Member, mission.Pause{Mission: missionID}}, life()[2]}, "is paused"},
		{3, []step{{Runner, Claim{ID: testID, Job: AttemptJob, Mission: missionID, Revision: 1, Commit: hashOf("1")}}}, "is running"},
		{3, []step{{Runner, DropClaim{Claim: attemptID}}, life()[3]}, "no such job"},
		{4, []step{life()[3]}, "no such job"},
		{4, []step{{Runner, weakChecks}}, "its checks"},
		{5, []step{signedBy(Owner, 5)}, "is not a runner"},
		{5, []step{replan, life()[5]}, "other terms"},
		{5, []step{life()[6]}, "cannot be queued"},
		{6, []step{signedBy(Agent, 6)}, "may not queue"},
		{6, []step{{Runner, queue.Enqueue{ID: changeID, Branch: "feature", Head: hashOf("7")}}}, "may not queue"},
		{6, []step{{Member, queue.Enqueue{ID: changeID, Branch: queued.Branch, Head: queued.Head}}}, "is the branch of a mission"},
		{6, []step{{Member, queue.Enqueue{ID: changeID, Branch: queued.Branch, Head: hashOf("7"), Mission: missionID}}}, "has no evidence"},
		{6, []step{{Member, mission.Retry{Mission: missionID}}}, "would not know what to change"},
		{7, []step{{Member, queue.Enqueue{ID: testID, Branch: "copy", Head: queued.Head}}}, "is queued already"},
		{8, []step{life()[9]}, "keeps no trial"},
		{8, []step{{Runner, EndTrial{mission.CheckRun{Claim: testID}}}, life()[9]}, "its trial failed"},
		{9, []step{land(func(l *queue.Land) { l.Tested, l.Tree = hashOf("7"), hashOf("7") })}, "of another tree"},
		{9, []step{land(func(l *queue.Land) { l.Tree = hashOf("7") })}, "not the tree that was tested"},
		{9, []step{land(func(l *queue.Land) { l.Checks = nil })}, "not among those of the landing"},
		{9, []step{{Member, queue.Freeze{}}, life()[9]}, "frozen"},
		{9, []step{{Member, mission.Pause{Mission: missionID}}, life()[9]}, "is paused"},
		{9, []step{cancel, life()[9]}, "is in the queue"},
		{9, []step{replan, life()[9]}, "is in the queue"},
		{9, []step{{Runner, queue.IntendLanding{Landing: landing}}, cancel}, "is landing at this moment"},
		{10, []step{life()[9]}, "is in the queue"},
	} {
		var state State
		last := len(c.steps) - 1
		if err := play(t, &state, noon, append(life()[:c.place], c.steps[:last]...)...); err != nil {
			t.Fatalf("before %q: %v", c.reason, err)
		}
		wantError(t, play(t, &state, noon, c.steps[last]), c.reason)
	}
}

func TestAForgesOtherTreeFreezesTheQueue(t *testing.T) {
	for tree, frozen := range map[git.Hash]bool{landing.Tested: false, hashOf("7"): true} {
		var state State
		err := play(t, &state, noon, append(life()[:9], step{Runner, queue.IntendLanding{Landing: landing}}, step{Runner, queue.Land{Landing: landing, Tree: tree}})...)
		if err != nil || (state.Work.Queue.Freeze != nil) != frozen {
			t.Errorf("with tree %s: %v, freeze %v", tree.Short(), err, state.Work.Queue.Freeze)
		}
	}
}

func TestOnlyALandingThatWasHandedOverMayBringAnotherTree(t *testing.T) {
	intend := step{Runner, queue.IntendLanding{Landing: landing}}
	handOver := step{Runner, queue.HandOver{Change: landing.Changes[0].ID}}
	merged := queue.Land{Landing: landing, Tree: hashOf("7"), HandedOver: true}
	merged.From = hashOf("8")
	untested := merged
	untested.Tested = merged.Tree
	for _, c := range []struct {
		steps  []step
		reason string
	}{
		{[]step{intend, handOver, {Runner, merged}}, ""},
		{[]step{handOver}, "no landing is under way"},
		{[]step{{Runner, merged}}, "was not handed over"},
		{[]step{intend, {Runner, merged}}, "another landing is under way"},
		{[]step{intend, handOver, {Runner, untested}}, "another tested tree than the landing that was handed over"},
	} {
		var state State
		state.Format = 2
		err := play(t, &state, noon, append(life()[:9], c.steps...)...)
		if q := state.Work.Queue; c.reason != "" {
			wantError(t, err, c.reason)
		} else if err != nil || q.Freeze != nil || q.Left[0].Exit != queue.Landed {
			t.Errorf("got %v, and the queue %+v", err, q)
		}
	}
}

func TestAnAbandonedIntentStopsNoCancel(t *testing.T) {
	var state State
	expect.OK(t, play(t, &state, noon, append(life()[:9], step{Runner, queue.IntendLanding{Landing: landing}})...))
	if err := play(t, &state, state.Work.Queue.Intent.Until, step{Member, mission.Cancel{Mission: missionID}}); err != nil {
		t.Error(err)
	}
}

func TestDependencies(t *testing.T) {
	after := func(earlier ...mission.ID) mission.Terms {
		return mission.Terms{Goal: "Do it", NoCheck: true, After: earlier}
	}
	create := func(drafts ...mission.Draft) step { return step{Member, mission.Create{Missions: drafts}} }
	const second, third = "bbbbbbbbbb", "dddddddddd"
	var state State
	wantError(t, play(t, &state, noon, create(mission.Draft{ID: second, Terms: after(missionID)})), "no mission has the id")
	wantError(t, play(t, &state, noon, create(mission.Draft{ID: second, Terms: after(third)}, mission.Draft{ID: third, Terms: after(second)})), "circle")
	expect.OK(t, play(t, &state, noon, life()[0], create(mission.Draft{ID: third, Terms: after(second)}, mission.Draft{ID: second, Terms: after(missionID)})))
	wantError(t, play(t, &state, noon, step{Member, mission.Replan{Seen: mission.Revision{Mission: missionID, Number: 1}, Terms: new(after(third))}}), "circle")
}

// FuzzEntry holds that no data breaks the fold at any point of a mission's life, and that a refused entry changes nothing.
func FuzzEntry(f *testing.F) {
	for place, s := range life() {
		data, _ := json.Marshal(s.entry)
		f.Add(uint8(place), uint8(slices.IndexFunc(kinds, func(k kind) bool { return k.name == kindOf(s.entry).name })), data)
	}
	f.Fuzz(func(t *testing.T, place, kind uint8, data []byte) {
		entry, err := decodeEntry(chain.Newest, chain.Envelope{Format: chain.Newest, Kind: kinds[int(kind)%len(kinds)].name, Data: data})
		if err != nil {
			return
		}
		for _, role := range []Role{Owner, Runner} {
			var state State
			expect.OK(t, play(t, &state, noon, life()[:int(place)%len(life())]...))
			_ = play(t, &state, noon, step{role, entry})
			state.Work.unfinished()
		}
	})
}
