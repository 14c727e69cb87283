// Package entries holds what the rules of every kind of entry share, wherever they live.
// Only the ledger can make a [Stamp], so what takes one is for the fold alone to call.
package entries

import (
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger/chain"
)

// Stamp is what the fold knows of an entry besides its content.
type Stamp struct {
	// By and Role are of the principal whose key signed, or of the person for whom a runner
	// attested.
	By, Role string
	// Person and Runner say what kind of role that is. An agent's is neither.
	Person, Runner bool
	// Time is what the signer's clock said.
	Time time.Time
	// Position counts entries from 1, void ones too.
	Position int
	// Format is the ledger's. A rule that differs between formats asks it.
	Format chain.Format
}

// NeedPerson refuses an act, such as "freeze the queue", to an agent or a runner.
func (s Stamp) NeedPerson(act string) error {
	if s.Person {
		return nil
	}
	return s.Refuse(act)
}

// Refuse says that the signer's role does not allow an act.
func (s Stamp) Refuse(act string) error {
	return problem.Refusef("%s has the role %s, which may not %s", s.By, s.Role, act).
		Hint("ask an owner; `git uap principal list` names them")
}

// OneLine fits someone's text into a commit's subject.
func OneLine(s string) string {
	return text.Clip(text.Line(text.Flat(s)), 200)
}

// Because adds a reason to a subject, if there is one.
func Because(subject, reason string) string { return text.Because(subject, OneLine(reason)) }

// Put sets a key in a map that may be nil, as an empty one is after the cache.
func Put[K comparable, V any](into *map[K]V, key K, value V) {
	if *into == nil {
		*into = map[K]V{}
	}
	(*into)[key] = value
}
