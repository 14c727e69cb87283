package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"time"

	"git-uap/internal/confine"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
)

// step is what is remembered from the start of a plan or a settle to its end.
type step struct {
	// beside holds the claims that another process here answers for. They outlive their lease, as after a laptop's sleep.
	beside map[ledger.ClaimID]bool

	pulls                 map[int]Pull
	askedMerges, viaForge bool
	withdrew              bool
	stalled, unproposed   Wait
	recorded              []ledger.Entry

	// escalated holds the needs to tell of. With owesNews, oldNeeds is what [oldNeedsFile] lists.
	escalated []Need
	oldNeeds  []string
	owesNews  bool
}

type stepOptions struct {
	listen bool // to the forge
	start  bool // jobs
	final  bool // a job with no result will never have one
	// salvage takes up the jobs of a tick that was killed, which only the machine that ran them can do.
	salvage bool
}

const (
	tickLock = "tick.lock"
	tickMark = "last-tick"
	// maxStale bounds the fresh looks that one step takes because others keep writing first.
	maxStale = 50
)

var errStale = errors.New("something changed since it was looked at")

func (t *Tick) beginStep() {
	t.step = step{beside: map[ledger.ClaimID]bool{}, pulls: map[int]Pull{}}
	if t.jobs == nil {
		t.jobs, t.alone, t.refused = map[ledger.ClaimID]*job{}, map[ledger.ChangeID]bool{}, map[ledger.ChangeID]Wait{}
	}
}

// takeStep settles and plans until nothing is left to record.
func (t *Tick) takeStep(ctx context.Context, options stepOptions) (Summary, error) {
	t.beginStep()
	if t.Forge != nil && options.listen {
		if err := t.Forge.Listen(ctx, func(line string) { t.tell(Progress, line, "") }); err != nil {
			return Summary{}, err
		}
	}
	summary, err := t.reconcile(ctx, options)
	if err != nil || t.Forge == nil {
		return summary, err
	}
	summary.Recorded, summary.Escalated = t.step.recorded, t.step.escalated
	if err = t.Forge.Publish(ctx, summary); err != nil && len(t.jobs) > 0 {
		t.tell(Setback, "Could not update the forge, and the claimed jobs go on: "+err.Error(), "")
		return summary, nil
	}
	return summary, err
}

func (t *Tick) reconcile(ctx context.Context, options stepOptions) (_ Summary, err error) {
	unlock, err := t.lockClone(ctx)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	defer func() { err = cmp.Or(err, t.tellNews(ctx, err != nil)) }()
	_ = os.WriteFile(t.Repo.Private(tickMark), []byte(t.Ledger.Now().UTC().Format(time.RFC3339)), 0o600)
	for stale := 0; stale < maxStale; {
		summary, done, err := t.pass(ctx, options)
		if _, moved := errors.AsType[*git.MovedError](err); moved || errors.Is(err, errStale) {
			stale++
		} else if done || err != nil {
			return summary, err
		}
	}
	return Summary{}, problem.Newf("the ledger or the branches changed %d times while this tick was deciding", maxStale).Hint("run it again")
}

// pass takes one look and acts on it. Unless it is done, another is needed.
func (t *Tick) pass(ctx context.Context, options stepOptions) (summary Summary, done bool, err error) {
	w, err := t.observe(ctx)
	if err == nil {
		err = t.inheritNews(w)
	}
	if err == nil {
		err = t.carryBranches(ctx, w)
	}
	if err != nil {
		return Summary{}, false, err
	}
	if acted, err := t.settleJobs(ctx, w, options); acted || err != nil {
		return Summary{}, false, err
	}
	if acted, err := t.tendMissions(ctx, w); acted || err != nil {
		return Summary{}, false, err
	}
	plan, err := decide(w, t.circumstances(w, options.start), t.bench())
	if err != nil {
		return Summary{}, false, err
	}
	if err := t.carryOut(ctx, w, plan.entries); err != nil {
		return Summary{}, false, err
	}
	if plan.landing != nil {
		return Summary{}, false, t.land(ctx, w, plan.landing)
	}
	summary = summarise(w, plan.waits)
	summary.More = plan.starved
	return summary, true, nil
}

func (t *Tick) circumstances(w *world, start bool) circumstances {
	c := circumstances{
		jobs: t.Parallel, trials: t.Parallel, alive: maps.Clone(t.step.beside),
		alone: t.alone, refused: t.refused, stalled: t.step.stalled, unproposed: t.step.unproposed,
	}
	if t.Parallel == 0 {
		c.jobs, c.trials = int(w.policy.Missions.Parallel)+1, 1
	}
	for id := range t.jobs {
		c.alive[id] = true
	}
	if c.jobs -= len(t.jobs); !start {
		c.jobs = 0
	}
	return c
}

// write records entries on top of the tip that w was read at, or else fails with errStale. It brings w's state up to date.
func (t *Tick) write(ctx context.Context, w *world, entries []ledger.Entry, moves ...git.Move) error {
	if len(entries) == 0 {
		return nil
	}
	var oldNeeds []string
	state, err := t.Ledger.As(t.Signer).Moving(moves...).Update(ctx, func(s ledger.State) ([]ledger.Entry, error) {
		if s.Tip != w.state.Tip {
			return nil, errStale
		}
		oldNeeds = keysOf(newOutlook(&s.Work, w.policy.Missions, w.requests, w.now).Needs())
		return entries, t.expectNews(oldNeeds)
	})
	if err != nil {
		return err
	}
	t.announce(w, entries)
	w.state, t.step.recorded = state, append(t.step.recorded, entries...)
	t.escalateNew(w, oldNeeds)
	return nil
}

// lockClone keeps the ticks of one clone from deciding at once.
func (t *Tick) lockClone(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(t.Repo.Private(), 0o700); err != nil {
		return nil, err
	}
	for {
		lock, err := confine.Lock(t.Repo.Private(tickLock))
		if err == nil {
			return func() { lock.Close() }, nil
		}
		if !errors.Is(err, confine.ErrLocked) {
			return nil, err
		}
		if err := pause(ctx); err != nil {
			return nil, err
		}
	}
}

// pause waits a moment for another process to let go of a lock.
func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(20 * time.Millisecond):
		return nil
	}
}
