package ledger

import (
	"cmp"
	"fmt"

	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
)

// RecordOpinion records what a reviewer made of a mission's head.
type RecordOpinion struct {
	Mission mission.ID `json:"mission"`
	// Account is of the reviewer's run. If that met a limit, there is no opinion yet.
	mission.Account
	Opinion mission.Opinion `json:"opinion"`
}

func (e RecordOpinion) Subject() string {
	end := cmp.Or(string(e.Opinion.Stance), string(e.Ending))
	said := fmt.Sprintf("End the review of mission %s (%s)", e.Mission, entries.OneLine(end))
	return entries.Because(said, cmp.Or(e.Opinion.Reasons, e.Reason))
}

func (e RecordOpinion) apply(s *State, at stamp) error {
	w := &s.Work
	claim, err := w.claim(e.Claim, ReviewJob)
	if err != nil {
		return err
	}
	m, err := w.claimedMission(claim, e.Mission, "reviewed")
	if err != nil {
		return err
	}
	if err := w.AddReview(m, claim.run(e.Account, at), e.Opinion, at.Stamp); err != nil {
		return err
	}
	w.release(claim)
	return nil
}
