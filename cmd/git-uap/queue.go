package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/internal/text"
	"git-uap/ledger"
)

func newQueueCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "queue",
		Short: "Land changes only after their merge has passed",
		Long: `The merge queue pins a head, runs the gate on it, merges it onto the base with others, tests
the result, and lands exactly the tree that passed. A tick does the work.`,
		Example: `  git uap queue add feature
  git uap tick --until-idle`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runQueueList(cmd.Context(), e, false) },
	}
	addJSONFlag(cmd, e)
	cmd.AddCommand(newQueueAddCommand(e), newQueueRemoveCommand(e), newQueueListCommand(e), newQueueFreezeCommand(e), newQueueThawCommand(e))
	return cmd
}

// queueAct is a command that signs something about the queue. With --json it prints the queue as that leaves it.
func queueAct(e *env, cmd *cobra.Command, decide func(ctx context.Context, state ledger.State, args []string) (entries []ledger.Entry, said []string, err error)) *cobra.Command {
	addSigningFlags(cmd, e)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var said []string
		state, err := e.steer(cmd.Context(), false, func(state ledger.State) (entries []ledger.Entry, err error) {
			entries, said, err = decide(cmd.Context(), state, args)
			return entries, err
		})
		if err != nil {
			return err
		}
		if e.json {
			w, err := e.work(state)
			if err != nil {
				return err
			}
			return e.printJSON(reportQueue(w, nil))
		}
		for _, line := range said {
			e.printf("%s\n", text.Line(line))
		}
		return nil
	}
	return cmd
}

func newQueueAddCommand(e *env) *cobra.Command {
	var priority int
	cmd := &cobra.Command{
		Use:   "add BRANCH|MISSION|PR...",
		Short: "Queue branches, missions or pull requests",
		Long: `Queue each at its present head. If the branch moves on, the queue ejects it; add it again to
pin the new head. Once the ledger is published, branches are taken from its remote.`,
		Example: `  git uap queue add feature
  git uap queue add hotfix --priority 10`,
		Args: cobra.MinimumNArgs(1),
	}
	cmd.Flags().IntVar(&priority, "priority", 0, "a higher `N` goes first; each step counts as 30 minutes of waiting")
	return queueAct(e, cmd, func(ctx context.Context, state ledger.State, names []string) (entries []ledger.Entry, said []string, err error) {
		project, err := e.project()
		if err != nil {
			return nil, nil, err
		}
		forge, err := e.forge(ctx)
		if err != nil {
			return nil, nil, err
		}
		var given *int
		if cmd.Flags().Changed("priority") {
			given = &priority
		}
		offers, err := project.Offers(ctx, state, forge, names, given)
		for _, offer := range offers {
			switch {
			case offer.Needless != "":
				said = append(said, "Left out "+offer.Name()+": "+offer.Needless+".")
			case offer.Queued:
				said = append(said, offer.Name()+" is queued already.")
			default:
				entries, said = append(entries, offer.Enqueue), append(said, "Queued "+offer.Name()+" at "+offer.Head.Short()+".")
			}
		}
		if state.Work.Queue.Freeze != nil {
			said = append(said, "The queue is frozen: nothing lands until `git uap queue thaw`.")
		}
		return entries, said, err
	})
}

func newQueueRemoveCommand(e *env) *cobra.Command {
	return queueAct(e, &cobra.Command{
		Use:     "remove BRANCH|MISSION|PR...",
		Short:   "Take changes out of the queue",
		Long:    "Take changes out of the queue, with any that are stacked on them. A mission stays ready until a person queues it again.",
		Example: "  git uap queue remove feature",
		Args:    cobra.MinimumNArgs(1),
	}, func(_ context.Context, state ledger.State, names []string) (entries []ledger.Entry, said []string, err error) {
		for _, name := range names {
			change, err := state.Work.Queue.FindChange(name)
			if err != nil {
				return nil, nil, err
			}
			if entry := ledger.Entry(ledger.Dequeue{Change: change.ID, Name: change.Name()}); !slices.Contains(entries, entry) {
				entries, said = append(entries, entry), append(said, "Took "+change.Name()+" out of the queue.")
			}
		}
		return entries, said, nil
	})
}

func newQueueFreezeCommand(e *env) *cobra.Command {
	var entry ledger.FreezeQueue
	cmd := &cobra.Command{
		Use:     "freeze",
		Short:   "Stop all landings",
		Long:    "Stop all landings, also of a batch that is being tested. Changes can still be queued, and missions go on working.",
		Example: `  git uap queue freeze -m "cutting the release"`,
		Args:    cobra.NoArgs,
	}
	cmd.Flags().StringVarP(&entry.Reason, "message", "m", "", "why, as `TEXT` for whoever waits")
	return queueAct(e, cmd, func(context.Context, ledger.State, []string) ([]ledger.Entry, []string, error) {
		return []ledger.Entry{entry}, []string{"The queue is frozen until `git uap queue thaw`."}, nil
	})
}

func newQueueThawCommand(e *env) *cobra.Command {
	return queueAct(e, &cobra.Command{
		Use:     "thaw",
		Short:   "Let the queue go on",
		Long:    "End a freeze. This also forgets failed tests and lost jobs, so a red base and parked changes are tested again.",
		Example: "  git uap queue thaw",
		Args:    cobra.NoArgs,
	}, func(context.Context, ledger.State, []string) ([]ledger.Entry, []string, error) {
		return []ledger.Entry{ledger.ThawQueue{}}, []string{"The queue goes on with the next tick."}, nil
	})
}
