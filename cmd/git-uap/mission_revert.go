package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
)

func newMissionRevertCommand(e *env) *cobra.Command {
	var revert mission.Revert
	cmd := &cobra.Command{
		Use:   "revert ID... -m WHY [--reopen]",
		Short: "Take delivered work out of the base",
		Long: `Take delivered work out again, through the queue. Each revert is a mission that the
next tick makes, tests and lands, with no worker. It must pass queue.checks, and the checks of the
delivered missions that were built on the work. Open missions that were built on it wait, and say
why.`,
		Example: `  git uap mission revert 3f2a -m "it breaks login on Safari"
  git uap mission revert 3f2a -m "dates must stay in UTC" --reopen`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, prefixes []string) error {
			if revert.Reason == "" {
				return usageError(cmd, errors.New("say why with -m TEXT"))
			}
			return runMissionRevert(cmd.Context(), e, revert, prefixes)
		},
	}
	addMessageFlag(cmd, &revert.Reason, "`WHY`, for the log and the commit")
	cmd.Flags().BoolVar(&revert.Reopen, "reopen", false, "then give the mission back to a worker")
	cmd.ValidArgsFunction = e.completeMissions(nil)
	addSigningFlags(cmd, e)
	return cmd
}

func runMissionRevert(ctx context.Context, e *env, revert mission.Revert, prefixes []string) error {
	var made []mission.ID
	state, err := e.steer(ctx, func(state ledger.State) ([]ledger.Entry, error) {
		if err := state.Format.Need(2, "reverting a mission"); err != nil {
			return nil, err
		}
		missions, err := findMissions(state.Work, prefixes)
		if err != nil {
			return nil, err
		}
		made = nil
		inOrder := topFirst(state.Work.Board, missions)
		return list.Map(inOrder, func(m *mission.Mission) ledger.Entry {
			revert.ID, revert.Mission = mission.NewID(), m.ID
			made = append(made, revert.ID)
			return revert
		}), nil
	})
	if err != nil {
		return err
	}
	warnOfWhatStays(e, state.Work.Board, made)
	return e.showSteered(state, made, false)
}

// warnOfWhatStays names delivered work that was built on the reverted, since its checks may pass
// without that, as those of a page that describes it do.
func warnOfWhatStays(e *env, board mission.Board, reverts []mission.ID) {
	var staying []*mission.Mission
	for _, id := range reverts {
		for _, above := range board.BuiltOn(board.Missions[board.Missions[id].Reverts.Mission]) {
			if above.Stage == mission.Delivered && board.RevertOf(above) == nil {
				staying = list.AppendNew(staying, above)
			}
		}
	}
	for _, m := range staying {
		e.warn(problem.Newf("mission %s was built on that work, and stays: %s", m.ID,
			text.Line(m.Title())).Hint("git uap mission revert %s -m WHY", m.ID))
	}
}

// topFirst puts each mission before those that it was built on, which always bear more than it.
func topFirst(board mission.Board, missions []*mission.Mission) []*mission.Mission {
	return slices.SortedStableFunc(slices.Values(missions), func(a, b *mission.Mission) int {
		return cmp.Or(cmp.Compare(len(board.BuiltOn(a)), len(board.BuiltOn(b))),
			b.Since.Compare(a.Since))
	})
}
