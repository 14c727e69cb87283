package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"

	"github.com/spf13/cobra"

	"git-uap/forge/github/actions"
	"git-uap/forge/github/api"
	"git-uap/internal/agentenv"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ui"
)

func needActions(*cobra.Command, []string) error {
	if !onActions() {
		return problem.Newf("this is a step of a workflow, and only runs on GitHub Actions").
			Hint("see `git uap github setup -h`")
	}
	return nil
}

func newGitHubGateCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "gate",
		Short: "Judge the pull request of a workflow's event",
		Long: `Run the gate on the pull request or merge group in GITHUB_EVENT_PATH, with the
base's policy, the ledger's waivers and the reviews of that head. It writes annotations and a step
summary, and needs only a token that reads. The exit status is that of git uap gate.`,
		Example: "  git uap github gate",
		Args:    cobra.NoArgs,
		PreRunE: needActions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runGitHubGate(cmd.Context(), e)
		},
	}
}

func runGitHubGate(ctx context.Context, e *env) error {
	repo, err := e.repo()
	if err != nil {
		return err
	}
	event, err := os.ReadFile(os.Getenv("GITHUB_EVENT_PATH"))
	if err != nil {
		return problem.Newf("GITHUB_EVENT_PATH names no event: %w", err).
			Hint("outside a pull request's workflow, run `git uap gate`")
	}
	client, err := api.NewClient(ctx, repo, "origin")
	if err != nil {
		return err
	}
	judged, err := actions.Gate(ctx, client, repo, event)
	if err != nil {
		e.stopCommands()
		return err
	}
	return cmp.Or(e.annotate(judged), noUnless(len(judged.Blocking()) == 0))
}

// stopCommands keeps the runner from obeying the log, before a change's own words are printed
// there.
func (e *env) stopCommands() (resume func()) {
	fence := rand.Text()
	e.printf("::stop-commands::%s\n", fence)
	return func() { e.printf("::%s::\n", fence) }
}

// annotate prints a report on Actions, marks its findings in the diff, and adds it to the step's
// summary.
func (e *env) annotate(judged actions.Judgement) error {
	resume := e.stopCommands()
	ui.Gate(judged.Report).Print(e.stdout)
	resume()
	e.printf("%s", judged.Annotations())
	const summary = "GITHUB_STEP_SUMMARY"
	if os.Getenv(summary) == "" {
		return nil
	}
	return tellRunner(summary, judged.StepSummary())
}

func newGitHubJoinCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "join",
		Short: "Make a workflow's checkout ready for a tick",
		Long: `Fetch the ledger that the policy pins, and let git use the GITHUB_TOKEN of whichever
step has one. The token itself is stored nowhere.`,
		Example: "  git uap github join",
		Args:    cobra.NoArgs,
		PreRunE: needActions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runGitHubJoin(cmd.Context(), e)
		},
	}
}

func runGitHubJoin(ctx context.Context, e *env) error {
	project, err := e.project()
	switch {
	case err != nil:
		return err
	// Any writer could then put a ledger of their own in its place.
	case project.Policy.Ledger == "":
		return problem.Newf("the policy on this branch pins no ledger").
			Hint("commit the .uap/policy.yaml that `git uap init` wrote")
	case os.Getenv(agentenv.RunnerKey) == "":
		return problem.Newf("the secret %s is not set", agentenv.RunnerKey).
			Hint("run `git uap github setup` with an administrator's token")
	}
	state, err := actions.Join(ctx, project.Repo, project.Ledger)
	if err == nil {
		e.printf("Verified the ledger: %s.\n", text.Count(state.Position, "entry"))
	}
	return err
}
