package orchestrator

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/policies"
)

// Need is something that only a person can move on.
type Need struct {
	// Key stays the same for as long as the need does.
	Key     string `json:"key"`
	Subject string `json:"subject"`
	Wait
	Since time.Time `json:"since"`
}

// ejectionNews is how long an ejected branch is worth a person's notice.
const ejectionNews = 24 * time.Hour

// Needs returns all that waits for a person: what stops everything first, then missions, then changes.
func (o *Outlook) Needs() []Need {
	var needs []Need
	queue := o.work.Queue
	for _, key := range slices.Sorted(maps.Keys(o.work.Troubles)) {
		trouble := o.work.Troubles[key]
		needs = append(needs, Need{key, "the tick", Wait{trouble.Reason, trouble.Hint}, trouble.Since})
	}
	if queue.Freeze != nil && queue.Freeze.ByTick {
		needs = append(needs, Need{"frozen", "the queue", frozen(queue.Freeze), queue.Freeze.Since})
	}
	needs = append(needs, o.missionNeeds()...)
	for _, change := range queue.Changes {
		if change.Lost >= maxLost {
			needs = append(needs, Need{"parked " + string(change.ID), change.Name(), parked(change), change.Since})
		}
	}
	for _, change := range Ejected(queue, o.now) {
		if change.Mission == "" && change.Reason != branchDeleted {
			wait := Wait{"ejected: " + change.Reason, "when it is ready, `git uap queue add " + text.Quote(change.Name()) + "`"}
			needs = append(needs, Need{"ejected " + string(change.ID), change.Name(), wait, change.LeftAt})
		}
	}
	return needs
}

func (o *Outlook) missionNeeds() []Need {
	var needs []Need
	halts := map[ledger.Hold]int{} // one need for all the missions that one cause paused
	for _, m := range o.work.MissionList() {
		need := Need{Key: string(m.State()) + " " + string(m.ID), Subject: missionName(m), Since: m.Since}
		switch m.State() {
		case ledger.Proposed, ledger.Failed:
			need.Wait = o.Of(m)
		case ledger.Ready:
			if o.policy.Merge != policies.MergeAuto || m.Withheld {
				need.Wait = o.Of(m)
			}
		case ledger.Waiting:
			need.Wait = o.undecided(m)
		case ledger.Pending:
			if i := slices.IndexFunc(m.After, o.cancelled); i >= 0 {
				need.Wait = o.Of(m)
			}
		case ledger.Paused:
			if i, known := halts[*m.Pause]; known {
				needs[i].Subject, needs[i].Hint = "missions", "git uap mission resume --all"
			} else if m.Pause.ByTick {
				halts[*m.Pause], need.Wait, need.Since = len(needs), o.Of(m), m.Pause.Since
			}
		case ledger.Running, ledger.Queued, ledger.Delivered, ledger.Cancelled:
		}
		if need.Reason != "" {
			needs = append(needs, need)
		}
	}
	return needs
}

func (o *Outlook) cancelled(id ledger.MissionID) bool {
	m := o.work.Missions[id]
	return m != nil && m.Stage == ledger.Cancelled
}

// Ejected returns the changes that the queue threw out in the last day and that have not come back, newest first.
func Ejected(queue ledger.Queue, now time.Time) []*ledger.Change {
	seen := map[string]bool{}
	for _, change := range queue.Changes {
		seen[change.Name()] = true
	}
	var ejected []*ledger.Change
	for _, change := range slices.Backward(queue.Left) {
		if !seen[change.Name()] && change.Exit.Ejected() && now.Sub(change.LeftAt) < ejectionNews {
			ejected = append(ejected, change)
		}
		seen[change.Name()] = true
	}
	return ejected
}

func frozen(hold *ledger.Hold) Wait {
	return Wait{"the queue is " + holdReason("frozen", hold), "git uap queue thaw"}
}

func parked(change *ledger.Change) Wait {
	return Wait{fmt.Sprintf("parked, because %d jobs in a row were lost while testing it", change.Lost),
		"find what kills the runner, then `git uap queue add " + text.Quote(change.Name()) + "`"}
}

func missionName(m *ledger.Mission) string {
	return "mission " + string(m.ID) + " (" + text.Clip(m.Title(), 50) + ")"
}
