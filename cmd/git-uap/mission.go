package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/internal/list"
	"git-uap/ledger/mission"
	"git-uap/ui"
)

func newMissionCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mission",
		Short: "Give agents work that has to prove itself done",
		Long: `A mission is a goal with the commands that show when it is reached. A tick gives it
to a worker in a clone of its own, checks the result, and lands it through the merge queue.`,
		Example: `  git uap mission create "Parse dates in ISO 8601" --check "go test ./date"
  git uap mission list`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runMissionList(cmd.Context(), e, false)
		},
	}
	addJSONFlag(cmd, e)
	cmd.AddCommand(
		newMissionCreateCommand(e), newMissionListCommand(e), newMissionShowCommand(e),
		newMissionDiffCommand(e), newMissionLogsCommand(e), newMissionConfirmCommand(e),
		newMissionRevertCommand(e), newMissionReplanCommand(e), newMissionPauseCommand(e),
		newMissionResumeCommand(e), newMissionRetryCommand(e), newMissionCloseCommand(e),
		newMissionCancelCommand(e))
	return cmd
}

func newMissionListCommand(e *env) *cobra.Command {
	var open bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the missions, and what each waits for",
		Long:  "List the missions, oldest first, each with its state and what it waits for.",
		Example: `  git uap mission list --open
  git uap mission list --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runMissionList(cmd.Context(), e, open)
		},
	}
	cmd.Flags().BoolVar(&open, "open", false,
		"leave out those that are delivered, reverted or cancelled")
	addJSONFlag(cmd, e)
	return cmd
}

func runMissionList(ctx context.Context, e *env, open bool) error {
	w, err := e.newestWork(ctx)
	if err != nil {
		return err
	}
	missions := slices.DeleteFunc(w.MissionList(), func(m *mission.Mission) bool {
		return open && m.Closed()
	})
	return e.show(ui.Missions(list.Map(missions, w.view)))
}
