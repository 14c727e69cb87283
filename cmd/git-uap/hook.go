package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"git-uap/hooks"
)

func newHookCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer a call from an agent client or from git",
		Long: `Answer a call from an agent client or from git. The hooks that init installs run these commands.
To see what the guard makes of a command, use explain.`,
		Example: `  git uap hook claude <payload.json`,
		// Help and status 0 would be a pass to a client whose hook is misspelt.
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(cmd, errors.New("name the hook"))
			}
			return usageError(cmd, fmt.Errorf("there is no hook named %q", args[0]))
		},
	}
	for _, client := range hooks.Clients() {
		cmd.AddCommand(newAgentHookCommand(e, client))
	}
	cmd.AddCommand(newGitHookCommands(e)...)
	cmd.AddCommand(newPreReceiveCommand(e))
	return cmd
}

func newAgentHookCommand(e *env, client hooks.Client) *cobra.Command {
	var ifInstalled bool
	cmd := &cobra.Command{
		Use:   string(client),
		Short: "Judge a tool call of " + client.Title(),
		Long: "Judge the tool call on standard input, and reply as " + client.Title() + ` expects.
A call that passes gets no reply. One that needs approval files a request, or spends its grant.`,
		Example: "  git uap hook " + string(client) + " <payload.json",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return runAgentHook(cmd.Context(), e, client, ifInstalled) },
	}
	cmd.Flags().BoolVar(&ifInstalled, "if-installed", false, "do nothing in a clone that has not run init")
	return cmd
}

// installedHook recognises the arguments that installed hooks pass. Those come with every
// tool call of every agent, so they skip building the command tree.
func installedHook(args []string) (client hooks.Client, ifInstalled, ok bool) {
	ifInstalled = len(args) == 3 && args[2] == "--if-installed"
	if len(args) != 2 && !ifInstalled || args[0] != "hook" {
		return "", false, false
	}
	client = hooks.Client(args[1])
	return client, ifInstalled, slices.Contains(hooks.Clients(), client)
}

func runAgentHook(ctx context.Context, e *env, client hooks.Client, ifInstalled bool) error {
	dir, _ := os.Getwd() // the agent may have deleted it; the payload names a folder too
	hook := hooks.AgentHook{
		Client: client, IfInstalled: ifInstalled,
		Dir: dir, Getenv: os.Getenv, Now: e.now, Exit: func() { os.Exit(exitYes) },
	}
	return hook.Answer(ctx, e.stdin, e.stdout)
}
