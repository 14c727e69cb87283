package mission

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// Format 1 has only Interrupted for an attempt that spends nothing, so there the rest is a note.
const stopInNote = "why it stopped: "

type stop struct {
	Ending   Ending    `json:"ending"`
	Worker   string    `json:"worker"`
	ResetsAt time.Time `json:"resets_at,omitzero"`
}

// InFormat1 returns the account in the form that format 1 can hold.
func (a Account) InFormat1() Account {
	encoded, _ := json.Marshal(stop{a.Ending, a.Worker, a.ResetsAt}) // a parsed time encodes
	if a.Ending.Waits() {
		a.Notes = append(slices.Clip(a.Notes), stopInNote+string(encoded))
	}
	if a.Ending.Waits() || a.Ending == Questioned {
		a.Ending = Interrupted
	}
	return a
}

// unpackStop undoes [Account.InFormat1]. It changes nothing that a rule of format 1 goes by.
func (a *Account) unpackStop() {
	if a.Ending != Interrupted || len(a.Notes) == 0 {
		return
	}
	var s stop
	last := len(a.Notes) - 1
	encoded, packed := strings.CutPrefix(a.Notes[last], stopInNote)
	if packed && json.Unmarshal([]byte(encoded), &s) == nil && s.Ending.Waits() {
		a.Ending, a.Worker, a.ResetsAt, a.Notes = s.Ending, s.Worker, s.ResetsAt, a.Notes[:last]
	}
}

// Format 1 has no fields for scrutiny, so there it travels as the tail of a run that passed.
const scrutinyInTail = "proof and doubts: "

// AsTail returns the proof and the doubts in the form that format 1 can hold.
func (s Scrutiny) AsTail() string {
	if s.Proof.Summary == "" && len(s.Doubts) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(Scrutiny{Proof: s.Proof, Doubts: s.Doubts}) // as in DoubtDigest
	return scrutinyInTail + string(encoded)
}

// Unpacked undoes [Scrutiny.AsTail]. It changes nothing that a rule of format 1 goes by.
func (e Evidence) Unpacked() Evidence {
	var s Scrutiny
	encoded, packed := strings.CutPrefix(e.Tail, scrutinyInTail)
	if packed && e.Passed && json.Unmarshal([]byte(encoded), &s) == nil {
		e.Proof, e.Doubts, e.Tail = s.Proof, s.Doubts, ""
	}
	return e
}
