package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"git-uap/internal/keepawake"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/orchestrator"
	"git-uap/orchestrator/status"
	"git-uap/ui"
	"git-uap/ui/screen"
)

type runOptions struct {
	tickOptions
	file   string
	issues bool
	shift  orchestrator.Shift
}

func (o runOptions) hasBacklog() bool { return o.file != "" || o.issues }

func newRunCommand(e *env) *cobra.Command {
	var opts runOptions
	cmd := &cobra.Command{
		Use:   "run [FILE | --issues] [--until TIME] [--budget USD]",
		Short: "Hand over a backlog, and work until a person is needed",
		Long: `Show the missions that a backlog would make, take one signature, and work until
nothing can move without a person. It waits out limits and backoffs, and keeps the machine awake.
Ctrl-C loses nothing, and the same file again adds only what is new. With no file it goes on with
what is open.

A backlog is Markdown. Each unticked task is a mission, and a nested one waits for its parent:

  - [ ] Parse ISO 8601 dates
    Week dates too.
    check: go test ./date
    scope: date/**
    - [ ] Use them in the importer

A task with no check line gets the policy's queue.checks, and "after: TITLE" makes it wait for any
other task. At a terminal this is a live screen. In a pipe it prints lines, and with --json an event
on each line. The exit status is as for tick.`,
		Example: `  git uap run BACKLOG.md
  git uap run BACKLOG.md --until 07:00 --budget 20
  git uap run --issues
  git uap run BACKLOG.md --yes --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.file = strings.Join(args, "")
			if opts.file != "" && opts.issues {
				return usageError(cmd, errors.New("give a file or --issues, not both"))
			}
			if err := checkParallel(cmd, opts.tickOptions); err != nil {
				return err
			}
			return runNight(cmd.Context(), e, opts)
		},
	}
	flags := cmd.Flags()
	flags.Func("until", "stay for new work until this `TIME`, such as 07:00 or 8h, and then stop",
		func(s string) (err error) {
			opts.shift.Until, err = parseEnd(s, e.now())
			return err
		})
	flags.Func("budget", "start no attempt once this run has spent so many `USD`",
		func(s string) (err error) {
			opts.shift.Budget, err = parseDollars(s)
			return err
		})
	flags.BoolVar(&opts.issues, "issues", false,
		"take the labelled issues on GitHub as the backlog")
	flags.BoolVarP(&opts.dryRun, "dry-run", "n", false,
		"show the missions that FILE would make, and do nothing")
	addParallelFlag(cmd, &opts.tickOptions)
	addSigningFlags(cmd, e)
	return cmd
}

func parseEnd(s string, now time.Time) (time.Time, error) {
	end, err := parseUntil(s, now)
	switch {
	case err != nil:
		return end, fmt.Errorf("%w: %s", err, problem.HintOf(err))
	case !end.After(now):
		return end, errors.New("that time has passed")
	}
	return end, nil
}

var dollars = regexp.MustCompile(`^\$?(\d{0,9}\.?\d{1,6})$`)

func parseDollars(s string) (float64, error) {
	if found := dollars.FindStringSubmatch(strings.TrimSpace(s)); found != nil {
		if amount, _ := strconv.ParseFloat(found[1], 64); amount > 0 {
			return amount, nil
		}
	}
	return 0, errors.New("write an amount of US dollars above 0, such as 20 or 2.50")
}

func runNight(ctx context.Context, e *env, opts runOptions) error {
	if opts.dryRun {
		return previewBacklog(ctx, e, opts)
	}
	if err := handOver(ctx, e, opts); err != nil {
		if len(e.answers) > 0 {
			e.printf("Your answers were not saved in the policy. The next run offers them again.\n")
		}
		return err
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	tick, err := e.tick(ctx, opts.tickOptions)
	if err != nil {
		return err
	}
	defer keepawake.Keep()()
	defer attendPhone(ctx, tick.Project, e.warnUnlessOnScreen())()
	started := e.now()
	var summary status.Summary
	if e.interactive() {
		summary, err = workOnScreen(ctx, e, tick, opts.shift)
	} else {
		tick.Tell = e.tell
		summary, err = tick.Work(ctx, opts.shift)
	}
	if summary.Base == "" { // it failed before it could say where things stand
		return err
	}
	night := ui.NightOf(summary, started, e.now())
	if e.json {
		return cmp.Or(err, text.JSONEncoder(e.stdout).Encode(night))
	}
	night.Print(e.stdout)
	return cmp.Or(err, e.printNext())
}

// tell prints an event on a line of its own.
func (e *env) tell(event status.Event) {
	if e.json {
		_ = text.JSONEncoder(e.stdout).Encode(event) // the printer keeps the error
	} else {
		e.stdout.Event(event, false)
	}
}

func workOnScreen(
	ctx context.Context, e *env, tick *orchestrator.Tick, shift orchestrator.Shift,
) (summary status.Summary, err error) {
	d, err := e.reviewDesk(context.WithoutCancel(ctx))
	if err != nil {
		return summary, err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The work never waits for the screen, which may be suspended or on a stalled connection.
	summaries, events := make(chan status.Summary, 1), make(chan status.Event, screen.KeptEvents)
	tick.Show = func(summary status.Summary) { keepLatest(summaries, summary) }
	tick.Tell = func(event status.Event) {
		if keepLatest(events, event); event.Kind == status.Note {
			e.tell(event) // it is worth keeping once the screen is gone
		}
	}
	release := e.holdOutput()
	var working errgroup.Group
	working.Go(func() (err error) {
		defer close(summaries)
		summary, err = tick.Work(ctx, shift)
		return err
	})
	err = screen.Run{
		Project: nameOf(tick.Project), Started: e.now(), Until: shift.Until, Budget: shift.Budget,
		Summaries: summaries, Events: events, Stop: stop, Desk: d,
		Step: tick.LatestStep, Log: tick.LatestLog,
	}.Run(e.terminal())
	d.close()
	release()
	err = cmp.Or(working.Wait(), err)
	return summary, err
}
