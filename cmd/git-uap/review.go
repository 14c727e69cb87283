package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/status"
	"git-uap/ui"
	"git-uap/ui/screen"
)

func newReviewCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Go through all that needs you, and land what is good",
		Long: `Step through all that needs a person, the riskiest first: requests, finished work,
workers' questions and failures. Work is shown with its doubts, its proof, its cost and its diff.

One key lands it, sends it back with a note, drops it, or opens it in a worktree; ? lists the keys.
What you land is tested and merged at once. No worker is started: git uap run does that.

With no terminal it prints the same, with the command for each decision, and signs nothing.`,
		Example: `  git uap review
  git uap review | less`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			e.yes = false // a review signs only what a person has looked at
			if e.isGlobal() {
				return runGlobalReview(cmd.Context(), e)
			}
			if _, shared := e.machineSite(); shared {
				return reviewRequests(cmd.Context(), e)
			}
			return runReview(cmd.Context(), e)
		},
	}
	addGlobalFlag(cmd, e)
	addSigningFlags(cmd, e)
	return cmd
}

// reviewRequests is the review of a folder that has no missions.
func reviewRequests(ctx context.Context, e *env) error {
	if !e.json {
		return runApproveWaiting(ctx, e)
	}
	pending, err := e.pending(ctx)
	if err != nil {
		return err
	}
	return e.printJSON(ui.Agenda(nil, pending))
}

func runReview(ctx context.Context, e *env) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	d, err := e.reviewDesk(ctx)
	if err != nil {
		return err
	}
	if err := d.fetch(); git.Offline(err) {
		e.warn(fmt.Errorf("this may be out of date: %w", err))
	} else if err != nil {
		return err
	}
	items, err := d.Agenda()
	switch {
	case err != nil:
		return err
	case e.json:
		return e.printJSON(items)
	case len(items) == 0:
		e.printf("Nothing needs you.\n")
		return e.printNext()
	case !e.interactive():
		for _, item := range items {
			d.Dossier(item).Print(e.stdout)
		}
		return nil
	}
	if _, err := e.person(); err != nil {
		return err
	}
	return reviewOnScreen(ctx, e, d, items)
}

// fetch brings in all that the review will show.
func (d *reviewDesk) fetch() error {
	state, err := d.fetchState(d.ctx)
	if err != nil {
		return err
	}
	if err := d.project.Book().Fetch(d.ctx); err != nil {
		return err
	}
	return d.project.FetchWork(d.ctx,
		slices.DeleteFunc(state.Work.MissionList(), (*mission.Mission).Closed)...)
}

// reviewOnScreen lands work while the person reads on, and stays until that has ended.
func reviewOnScreen(ctx context.Context, e *env, d *reviewDesk, items []ui.Item) error {
	queued, news := make(chan struct{}, 1), make(chan status.Event, 1)
	d.landed = func() { keepLatest(queued, struct{}{}) }
	var shown ledger.Work
	shown.Missions = map[mission.ID]*mission.Mission{}
	for _, item := range items {
		if item.Mission != nil {
			shown.Missions[item.Mission.ID] = item.Mission
		}
	}
	noted := map[string]bool{} // each round of landing is a new tick, with the same notes
	tell := func(event status.Event) {
		switch {
		case event.Kind != status.Note: // a note may name a branch to act on
			event.Text = ui.Titled(event.Text, shown)
		case noted[event.Text]:
			return
		default:
			noted[event.Text] = true
		}
		keepLatest(news, event)
		e.stdout.Event(event, false)
	}
	var landing errgroup.Group
	var left status.Summary
	landing.Go(func() (err error) {
		for range queued {
			if left, err = land(ctx, e, tell); err != nil {
				keepLatest(news, status.Remarking(status.Setback, "Could not land: "+err.Error()))
			}
		}
		return err
	})
	release := e.holdOutput()
	err := screen.Review{Desk: d, Items: items, News: news}.Run(ctx, e.terminal())
	d.close()
	close(queued)
	release()
	if err := cmp.Or(landing.Wait(), err); err != nil {
		return err
	}
	if len(left.Queue) > 0 { // say what holds it
		ui.Tick{Summary: status.Summary{Queue: left.Queue}}.Print(e.stdout)
	}
	return e.printNext()
}

// land works through the queue, and starts no worker.
func land(ctx context.Context, e *env, tell func(status.Event)) (status.Summary, error) {
	tick, err := e.tick(ctx, tickOptions{})
	if err != nil {
		return status.Summary{}, err
	}
	tick.QueueOnly, tick.Tell = true, tell
	return tick.Run(ctx, true)
}

// keepLatest sends a value without waiting. If the channel is full, it drops the oldest.
func keepLatest[T any](latest chan T, value T) {
	for {
		select {
		case latest <- value:
			return
		default:
		}
		select {
		case <-latest:
		default:
		}
	}
}
