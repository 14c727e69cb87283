package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"git-uap/internal/problem"
	"git-uap/internal/sleep"
	"git-uap/ledger/mission"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/runner"
	"git-uap/ui"
)

type logsOptions struct{ follow, all bool }

func newMissionLogsCommand(e *env) *cobra.Command {
	var opts logsOptions
	cmd := &cobra.Command{
		Use:   "logs ID [-f] [--all]",
		Short: "Show what a mission's agent did, step by step",
		Long: `Show the steps of a mission's latest attempt, and the output of the checks that
followed it. A log stays for a week, in the clone where its job ran.`,
		Example: `  git uap mission logs 3f2a
  git uap mission logs 3f2a -f`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runMissionLogs(cmd.Context(), e, args[0], opts)
		},
	}
	cmd.Flags().BoolVarP(&opts.follow, "follow", "f", false, "keep printing until the work stops")
	cmd.Flags().BoolVar(&opts.all, "all", false, "show the earlier attempts too")
	cmd.ValidArgsFunction = e.completeMissions(nil)
	return cmd
}

func runMissionLogs(ctx context.Context, e *env, prefix string, opts logsOptions) error {
	w, m, err := e.findMission(ctx, prefix)
	if err != nil {
		return err
	}
	project := w.project
	logs := project.LogsOf(w.Work, m)
	shown := map[mission.ClaimID]bool{}
	for _, log := range logs {
		shown[log.Job] = !opts.all && log.Attempt < logs[len(logs)-1].Attempt
	}
	if len(logs) == 0 && !opts.follow {
		return problem.Refusef("no worker has started on mission %s", m.ID).
			Hint("wait for one with `git uap mission logs %s -f`", m.ID)
	}
	for {
		for _, log := range project.LogsOf(w.Work, m) {
			if !shown[log.Job] {
				shown[log.Job] = true
				if err := printLog(ctx, e, log, opts.follow); err != nil {
					return err
				}
			}
		}
		atWork := m.State() == mission.Pending || m.State() == mission.Running
		if !opts.follow || !atWork {
			return nil
		}
		if w, err = nextWork(ctx, e, project); err != nil {
			return err
		}
		m = w.Missions[m.ID]
	}
}

// nextWork asks no remote, since only a tick in this clone leaves logs here.
func nextWork(ctx context.Context, e *env, project projects.Project) (work, error) {
	if err := sleep.For(ctx, time.Second); err != nil {
		return work{}, err
	}
	state, err := project.Ledger.Read()
	if err != nil {
		return work{}, err
	}
	return e.work(state)
}

func printLog(ctx context.Context, e *env, log projects.Log, follow bool) error {
	e.printf("%s\n", e.stdout.Paint(ui.Bold, fmt.Sprintf("── %s ──", log.Title)))
	if log.Dir == "" {
		e.printf("Its log is not in this clone. It ran on %s.\n", log.Runner)
		return nil
	}
	steps := e.stdout.Steps()
	defer steps.Close()
	if follow {
		return runner.Follow(ctx, log.Dir, steps)
	}
	return runner.CopyLog(log.Dir, steps)
}
