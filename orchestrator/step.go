package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"git-uap/forge"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/plan"
	"git-uap/orchestrator/status"
)

// step is a plan or a settle, with what it remembers from one snapshot to the next.
type step struct {
	*reconciler
	stepOptions

	// beside holds the claims that another process here answers for. They outlive their lease, as
	// after a laptop's sleep.
	beside map[mission.ClaimID]bool
	forge  forgeMemory
	// checkoutBusy says why the base's checkout takes no landing.
	checkoutBusy status.Wait
	withdrew     bool // the requests that no mission waits for

	news news
}

type stepOptions struct {
	start bool // it hears what people asked for through the forge, and claims jobs
	final bool // a job with no result will never have one
	// salvage takes up the jobs of a tick that was killed, which only the machine that ran them can
	// do.
	salvage bool
}

// maxStale bounds the fresh snapshots that one step takes because others keep writing first.
const maxStale = 50

var errStale = errors.New("something changed since it was looked at")

func (r *reconciler) newStep(options stepOptions) *step {
	return &step{
		reconciler: r, stepOptions: options, beside: map[mission.ClaimID]bool{},
		forge: forgeMemory{pulls: map[int]forge.Pull{}, updating: map[string]git.Hash{}},
		news:  news{path: r.Repo.Private(oldNeedsFile)},
	}
}

// takeStep settles and plans until nothing is left to record.
func (r *reconciler) takeStep(ctx context.Context, options stepOptions) (status.Summary, error) {
	if r.Forge != nil && options.start && !options.final { // no fault in listening may cost results
		if err := r.Forge.Listen(ctx, r.emit); err != nil {
			return status.Summary{}, forgeError{err}
		}
	}
	summary, err := r.newStep(options).reconcile(ctx)
	summary.Spent = r.spent
	if err != nil || r.Forge == nil {
		return summary, err
	}
	if err = r.Forge.Publish(ctx, summary); err != nil && len(r.jobs) > 0 {
		r.emit(status.Remarking(status.Setback,
			"Could not update the forge, and the claimed jobs go on: "+err.Error()))
	} else if err != nil {
		return summary, forgeError{err}
	}
	return summary, nil
}

func (s *step) reconcile(ctx context.Context) (_ status.Summary, err error) {
	lock, err := s.lockClone(ctx)
	if err != nil {
		return status.Summary{}, err
	}
	defer lock.Close()
	defer func() { err = cmp.Or(err, s.tellNews(ctx, err != nil)) }()
	s.markTick()
	for stale, pruned := 0, 0; stale < maxStale; {
		s.git.beginPass(pruned)
		summary, done, err := s.pass(ctx)
		s.git.endPass()
		if _, moved := errors.AsType[*git.MovedError](err); moved || errors.Is(err, errStale) {
			stale++
		} else if s.git.pruning.explains(err) {
			pruned++
		} else if done || err != nil {
			return summary, err
		}
	}
	const format = "the ledger or the branches changed %d times while this tick was deciding"
	return status.Summary{}, problem.Newf(format, maxStale).Hint("run it again")
}

// pass takes one snapshot and acts on it. Unless it is done, another is needed.
func (s *step) pass(ctx context.Context) (summary status.Summary, done bool, err error) {
	snap, err := s.observe(ctx)
	if err != nil {
		return status.Summary{}, false, err
	}
	if acted, err := s.catchUp(ctx, snap); acted || err != nil {
		return status.Summary{}, false, err
	}
	next, err := plan.Make(*snap, s.local(snap), s.git)
	if err = cmp.Or(err, s.git.pruning.fault); err != nil {
		return status.Summary{}, false, err
	}
	snap.State = next.State
	if err := s.carryOut(ctx, snap, next); err != nil {
		return status.Summary{}, false, err
	}
	if next.Restack != nil {
		return status.Summary{}, false, s.restack(ctx, snap, *next.Restack)
	}
	if next.Landing != nil {
		return status.Summary{}, false, s.land(ctx, snap, next.Landing)
	}
	if next.Replan {
		return status.Summary{}, false, nil
	}
	s.deleteDelivered(ctx, snap)
	snap.Shift = s.shift()
	return summarise(snap, next), true, nil
}

// catchUp does what takes no planning, and reports whether that has outdated the snapshot.
func (s *step) catchUp(ctx context.Context, snap *plan.Snapshot) (acted bool, err error) {
	if err := s.news.inherit(snap); err != nil {
		return false, err
	}
	if err := s.pushLeftBehind(ctx, snap); err != nil {
		return false, err
	}
	if acted, err := s.settleJobs(ctx, snap); acted || err != nil {
		return acted, err
	}
	s.keepUnclaimed(ctx, snap)
	if err := s.withdrawRequests(ctx, snap); err != nil {
		return false, err
	}
	return s.proposePull(ctx, snap)
}

func (s *step) local(snap *plan.Snapshot) plan.Local {
	facts := plan.Local{
		Jobs: s.Parallel, Trials: s.Parallel,
		Alive: maps.Clone(s.beside), Alone: s.alone, Refused: s.refused, Seats: s.Seats,
		Unmovable: s.unmovable, NoWorkers: s.QueueOnly,
		Stalled: cmp.Or(snap.Untested, s.checkoutBusy), Unproposed: s.forge.unproposed,
	}
	if s.Parallel == 0 {
		facts.Jobs, facts.Trials = int(snap.Policy.Missions.Parallel)+1, 1
	}
	for id := range s.jobs {
		facts.Alive[id] = true
		facts.Jobs--
	}
	if !s.start {
		facts.Jobs = 0
	}
	return facts
}

// write records entries on top of the snapshot's tip, or else fails with errStale. It brings the
// snapshot's state up to date.
func (s *step) write(
	ctx context.Context, snap *plan.Snapshot, entries []ledger.Entry, moves ...git.Move,
) error {
	if len(entries) == 0 {
		return nil
	}
	if err := s.git.pruning.fault; err != nil {
		return err
	}
	var before []status.Need
	writer := s.Ledger.As(s.Signer).Moving(moves...).JustFetched()
	state, err := writer.Update(ctx, func(now ledger.State) ([]ledger.Entry, error) {
		if now.Tip != snap.State.Tip {
			return nil, errStale
		}
		before = status.NewOutlook(&now, snap.Policy.Missions, snap.Requests, snap.Now).Needs()
		return inFormat(now.Format, entries), s.news.expect(before)
	})
	if err != nil {
		return err
	}
	s.announce(snap, entries)
	s.count(entries)
	snap.State = state
	s.news.gather(snap, keysOf(before))
	s.withdrawDropped(entries)
	return nil
}

// inFormat returns the entries as a ledger of this format can hold them.
func inFormat(format chain.Format, entries []ledger.Entry) []ledger.Entry {
	return list.Map(entries, func(entry ledger.Entry) ledger.Entry {
		if end, ok := entry.(ledger.EndAttempt); ok && format < 2 {
			end.Account = end.InFormat1()
			return end
		}
		return entry
	})
}

func (s *step) writeOne(
	ctx context.Context, snap *plan.Snapshot, entry ledger.Entry, moves ...git.Move,
) error {
	return s.write(ctx, snap, []ledger.Entry{entry}, moves...)
}

func summarise(snap *plan.Snapshot, p plan.Plan) status.Summary {
	summary := snap.Outlook().Summary(p.Waits)
	summary.State, summary.Base, summary.More = snap.State, snap.Base.Branch, p.Starved
	return summary
}
