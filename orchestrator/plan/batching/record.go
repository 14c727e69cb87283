package batching

import "slices"

// none stands where the position of a trial would, and comes before them all.
const none = -1

// record is what the trials say of one candidate, as positions in Input.Trials.
type record struct {
	pass     int // the latest
	failures []int
	running  bool
}

func (r record) lastFailure() int {
	if len(r.failures) == 0 {
		return none
	}
	return r.failures[len(r.failures)-1]
}

// failuresAfter drops the failures up to a position.
func (r record) failuresAfter(position int) []int {
	from, _ := slices.BinarySearch(r.failures, position+1)
	return r.failures[from:]
}

func (p *planner) record(candidate Candidate) record {
	r := record{pass: none}
	for _, i := range p.byTree[candidate.Tree] {
		switch trial := p.in.Trials[i]; {
		case trial.Running:
			r.running = r.running || trial.covers(candidate)
		case trial.Passed && trial.covers(candidate):
			r.pass = i
		case !trial.Passed && trial.condemns(candidate):
			r.failures = append(r.failures, i)
		}
	}
	return r
}

func (t Trial) covers(candidate Candidate) bool {
	return !slices.ContainsFunc(candidate.Checks, func(check string) bool {
		return !slices.Contains(t.Checks, check)
	})
}

// condemns reports whether the candidate needs what failed: a check of its own, or the setup before
// all checks.
func (t Trial) condemns(candidate Candidate) bool {
	return slices.Contains(candidate.Checks, t.Failed) || !slices.Contains(t.Checks, t.Failed)
}
