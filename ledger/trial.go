package ledger

import (
	"slices"
	"time"
)

// trialsKept is how many trials of one line of changes are kept.
const trialsKept = 3

// Trial is a finished run of checks on a candidate, or on the base.
type Trial struct {
	Outcome
	Tree    Hash       `json:"tree"`
	Onto    Hash       `json:"onto"`
	Changes []ChangeID `json:"changes,omitempty"` // those in it that have not landed
	Checks  []string   `json:"checks,omitempty"`
	Ended   time.Time  `json:"ended"`
}

// Trial returns the kept trial of a claim.
func (q *Queue) Trial(claim ClaimID) (Trial, bool) {
	if i := slices.IndexFunc(q.Trials, func(t Trial) bool { return t.Claim == claim }); i >= 0 {
		return q.Trials[i], true
	}
	return Trial{}, false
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

// EndTrial records the outcome of a trial.
type EndTrial struct {
	Outcome
}

func (EndTrial) kind() string { return "trial.end" }

func (e EndTrial) subject() string {
	if e.Passed {
		return "End the test in job " + string(e.Claim) + " (passed)"
	}
	return because("End the test in job "+string(e.Claim)+" (failed)", e.Reason)
}

func (e EndTrial) apply(s *State, at stamp) error {
	return byRunner(s, at, func(w *Work) error {
		claim, err := w.claim(e.Claim, TrialJob)
		if err != nil {
			return err
		}
		w.release(claim)
		q := &w.Queue
		trial := Trial{Outcome: e.Outcome, Tree: claim.Tree, Onto: claim.Onto, Checks: claim.Checks, Ended: at.Time}
		for _, id := range claim.Changes {
			if change := q.Find(id); change != nil {
				trial.Changes = append(trial.Changes, id)
				change.Lost = 0
			} else if !slices.ContainsFunc(q.Left, func(c *Change) bool { return c.ID == id && c.Exit == Landed }) {
				return nil // it tested something that is no longer on offer
			}
		}
		q.Trials = append(q.Trials, trial)
		q.forgetOldTrials(trial.Changes)
		return nil
	})
}
