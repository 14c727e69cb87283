package status

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/secret"
	"git-uap/internal/text"
	"git-uap/ledger/mission"
	"git-uap/policies"
)

const (
	// maxLimitPause bounds the growing wait for a worker whose limit has no known end.
	maxLimitPause = 30 * time.Minute
	// maxReset is past the longest window of any plan, which is a week.
	maxReset = 8 * 24 * time.Hour

	// An attempt starts only while a cent is left, and gets usefulShare if that much is.
	cent        = 0.01
	usefulShare = 2.0
)

// Shift is what one `git uap run` adds to the policy. The zero value adds nothing.
type Shift struct {
	// Budget is in US dollars. Of that, Spent is gone, and Promised is with running attempts.
	Budget, Spent, Promised float64
	// Fresh says that it has made no attempt yet, so a person may just have logged in.
	Fresh bool
	// Unpriced names the workers that have finished an attempt without reporting its cost.
	Unpriced []string
}

// WorkerName is what the ledger calls a worker: a preset's name, or the start of a command.
func WorkerName(worker string) string {
	short := text.Clip(text.Line(secret.Redact(worker)), 32)
	if short == worker {
		return worker
	}
	return fmt.Sprintf("%s %.3x", short, sha256.Sum256([]byte(worker)))
}

// Worker returns the first of the policy's workers that is not turned away, or else the wait for
// the one that is back soonest.
func (o *Outlook) Worker() (string, Wait) {
	soonest := noWorker
	if o.workerNames == nil { // every pending mission asks
		o.workerNames = list.Map(o.policy.Workers, WorkerName)
	}
	for i, worker := range o.policy.Workers {
		name := o.workerNames[i]
		switch wait := cmp.Or(o.uncounted(name), o.limitOn(name)); {
		case !wait.Holds():
			return worker, Wait{}
		case soonest == noWorker || earliest(wait.Until, soonest.Until) != soonest.Until:
			soonest = wait
		}
	}
	return "", soonest
}

// uncounted holds a worker that could spend without end: it reports no cost, and no other has
// given a rate at which to count its time.
func (o *Outlook) uncounted(worker string) Wait {
	for _, p := range o.purses() {
		if p.spent == 0 && slices.Contains(o.shift.Unpriced, worker) {
			return Wait{
				Reason: worker + " reports no cost, so " + p.name + " budget cannot be kept",
				Hint: "leave out " + p.setting +
					", and cap the time with --until or missions.minutes_per_day",
			}
		}
	}
	return Wait{}
}

func (o *Outlook) limitOn(worker string) Wait {
	limit, stands := o.work.Limits[worker]
	if !stands || limit.SignedOut && o.shift.Fresh {
		return Wait{}
	}
	first := max(time.Second, time.Duration(o.policy.Backoff))
	until := limit.Last.Add(doubled(first, limit.Times, maxLimitPause))
	if left := limit.ResetsAt.Sub(limit.Last); left > 0 { // a wrong time must not make a tight loop
		least := doubled(time.Second, limit.Times, maxLimitPause)
		until = limit.Last.Add(max(least, min(left, maxReset)))
	}
	switch {
	case !o.now.Before(until):
		return Wait{}
	case limit.SignedOut:
		return o.signedOut(worker, limit)
	}
	reason := worker + " is limited, and is tried again " + Moment(until, o.now)
	said := strings.TrimPrefix(limit.Reason, worker+" has to wait: ")
	return Wait{For: ForLimit, Reason: text.Because(reason, said), Until: until}
}

func (o *Outlook) signedOut(worker string, limit mission.Limit) Wait {
	return Wait{
		Reason: text.Because(worker+" is signed out", limit.Reason),
		Hint:   o.host.loginHint() + "; ticks try again within half an hour",
	}
}

// loginNeeds stand while a login is tried again, so that a person hears of each once.
func (o *Outlook) loginNeeds() []Need {
	var needs []Need
	for _, worker := range list.AppendNew(slices.Clone(o.policy.Workers), o.policy.Reviewer) {
		name := WorkerName(worker)
		if limit := o.work.Limits[name]; limit.SignedOut && o.anyNeedsWorker() {
			wait := o.signedOut(name, limit)
			needs = append(needs, Need{
				Key: "login " + name, Subject: "the worker", Wait: wait, Since: limit.Since,
			})
		}
	}
	return needs
}

func (o *Outlook) anyNeedsWorker() bool {
	for _, m := range o.work.Missions {
		if m.Stage == mission.Pending || m.Stage == mission.Waiting {
			return true
		}
	}
	return false
}

// StartWorker counts a worker that is about to start, and returns the US dollars that are set
// aside for it: its share of what is left, or 0 if no budget applies.
func (o *Outlook) StartWorker() float64 {
	var share float64
	for _, p := range o.purses() {
		free := max(1, int(o.policy.Parallel)-o.workers)
		own := min(p.left(), max(usefulShare, p.left()/float64(free)))
		share = min(cmp.Or(share, own), own)
	}
	share = math.Round(share/cent) / 100
	o.shift.Promised += share
	o.countWorker(share)
	return share
}

func (o *Outlook) countWorker(costCap float64) {
	o.workers++
	o.committed += time.Duration(o.policy.Timeout)
	o.promised += costCap
}

// purse is a budget of money.
type purse struct {
	name, setting, remedy string
	size, spent, promised float64
}

func (p purse) left() float64 { return p.size - p.spent - p.promised }

func (o *Outlook) purses() []purse {
	var purses []purse
	if s := o.shift; s.Budget > 0 {
		const remedy = "`git uap run` goes on with a new budget"
		purses = append(purses, purse{"this run's", "--budget", remedy, s.Budget, s.Spent, s.Promised})
	}
	if daily := float64(o.policy.CostPerDay); daily > 0 {
		spent := o.work.SpentOn(o.now).Estimate()
		purses = append(purses, purse{
			"today's", "missions.cost_per_day", raise("cost_per_day"), daily, spent, o.promised,
		})
	}
	return purses
}

func raise(key string) string {
	return "wait for midnight UTC, or raise missions." + key + " in " + policies.Path
}

// allowance returns the budget of money or of time that lets no attempt start.
func (o *Outlook) allowance() Wait {
	if err := o.format.Need(2, "missions.cost_per_day"); err != nil && o.policy.CostPerDay > 0 {
		return Wait{For: ForWorker, Reason: err.Error(), Hint: problem.HintOf(err)}
	}
	for _, p := range o.purses() {
		name := p.name + " budget of " + mission.Dollars(p.size)
		switch {
		case p.size-p.spent < cent/2:
			return Wait{Reason: name + " is spent", Hint: p.remedy}
		case p.left() < cent/2 && o.workers >= int(o.policy.Parallel):
			return o.allBusy() // the shares add up to the whole whenever every worker has one
		case p.left() < cent/2:
			return Wait{Reason: "what is left of " + name + " is set aside for running attempts"}
		}
	}
	minutes := int(o.policy.MinutesPerDay)
	if minutes > 0 && o.committed >= time.Duration(minutes)*time.Minute {
		used := "today's " + text.Count(minutes, "minute") +
			" of workers' time are used or promised"
		return Wait{Reason: used, Hint: raise("minutes_per_day")}
	}
	return Wait{}
}

// capacity returns why no worker is free.
func (o *Outlook) capacity() Wait {
	if _, wait := o.Worker(); wait.Holds() {
		return wait
	}
	if o.workers >= int(o.policy.Parallel) {
		return o.allBusy()
	}
	return Wait{}
}

func (o *Outlook) allBusy() Wait {
	most := text.Count(int(o.policy.Parallel), "worker")
	return Wait{For: ForRoom, Reason: "missions.parallel allows " + most + " at once"}
}

// doubled returns the pause before the next try, after so many in a row.
func doubled(first time.Duration, tries int, most time.Duration) time.Duration {
	pause := first
	for i := 1; i < tries && pause < most; i++ {
		pause = min(2*pause, most)
	}
	return pause
}

// earliest takes the zero time for never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Moment words a time that is to come, as in "at 03:00 UTC".
func Moment(then, now time.Time) string {
	if then.Sub(now) >= 24*time.Hour {
		return then.Local().Format("on 2 Jan at 15:04 MST")
	}
	return then.Local().Format("at 15:04 MST")
}
