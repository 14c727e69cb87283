package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/hooks/machine"
	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/ledger/mission"
	"git-uap/ui"
	"git-uap/ui/screen"
)

type inboxOptions struct{ watch, all bool }

func newInboxCommand(e *env) *cobra.Command {
	var opts inboxOptions
	cmd := &cobra.Command{
		Use:   "inbox",
		Short: "Show the requests that wait for a decision",
		Long: `Show each waiting request whole: its commands, folder, requester, rule, reason and
time left.

With --watch it stays open, and one key decides each request as it comes. Meanwhile hooks hold a
stopped call, so an approved one goes on by itself. With no terminal, --watch only prints
requests.`,
		Example: `  git uap inbox
  git uap inbox --watch --global
  git uap inbox --all --json   # closed requests too, with who decided them`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runInbox(cmd.Context(), e, opts)
		},
	}
	cmd.Flags().BoolVarP(&opts.watch, "watch", "w", false, "stay open, and decide with one key")
	cmd.Flags().BoolVar(&opts.all, "all", false, "show approved and closed requests too")
	cmd.MarkFlagsMutuallyExclusive("watch", "all")
	addGlobalFlag(cmd, e)
	addSigningFlags(cmd, e)
	return cmd
}

func runInbox(ctx context.Context, e *env, opts inboxOptions) error {
	switch {
	case opts.watch && e.isGlobal():
		return runGlobalWatch(ctx, e)
	case opts.watch:
		book, err := e.book()
		if err != nil {
			return err
		}
		return runWatch(ctx, e, book)
	case opts.all:
		history := func(place *env) ([]approvals.Request, error) { return place.history(ctx) }
		all, err := gather(e, history)
		slices.SortStableFunc(all, func(a, b approvals.Request) int {
			return a.Asked.Compare(b.Asked)
		})
		return showDespite(e, e.inboxOf(all), len(all), err)
	}
	all, err := e.allWaiting(ctx)
	return showDespite(e, e.inboxOf(requestsOf(all)), len(all), err)
}

func (e *env) inboxOf(requests []approvals.Request) ui.View {
	inbox := ui.InboxOf(requests)
	if e.global {
		return ui.GlobalInbox(inbox)
	}
	return inbox
}

func (e *env) history(ctx context.Context) ([]approvals.Request, error) {
	book, err := e.book()
	if err == nil && e.site == nil {
		err = e.catchUp(ctx, book)
	}
	if err != nil {
		return nil, err
	}
	all, err := book.History()
	for i, r := range all {
		all[i].Origin = book.OriginOf(r)
	}
	return all, err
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
	if home := machine.SetUp(); home != nil {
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

func runWatch(ctx context.Context, e *env, book *approvals.Book) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	if _, err := book.Pending(); err != nil {
		return err
	}
	leave, err := book.Attend()
	if err != nil {
		return err
	}
	defer leave()
	project, err := e.desk()
	if err != nil {
		return err
	}
	defer attendPhone(ctx, project, e.warnUnlessOnScreen())()
	if !e.interactive() {
		return streamRequests(e, book.Watch(ctx))
	}
	if _, err := e.personOrLead(); err != nil { // before a call is held for someone who cannot decide
		return err
	}
	return screen.Watch{Sightings: book.Watch(ctx), Decider: e.onScreen(ctx)}.Run(ctx, e.terminal())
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
