package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/orchestrator"
)

type tickOptions struct {
	parallel                  int
	dir                       string
	untilIdle, dryRun, asJSON bool
}

func newTickCommand(e *env) *cobra.Command {
	var opts tickOptions
	cmd := &cobra.Command{
		Use:   "tick [--until-idle] [--dry-run] [--parallel N]",
		Short: "Move missions and the queue forward",
		Long: `Start the workers and tests that are due, record how they ended, and land what has passed.
Ticks may run side by side, and may be stopped or killed: the next one takes up what is left.

A failed mission or an ejected change is ordinary work, and leaves the exit status 0. It is 1 if a
landing was refused, and 2 if the tick could not do its part or was interrupted.`,
		Example: `  git uap tick --until-idle
  git uap tick --until-idle --parallel 4
  git uap tick --dry-run`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runStep(cmd, e, opts, func(ctx context.Context, tick *orchestrator.Tick, report *tickReport) (err error) {
				if opts.dryRun {
					report.Summary, err = tick.DryRun(ctx)
				} else {
					report.Summary, err = tick.Run(ctx, opts.untilIdle)
				}
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&opts.untilIdle, "until-idle", false, "go on until nothing can run now")
	cmd.Flags().BoolVarP(&opts.dryRun, "dry-run", "n", false, "print what would start and why the rest is held, and change nothing")
	addParallelFlag(cmd, &opts)
	addJSONFlag(cmd, &opts.asJSON)
	cmd.AddCommand(newTickPlanCommand(e), newTickRunCommand(e), newTickSettleCommand(e))
	return cmd
}

func addParallelFlag(cmd *cobra.Command, opts *tickOptions) {
	cmd.Flags().IntVarP(&opts.parallel, "parallel", "j", 0, "run at most `N` jobs at once (default: missions.parallel workers and one queue test)")
}

// tickReport is a tick or a step as --json prints it.
type tickReport struct {
	Events []orchestrator.Event `json:"events"`
	Jobs   []orchestrator.Job   `json:"jobs"` // those that plan leaves to be run
	orchestrator.Summary
}

// runStep gives a step its tick, and prints what happens and where that leaves things.
func runStep(cmd *cobra.Command, e *env, opts tickOptions, step func(context.Context, *orchestrator.Tick, *tickReport) error) error {
	if cmd.Flags().Changed("parallel") && opts.parallel < 1 {
		return usageError(cmd, problem.Newf("--parallel takes a number from 1 up"))
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	tick, err := e.tick(ctx, opts)
	if err != nil {
		return err
	}
	report := tickReport{Events: []orchestrator.Event{}, Jobs: []orchestrator.Job{}}
	tick.Tell = func(event orchestrator.Event) {
		if report.Events = append(report.Events, event); !opts.asJSON {
			e.printEvent(event, opts.dryRun)
		}
	}
	err = step(ctx, tick, &report)
	switch {
	case report.Base == "": // it failed before it could say where things stand
	case opts.asJSON:
		return cmp.Or(printJSON(e.stdout, report), err)
	default:
		e.printSummary(report, opts.dryRun)
	}
	return err
}

// interruptible ends its context on the first signal, and lets a second one end the process.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func (e *env) tick(ctx context.Context, opts tickOptions) (*orchestrator.Tick, error) {
	project, err := e.project()
	if err != nil {
		return nil, err
	}
	tick := &orchestrator.Tick{Project: project}
	if _, err := tick.Ledger.Glance(); err != nil { // before a key is made for a clone that has no use for one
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
	tick.InstallHooks = e.installWorkerHooks
	if dir, err := keyring.Dir(); err == nil {
		tick.Keys = append(tick.Keys, dir)
	}
	if person, err := keyring.FindPerson(tick.Repo, ""); err == nil && !strings.HasPrefix(person.Source, "key::") {
		tick.Keys = append(tick.Keys, strings.TrimSuffix(person.Source, ".pub"))
	}
}

func (e *env) printEvent(event orchestrator.Event, dryRun bool) {
	line := text.Line(event.Text)
	if colour, ok := map[orchestrator.EventKind]style{orchestrator.Success: green, orchestrator.Setback: red, orchestrator.Note: yellow}[event.Kind]; ok {
		line = e.paint(colour, line)
	}
	margin := e.now().Format("15:04:05")
	if event.Kind == orchestrator.Note {
		margin = "note:"
	} else if dryRun {
		margin = "plan:"
	}
	e.printf("%s %s\n", e.paint(faint, margin), line)
	e.printTail("         ", event.Detail, 5)
}

// printSummary lists what is held. After real work it keeps to a screenful.
func (e *env) printSummary(report tickReport, whole bool) {
	type row struct {
		name string
		wait orchestrator.Wait
	}
	var rows []row
	for _, m := range report.Missions {
		if m.State != ledger.Queued {
			rows = append(rows, row{e.missionHeadline(m.Mission), m.Wait})
		}
	}
	for _, place := range report.Queue {
		rows = append(rows, row{text.Line(place.Name()) + " is " + e.paintState(ledger.Queued), place.Wait})
	}
	if len(rows) == 0 && !slices.ContainsFunc(report.Events, func(event orchestrator.Event) bool { return event.Kind != orchestrator.Note }) {
		e.printf("Nothing to do.\n")
	}
	const screenful = 8
	for i, r := range rows {
		if i == screenful && !whole {
			e.printf("And %d more; `git uap tick --dry-run` lists them all.\n", len(rows)-i)
			break
		}
		e.printf("%s\n", r.name)
		e.printWait("  ", r.wait)
	}
}
