package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/policies"
	"git-uap/policies/guard"
	"git-uap/ui"
)

type explainOptions struct {
	profile              string
	worker, batch, rules bool
}

func newExplainCommand(e *env) *cobra.Command {
	var opts explainOptions
	cmd := &cobra.Command{
		Use:   "explain [flags] COMMAND",
		Short: "Show what the guard makes of a command",
		Long: `Judge a shell line as the hook would here, and show each part of it with its rule.
Nothing is run, written or spent. It needs no init, and outside a repository it
takes the current folder for the workspace. The exit status is 0 whatever the verdict.

With --batch, each line of standard input is a JSON object with a "command", and
each line of output is its verdict. A line may hold up to 32 MiB.`,
		Example: `  git uap explain 'make test && git push'
  git uap explain --profile disposable --worker --json 'git checkout main'
  git uap explain --batch < commands.jsonl
  git uap explain --rules`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if (opts.batch || opts.rules) == (len(args) > 0) {
				return usageError(cmd, errors.New("give a command to judge, or else --batch or --rules"))
			}
			return runExplain(e, opts, args)
		},
	}
	cmd.Flags().StringVar(&opts.profile, "profile", "",
		"the `PROFILE` to judge for: workstation or disposable (default: the policy's)")
	cmd.Flags().BoolVar(&opts.worker, "worker", false, "judge as in a mission's attempt")
	cmd.Flags().BoolVar(&opts.batch, "batch", false, "judge JSON lines from standard input")
	cmd.Flags().BoolVar(&opts.rules, "rules", false, "list the rules")
	cmd.MarkFlagsMutuallyExclusive("batch", "rules")
	completeFlag(cmd, "profile", policies.Workstation, policies.Disposable)
	addJSONFlag(cmd, e)
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return problem.Newf("%w", err).
			Hint("put the command to judge in quotes, or see `git uap explain -h`")
	})
	return cmd
}

func runExplain(e *env, opts explainOptions, args []string) error {
	judge, dir, err := e.guardHere()
	if err != nil {
		return err
	}
	judge.Worker = judge.Worker || opts.worker
	switch profile := policies.Profile(strings.ToLower(opts.profile)); profile {
	case "":
	case policies.Workstation, policies.Disposable:
		judge.Policy.Profile = profile
	default:
		return problem.Newf("there is no profile %q", opts.profile).
			Hint("use --profile workstation or --profile disposable")
	}
	switch {
	case opts.batch:
		return explainBatch(e, judge, dir)
	case opts.rules:
		return e.show(ui.Rules(judge.Rules()))
	}
	return e.show(ui.Explanation(judge.Judge(guard.Action{Command: shellLine(args), Dir: dir})))
}

// shellLine takes one argument for a line, and several for the words of one command.
func shellLine(args []string) string {
	if len(args) == 1 {
		return args[0]
	}
	return text.Command(args)
}
