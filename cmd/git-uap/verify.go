package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"git-uap/orchestrator/projects"
	"git-uap/ui"
)

func newVerifyCommand(e *env) *cobra.Command {
	verifier := projects.Verifier{Warn: e.warn}
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check every signature and rule",
		Long: `Check every entry of the ledger and of requests, trusting no cache. If this clone's
are sound, fetch and check the remote's too. The exit status is 1 if an entry is void or cannot be
judged, if a ref was rewound or has forked, if the remote has a stray ref among the requests, or if
the ledger is not the one that the policy pins.`,
		Example: `  git uap verify
  git uap verify --landings`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var err error
			if verifier.Project, err = e.project(); err != nil {
				return err
			}
			found, err := verifier.Verify(cmd.Context())
			if err != nil {
				return err
			}
			return cmp.Or(e.show(ui.Verification(found)), noUnless(found.OK))
		},
	}
	cmd.Flags().BoolVar(&verifier.Landings, "landings", false,
		"also account for each commit on the base; one that bypassed the queue is a failure")
	cmd.Flags().BoolVar(&verifier.Offline, "offline", false,
		"check only this clone, and fetch nothing")
	addJSONFlag(cmd, e)
	return cmd
}
