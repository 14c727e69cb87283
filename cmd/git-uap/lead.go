package main

import (
	"context"

	"github.com/spf13/cobra"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ui"
)

func newLeadCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lead",
		Short: "Show or choose who decides routine requests",
		Long: `The lead is an enrolled agent or person who decides routine requests while people
are away. It never decides a human-only request, one of its own or of those who handed it the post,
one from a key that is not enrolled, or a command that a person denied in the last day.`,
		Example: `  git uap lead
  git uap lead set night-shift --until 08:00`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runLead(cmd.Context(), e) },
	}
	addJSONFlag(cmd, e)
	cmd.AddCommand(newLeadSetCommand(e), newLeadClearCommand(e))
	return cmd
}

func newLeadSetCommand(e *env) *cobra.Command {
	var until string
	cmd := &cobra.Command{
		Use:   "set NAME [--until TIME]",
		Short: "Appoint the lead, or hand the post on",
		Long: "An owner appoints the lead. The lead may hand the post on with the same " +
			"deadline, and so loses it.",
		Example: `  git uap lead set night-shift --until 08:00
  git uap lead set night-shift --until 2d`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			entry := ledger.SetLead{Name: args[0]}
			if cmd.Flags().Changed("until") {
				end, err := parseUntil(until, e.now())
				if err != nil {
					return err
				}
				entry.Until = end.UTC()
			}
			return changeLead(cmd.Context(), e, entry)
		},
	}
	cmd.ValidArgsFunction = e.completePrincipals
	cmd.Flags().StringVar(&until, "until", "",
		"the `TIME` when the post ends, such as 8h, 07:30 or 2027-01-04T09:00:00Z")
	addSigningFlags(cmd, e)
	return cmd
}

func newLeadClearCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "clear",
		Short: "Have no lead",
		Long: "An owner empties the post, or the lead steps down. What the lead approved and " +
			"nobody has spent ends with it.",
		Example: "  git uap lead clear",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return changeLead(cmd.Context(), e, ledger.ClearLead{})
		},
	}
	addSigningFlags(cmd, e)
	return cmd
}

func runLead(ctx context.Context, e *env) error {
	state, err := e.fetchState(ctx)
	if git.Offline(err) {
		return problem.Newf("could not read the ledger, so the lead is not known: %w", err).
			Hint("`git uap status` shows what this clone last saw")
	}
	if err != nil {
		return err
	}
	return e.show(ui.LeadOf(state.Authority, e.now()))
}

func changeLead(ctx context.Context, e *env, entry ledger.Entry) error {
	writer, err := e.writer(e.personOrLead)
	if err != nil {
		return err
	}
	state, err := writer.Append(ctx, entry)
	if err != nil {
		return err
	}
	return e.show(ui.LeadOf(state.Authority, e.now()))
}
