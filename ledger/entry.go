package ledger

import (
	"fmt"
	"slices"
	"time"

	"git-uap/internal/problem"
	"git-uap/ledger/chain"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
)

// Entry is one change to the state: a value of a type that [kinds] lists. Its fields are its JSON,
// and its rules are beside it, here or in the packages mission and queue.
type Entry interface {
	// Subject says in a line what the entry does. It is the commit's first line.
	Subject() string
}

// ownEntry is an entry whose rules are this package's.
type ownEntry interface {
	apply(*State, stamp) error
}

// apply checks everything, and only then changes the state: an error leaves it as it was.
func (s *State) apply(entry Entry, at stamp) (err error) {
	kind := kindOf(entry)
	if err := s.Format.Need(kind.since, "a "+kind.name+" entry"); err != nil {
		return err
	}
	at.Format = s.Format
	byTick := kind.signers == runnersOnly
	if byTick && !at.Runner {
		return problem.Refusef("%s is not a runner, and only a runner records what a tick does",
			at.By).
			Hint("see `git uap principal list`")
	}
	w := &s.Work
	switch entry := entry.(type) {
	case ownEntry:
		err = entry.apply(s, at)
	case mission.Entry:
		err = entry.Apply(&w.Board, &w.Queue, at.Stamp)
	case queue.Entry:
		err = entry.Apply(&w.Queue, &w.Board, at.Stamp)
	default:
		err = fmt.Errorf("a %T has no rules", entry)
	}
	if err == nil && byTick {
		w.LastTick = at.Time
	}
	return err
}

// stamp is what the fold knows of an entry besides its content.
type stamp struct {
	entries.Stamp
	// Actor is the principal whose key signed, or the person for whom a runner attested.
	// A key that is not enrolled gets no further than the first entry.
	Actor Principal
}

func newStamp(actor Principal, at time.Time, position int) stamp {
	return stamp{Actor: actor, Stamp: entries.Stamp{
		By: actor.Name, Role: string(actor.Role),
		Person: actor.Role.IsPerson(), Runner: actor.Role == Runner,
		Time: at, Position: position,
	}}
}

// need refuses an actor who has none of the roles. An owner may do everything.
func (s stamp) need(act string, roles ...Role) error {
	if s.Actor.Role == Owner || slices.Contains(roles, s.Actor.Role) {
		return nil
	}
	return s.Refuse(act)
}

type attested struct {
	Entry
	word chain.Attestation
}

// Attest wraps an entry that a runner writes on a person's word. It counts as that person's entry,
// and only for kinds that allow it.
func Attest(word chain.Attestation, entry Entry) Entry { return attested{entry, word} }

// mayAttest lets a phone do only what its buttons offer: land ready work that has no doubt, or
// hold it.
func mayAttest(word chain.Attestation, entry Entry) bool {
	if word.Pairing == nil {
		return kindOf(entry).signers == attestable
	}
	change, lands := entry.(queue.Enqueue)
	_, holds := entry.(mission.Pause)
	return holds || lands && change.Mission != "" && change.Doubts == ""
}

// respelled is an entry that formats spell differently.
type respelled interface {
	spelledFor(chain.Format) Entry
}

func spelledFor(format chain.Format, entry Entry) Entry {
	if entry, differs := entry.(respelled); differs {
		return entry.spelledFor(format)
	}
	return entry
}

// wrap returns the envelope in which a ledger of a format holds an entry.
func wrap(format chain.Format, entry Entry, at time.Time, nonce string) (chain.Envelope, error) {
	var word chain.Attestation
	if wrapped, ok := entry.(attested); ok {
		entry, word = wrapped.Entry, wrapped.word
	}
	envelope, err := chain.Wrap(format, kindOf(entry).name, at, nonce, spelledFor(format, entry))
	envelope.Attest(word)
	return envelope, err
}
