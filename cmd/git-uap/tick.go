package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/hooks/client"
	"git-uap/hooks/install"
	"git-uap/hooks/install/githooks"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/list"
	"git-uap/orchestrator"
	"git-uap/orchestrator/status"
	"git-uap/ui"
)

type tickOptions struct {
	parallel          int
	dir               string
	untilIdle, dryRun bool
}

func newTickCommand(e *env) *cobra.Command {
	var opts tickOptions
	cmd := &cobra.Command{
		Use:   "tick [--until-idle] [--dry-run] [--parallel N]",
		Short: "Move missions and the queue forward",
		Long: `Start the workers and tests that are due, record how they ended, and land what has
passed. Ticks may run side by side, and may be stopped or killed: the next one takes up what is
left.

A failed mission or an ejected change is ordinary work, and leaves the exit status 0. It is 1 if a
landing was refused, and 2 if the tick could not do its part or was interrupted.`,
		Example: `  git uap tick --until-idle
  git uap tick --until-idle --parallel 4
  git uap tick --dry-run`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			step := func(ctx context.Context, t *orchestrator.Tick, report *ui.Tick) (err error) {
				if opts.dryRun {
					report.Summary, err = t.DryRun(ctx)
				} else {
					defer attendPhone(ctx, t.Project, e.warn)()
					report.Summary, err = t.Run(ctx, opts.untilIdle)
				}
				return err
			}
			return runStep(cmd, e, opts, step)
		},
	}
	cmd.Flags().BoolVar(&opts.untilIdle, "until-idle", false, "go on until nothing can run now")
	cmd.Flags().BoolVarP(&opts.dryRun, "dry-run", "n", false,
		"print what would start and why the rest is held, and change nothing")
	addParallelFlag(cmd, &opts)
	addJSONFlag(cmd, e)
	cmd.AddCommand(newTickPlanCommand(e), newTickRunCommand(e), newTickSettleCommand(e))
	return cmd
}

func addParallelFlag(cmd *cobra.Command, opts *tickOptions) {
	cmd.Flags().IntVarP(&opts.parallel, "parallel", "j", 0,
		"run at most `N` jobs at once (default: missions.parallel workers and one queue test)")
}

func checkParallel(cmd *cobra.Command, opts tickOptions) error {
	if cmd.Flags().Changed("parallel") && opts.parallel < 1 {
		return usageError(cmd, errors.New("--parallel takes a number from 1 up"))
	}
	return nil
}

// runStep gives a step its tick, and prints what happens and where that leaves things.
func runStep(
	cmd *cobra.Command, e *env, opts tickOptions,
	step func(context.Context, *orchestrator.Tick, *ui.Tick) error,
) error {
	if err := checkParallel(cmd, opts); err != nil {
		return err
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	tick, err := e.tick(ctx, opts)
	if err != nil {
		return err
	}
	report := ui.Tick{Events: []status.Event{}, Jobs: []status.Job{}, DryRun: opts.dryRun}
	tick.Tell = func(event status.Event) {
		report.Events = append(report.Events, event)
		if !e.json {
			e.stdout.Event(event, opts.dryRun)
		}
	}
	err = step(ctx, tick, &report)
	if report.Base == "" { // it failed before it could say where things stand
		return err
	}
	return cmp.Or(e.show(report), err)
}

func (e *env) tick(ctx context.Context, opts tickOptions) (*orchestrator.Tick, error) {
	project, err := e.project()
	if err != nil {
		return nil, err
	}
	tick := &orchestrator.Tick{Project: project}
	// This comes before a key is made, since a clone with no ledger has no use for one.
	if _, err := tick.Ledger.Glance(); err != nil {
		return nil, err
	}
	if !opts.dryRun {
		if tick.Signer, err = keyring.Runner(); err != nil {
			return nil, err
		}
	}
	if opts.dir != "" {
		if tick.Dir, err = filepath.Abs(opts.dir); err != nil {
			return nil, err
		}
	}
	if tick.Forge, err = e.forge(ctx); err != nil {
		return nil, err
	}
	tick.Parallel = opts.parallel
	e.equip(tick)
	return tick, nil
}

// equip gives a tick what running jobs takes. A key that cannot be found needs no hiding.
func (e *env) equip(tick *orchestrator.Tick) {
	tick.InstallHooks = installWorkerHooks
	if dir, err := keyring.Dir(); err == nil {
		tick.Keys = append(tick.Keys, dir)
	}
	const usual = ""
	for _, key := range list.AppendNew([]string{usual}, e.key) {
		person, err := keyring.FindPerson(tick.Repo, key)
		if err == nil && !strings.HasPrefix(person.Source, "key::") {
			tick.Keys = append(tick.Keys, person.File())
		}
	}
}

// installWorkerHooks sets up a worker's clone for one client, or for all if the worker could start
// any.
func installWorkerHooks(clone *git.Repo, name string) error {
	clients := client.Names()
	if name != "" {
		clients = []client.Name{client.Name(name)}
	}
	if err := install.ForWorker(clone, clients...); err != nil {
		return err
	}
	if name != "" { // or it would spend its attempt on calls that are all denied
		if err := install.CheckProgram(context.Background(), clone, version); err != nil {
			return err
		}
	}
	return githooks.InstallForWorker(clone)
}
