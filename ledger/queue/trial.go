package queue

import (
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger/internal/entries"
	"git-uap/ledger/mission"
)

// trialsKept is how many trials of one line of changes are kept.
const trialsKept = 3

// Trial is a finished run of checks on a candidate, or on the base.
type Trial struct {
	mission.CheckRun
	Tree    git.Hash   `json:"tree"`
	Onto    git.Hash   `json:"onto"`
	Changes []ChangeID `json:"changes,omitempty"` // those in it that have not landed
	Checks  []string   `json:"checks,omitempty"`
	Ended   time.Time  `json:"ended"`
}

// Trial returns the kept trial of a claim.
func (q *Queue) Trial(claim mission.ClaimID) (Trial, bool) {
	return list.Find(q.Trials, func(t Trial) bool { return t.Claim == claim })
}

func (q *Queue) forgetOldTrials(changes []ChangeID) {
	seen := 0
	for i, trial := range slices.Backward(q.Trials) {
		if !slices.Equal(trial.Changes, changes) {
			continue
		}
		if seen++; seen > trialsKept {
			q.Trials = slices.Delete(q.Trials, i, i+1)
		}
	}
}

// BeginTrial gives each change its turn, unless it has had one.
func (q *Queue) BeginTrial(ids []ChangeID, _ entries.Stamp) error {
	changes, err := q.all(ids)
	if err != nil {
		return err
	}
	for _, change := range changes {
		if change.Turn == 0 {
			q.Turns++
			change.Turn = q.Turns
		}
	}
	return nil
}

// LoseTrial counts a job that never reported against each change that was in it.
func (q *Queue) LoseTrial(ids []ChangeID, _ entries.Stamp) {
	for _, change := range q.Changes {
		if slices.Contains(ids, change.ID) {
			change.Lost++
		}
	}
}

// AddTrial keeps a finished trial, unless it tested something that is no longer on offer.
func (q *Queue) AddTrial(trial Trial, at entries.Stamp) {
	tested := trial.Changes
	trial.Changes = nil
	trial.Ended = at.Time
	for _, id := range tested {
		if change := q.Find(id); change != nil {
			trial.Changes = append(trial.Changes, id)
			change.Lost = 0
		} else if !q.landed(id) {
			return
		}
	}
	q.Trials = append(q.Trials, trial)
	q.forgetOldTrials(trial.Changes)
}

func (q *Queue) landed(id ChangeID) bool {
	return slices.ContainsFunc(q.Left, func(c *Change) bool {
		return c.ID == id && c.Exit == Landed
	})
}
