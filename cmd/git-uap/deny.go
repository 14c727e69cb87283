package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"git-uap/internal/text"
	"git-uap/ledger/approvals"
	"git-uap/ui"
)

func newDenyCommand(e *env) *cobra.Command {
	var message string
	var all bool
	cmd := &cobra.Command{
		Use:   "deny (ID | --all) [-m TEXT]",
		Short: "Close a request, and tell the agent why",
		Long: `Close a waiting request. The agent gets the message from its held call, from git uap
wait, or when it next tries. For a day after a person's denial, the lead cannot approve the same
command. With --all it shows all that waits in this repository, asks, and denies each.`,
		Example: `  git uap deny 3f2a -m "open a pull request instead"
  git uap deny --all --global`,
		Args: func(cmd *cobra.Command, args []string) error {
			if all {
				return cobra.ExactArgs(0)(cmd, args)
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if all {
				return denyAll(cmd.Context(), e, denial(message))
			}
			return e.decide(cmd.Context(), args[0], denial(message))
		},
	}
	cmd.ValidArgsFunction = e.completeRequests(approvals.Pending)
	addMessageFlag(cmd, &message, "the `TEXT` that the agent gets")
	cmd.Flags().BoolVar(&all, "all", false, "deny every request that waits")
	addGlobalFlag(cmd, e)
	addSigningFlags(cmd, e)
	return cmd
}

// denyAll goes on past a request that cannot be denied. With no terminal it does not ask, since
// deny never does, and a no lets nothing run.
func denyAll(ctx context.Context, e *env, deny decision) error {
	all, fault := e.waitingHere(ctx)
	if len(all) == 0 {
		return showDespite(e, ui.Inbox{}, 0, fault)
	}
	if e.willAsk() {
		for _, w := range all {
			e.preview(ui.CardOf(w.Request))
		}
		if err := e.confirm("Deny " + text.Count(len(all), "request") + "?"); err != nil {
			return err
		}
	}
	denied := ui.Inbox{}
	for _, w := range all {
		r, err := w.place.sign(ctx, string(w.ID), deny)
		if err != nil {
			fault = errors.Join(fault, fmt.Errorf("request %s: %w", w.ID, err))
			continue
		}
		denied = append(denied, ui.CardOf(r))
	}
	return errors.Join(fault, e.answer(denied, func() {
		for _, card := range denied {
			ui.Decided{Card: card}.Print(e.stdout)
		}
	}))
}
