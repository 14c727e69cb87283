package orchestrator

import (
	"testing"

	"git-uap/ledger"
	"git-uap/policies"
)

// Whatever a mission file holds, it is refused, or it makes missions that can all be delivered.
func FuzzMissionFile(f *testing.F) {
	f.Add("- {name: a, goal: A, check: make}\n- {goal: B, no_check: true, after: [a, a], scope: 'src/**'}")
	f.Add("\ufeff- goal: |\r\n    A\r\n  check: [make]\r\n  priority: -3\r\n")
	f.Add("- {name: a, goal: A, check: make, after: a}")
	f.Add("- ~")
	f.Fuzz(func(t *testing.T, file string) {
		var specs []MissionSpec
		if policies.Decode([]byte(file), &specs) != nil {
			return
		}
		m := newModel(t, 1)
		drafts, err := Drafts(*m.work(), specs)
		if err != nil || m.state.Rehearse(modelPerson, m.now, ledger.CreateMissions{Missions: drafts}) != nil {
			return
		}
		for range drafts {
			for _, mission := range m.work().MissionList() {
				if !mission.Closed() && m.outlook().dependency(mission).Reason == "" {
					m.as(modelRunner, ledger.DeliverMission{Mission: mission.ID})
				}
			}
		}
		want(t, "missions that wait for ever", len(summarise(m.snapshot, plan{}).Missions), 0)
	})
}
