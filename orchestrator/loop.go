package orchestrator

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/orchestrator/runner"
	"git-uap/orchestrator/status"
)

const (
	// Between steps the local ledger is watched closely, and everything is looked at now and then.
	watchEvery = time.Second
	lookEvery  = 30 * time.Second
	tellEvery  = time.Minute
	// tidyEvery is how often a long run prunes old jobs, and tries again what was refused.
	tidyEvery = 10 * time.Minute
)

// Run is a whole tick on this machine: it plans, runs the jobs and settles each as it ends. With
// untilIdle it fills each job that comes free, until nothing can run now. Once ctx ends it stops
// its jobs and keeps their work.
func (t *Tick) Run(ctx context.Context, untilIdle bool) (status.Summary, error) {
	l := loop{reconciler: t.newReconciler(), refills: untilIdle}
	return l.run(ctx)
}

// loop takes a step whenever something may have changed, and runs the jobs that the steps claim.
type loop struct {
	*reconciler
	refills bool   // it starts jobs after its first step too
	waits   *Shift // nil for a tick, which never waits with no job running

	endings chan ending
	watcher watcher
	last    status.Summary // of the last step that succeeded
	broken  error
	outage  outage
	toldOf  *time.Time // the end of the wait that people were told of, since a job last ran
	tidied  time.Time
}

func (l *loop) run(ctx context.Context) (status.Summary, error) {
	defer l.releaseJobs()
	l.endings, l.watcher, l.tidied = make(chan ending), watcher{repo: l.Repo}, l.now()
	l.watcher.changed("")
	recording := context.WithoutCancel(ctx) // must outlast the interruption that it records
	working, stopWork := context.WithCancel(ctx)
	defer stopWork()
	for first := true; ; first = false {
		if l.waits.over(l.now()) {
			stopWork()
		}
		going := working.Err() == nil && l.broken == nil
		options := stepOptions{start: going && (first || l.refills), salvage: true}
		summary, err := l.takeStep(recording, options)
		if err == nil {
			l.stepped(working, summary)
		}
		triesAgain := err != nil && (l.anyRunning() || going && l.outlasts(err))
		switch {
		case triesAgain:
			l.stumbled(err)
		case err != nil:
			if l.waits != nil { // a night ends with its summary, however it ends
				summary = l.last
			}
			return summary, err
		case l.anyRunning():
			l.toldOf = nil
		case going && l.waits.stays(summary):
			l.tellWaiting()
		default:
			l.prune(summary.State.Work)
			return summary, cmp.Or(l.broken, interruption(ctx), l.refusal())
		}
		if ended, ok := l.await(working); ok {
			ended.job.running, ended.job.err = false, ended.err
			ended.job.stopped = ended.job.stopped || working.Err() != nil
			l.broken = cmp.Or(l.broken, ended.fault())
		}
	}
}

// now has no monotonic reading, since that clock stands still while the machine sleeps.
func (l *loop) now() time.Time { return l.Ledger.Now().Round(0) }

func (l *loop) stepped(ctx context.Context, summary status.Summary) {
	l.recovered()
	l.last = summary
	l.startAndStop(ctx, summary.State.Work, l.endings)
	if l.Show != nil {
		l.Show(summary)
	}
	l.git.age()
	if l.waits != nil && l.now().Sub(l.tidied) >= tidyEvery {
		l.tidied = l.now()
		l.prune(summary.State.Work)
		clear(l.alone)
		clear(l.refused)
		clear(l.unmovable)
	}
}

// ending is how a job's run came back.
type ending struct {
	job    *job
	result runner.Result
	err    error
}

// fault returns what is wrong with this machine, if anything. More jobs would only meet it too.
func (e ending) fault() error {
	if e.err != nil {
		return problem.Newf("could not run job %s: %w", e.job.ID, e.err)
	}
	return brokenBy(e.result)
}

func brokenBy(result runner.Result) error {
	if result.Outcome != runner.Broken {
		return nil
	}
	return problem.Newf("could not run job %s: %s", result.Job, result.Reason)
}

// startAndStop starts the jobs that have not run, and stops those that are no longer wanted.
func (r *reconciler) startAndStop(ctx context.Context, work ledger.Work, endings chan<- ending) {
	for _, j := range r.jobs {
		switch {
		case j.stop == nil:
			jobCtx, stop := context.WithCancel(ctx)
			j.stop, j.running, j.started = stop, true, time.Now()
			go func() {
				defer stop()
				result, err := r.runner().Run(jobCtx, j.Dir)
				endings <- ending{j, result, err}
			}()
		case j.running && !work.Wanted(j.ID):
			j.stopped = true
			j.stop()
		}
	}
}

func (r *reconciler) anyRunning() bool {
	for _, j := range r.jobs {
		if j.running {
			return true
		}
	}
	return false
}

// await returns when a job ends, when someone else records something, when ctx ends, or when it is
// time for another look.
func (l *loop) await(ctx context.Context) (ending, bool) {
	done := ctx.Done()
	began, next := l.now(), l.nextLook(ctx)
	watch := time.NewTicker(watchEvery)
	defer watch.Stop()
	for {
		select {
		case ended := <-l.endings:
			return ended, true
		case <-done:
			if !l.anyRunning() {
				return ending{}, false
			}
			done = nil // now only their ends are waited for
		case <-watch.C:
			l.tellRunning()
			now := l.now()
			due := !now.Before(next) || now.Before(began) // or the clock was put back
			if due || l.watcher.changed(l.last.State.Tip) {
				return ending{}, false
			}
		}
	}
}

func (l *loop) nextLook(ctx context.Context) time.Time {
	next := l.now().Add(cmp.Or(l.outage.pause, lookEvery))
	if wake := l.last.Wake; l.outage.pause == 0 && !wake.IsZero() && wake.Before(next) {
		next = wake
	}
	if l.waits.over(next) && ctx.Err() == nil {
		next = l.waits.Until
	}
	return next
}

func (r *reconciler) tellRunning() {
	for _, id := range list.Keys(r.jobs) {
		j := r.jobs[id]
		if age := time.Since(j.started); j.running && age >= j.told+tellEvery {
			j.told = age.Truncate(tellEvery)
			r.emit(status.Event{
				Type: status.JobRunning, Kind: status.Progress, Job: j.ID, Mission: j.Mission,
				Text:   fmt.Sprintf("Still running after %s: %s", text.Span(age), j.title),
				Detail: "log: " + runner.LogPath(j.Dir),
			})
		}
	}
}

func interruption(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	return problem.Newf("interrupted; the work so far is kept").
		Hint("go on with `%s`", status.TickCommand)
}

// refusal returns one of the landings that were refused, if any was.
func (r *reconciler) refusal() error {
	if len(r.refused) == 0 {
		return nil
	}
	first := r.refused[list.Keys(r.refused)[0]]
	return problem.Refusef("%s", first.Reason).Hint("%s", first.Hint)
}
