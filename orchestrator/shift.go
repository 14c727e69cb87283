package orchestrator

import (
	"cmp"
	"context"
	"errors"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
)

const (
	maxRetryPause = time.Minute
	// A shift with no end of its own waits this long for a remote or a forge that does not answer.
	maxOutage = 6 * time.Hour
	// maxStumbles is how many steps in a row may fail for any other cause.
	maxStumbles = 5
)

// Shift bounds [Tick.Work].
type Shift struct {
	// Until, if set, is when it stops its jobs and ends. Up to then it stays for new work.
	Until time.Time
	// Budget, if set, is the US dollars after which it starts no attempt.
	Budget float64
}

// Work is [Tick.Run] until nothing can move without a person: it also waits out backoffs, limits,
// other ticks' jobs and a remote that is down.
func (t *Tick) Work(ctx context.Context, shift Shift) (status.Summary, error) {
	l := loop{reconciler: t.newReconciler(), refills: true, waits: &shift}
	l.budget, l.fresh = shift.Budget, true
	return l.run(ctx)
}

func (s *Shift) over(now time.Time) bool {
	return s != nil && !s.Until.IsZero() && !now.Before(s.Until)
}

// stays reports whether there is anything to wait for, with no job running here.
func (s *Shift) stays(summary status.Summary) bool {
	return s != nil && (underWay(summary) || !s.Until.IsZero() || !summary.Wake.IsZero())
}

// underWay reports whether any tick has a job or a landing under way.
func underWay(summary status.Summary) bool {
	return len(summary.State.Work.Claims) > 0 || summary.State.Work.Queue.Intent != nil
}

// shift is what a plan must know of it.
func (r *reconciler) shift() status.Shift {
	shift := status.Shift{
		Budget: r.budget, Spent: r.spent.Estimate(), Fresh: r.fresh, Unpriced: r.unpriced,
	}
	for _, j := range r.jobs {
		shift.Promised += j.costCap
	}
	return shift
}

func (r *reconciler) charge(account mission.Account) {
	r.spent.Add(account)
	if j := r.jobs[account.Claim]; j != nil {
		j.costCap = 0
	}
}

// count follows the attempts in entries that have been recorded.
func (r *reconciler) count(entries []ledger.Entry) {
	for _, entry := range entries {
		switch e := entry.(type) {
		case ledger.Claim:
			r.fresh = r.fresh && !e.Job.RunsAgent()
		case ledger.RecordOpinion:
			r.charge(e.Account)
		case ledger.EndAttempt:
			r.charge(e.Account)
			if e.Ending == mission.Finished && e.Usage.Cost == nil {
				r.unpriced = list.AppendNew(r.unpriced, e.Worker)
			}
		}
	}
}

// tellWaiting says once for each wait why nothing is running.
func (l *loop) tellWaiting() {
	wake := cmp.Or(l.last.Wake, l.waits.Until)
	why := "this run stays for new work and decisions, and ends " + status.Moment(wake, l.now())
	for _, m := range l.last.Missions {
		if !wake.IsZero() && m.Wait.Until.Equal(wake) {
			why = m.Wait.Reason
		}
	}
	if underWay(l.last) {
		wake, why = time.Time{}, "another tick is at work"
	}
	if l.toldOf == nil || !l.toldOf.Equal(wake) {
		l.toldOf = &wake
		l.emit(status.Event{
			Type: status.Waiting, Kind: status.Progress, Until: wake, Text: "Waiting: " + why,
		})
	}
}

// outage is the steps that have failed in a row.
type outage struct {
	since    time.Time
	pause    time.Duration
	stumbles int // the failures that were not for want of an answer
	told     string
}

// forgeError is a forge's failure at the start or the end of a step.
type forgeError struct{ error }

func (e forgeError) Unwrap() error { return e.error }

func unanswered(err error) bool {
	_, byForge := errors.AsType[forgeError](err)
	return byForge || git.Offline(err)
}

// outlasts reports whether a failed step is worth waiting out. The first one is not, since whoever
// started the shift is still there to mend the cause.
func (l *loop) outlasts(err error) bool {
	switch {
	case l.waits == nil || problem.IsRefusal(err):
		return false
	case unanswered(err) && !l.waits.Until.IsZero():
		return true
	case l.last.Base == "":
		return false
	case unanswered(err):
		return l.outage.since.IsZero() || l.now().Sub(l.outage.since) < maxOutage
	}
	return l.outage.stumbles < maxStumbles
}

func (l *loop) stumbled(err error) {
	o := &l.outage
	o.since = cmp.Or(o.since, l.now())
	o.pause = min(max(time.Second, 2*o.pause), maxRetryPause)
	cause := "no answer"
	if !unanswered(err) {
		cause = err.Error()
		o.stumbles++
	}
	if cause != o.told {
		o.told = cause
		words := "Could not settle for now, and will try again: " + err.Error()
		l.emit(status.Event{Type: status.Stalled, Kind: status.Setback, Text: words})
	}
}

func (l *loop) recovered() {
	if since := l.outage.since; !since.IsZero() {
		words := "Going on, after " + text.Span(l.now().Sub(since))
		l.emit(status.Event{Type: status.Recovered, Kind: status.Progress, Text: words})
	}
	l.outage = outage{}
}
