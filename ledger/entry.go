package ledger

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/internal/chain"
)

// Entry is one change to the state. Its fields are its JSON.
type Entry interface {
	kind() string
	// subject is the commit's first line.
	subject() string
	// apply checks everything, and only then changes the state: an error must leave it as it was.
	apply(*State, stamp) error
}

// stamp is what the fold knows of an entry besides its content.
type stamp struct {
	// Actor is the principal whose key signed, or the person for whom a runner attested.
	// A key that is not enrolled gets no further than the first entry.
	Actor Principal
	// Time is what the signer's clock said.
	Time time.Time
	// Position counts entries from 1, void ones too.
	Position int
}

// need refuses an actor who has none of the roles. An owner may do everything.
func (s stamp) need(act string, roles ...Role) error {
	if s.Actor.Role == Owner || slices.Contains(roles, s.Actor.Role) {
		return nil
	}
	return problem.Refusef("%s has the role %s, which may not %s", s.Actor.Name, s.Actor.Role, act).
		Hint("ask an owner; `git uap principal list` names them")
}

// attestable marks the kinds of entry that a runner may sign for a person.
type attestable interface{ attestable() }

type attested struct {
	Entry
	login string
}

// Attest wraps an entry that a runner writes on the word of a GitHub login. It counts as the
// entry of the person whom an owner linked to that login, and only for kinds that allow it.
func Attest(login string, entry Entry) Entry { return attested{entry, login} }

// kinds holds an empty entry of every kind that the format has.
var kinds = []Entry{
	start{}, AddPrincipal{}, RemovePrincipal{}, SetLead{}, ClearLead{}, SetAnchor{}, endFork{}, raiseFormat{}, Waive{},
	CreateMissions{}, ConfirmMissions{}, ReplanMission{}, PauseMission{}, ResumeMission{}, RetryMission{}, CancelMission{},
	FailMission{}, HaltMissions{}, MoveMission{}, DeliverMission{}, LinkPull{}, ReworkMission{},
	Claim{}, DropClaim{}, EndAttempt{}, RecordEvidence{}, EndTrial{},
	Enqueue{}, Dequeue{}, Eject{}, FreezeQueue{}, ThawQueue{}, IntendLanding{}, AbortLanding{}, Land{},
	Escalate{}, Resolve{}, WatchComments{}, HearComment{}, KeepNotes{},
}

func decodeEntry(envelope chain.Envelope) (Entry, error) {
	i := slices.IndexFunc(kinds, func(e Entry) bool { return e.kind() == envelope.Kind })
	if i < 0 {
		return nil, fmt.Errorf("format %d has no entry of kind %.40q", chain.Format, envelope.Kind)
	}
	return chain.Unwrap(envelope, kinds[i])
}

// Subject says in a line what an entry does.
func Subject(entry Entry) string { return entry.subject() }

// oneLine fits someone's text into a commit's subject.
func oneLine(s string) string { return text.Clip(text.Line(strings.Join(strings.Fields(s), " ")), 200) }

func because(subject, reason string) string {
	if reason == "" {
		return subject
	}
	return subject + ": " + oneLine(reason)
}
