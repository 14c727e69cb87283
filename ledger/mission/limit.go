package mission

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"git-uap/ledger/internal/entries"
)

// Limit says that a worker's service turns it away, which is no mission's fault. It stands until
// an attempt with that worker gets through, or a person retries a mission.
type Limit struct {
	Reason    string `json:"reason"`
	SignedOut bool   `json:"signed_out,omitempty"`
	// ResetsAt is zero if the client did not say.
	ResetsAt time.Time `json:"resets_at,omitzero"`
	// Times counts the tries in a row that met it, from Since to Last. Those side by side are one.
	Times int       `json:"times"`
	Since time.Time `json:"since"`
	Last  time.Time `json:"last"`
}

func (b *Board) noteLimit(attempt Attempt) {
	limit, stands := b.Limits[attempt.Worker]
	tried := !stands || !attempt.Started.Before(limit.Last)
	switch attempt.Ending {
	case Limited, SignedOut:
		if !stands {
			limit.Since = attempt.Ended
		}
		if tried {
			limit.Times++
		}
		if tried || !attempt.ResetsAt.IsZero() {
			limit.ResetsAt = attempt.ResetsAt
		}
		limit.Reason, limit.Last = attempt.Reason, attempt.Ended
		limit.SignedOut = attempt.Ending == SignedOut
		entries.Put(&b.Limits, attempt.Worker, limit)
	case Interrupted, Lost:
	default:
		if tried {
			delete(b.Limits, attempt.Worker)
		}
	}
}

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
