package status

import (
	"cmp"
	"slices"
	"time"

	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/plan/batching"
)

// ejectionNews is how long an ejected branch is worth a person's notice.
const ejectionNews = 24 * time.Hour

// QueuedChange is a change in the queue, and what it waits for.
type QueuedChange struct {
	*queue.Change
	Wait Wait `json:"waits_for"`
}

// Queue returns the changes in their order, as far as the ledger shows it: a tick also puts stacks
// right.
func (o *Outlook) Queue() []QueuedChange {
	var entries []batching.Queued
	byID := map[queue.ChangeID]QueuedChange{}
	for _, change := range queuedChanges(o.work) {
		entries = append(entries, QueueEntry(change.Change))
		change.Wait = o.host.reword(change.Wait)
		byID[change.ID] = change
	}
	changeOf := func(entry batching.Queued) QueuedChange { return byID[entry.ID] }
	return list.Map(batching.Order(entries), changeOf)
}

// queuedChanges says what the ledger shows each change to wait for, in the order of arrival.
func queuedChanges(work *ledger.Work) []QueuedChange {
	common := AwaitsTurn
	for _, key := range []TroubleKey{RedBase, NoConfinement, HeldLanding} {
		if trouble, ok := work.Troubles[string(key)]; ok {
			common = troubled(trouble)
		}
	}
	if work.Queue.Freeze != nil {
		common = Frozen(work.Queue.Freeze)
	}
	testing := UnderTest(work)
	changes := make([]QueuedChange, len(work.Queue.Changes))
	for i, change := range work.Queue.Changes {
		wait := common
		if trouble, ok := work.Troubles[string(MissingChecks)]; ok && change.Mission == "" {
			wait = troubled(trouble)
		}
		changes[i] = QueuedChange{change, cmp.Or(RecordedHold(work, change), wait)}
		if testing[change.ID] {
			changes[i].Wait = BeingTested
		}
	}
	return changes
}

// RecordedHold is what the ledger alone shows to be holding a change.
func RecordedHold(work *ledger.Work, change *queue.Change) Wait {
	switch m := work.Missions[change.Mission]; {
	case m != nil && m.Pause != nil:
		wait := paused(m)
		wait.Reason = "its mission is " + wait.Reason
		return wait
	case change.Lost >= MaxLost:
		return parked(change)
	case m != nil:
		return landsAfter(work, m)
	}
	return Wait{}
}

// UnderTest returns the changes that a running trial holds.
func UnderTest(work *ledger.Work) map[queue.ChangeID]bool {
	testing := map[queue.ChangeID]bool{}
	for _, claim := range work.Claims {
		for _, id := range claim.Changes {
			testing[id] = true
		}
	}
	return testing
}

// Ejected returns the changes that the queue threw out in the last day and that have not come back,
// newest first.
func Ejected(q queue.Queue, now time.Time) []*queue.Change {
	seen := map[string]bool{}
	for _, change := range q.Changes {
		seen[change.Name()] = true
	}
	var ejected []*queue.Change
	for _, change := range slices.Backward(q.Left) {
		if !seen[change.Name()] && change.Exit.Ejected() && now.Sub(change.LeftAt) < ejectionNews {
			ejected = append(ejected, change)
		}
		seen[change.Name()] = true
	}
	return ejected
}

// BranchDeleted is also read back from the ledger, whose format has no other mark for it. Its words
// must stay.
const BranchDeleted = "its branch was deleted"

// QueueEntry is what batching needs to know of any change.
func QueueEntry(change *queue.Change) batching.Queued {
	return batching.Queued{
		ID: change.ID, Since: change.Since, Priority: change.Priority, Turn: change.Turn,
	}
}
