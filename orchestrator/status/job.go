package status

import (
	"git-uap/ledger"
	"git-uap/ledger/mission"
)

// Job is a claim with a folder.
type Job struct {
	ID      mission.ClaimID `json:"id"`
	Kind    ledger.JobKind  `json:"kind"`
	Dir     string          `json:"dir"`
	Mission mission.ID      `json:"mission,omitempty"`
}
