package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"git-uap/internal/list"
	"git-uap/orchestrator"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

func addDirFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "dir", "",
		"the `DIR` that holds a folder for each job (default: .git/uap/jobs)")
}

func newTickPlanCommand(e *env) *cobra.Command {
	var opts tickOptions
	cmd := &cobra.Command{
		Use:   "plan [--dir DIR] [--parallel N]",
		Short: "Claim the jobs that are due, and write their folders",
		Long: `The first step of a tick: look at everything, record a claim for each job that can
start, and write its folder. It needs the runner's key, and runs none of the project's code.`,
		Example: "  git uap tick plan --dir jobs --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			step := func(ctx context.Context, t *orchestrator.Tick, report *ui.Tick) (err error) {
				report.Jobs, report.Summary, err = t.Plan(ctx)
				for _, job := range report.Jobs {
					t.Tell(status.Event{
						Type: status.Remark, Kind: status.Progress, Time: e.now(),
						Mission: job.Mission, Job: job.ID, Text: "Job " + string(job.ID) + " is in " + job.Dir,
					})
				}
				return err
			}
			return runStep(cmd, e, opts, step)
		},
	}
	addDirFlag(cmd, &opts.dir)
	addParallelFlag(cmd, &opts)
	addJSONFlag(cmd, e)
	return cmd
}

func newTickRunCommand(e *env) *cobra.Command {
	var opts tickOptions
	cmd := &cobra.Command{
		Use:   "run [--dir DIR] [FOLDER...]",
		Short: "Run planned jobs, with no key",
		Long: `The second step of a tick: run the jobs in the given folders, or all that have not
run, and leave each result in its folder. It needs neither a key nor a ledger, and fetches the base
from origin if the clone lacks it. A job that fails leaves the exit status 0, since that is a
result; one that could not be run makes it 2.`,
		Example: "  git uap tick run --dir jobs",
		RunE: func(cmd *cobra.Command, folders []string) error {
			return runTickRun(cmd.Context(), e, opts, folders)
		},
	}
	addDirFlag(cmd, &opts.dir)
	addJSONFlag(cmd, e)
	return cmd
}

func runTickRun(ctx context.Context, e *env, opts tickOptions, folders []string) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	repo, err := e.repo()
	if err != nil {
		return err
	}
	tick := &orchestrator.Tick{Project: projects.Project{Repo: repo}, Dir: opts.dir}
	e.equip(tick)
	if !e.json {
		tick.Tell = func(event status.Event) { e.stdout.Event(event, false) }
	}
	ran, err := tick.RunJobs(ctx, folders...)
	if err != nil && len(ran) == 0 {
		return err
	}
	return cmp.Or(err, e.answer(list.OrEmpty(ran), func() {
		if len(ran) == 0 {
			e.printf("No job is waiting to run.\n")
		}
	}))
}

func newTickSettleCommand(e *env) *cobra.Command {
	var opts tickOptions
	var final bool
	cmd := &cobra.Command{
		Use:   "settle [--dir DIR] [--final]",
		Short: "Record the jobs' results, and land what has passed",
		Long: `The last step of a tick: read each result as untrusted input, record it if its claim
still stands, and land what has passed. It needs the runner's key, and runs none of the project's
code.`,
		Example: "  git uap tick settle --dir jobs --final",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			step := func(ctx context.Context, t *orchestrator.Tick, report *ui.Tick) (err error) {
				report.Summary, err = t.Settle(ctx, final)
				return err
			}
			return runStep(cmd, e, opts, step)
		},
	}
	addDirFlag(cmd, &opts.dir)
	cmd.Flags().BoolVar(&final, "final", false,
		"record a job that has no result as lost, without waiting for it")
	addJSONFlag(cmd, e)
	return cmd
}
