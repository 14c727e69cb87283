package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"git-uap/hooks/machine"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/sleep"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

// waiting is a pending request, and the place to decide it.
type waiting struct {
	approvals.Request
	place *env
}

// allWaiting returns what waits, oldest first. Only for one repository does it fetch.
func (e *env) allWaiting(ctx context.Context) ([]waiting, error) {
	all, err := gather(e, func(place *env) (found []waiting, err error) {
		pending, err := place.pending(ctx)
		for _, r := range pending {
			found = append(found, waiting{r, place})
		}
		return found, err
	})
	slices.SortStableFunc(all, func(a, b waiting) int { return a.Asked.Compare(b.Asked) })
	return all, err
}

// waitingHere is [env.allWaiting] for a decision that names no request. Clones with no ledger keep
// their requests together, and without --global it leaves out those of the others.
func (e *env) waitingHere(ctx context.Context) ([]waiting, error) {
	all, err := e.allWaiting(ctx)
	site, shared := e.machineSite()
	if !shared || e.isGlobal() {
		return all, err
	}
	here := list.Filter(all, func(w waiting) bool { return w.Repository == site.Root() })
	if others := len(all) - len(here); others > 0 {
		e.stderr.Printf("Left out %s from elsewhere, which --global takes in.\n",
			text.Count(others, "request"))
	}
	return here, err
}

func (e *env) pending(ctx context.Context) ([]approvals.Request, error) {
	if e.site != nil {
		return approvals.Glance(e.site.Home, e.now(), e.book)
	}
	book, err := e.book()
	if err != nil {
		return nil, err
	}
	if err := e.catchUp(ctx, book); err != nil {
		return nil, err
	}
	return book.Pending()
}

func requestsOf(all []waiting) []approvals.Request {
	return list.Map(all, func(w waiting) approvals.Request { return w.Request })
}

// placeOf returns the place that has the request whose id starts with prefix.
func (e *env) placeOf(ctx context.Context, prefix string) (*env, error) {
	if !e.isGlobal() {
		return e, nil
	}
	all, _ := e.allWaiting(ctx) // the slower search reports any fault
	var places []*env
	for _, w := range all {
		if prefix != "" && strings.HasPrefix(string(w.ID), strings.ToLower(prefix)) {
			places = append(places, w.place)
		}
	}
	var err error
	if len(places) == 0 {
		places, err = gather(e, func(place *env) ([]*env, error) { return place.ifItHas(prefix) })
	}
	switch len(places) {
	case 0:
		unknown := problem.Newf("%w: %.40q", approvals.ErrUnknown, prefix)
		return nil, cmp.Or[error](err, unknown.Hint("see `git uap inbox --global`"))
	case 1:
		return places[0], nil
	}
	return nil, problem.Newf("%d requests start with %.40q", len(places), prefix).
		Hint("give more of the id")
}

func (e *env) ifItHas(prefix string) ([]*env, error) {
	book, err := e.book()
	if err == nil {
		_, err = book.Get(prefix)
	}
	switch {
	case err == nil:
		return []*env{e}, nil
	case errors.Is(err, approvals.ErrUnknown):
		return nil, nil
	}
	return nil, err
}

// watchAll is [approvals.Book.Watch] for the machine. Hooks hold their calls in every repository,
// also in one that is set up meanwhile, until the channel is closed.
func (e *env) watchAll(ctx context.Context) <-chan approvals.Sighting {
	const poll = 250 * time.Millisecond
	sightings := make(chan approvals.Sighting)
	go func() {
		defer close(sightings)
		attended := map[string]func(){}
		for ctx.Err() == nil {
			homes, _ := machine.Homes() // allWaiting reports the fault
			for _, home := range homes {
				if attended[home.CommonDir] == nil { // where that fails, calls are only not held
					book := approvals.In(home, nil, policies.Policy{})
					attended[home.CommonDir], _ = book.Attend()
				}
			}
			all, err := e.allWaiting(ctx)
			select {
			case sightings <- approvals.Sighting{Pending: requestsOf(all), Err: err}:
			case <-ctx.Done():
			}
			_ = sleep.For(ctx, poll)
		}
		for _, leave := range attended {
			if leave != nil {
				leave()
			}
		}
	}()
	return sightings
}
