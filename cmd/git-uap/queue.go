package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/gate/doubt"
	"git-uap/internal/list"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/projects"
	"git-uap/ui"
)

func newQueueCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "queue",
		Short: "Land changes only after their merge has passed",
		Long: `The merge queue runs the gate on a branch, merges it onto the base with others, tests
the result, and lands exactly the tree that passed. A tick does the work.`,
		Example: `  git uap queue add feature
  git uap tick --until-idle`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runQueueList(cmd.Context(), e, false)
		},
	}
	addJSONFlag(cmd, e)
	cmd.AddCommand(newQueueAddCommand(e), newQueueRemoveCommand(e), newQueueListCommand(e),
		newQueueFreezeCommand(e), newQueueThawCommand(e))
	return cmd
}

// queueEdit is the entries that a command signs, and what it says once they are recorded.
type queueEdit struct {
	entries []ledger.Entry
	said    []string
	next    *ui.Next
}

func (q *queueEdit) say(format string, args ...any) {
	q.said = append(q.said, fmt.Sprintf(format, args...))
}

func (q *queueEdit) sign(entry ledger.Entry, format string, args ...any) {
	q.entries = append(q.entries, entry)
	q.say(format, args...)
}

// offer lists all that the signature stands for, and then queues a change. The mission may be nil.
func (q *queueEdit) offer(offer projects.Offer, m *mission.Mission) {
	if offer.Needless != "" {
		q.say("Left out %s: %s.", offer.Name(), offer.Needless)
		return
	}
	q.entries = append(q.entries, offer.Entries()...)
	if len(offer.Protected) > 0 {
		q.say("Your signature clears %s in %s:",
			text.Count(len(offer.Protected), "protected file"), offer.Name())
		for _, f := range offer.Protected {
			q.say("  %s: %s", f.Path, f.Message)
		}
	}
	defer q.warn(offer)
	if offer.Queued {
		q.say("%s is queued already.", offer.Name())
		return
	}
	if m != nil {
		q.accept(m, offer.Name())
	}
	q.say("Queued %s at %s.", offer.Name(), offer.Head.Short())
}

// warn says what will keep an offer from landing as it is.
func (q *queueEdit) warn(offer projects.Offer) {
	if offer.Overtaken {
		q.say("Its branch has newer commits. The next tick checks those, and your signature does " +
			"not cover them.")
	}
	if len(offer.Blocked) == 0 {
		return
	}
	q.say("The queue will eject it, since the gate blocks:")
	for _, f := range offer.Blocked {
		q.say("  %s: %s", cmp.Or(f.Path, f.Commit.Short()), f.Message)
	}
	q.next = &ui.Next{
		Command: "git uap gate --head " + offer.Head.Short(), Why: "it says how to mend or waive that",
	}
}

// accept says what else speaks against a mission that is being queued under a name.
func (q *queueEdit) accept(m *mission.Mission, name string) {
	isUnlisted := func(d mission.Doubt) bool { return d.Kind != string(doubt.Protected) }
	if doubts := list.Filter(m.Doubts(), isUnlisted); len(doubts) > 0 {
		q.say("Your signature accepts %s about %s:", text.Count(len(doubts), "doubt"), name)
		for _, d := range doubts {
			q.say("  %s", d)
		}
	}
	for _, block := range m.EarlierBlocks() {
		q.say("An earlier attempt at %s was sent back for %s", name, block)
	}
}

// editQueue signs what decide makes of the newest state. With --json it prints the queue as that
// leaves it.
func editQueue(ctx context.Context, e *env, decide func(ledger.State, *queueEdit) error) error {
	var edit queueEdit
	state, err := e.steer(ctx, func(state ledger.State) ([]ledger.Entry, error) {
		edit = queueEdit{} // a lost race starts again
		err := decide(state, &edit)
		return edit.entries, err
	})
	if err != nil {
		return err
	}
	if !e.json {
		e.printf("%s\n", strings.Join(list.Map(edit.said, text.Line), "\n"))
		if edit.next != nil {
			edit.next.Print(e.stdout)
		}
		return nil
	}
	w, err := e.work(state)
	if err != nil {
		return err
	}
	return e.printJSON(ui.QueueRows(w.outlook.Queue(), nil))
}

func newQueueAddCommand(e *env) *cobra.Command {
	var priority int
	cmd := &cobra.Command{
		Use:   "add BRANCH|MISSION|PR...",
		Short: "Queue branches, missions or pull requests",
		Long: `Queue each at its present head. If the branch moves on, the queue ejects it; add it
again to queue the new head. Once the ledger is published, branches are taken from its remote.

It prints a mission's doubts and the protected files that a change touches, and your signature
accepts them. Only a change under .uap/ needs a waiver of its own.`,
		Example: `  git uap queue add feature
  git uap queue add hotfix --priority 10`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			if !cmd.Flags().Changed("priority") {
				return runQueueAdd(cmd.Context(), e, names, nil)
			}
			return runQueueAdd(cmd.Context(), e, names, &priority)
		},
	}
	cmd.Flags().IntVar(&priority, "priority", 0,
		"a higher `N` goes first; each step counts as 30 minutes of waiting")
	addSigningFlags(cmd, e)
	return cmd
}

func runQueueAdd(ctx context.Context, e *env, names []string, priority *int) error {
	project, err := e.project()
	if err != nil {
		return err
	}
	forge, err := e.forge(ctx)
	if err != nil {
		return err
	}
	next := ui.Next{Command: "git uap run", Why: "it tests the merge, and lands it"}
	if host := string(project.Host); host != "" {
		next = ui.Next{Command: "git uap queue list", Why: host + " tests it, and lands it"}
	}
	isNeeded := func(offer projects.Offer) bool { return offer.Needless == "" }
	return editQueue(ctx, e, func(state ledger.State, edit *queueEdit) error {
		offers, err := project.Offers(ctx, state, forge, names, priority)
		for _, offer := range offers {
			edit.offer(offer, state.Work.Missions[offer.Mission])
		}
		if state.Work.Queue.Freeze != nil {
			edit.say("The queue is frozen: nothing lands until `git uap queue thaw`.")
		} else if edit.next == nil && slices.ContainsFunc(offers, isNeeded) {
			edit.next = &next
		}
		return err
	})
}

func newQueueRemoveCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove BRANCH|MISSION|PR...",
		Short: "Take changes out of the queue",
		Long: "Take changes out of the queue, with any that are stacked on them. A mission " +
			"stays ready until a person queues it again.",
		Example: "  git uap queue remove feature",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			return runQueueRemove(cmd.Context(), e, names)
		},
	}
	cmd.ValidArgsFunction = e.completeQueued
	addSigningFlags(cmd, e)
	return cmd
}

func runQueueRemove(ctx context.Context, e *env, names []string) error {
	return editQueue(ctx, e, func(state ledger.State, edit *queueEdit) error {
		for _, name := range names {
			change, err := state.Work.Queue.FindChange(name)
			if err != nil {
				return err
			}
			var entry ledger.Entry = queue.Dequeue{Change: change.ID, Name: change.Name()}
			if !slices.Contains(edit.entries, entry) {
				edit.sign(entry, "Took %s out of the queue.", change.Name())
			}
		}
		return nil
	})
}

func newQueueFreezeCommand(e *env) *cobra.Command {
	var entry queue.Freeze
	cmd := &cobra.Command{
		Use:   "freeze",
		Short: "Stop all landings",
		Long: "Stop all landings, also of a batch that is being tested. Changes can still be " +
			"queued, and missions go on working.",
		Example: `  git uap queue freeze -m "cutting the release"`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return editQueue(cmd.Context(), e, func(_ ledger.State, edit *queueEdit) error {
				edit.sign(entry, "The queue is frozen until `git uap queue thaw`.")
				return nil
			})
		},
	}
	addMessageFlag(cmd, &entry.Reason, "why, as `TEXT` for whoever waits")
	addSigningFlags(cmd, e)
	return cmd
}

func newQueueThawCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "thaw",
		Short: "Let the queue go on",
		Long: "End a freeze. This also forgets failed tests and lost jobs, so a red base and " +
			"parked changes are tested again.",
		Example: "  git uap queue thaw",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return editQueue(cmd.Context(), e, func(_ ledger.State, edit *queueEdit) error {
				edit.sign(queue.Thaw{}, "The queue goes on with the next tick.")
				return nil
			})
		},
	}
	addSigningFlags(cmd, e)
	return cmd
}
