package ledger

import (
	"fmt"
	"reflect"
	"slices"

	"git-uap/internal/list"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// kind is one kind of entry.
type kind struct {
	name    string
	empty   Entry
	signers signers
	// since is the lowest format that has the kind.
	since chain.Format
}

// signers says whose signature a kind takes, before its own rules ask for a role.
type signers int

const (
	ownKey      signers = iota // any principal's, for itself
	attestable                 // also a runner's, for a person
	runnersOnly                // what a tick records: not even an owner's key stands in for a test
)

// kinds holds every kind of entry that a ledger can have.
var kinds = []kind{
	{"start", start{}, ownKey, 1},
	{"format", raiseFormat{}, ownKey, 1},
	{"fork.end", endFork{}, ownKey, 1},
	{"anchor", SetAnchor{}, ownKey, 1},
	{"principal.add", AddPrincipal{}, ownKey, 1},
	{"principal.remove", RemovePrincipal{}, ownKey, 1},
	{"lead.set", SetLead{}, attestable, 1},
	{"lead.clear", ClearLead{}, attestable, 1},
	{"gate.waive", Waive{}, attestable, 1},

	{"mission.create", mission.Create{}, ownKey, 1},
	{"mission.confirm", mission.Confirm{}, attestable, 1},
	{"mission.replan", mission.Replan{}, ownKey, 1},
	{"mission.pause", mission.Pause{}, attestable, 1},
	{"mission.resume", mission.Resume{}, attestable, 1},
	{"mission.retry", mission.Retry{}, attestable, 1},
	{"mission.cancel", mission.Cancel{}, attestable, 1},
	{"mission.fail", mission.Fail{}, runnersOnly, 1},
	{"mission.halt", mission.Halt{}, runnersOnly, 1},
	{"mission.move", mission.Move{}, runnersOnly, 1},
	{"mission.deliver", mission.Deliver{}, runnersOnly, 1},
	{"mission.pull", mission.LinkPull{}, runnersOnly, 1},
	{"mission.rework", mission.Rework{}, runnersOnly, 1},
	{"mission.restack", mission.Restack{}, runnersOnly, 2},
	{"mission.revert", mission.Revert{}, attestable, 2},

	{"job.claim", Claim{}, runnersOnly, 1},
	{"job.drop", DropClaim{}, runnersOnly, 1},
	{"attempt.end", EndAttempt{}, runnersOnly, 1},
	{"evidence", RecordEvidence{}, runnersOnly, 1},
	{"review.end", RecordOpinion{}, runnersOnly, 2},
	{"trial.end", EndTrial{}, runnersOnly, 1},

	{"queue.add", queue.Enqueue{}, attestable, 1},
	{"queue.remove", queue.Dequeue{}, attestable, 1},
	{"queue.freeze", queue.Freeze{}, attestable, 1},
	{"queue.thaw", queue.Thaw{}, attestable, 1},
	{"queue.eject", queue.Eject{}, runnersOnly, 1},
	{"landing.intend", queue.IntendLanding{}, runnersOnly, 1},
	{"landing.abort", queue.AbortLanding{}, runnersOnly, 1},
	{"landing.handover", queue.HandOver{}, runnersOnly, 2},
	{"landing", queue.Land{}, runnersOnly, 1},

	{"trouble.escalate", Escalate{}, runnersOnly, 1},
	{"trouble.resolve", Resolve{}, runnersOnly, 1},
	{"forge.watch", WatchComments{}, ownKey, 1},
	{"forge.hear", HearComment{}, runnersOnly, 1},
	{"forge.notes", KeepNotes{}, runnersOnly, 1},
}

// kindOf returns the kind of an entry, which has no name if [kinds] lacks its type.
func kindOf(entry Entry) kind {
	wanted := reflect.TypeOf(entry)
	found, _ := list.Find(kinds, func(k kind) bool { return reflect.TypeOf(k.empty) == wanted })
	return found
}

func decodeEntry(format chain.Format, envelope chain.Envelope) (Entry, error) {
	i := slices.IndexFunc(kinds, func(k kind) bool { return k.name == envelope.Kind })
	if i < 0 {
		return nil, fmt.Errorf("format %d has no entry of kind %.40q", format, envelope.Kind)
	}
	return chain.Unwrap(format, envelope, kinds[i].empty)
}
