package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/gate"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ui"
)

type waiveOptions struct {
	changeFlags
	reason string
}

// waiveReport leaves out the findings that were waived before.
type waiveReport struct {
	Waived []mission.FindingRef `json:"waived"`
}

func newWaiveCommand(e *env) *cobra.Command {
	var opts waiveOptions
	cmd := &cobra.Command{
		Use:   "waive FINDING... -m REASON",
		Short: "Accept findings of the gate, as a person",
		Long: `Sign a waiver for findings that git uap gate reported, after which they only warn.
Choose the change with the same flags as for gate. A waiver survives a rebase. It ends when the
content that was waived changes, or when its signer is removed.`,
		Example: `  git uap waive 3f2a9c1d -m "the feature was withdrawn"
  git uap waive 3f2a 77b0 --base main --head feature -m "reviewed" --yes`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, ids []string) error {
			return runWaive(cmd.Context(), e, ids, opts)
		},
	}
	opts.addTo(cmd)
	addMessageFlag(cmd, &opts.reason, "the `REASON`, which the ledger keeps")
	addSigningFlags(cmd, e)
	return cmd
}

func runWaive(ctx context.Context, e *env, ids []string, opts waiveOptions) error {
	entry := ledger.Waive{Reason: opts.reason}
	if len(ids) == 0 || entry.Reason == "" {
		return problem.Newf("a waiver needs a finding and a reason").
			Hint("`git uap gate` prints the command for each finding")
	}
	writer, err := e.asPerson()
	if err != nil {
		return err
	}
	findings, err := findingsToWaive(e, ids, opts.changeFlags)
	if err != nil {
		return err
	}
	if len(findings) == 0 {
		return e.answer(waiveReport{[]mission.FindingRef{}}, func() {
			e.printf("Already waived.\n")
		})
	}
	e.preview(ui.Findings(findings))
	if err := e.confirm("Waive " + text.Count(len(findings), "finding") + "?"); err != nil {
		return err
	}
	for _, f := range findings {
		entry.Findings = append(entry.Findings, mission.FindingRef{
			ID: f.ID, Check: string(f.Check), Path: f.Path,
		})
	}
	if _, err := writer.Append(ctx, entry); err != nil {
		return err
	}
	defer e.wakeTick(ctx)
	return e.answer(waiveReport{entry.Findings}, func() {
		e.printf("Waived %s.\n", text.Count(len(findings), "finding"))
	})
}

// findingsToWaive judges the change afresh, so that the person signs for what is there now.
func findingsToWaive(e *env, ids []string, which changeFlags) ([]gate.Finding, error) {
	report, err := which.judge(e)
	if err != nil {
		return nil, err
	}
	findings, err := report.Select(ids)
	// pre-commit prints the same command for an amend.
	if err != nil && which.staged && !which.amend {
		which.amend = true
		return findingsToWaive(e, ids, which)
	}
	return slices.DeleteFunc(findings, func(f gate.Finding) bool { return f.Waiver != nil }), err
}
