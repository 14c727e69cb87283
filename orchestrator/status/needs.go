package status

import (
	"slices"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// Need is something that only a person can move on.
type Need struct {
	// Key stays the same for as long as the need does.
	Key     string `json:"key"`
	Subject string `json:"subject"`
	Wait
	Since time.Time `json:"since"`

	// At most one of these is set: what the need is about.
	Mission *mission.Mission `json:"-"`
	Change  *queue.Change    `json:"-"`
	// Halted are all the missions that one cause paused, if Mission is only the first of them.
	Halted []*mission.Mission `json:"-"`
}

// Needs returns all that waits for a person: what stops everything first, then missions, then
// changes.
func (o *Outlook) Needs() []Need {
	needs := []Need{}
	for _, key := range list.Keys(o.work.Troubles) {
		trouble := o.work.Troubles[key]
		needs = append(needs, Need{
			Key: key, Subject: TroubleKey(key).holdsUp(), Wait: troubled(trouble),
			Since: trouble.Since,
		})
	}
	if freeze := o.work.Queue.Freeze; freeze != nil && freeze.ByTick {
		needs = append(needs, Need{
			Key: "frozen", Subject: "the queue", Wait: Frozen(freeze), Since: freeze.Since,
		})
	}
	return append(needs, slices.Concat(o.loginNeeds(), o.missionNeeds(), o.changeNeeds())...)
}

func (o *Outlook) missionNeeds() []Need {
	var needs []Need
	halts := map[mission.Hold]int{} // one need for all the missions that one cause paused
	for _, m := range o.work.MissionList() {
		if !o.needsPerson(m) {
			continue
		}
		need := Need{
			Key: string(m.State()) + " " + string(m.ID), Subject: MissionName(m), Wait: o.Of(m),
			Since: m.Since, Mission: m,
		}
		if need.For == ForReplan {
			need.Key = "undermined " + string(m.ID)
		}
		if m.State() == mission.Paused {
			if i, known := halts[*m.Pause]; known {
				if needs[i].Halted == nil {
					needs[i].Halted = []*mission.Mission{needs[i].Mission}
				}
				needs[i].Subject, needs[i].Halted = "missions", append(needs[i].Halted, m)
				needs[i].Wait = Wait{Reason: need.Reason, Hint: "git uap mission resume --all"}
				continue
			}
			halts[*m.Pause] = len(needs)
			need.Since = m.Pause.Since
		}
		needs = append(needs, need)
	}
	return needs
}

func (o *Outlook) needsPerson(m *mission.Mission) bool {
	switch m.State() {
	case mission.Proposed, mission.Failed, mission.Blocked:
		return true
	case mission.Ready:
		awaited := o.Obstacle(m).For
		return awaited == ForQueueing || awaited == ForJudgement || awaited == ForReplan
	case mission.Waiting:
		return o.undecided(m).Holds() || undermined(o.work, m).For == ForReplan
	case mission.Pending, mission.Queued:
		return undermined(o.work, m).For == ForReplan
	case mission.Paused:
		return m.Pause.ByTick
	default:
		return false
	}
}

func (o *Outlook) changeNeeds() []Need {
	var needs []Need
	for _, change := range o.work.Queue.Changes {
		if change.Lost >= MaxLost {
			needs = append(needs, changeNeed("parked", change, parked(change), change.Since))
		}
	}
	for _, change := range Ejected(o.work.Queue, o.now) {
		if change.Mission != "" || change.Reason == BranchDeleted {
			// Its worker sees to it, or nobody wants it.
			continue
		}
		wait := Wait{
			Reason: "ejected: " + change.Reason,
			Hint:   "when it is ready, `" + QueueCommand("add", change.Name()) + "`",
		}
		needs = append(needs, changeNeed("ejected", change, wait, change.LeftAt))
	}
	return needs
}

func changeNeed(kind string, change *queue.Change, wait Wait, since time.Time) Need {
	return Need{
		Key: kind + " " + string(change.ID), Subject: change.Name(), Wait: wait, Since: since,
		Change: change,
	}
}

// MissionName gives its id and its title.
func MissionName(m *mission.Mission) string {
	return "mission " + string(m.ID) + " (" + text.Clip(m.Title(), 50) + ")"
}
