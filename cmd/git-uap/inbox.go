package main

import (
	"context"

	"github.com/spf13/cobra"

	"git-uap/ledger/approvals"
)

type inboxOptions struct{ watch, all bool }

func newInboxCommand(e *env) *cobra.Command {
	var opts inboxOptions
	cmd := &cobra.Command{
		Use:   "inbox",
		Short: "Show the requests that wait for a decision",
		Long: `Show each waiting request whole: its commands, folder, requester, rule, reason and time left.

With --watch it stays open, and one key decides each request as it comes. Meanwhile hooks hold a
stopped call, so an approved one goes on by itself. With no terminal, --watch only prints requests.`,
		Example: `  git uap inbox
  git uap inbox --watch
  git uap inbox --all --json   # closed requests too, with who decided them`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runInbox(cmd.Context(), e, opts) },
	}
	cmd.Flags().BoolVarP(&opts.watch, "watch", "w", false, "stay open, and decide with one key")
	cmd.Flags().BoolVar(&opts.all, "all", false, "show approved and closed requests too")
	cmd.MarkFlagsMutuallyExclusive("watch", "all")
	addSigningFlags(cmd, e)
	return cmd
}

func runInbox(ctx context.Context, e *env, opts inboxOptions) error {
	book, err := e.book()
	if err != nil {
		return err
	}
	if opts.watch {
		return runWatch(ctx, e, book)
	}
	if err := e.catchUp(ctx, book); err != nil {
		return err
	}
	list := book.Pending
	if opts.all {
		list = book.History
	}
	requests, err := list()
	if err != nil {
		return err
	}
	return e.printInbox(requests)
}

func (e *env) printInbox(requests []approvals.Request) error {
	if e.json {
		return e.printJSON(mapped(requests, reportRequest))
	}
	var waiting []approvals.ID
	for _, r := range requests {
		e.printf("%s\n", e.card(r))
		if r.Status == approvals.Pending {
			waiting = append(waiting, r.ID)
		}
	}
	switch len(waiting) {
	case 0:
		e.printf("No request is waiting.\n")
	case 1:
		e.printf("Decide it with `git uap approve %s` or `git uap deny %[1]s -m TEXT`.\n", waiting[0])
	default:
		e.printf("%d are waiting. Decide each with `git uap approve ID` or `git uap deny ID -m TEXT`.\n", len(waiting))
	}
	return nil
}
