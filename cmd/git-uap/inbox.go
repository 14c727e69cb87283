package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/ledger/approvals"
	"git-uap/ui"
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
		return runWatch(ctx, e)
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
	return historyOf(book)
}

// historyOf returns all of a book's requests, each with where it came from.
func historyOf(book *approvals.Book) ([]approvals.Request, error) {
	all, err := book.History()
	for i, r := range all {
		all[i].Origin = book.OriginOf(r)
	}
	return all, err
}
