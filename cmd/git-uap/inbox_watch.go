package main

import (
	"context"
	"time"

	"git-uap/hooks/machinewide"
	"git-uap/internal/sleep"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/policies"
	"git-uap/ui"
	"git-uap/ui/screen"
)

func runWatch(ctx context.Context, e *env) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	project, err := e.desk()
	if err != nil {
		return err
	}
	book := project.Book()
	if _, err := book.Pending(); err != nil {
		return err
	}
	leave, err := book.Attend()
	if err != nil {
		return err
	}
	defer leave()
	defer attendPhone(ctx, project, e.warnUnlessOnScreen())()
	if !e.interactive() {
		return streamRequests(e, book.Watch(ctx))
	}
	if _, err := e.personOrLead(); err != nil { // before a call is held for someone who cannot decide
		return err
	}
	return screen.Watch{Sightings: book.Watch(ctx), Decider: e.onScreen(ctx)}.Run(ctx, e.terminal())
}

func runGlobalWatch(ctx context.Context, e *env) error {
	ctx, stop := interruptible(ctx)
	sightings := e.watchAll(ctx)
	defer func() {
		stop()
		for open := true; open; { // until it has let go of the held calls
			_, open = <-sightings
		}
	}()
	if home := machinewide.SetUp(); home != nil {
		project, err := e.in(home).desk()
		if err != nil {
			return err
		}
		defer attendPhone(ctx, project, e.warnUnlessOnScreen())()
	}
	if !e.interactive() {
		return streamRequests(e, sightings)
	}
	return screen.Watch{Sightings: sightings, Decider: e.onScreen(ctx)}.Run(ctx, e.terminal())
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
			homes, _ := machinewide.Homes() // allWaiting reports the fault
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

// streamRequests prints each request once, when it starts to wait.
func streamRequests(e *env, sightings <-chan approvals.Sighting) error {
	shown := map[mission.RequestID]bool{}
	warned := false
	for seen := range sightings {
		if seen.Err != nil && !warned {
			e.warn(seen.Err)
		}
		warned = seen.Err != nil
		for _, r := range seen.Pending {
			if shown[r.ID] {
				continue
			}
			shown[r.ID] = true
			if !e.json {
				ui.CardOf(r).Print(e.stdout)
				e.printf("\n")
			} else if err := text.JSONEncoder(e.stdout).Encode(ui.CardOf(r)); err != nil {
				return err
			}
		}
		// Else hooks would hold their calls for a watcher that shows nothing.
		if err := e.stdout.Err(); err != nil {
			return err
		}
	}
	return nil
}
