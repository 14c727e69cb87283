package batching

import (
	"slices"

	"git-uap/internal/list"
	"git-uap/ledger/queue"
)

// line merges changes onto the base, in order, until it has length candidates.
// It notes in the decision what it had to leave out.
func (p *planner) line(changes []Queued, length int) ([]Candidate, error) {
	var line []Candidate
	tip := p.in.Base
	merges := 0
	for _, change := range changes {
		if len(line) == length || merges == 2*length {
			break
		}
		if change.Held {
			continue
		}
		notInLine := func(id queue.ChangeID) bool { return !slices.Contains(tip.Changes, id) }
		if below, found := list.Find(change.On, notInLine); found {
			p.out.Waits[change.ID] = Wait{Cause: Stacked, Change: below}
			continue
		}
		if change.Alone && len(line) > 0 {
			break
		}
		merges++
		next, ok, err := p.extend(tip, change)
		if err != nil {
			return nil, err
		}
		if !ok {
			continue
		}
		tip = next
		line = append(line, next)
		if change.Alone {
			break
		}
	}
	return line, nil
}

// extend returns the candidate that adds change to tip, if there is one.
func (p *planner) extend(tip Candidate, change Queued) (next Candidate, ok bool, err error) {
	merged, err := p.in.Merge(tip.Commit, change.ID)
	if err != nil {
		return Candidate{}, false, err
	}
	first := len(tip.Changes) == 0
	switch {
	case merged.Refused:
		p.eject(Ejection{Change: change.ID})
	case len(merged.Conflicts) > 0 && first:
		p.eject(Ejection{Change: change.ID, Conflicts: merged.Conflicts})
	case len(merged.Conflicts) > 0:
		// The change ahead may yet fail, so only a conflict with the base itself ejects.
		p.out.Waits[change.ID] = Wait{Cause: Clashes, Conflicts: merged.Conflicts}
		_, _, err = p.extend(p.in.Base, change)
	case merged.Tree == tip.Tree && first:
		p.out.Present = list.AppendNew(p.out.Present, change.ID)
	case merged.Tree == tip.Tree:
		p.out.Waits[change.ID] = Wait{Cause: Duplicates}
	default:
		next = Candidate{
			Commit: merged.Commit, Tree: merged.Tree,
			Changes: append(slices.Clone(tip.Changes), change.ID),
			Checks:  list.AppendNew(slices.Clone(tip.Checks), change.Checks...),
		}
		return next, true, nil
	}
	return Candidate{}, false, err
}

func (p *planner) eject(ejection Ejection) {
	isSame := func(e Ejection) bool { return e.Change == ejection.Change }
	if !slices.ContainsFunc(p.out.Eject, isSame) {
		p.out.Eject = append(p.out.Eject, ejection)
	}
}
