package batching

import (
	"fmt"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/ledger/queue"
)

const (
	// strikes is how often a tree must fail before it is believed: once more than a flaky test
	// explains.
	strikes = 2
	// Recheck is how long a red base is believed. What broke it may lie outside the repository.
	Recheck = 15 * time.Minute
)

type planner struct {
	in  Input
	out Choice

	byTree map[git.Hash][]int
	base   record
	wanted []Candidate       // to be tested, most useful first
	useful map[git.Hash]bool // the trees whose trials still matter
}

// Plan decides the queue's next step.
func Plan(in Input) (Choice, error) {
	p := &planner{in: in, byTree: map[git.Hash][]int{}, useful: map[git.Hash]bool{}}
	p.out.Waits = map[queue.ChangeID]Wait{}
	if p.in.OneByOne {
		p.in.Batch = 1
	}
	for i, trial := range in.Trials {
		p.byTree[trial.Tree] = append(p.byTree[trial.Tree], i)
	}
	p.base = p.record(in.Base)

	var err error
	switch changes, doubts := Order(in.Changes), p.base.failuresAfter(p.base.pass); {
	case len(changes) == 0:
	case len(doubts) >= strikes:
		err = p.rescue(changes)
	case len(doubts) > 0:
		p.want(p.in.Base)
	default:
		err = p.advance(changes)
	}
	if err != nil {
		return Choice{}, err
	}
	if p.out.Land == nil && !p.out.shrinks() {
		p.assignJobs()
	}
	return p.out, nil
}

// shrinks reports whether changes leave the queue, after which all must be decided again.
func (d Choice) shrinks() bool { return len(d.Eject) > 0 || len(d.Present) > 0 }

// advance lands what has passed, or else narrows down what has not.
func (p *planner) advance(changes []Queued) error {
	line, err := p.line(changes, p.reach(changes))
	if err != nil || p.out.shrinks() || p.land(line) {
		return err
	}
	failed := p.firstFailure(line)
	if failed > 0 {
		for _, id := range line[failed].Changes {
			p.out.Waits[id] = Wait{Cause: Suspected}
		}
	}
	if failed != 0 {
		p.probe(line, failed)
		return nil
	}
	p.accuse(line)
	if len(p.out.Eject) > 0 || p.in.Jobs == 1 {
		return nil
	}
	// The suspect will most likely go, so spare jobs start on the line without it.
	rest := list.Without(changes, func(c Queued) bool { return c.ID == line[0].Changes[0] })
	if line, err = p.line(rest, p.reach(rest)); err == nil {
		p.probe(line, p.firstFailure(line))
	}
	return err
}

// reach is how long a line must be to fill every job, and to find every trial so far.
func (p *planner) reach(changes []Queued) int {
	longest := p.in.Batch * p.in.Jobs
	for _, trial := range p.in.Trials {
		longest = max(longest, len(trial.Changes))
	}
	return min(longest, len(changes))
}

// land picks the longest candidate that has passed.
func (p *planner) land(line []Candidate) bool {
	if p.in.OneByOne {
		line = list.First(line, 1)
	}
	for i, candidate := range slices.Backward(line) {
		if len(candidate.Checks) == 0 {
			p.out.Land = &Landing{Line: line[:i+1]}
			return true
		}
		if pass := p.record(candidate).pass; pass != none {
			p.out.Land = &Landing{Line: line[:i+1], Trial: p.in.Trials[pass].ID}
			return true
		}
	}
	return false
}

// failures leaves out those from when the base failed too, which say nothing about a change.
func (p *planner) failures(candidate Candidate) []int {
	return p.record(candidate).failuresAfter(p.base.lastFailure())
}

func (p *planner) firstFailure(line []Candidate) int {
	return slices.IndexFunc(line, func(c Candidate) bool { return len(p.failures(c)) > 0 })
}

// accuse ejects the line's first change once it has failed again, and the base has passed since the
// trouble began.
func (p *planner) accuse(line []Candidate) {
	suspect, failures := line[0], p.failures(line[0])
	began := failures[0]
	for _, candidate := range line {
		if also := p.failures(candidate); len(also) > 0 {
			began = min(began, also[0])
		}
	}
	last := p.in.Trials[failures[len(failures)-1]]
	cleared := p.base.pass > began || !last.condemns(p.in.Base)
	if cleared && len(failures) >= strikes {
		p.eject(Ejection{Change: suspect.Changes[0], Trial: last.ID})
		return
	}
	p.out.Waits[suspect.Changes[0]] = Wait{Cause: Suspected}
	if !cleared {
		p.want(p.in.Base)
	}
	if len(failures) < strikes {
		p.want(suspect)
	}
}

// probe chooses tests along a line. With no failure known (failed < 0), they go a batch apart to
// its end. Jobs that are left, or all of them in a search, halve the longest stretch without a
// test.
func (p *planner) probe(line []Candidate, failed int) {
	marks := []int{-1} // the base, then each candidate that has or gets an answer
	open := line
	if failed >= 0 {
		open = line[:failed]
	}
	for i, candidate := range open {
		if r := p.record(candidate); r.running || r.pass != none {
			p.useful[candidate.Tree] = true
			marks = append(marks, i)
		}
	}
	if failed >= 0 {
		marks = append(marks, failed)
	}
	for range p.in.Jobs {
		at, next := len(marks), min(marks[len(marks)-1]+p.in.Batch, len(line)-1)
		if failed >= 0 || next == marks[at-1] {
			at, next = middleOfWidest(marks)
		}
		if at == 0 {
			return
		}
		marks = slices.Insert(marks, at, next)
		p.want(line[next])
	}
}

// middleOfWidest returns the middle of the widest gap, and where it goes in marks; 0 if there is no
// gap.
func middleOfWidest(marks []int) (at, middle int) {
	widest := 1
	for i := 1; i < len(marks); i++ {
		if width := marks[i] - marks[i-1]; width > widest {
			widest, at, middle = width, i, marks[i-1]+width/2
		}
	}
	return at, middle
}

// rescue blames nobody for a red base, and looks for what mends it: a batch, or else any one
// change.
func (p *planner) rescue(changes []Queued) error {
	red := p.in.Trials[p.base.lastFailure()]
	p.out.Red = red.ID
	if p.in.Now.Sub(red.Ended) >= Recheck {
		p.want(p.in.Base)
	}
	tried := map[string]bool{}
	for _, trial := range p.in.Trials {
		if trial.Onto == p.in.Base.Tree && !trial.Running && !trial.Passed {
			tried[fmt.Sprint(trial.Changes)] = true
		}
	}
	byID := index(changes)
	// Each change follows as it is needed.
	groups := [][]Queued{list.First(changes, p.in.Batch)}
	for i := 0; i < len(groups) && len(p.useful) < p.in.Jobs; i++ {
		if i < len(changes) {
			groups = append(groups, withStacks(changes[i:i+1], byID))
		}
		if tried[fmt.Sprint(idsOf(groups[i]))] {
			continue
		}
		line, err := p.line(groups[i], len(groups[i]))
		if err != nil || p.out.shrinks() || p.land(line) {
			return err
		}
		if len(line) == 0 {
			continue
		}
		if r := p.record(line[len(line)-1]); r.pass == none && len(r.failures) == 0 {
			p.want(line[len(line)-1])
		}
	}
	return nil
}

func idsOf(changes []Queued) []queue.ChangeID {
	return list.Map(changes, func(change Queued) queue.ChangeID { return change.ID })
}

func (p *planner) want(candidate Candidate) {
	if !p.useful[candidate.Tree] && !p.record(candidate).running {
		p.wanted = append(p.wanted, candidate)
	}
	p.useful[candidate.Tree] = true
}

// assignJobs gives the free jobs to the wanted tests, after freeing those of useless trials.
func (p *planner) assignJobs() {
	free := p.in.Jobs
	for _, trial := range p.in.Trials {
		switch {
		case !trial.Running:
		case p.useful[trial.Tree]:
			free--
		default:
			p.out.Abandon = append(p.out.Abandon, trial.ID)
		}
	}
	p.out.Test = list.First(p.wanted, max(0, free))
}
