package main

import (
	"context"

	"github.com/spf13/cobra"

	"git-uap/internal/list"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

func newQueueListCommand(e *env) *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the queue, and what it ejected",
		Long: "List the queued changes in their order, with what each waits for, and then " +
			"those that were ejected in the last day.",
		Example: `  git uap queue list
  git uap queue list --all --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runQueueList(cmd.Context(), e, all)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false,
		"also list the last 100 changes that landed, were ejected or were removed")
	addJSONFlag(cmd, e)
	return cmd
}

func runQueueList(ctx context.Context, e *env, all bool) error {
	w, err := e.newestWork(ctx)
	if err != nil {
		return err
	}
	var left []*queue.Change
	if all {
		left = list.Newest(w.Queue.Left, len(w.Queue.Left))
	} else if !e.json {
		left = status.Ejected(w.Queue, e.now())
	}
	for i, change := range left {
		left[i] = new(*change)
		left[i].Detail = projects.DetailWithOutput(w.project.Repo, change.Detail)
	}
	return e.show(ui.Queue{Rows: ui.QueueRows(w.outlook.Queue(), left), Freeze: w.Queue.Freeze})
}
