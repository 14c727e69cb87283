package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/internal/problem"
)

// buildSteps are the commands that a build tag adds for scripts/build.sh. No user gets them.
var buildSteps []*cobra.Command

func newRootCommand(e *env) *cobra.Command {
	root := &cobra.Command{
		Use:   "git-uap",
		Short: "Leave coding agents unattended in a repository",
		Long: `Leave coding agents unattended in a repository. Hand over a backlog at night, and
review proven work in the morning. By day, hooks save what an agent could destroy, and ask you
about the rest.

With no command, git uap says where you stand and what to do next.
The exit status is 0 for yes, 1 for no, and 2 if the command could not tell.`,
		Example: `  git uap init
  git uap run BACKLOG.md
  git uap review`,
		RunE:          func(*cobra.Command, []string) error { return runHome(e) },
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "git uap"},
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(e.stdin)
	root.SetOut(e.stdout)
	root.SetErr(e.stderr)
	root.PersistentFlags().BoolVarP(&e.yes, "yes", "y", false, "do not ask for confirmation")
	root.SetFlagErrorFunc(usageError)
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Start here",
		newInitCommand(e), newRunCommand(e), newReviewCommand(e), newStatusCommand(e),
		newUndoCommand(e))
	group("Steer the work",
		newMissionCommand(e), newQueueCommand(e), newTickCommand(e), newGateCommand(e),
		newWaiveCommand(e))
	group("Decide what agents may do",
		newInboxCommand(e), newApproveCommand(e), newDenyCommand(e), newRevokeCommand(e),
		newPhoneCommand(e), newAllowCommand(e), newStatsCommand(e), newExplainCommand(e),
		newLeadCommand(e))
	group("Share and audit",
		newSyncCommand(e), newPrincipalCommand(e), newGitHubCommand(e), newLogCommand(e),
		newVerifyCommand(e))
	group("Look after the installation", newDoctorCommand(e), newUpgradeCommand(e),
		newUninstallCommand(e))
	group("For agents and their clients", newRequestCommand(e), newWaitCommand(e),
		newHookCommand(e))
	root.AddCommand(newCompletionCommand(e))
	root.AddCommand(buildSteps...)
	checkHelpTopics(root)
	for _, cmd := range root.Commands() {
		explainMisuse(cmd)
	}
	return root
}

// checkHelpTopics makes help on a command that does not exist an error.
func checkHelpTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Example = "  git uap help mission create"
	help.Args = func(_ *cobra.Command, topic []string) error {
		if _, rest, err := root.Find(topic); err != nil || len(rest) > 0 {
			return fmt.Errorf("there is no command %q", strings.Join(topic, " "))
		}
		return nil
	}
}

// explainMisuse gives wrong arguments and flags that exclude each other a hint.
// Left alone, cobra answers an unknown subcommand with help and status 0.
func explainMisuse(cmd *cobra.Command) {
	if !cmd.Runnable() {
		cmd.Args = cobra.NoArgs
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	checkArgs := cmd.Args
	if checkArgs == nil {
		checkArgs = cobra.ArbitraryArgs
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		wrongArgs := reword(checkArgs(cmd, args), cmd, args)
		if err := cmp.Or(wrongArgs, cmd.ValidateFlagGroups()); err != nil {
			return usageError(cmd, fmt.Errorf("%w\nusage: %s", err, cmd.UseLine()))
		}
		return nil
	}
	for _, sub := range cmd.Commands() {
		explainMisuse(sub)
	}
}

// reword makes cobra's complaint about some arguments plainer, and suggests a subcommand.
func reword(complaint error, cmd *cobra.Command, args []string) error {
	if complaint == nil {
		return nil
	}
	if len(args) == 0 {
		return errors.New("an argument is missing")
	}
	cmd.SuggestionsMinimumDistance = 2
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("%w; did you mean %s?", complaint, strings.Join(near, " or "))
	}
	return complaint
}

// nestedCommands are what people mean by some verbs, which no likeness of spelling would find.
var nestedCommands = map[string]string{
	"land": "queue add", "revert": "mission revert", "drop": "mission cancel",
	"cancel": "mission cancel", "retry": "mission retry", "close": "mission close",
}

func unknownCommand(root *cobra.Command, args []string, complaint error) error {
	if len(args) > 0 && nestedCommands[args[0]] != "" {
		return problem.Newf("there is no command %q", args[0]).
			Hint("did you mean `git uap %s ID`?", nestedCommands[args[0]])
	}
	return usageError(root, errors.New(strings.TrimSpace(complaint.Error())))
}

func usageError(cmd *cobra.Command, err error) error {
	return problem.Newf("%w", err).Hint("see `%s -h`", cmd.CommandPath())
}
