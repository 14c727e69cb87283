package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ui"
)

// missionAct is a command that signs something about the missions that its arguments name.
type missionAct struct {
	// applies chooses the missions for --all. A command without it has no such flag.
	applies func(*mission.Mission) bool
	entries entriesFor
	// proposerMay lets an agent do it, to a mission that it proposed and nobody has confirmed.
	proposerMay bool

	all bool
}

func (a *missionAct) command(e *env, cmd *cobra.Command) *cobra.Command {
	if a.applies != nil {
		cmd.Flags().BoolVar(&a.all, "all", false, "take every mission that this applies to")
	}
	addSigningFlags(cmd, e)
	cmd.ValidArgsFunction = e.completeMissions(a.applies)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case a.all && len(args) > 0:
			return usageError(cmd, errors.New("give ids or --all, and not both"))
		case !a.all && len(args) == 0:
			const unnamed = "name the missions by id; `git uap mission list` shows them"
			return usageError(cmd, errors.New(unnamed))
		}
		return a.run(cmd.Context(), e, args)
	}
	return cmd
}

func (a *missionAct) run(ctx context.Context, e *env, prefixes []string) error {
	state, err := e.fetchState(ctx)
	if err != nil {
		return err
	}
	missions, err := findMissions(state.Work, prefixes)
	if err != nil {
		return err
	}
	if a.all { // so there are no prefixes
		missions = list.Filter(state.Work.MissionList(), a.applies)
	}
	if len(missions) > 0 {
		entries, err := a.entries(state, missions)
		if err != nil {
			return err
		}
		asAgent := a.proposerMay && inAgentsShell()
		if state, err = e.steerOrPropose(ctx, asAgent, entries...); err != nil {
			return err
		}
	}
	ids := list.Map(missions, func(m *mission.Mission) mission.ID { return m.ID })
	return e.showSteered(state, ids, a.all)
}

// entriesFor returns what to sign about some missions.
type entriesFor func(ledger.State, []*mission.Mission) ([]ledger.Entry, error)

// each makes one entry for each mission.
func each(entry func(id mission.ID) ledger.Entry) entriesFor {
	return func(_ ledger.State, missions []*mission.Mission) ([]ledger.Entry, error) {
		return list.Map(missions, func(m *mission.Mission) ledger.Entry { return entry(m.ID) }), nil
	}
}

func newMissionConfirmCommand(e *env) *cobra.Command {
	act := &missionAct{
		applies: func(m *mission.Mission) bool { return m.Stage == mission.Proposed },
	}
	act.entries = func(_ ledger.State, missions []*mission.Mission) ([]ledger.Entry, error) {
		var entry mission.Confirm
		for _, m := range missions {
			if m.Stage != mission.Proposed {
				return nil, problem.Refusef("mission %s %s, and only a proposed one needs "+
					"confirming", m.ID, m.State().Phrase())
			}
			entry.Seen = append(entry.Seen, mission.Revision{Mission: m.ID, Number: m.Revision})
			e.preview(ui.Terms{ID: m.ID, Terms: m.Terms})
		}
		question := "Sign " + text.Count(len(missions), "mission") + "?"
		return []ledger.Entry{entry}, e.confirm(question + " Ticks will run these commands.")
	}
	return act.command(e, &cobra.Command{
		Use:   "confirm ID... | --all",
		Short: "Sign the terms of proposed missions",
		Long: "Show the terms of proposed missions and sign them, all with one signature. " +
			"Until then no tick touches them.",
		Example: `  git uap mission confirm 3f2a
  git uap mission confirm --all`,
	})
}

func newMissionPauseCommand(e *env) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:   "pause ID... | --all",
		Short: "Stop missions where they are",
		Long: "Stop missions until they are resumed. A running worker is stopped and its work " +
			"kept; a queued change keeps its place.",
		Example: `  git uap mission pause 3f2a -m "waiting for the API design"
  git uap mission pause --all`,
	}
	addMessageFlag(cmd, &reason, "why, as `TEXT` for the log")
	return (&missionAct{
		applies: func(m *mission.Mission) bool {
			stopped := []mission.State{
				mission.Proposed, mission.Paused, mission.Blocked, mission.Failed,
			}
			return !m.Closed() && !slices.Contains(stopped, m.State())
		},
		entries: each(func(id mission.ID) ledger.Entry {
			return mission.Pause{Mission: id, Reason: reason}
		}),
	}).command(e, cmd)
}

func newMissionResumeCommand(e *env) *cobra.Command {
	return (&missionAct{
		applies: func(m *mission.Mission) bool { return m.State() == mission.Paused },
		entries: each(func(id mission.ID) ledger.Entry { return mission.Resume{Mission: id} }),
	}).command(e, &cobra.Command{
		Use:   "resume ID... | --all",
		Short: "Let paused missions go on",
		Long:  "Let paused missions go on from where they were.",
		Example: `  git uap mission resume 3f2a
  git uap mission resume --all`,
	})
}

func newMissionRetryCommand(e *env) *cobra.Command {
	var retry mission.Retry
	cmd := &cobra.Command{
		Use:        "retry ID... | --all",
		Short:      "Give missions new budgets and another attempt",
		SuggestFor: []string{"send-back", "answer"},
		Long: `Give missions new budgets and another attempt, with no backoff. The attempt goes on
from the work so far, unless --fresh starts it from the base. With -m it also answers a worker's
question, or sends back work that is ready. It ends the wait for a limited or signed-out worker.`,
		Example: `  git uap mission retry 3f2a -m "use the parser in internal/date"
  git uap mission retry 9c1e -m "yes, in UTC"
  git uap mission retry 3f2a --fresh`,
	}
	cmd.Flags().BoolVar(&retry.Fresh, "fresh", false, "start again from the base")
	addMessageFlag(cmd, &retry.Note, "`TEXT` for the worker's next brief")
	return (&missionAct{
		applies: func(m *mission.Mission) bool { return m.State() == mission.Failed },
		entries: func(_ ledger.State, missions []*mission.Mission) ([]ledger.Entry, error) {
			return list.Map(missions, func(m *mission.Mission) ledger.Entry {
				retry.Mission = m.ID
				return retry
			}), warnOfOwnChecks(e, missions)
		},
	}).command(e, cmd)
}

// warnOfOwnChecks is for a person who has corrected the policy's check, and so expects a retry to
// use that. A mission keeps the checks that were signed.
func warnOfOwnChecks(e *env, missions []*mission.Mission) error {
	project, err := e.project()
	if err != nil || len(project.Policy.Queue.Checks) == 0 {
		return err
	}
	for _, m := range missions {
		evidence := m.CurrentEvidence()
		if m.Stage != mission.Failed || evidence == nil || evidence.Failed == "" {
			continue
		}
		if !slices.Contains(project.Policy.Queue.Checks, evidence.Failed) {
			e.warn(problem.Newf("mission %s keeps the check that it failed, `%s`, which is not "+
				"the policy's", m.ID, evidence.Failed).
				Hint("to change it, `git uap mission replan %s --check COMMAND`", m.ID))
		}
	}
	return nil
}

func newMissionCancelCommand(e *env) *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use:        "cancel ID...",
		Short:      "Drop missions for good",
		SuggestFor: []string{"drop", "delete", "rm"},
		Long: "Drop missions for good. A running worker is stopped, a queued change is " +
			"taken out, and the branch stays. The missions that come after them wait, so use " +
			"`mission close` for a task that was done already.",
		Example: `  git uap mission cancel 3f2a -m "we no longer want it"`,
	}
	addMessageFlag(cmd, &reason, "why, as `TEXT` for the log")
	return (&missionAct{
		proposerMay: true,
		entries: each(func(id mission.ID) ledger.Entry {
			return mission.Cancel{Mission: id, Reason: reason}
		}),
	}).command(e, cmd)
}
