package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/forge/github/actions"
	"git-uap/internal/agentenv"
	"git-uap/internal/fspath"
	"git-uap/internal/list"
	"git-uap/orchestrator"
	"git-uap/orchestrator/plan"
	"git-uap/ui"
)

// The variables in which a job gets the outputs of its plan, and of the jobs that it settles.
const (
	planVariable    = "UAP_PLAN"
	resultsVariable = "UAP_RESULTS"
)

func newGitHubTickCommand(e *env) *cobra.Command {
	var slots actions.Slots
	cmd := &cobra.Command{
		Use:   "tick DIR [--work SLOTS] [--test SLOTS]",
		Short: "Settle a round of a workflow's jobs, and plan the next",
		Long: `Record the results that were downloaded to DIR, if UAP_RESULTS names any. Then claim
as many jobs as there are slots, pack them in DIR/out, and set the step's outputs to say which slot
runs which.`,
		Example: `  git uap github tick "$RUNNER_TEMP/uap" --work work-1 --test test-1,test-2`,
		Args:    cobra.ExactArgs(1),
		PreRunE: needActions,
		RunE: func(cmd *cobra.Command, args []string) error {
			exchange := actions.Exchange(args[0])
			return runStep(cmd, e, tickOptions{dir: exchange.Jobs()},
				func(ctx context.Context, tick *orchestrator.Tick, report *ui.Tick) error {
					return e.tickOnActions(ctx, tick, report, exchange, slots)
				})
		},
	}
	cmd.Flags().StringSliceVar(&slots.Work, "work", nil,
		"the workflow's jobs, or `SLOTS`, that can run an agent")
	cmd.Flags().StringSliceVar(&slots.Test, "test", nil, "the `SLOTS` that can run checks")
	return cmd
}

func (e *env) tickOnActions(
	ctx context.Context, tick *orchestrator.Tick, report *ui.Tick, exchange actions.Exchange,
	slots actions.Slots,
) (err error) {
	tick.Seats = &plan.Seats{Agents: len(slots.Work), Checks: len(slots.Test)}
	step := tick.Plan
	if results := os.Getenv(resultsVariable); results != "" {
		planned, err := receivePlan(exchange)
		if err == nil {
			runnerKey := []byte(os.Getenv(agentenv.RunnerKey))
			err = exchange.ReceiveResults(planned, results, runnerKey, e.warn)
		}
		if err != nil {
			return err
		}
		step = tick.SettleAndPlan
	}
	// A claim stands even if its tick failed later, so its job must still be sent.
	var stepErr error
	report.Jobs, report.Summary, stepErr = step(ctx)
	state, err := tick.Ledger.Glance()
	if err != nil {
		return errors.Join(stepErr, err)
	}
	outputs, err := exchange.SendPlan(report.Jobs, slots, tick.Signer.PublicKey(), state)
	if err == nil {
		err = setOutputs(outputs)
	}
	return errors.Join(stepErr, err)
}

func receivePlan(exchange actions.Exchange) (actions.Outputs, error) {
	planned, err := actions.ParseOutputs(os.Getenv(planVariable))
	if err != nil {
		return nil, err
	}
	return planned, exchange.ReceivePlan(planned)
}

func setOutputs(outputs actions.Outputs) error {
	var lines strings.Builder
	for _, name := range list.Keys(outputs) {
		fmt.Fprintf(&lines, "%s=%s\n", name, outputs[name])
	}
	return tellRunner("GITHUB_OUTPUT", lines.String())
}

// tellRunner adds to the file of the Actions runner that a variable names.
func tellRunner(variable, lines string) error {
	if err := fspath.Append(os.Getenv(variable), lines, 0o644); err != nil {
		return fmt.Errorf("%s: %w", variable, err)
	}
	return nil
}

func newGitHubUnpackCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "unpack DIR",
		Short: "Unpack a downloaded plan",
		Long: "Put the planned jobs in DIR/jobs, if the plan in DIR has the digest that " +
			"UAP_PLAN gives.",
		Example: `  git uap github unpack "$RUNNER_TEMP/uap"`,
		Args:    cobra.ExactArgs(1),
		PreRunE: needActions,
		RunE: func(_ *cobra.Command, args []string) error {
			_, err := receivePlan(actions.Exchange(args[0]))
			return err
		},
	}
}

func newGitHubSealCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "seal DIR JOB",
		Short: "Encrypt a job's result for its upload",
		Long: `Pack the job's folder in DIR/out, so that only the runner and the owners can read
it, and set the step's output to its digest. The redacted log lies beside it.`,
		Example: `  git uap github seal "$RUNNER_TEMP/uap" "$UAP_JOB"`,
		Args:    cobra.ExactArgs(2),
		PreRunE: needActions,
		RunE: func(_ *cobra.Command, args []string) error {
			outputs, err := actions.Exchange(args[0]).SendResult(args[1])
			if err != nil {
				return err
			}
			return setOutputs(outputs)
		},
	}
}
