package ledger

import (
	"crypto/rand"
	"encoding/hex"

	"git-uap/internal/problem"
	"git-uap/ledger/internal/ids"
)

type (
	// MissionID names a mission.
	MissionID string
	// ChangeID names an entry of the queue.
	ChangeID string
	// ClaimID names a job.
	ClaimID string
	// RequestID names a request for approval.
	RequestID string
)

// randomID is an id that is drawn. A request's derives from its content.
type randomID interface{ MissionID | ChangeID | ClaimID }

const idLength = 10

// NewID returns an id for a mission, a change or a claim.
func NewID[ID randomID]() ID {
	var id [idLength / 2]byte
	rand.Read(id[:])
	return ID(hex.EncodeToString(id[:]))
}

// checkID matters because ids go into the names of branches and folders.
func checkID[ID randomID](id ID, taken bool) error {
	if taken || !ids.Valid(id, idLength) {
		return problem.Newf("%.40q is not a new id of %d hexadecimal digits", id, idLength)
	}
	return nil
}
