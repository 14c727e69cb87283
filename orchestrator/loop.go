package orchestrator

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/orchestrator/internal/runner"
)

const (
	// While jobs run, the local ledger is watched closely, and everything is looked at now and then.
	watchEvery = time.Second
	lookEvery  = 30 * time.Second
	tellEvery  = time.Minute
)

// ending is how a job's run came back.
type ending struct {
	job    *job
	result runner.Result
	err    error
}

// Run is a whole tick on this machine: it plans, runs the jobs and settles each as it ends. With untilIdle
// it fills each job that comes free, until nothing can run now. Once ctx ends it stops its jobs and keeps their work.
func (t *Tick) Run(ctx context.Context, untilIdle bool) (Summary, error) {
	defer t.releaseJobs()
	calm := context.WithoutCancel(ctx) // recording must outlast the interruption that it records
	endings := make(chan ending)
	var broken error
	for first := true; ; first = false {
		start := (first || untilIdle) && ctx.Err() == nil && broken == nil
		summary, err := t.takeStep(calm, stepOptions{listen: start, start: start, salvage: true})
		if err == nil {
			t.steer(ctx, summary.State.Work, endings)
		}
		if t.running() == 0 {
			if err == nil {
				t.prune(summary.State.Work)
			}
			return summary, cmp.Or(err, broken, interruption(ctx), t.refusal())
		}
		if err != nil {
			t.tell(Setback, "Could not settle for now, and will try again: "+err.Error(), "")
		}
		if ended, ok := t.await(endings, summary.State.Tip); ok {
			ended.job.running, ended.job.err = false, ended.err
			ended.job.stopped = ended.job.stopped || ctx.Err() != nil
			broken = cmp.Or(broken, ended.fault())
		}
	}
}

// steer starts the jobs that have not run, and stops those that are no longer wanted.
func (t *Tick) steer(ctx context.Context, work ledger.Work, endings chan<- ending) {
	for _, j := range t.jobs {
		switch {
		case j.stop == nil:
			var jobCtx context.Context
			jobCtx, j.stop = context.WithCancel(ctx)
			j.running, j.started = true, time.Now()
			go func() {
				result, err := t.runner().Run(jobCtx, j.Dir)
				endings <- ending{j, result, err}
			}()
		case j.running && !work.Wanted(j.ID):
			j.stopped = true
			j.stop()
		}
	}
}

func (t *Tick) running() int {
	n := 0
	for _, j := range t.jobs {
		if j.running {
			n++
		}
	}
	return n
}

// await returns when a job ends, when someone else writes to the ledger, or when it is time for another look.
func (t *Tick) await(endings <-chan ending, tip ledger.Hash) (ending, bool) {
	for range lookEvery / watchEvery {
		select {
		case ended := <-endings:
			return ended, true
		case <-time.After(watchEvery):
		}
		t.tellRunning()
		if state, err := t.Ledger.Glance(); err == nil && tip != "" && state.Tip != tip {
			break
		}
	}
	return ending{}, false
}

func (t *Tick) tellRunning() {
	for _, id := range sortedKeys(t.jobs) {
		j := t.jobs[id]
		if age := time.Since(j.started); j.running && age >= time.Duration(j.told+1)*tellEvery {
			j.told = int(age / tellEvery)
			t.tell(Progress, fmt.Sprintf("Still running after %s: %s", text.Span(age), j.title), "log: "+runner.LogPath(j.Dir))
		}
	}
}

// fault returns what is wrong with this machine, if anything. More jobs would only meet it too.
func (e ending) fault() error {
	switch {
	case e.err != nil:
		return problem.Newf("could not run job %s: %w", e.job.ID, e.err)
	case e.result.Outcome == runner.Broken:
		return problem.Newf("could not run job %s: %s", e.job.ID, e.result.Reason)
	}
	return nil
}

func interruption(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	return problem.Newf("interrupted; the work so far is kept").Hint("go on with `%s`", tickCommand)
}

func (t *Tick) refusal() error {
	for _, id := range sortedKeys(t.refused) {
		return problem.Refusef("%s", t.refused[id].Reason).Hint("%s", t.refused[id].Hint)
	}
	return nil
}
