package mission

import (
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
