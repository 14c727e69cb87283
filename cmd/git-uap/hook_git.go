package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"git-uap/gate"
	githook "git-uap/hooks/git"
	"git-uap/hooks/install/githooks"
	"git-uap/hooks/machinewide"
	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/ui"
)

func newGitHookCommands(e *env) []*cobra.Command {
	var global bool
	commands := []*cobra.Command{{
		Use:   string(githooks.PreCommit),
		Short: "Check what git is about to commit",
		Long: `Run the gate on what git is about to commit. Secrets and hygiene findings stop the
commit; the rest only warn, since work in progress is allowed to be unfinished.`,
		Example: `  git uap hook pre-commit`,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return e.runGitHook(global, githook.Hook.PreCommit)
		},
	}, {
		Use:   string(githooks.PrePush) + " REMOTE [URL]",
		Short: "Check what git is about to push",
		Long: `Run the gate on the commits that a push would send, reading git's list of refs from
standard input. Secrets and hygiene findings stop the push. So does an agent's push that nobody has
approved, and one that would publish an unshared request.`,
		Example: `  git uap hook pre-push origin <refs.txt`,
		Args:    cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return e.runGitHook(global, func(hook githook.Hook) error {
				var push githook.Push
				var err error
				switch {
				case len(args) > 0:
					push, err = githook.ReadPush(args[0], e.stdin)
				case os.Getenv("PRE_COMMIT_REMOTE_NAME") != "":
					push, err = githook.FrameworkPush(hook.Repo, os.Getenv)
				default:
					const missing = "the remote is missing: pass on the arguments that git gives the hook"
					err = usageError(cmd, errors.New(missing))
				}
				if err != nil {
					return err
				}
				return hook.PrePush(cmd.Context(), push)
			})
		},
	}}
	for _, cmd := range commands {
		cmd.Flags().BoolVar(&global, "global", false,
			"answer as the hook that init --global installs")
	}
	return commands
}

func (e *env) runGitHook(global bool, run func(githook.Hook) error) error {
	if reply := githooks.ProbeReply(); reply != "" {
		return problem.Refusef("%s", reply)
	}
	repo, err := e.repo()
	if err != nil && global { // git has opened it, so it is of a kind that we cannot read
		withoutHint := err.Error()
		e.warn(errors.New("git uap did not search this for secrets: " + withoutHint))
		return nil
	}
	if err != nil {
		return err
	}
	show := func(report gate.Report) error { return e.showToHook(repo, report) }
	return run(githook.Hook{Repo: repo, Global: global, Judge: judgeIn, Show: show, Now: e.now})
}

func (e *env) showToHook(repo *git.Repo, report gate.Report) error {
	if machinewide.Guarded() != nil && !machinewide.KeepsOwn(repo) { // so no ledger takes a waiver
		ui.Findings(report.Findings).Print(e.stderr)
		return problem.Refusef("this would put a secret into git's history").
			Hint("take it out; if it is no secret, a person can skip this once with --no-verify")
	}
	if found := report.Findings; len(found) == 1 && found[0].IsPolicyChange() && !inAgentsShell() {
		e.stderr.Printf("git uap: this %s, as a person may. It is protected from agents.\n",
			found[0].Message)
		return nil
	}
	ui.Gate(report).Print(e.stderr)
	return noUnless(len(report.Blocking()) == 0)
}
