package main

import (
	"github.com/spf13/cobra"

	"git-uap/ledger/approvals"
)

func newRevokeCommand(e *env) *cobra.Command {
	var message string
	cmd := &cobra.Command{
		Use:   "revoke ID [-m TEXT]",
		Short: "Take back an unspent approval, or an allowance",
		Long: `End a grant before it is spent. Of a set, the commands that have not run are taken
back. git uap inbox --all lists grants. It also ends an allowance, by the ID that git uap
allow lists.`,
		Example: `  git uap revoke 3f2a -m "wait for the release"`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if found, err := e.revokeAllowance(cmd.Context(), args[0]); found {
				return err
			}
			return e.decide(cmd.Context(), args[0], revocation(message))
		},
	}
	cmd.ValidArgsFunction = e.completeRequests(approvals.Approved)
	addMessageFlag(cmd, &message, "the `TEXT` that the agent gets")
	addGlobalFlag(cmd, e)
	addSigningFlags(cmd, e)
	return cmd
}
