package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/backlog"
)

func newMissionCloseCommand(e *env) *cobra.Command {
	var why string
	cmd := &cobra.Command{
		Use:        "close ID...",
		Short:      "Close missions that were done already, and let those after them go on",
		SuggestFor: []string{"done", "skip"},
		Long: `Close missions whose goal the base already meets. They are shown as done already, and
nothing of theirs lands. The same signature frees the missions that come after them.`,
		Example: `  git uap mission close 3f2a -m "it came with the last release"`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, prefixes []string) error {
			return runMissionClose(cmd.Context(), e, prefixes, why)
		},
	}
	addMessageFlag(cmd, &why, "how it was done, as `TEXT` for the log")
	cmd.ValidArgsFunction = e.completeMissions(nil)
	addSigningFlags(cmd, e)
	return cmd
}

func runMissionClose(ctx context.Context, e *env, prefixes []string, why string) error {
	var done, freed []*mission.Mission
	state, err := e.steer(ctx, func(state ledger.State) (entries []ledger.Entry, err error) {
		if done, err = findMissions(state.Work, prefixes); err == nil {
			entries, freed, err = backlog.CloseAsDone(state.Work, done, why)
		}
		return entries, err
	})
	if err != nil {
		return err
	}
	idOf := func(m *mission.Mission) mission.ID { return m.ID }
	return e.showSteered(state, list.Map(slices.Concat(done, freed), idOf), true)
}
