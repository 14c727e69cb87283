package main

import (
	"context"

	"github.com/spf13/cobra"

	"git-uap/orchestrator/projects"
	"git-uap/ui"
)

func newMissionShowCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Show a mission's terms and attempts",
		Long: `Show a mission's terms, each attempt with the end of its log, the evidence, the
gate's findings, and what it waits for now.`,
		Example: "  git uap mission show 3f2a",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runMissionShow(cmd.Context(), e, args[0])
		},
	}
	cmd.ValidArgsFunction = e.completeMissions(nil)
	addJSONFlag(cmd, e)
	return cmd
}

func runMissionShow(ctx context.Context, e *env, prefix string) error {
	w, m, err := e.findMission(ctx, prefix)
	if err != nil {
		return err
	}
	branch, err := w.project.BranchOf(m)
	if err != nil {
		return err
	}
	repo := w.project.Repo
	m = projects.WithOutput(repo, m)
	return e.show(ui.Story{Mission: w.view(m), Whole: m, Place: branch, Repo: repo})
}
