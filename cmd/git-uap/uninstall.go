package main

import (
	"github.com/spf13/cobra"

	"git-uap/hooks"
	"git-uap/hooks/githooks"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
)

func newUninstallCommand(e *env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Take the hooks out of this clone",
		Long: `Take out the hooks that init installed, and leave the settings files as init found them.
The ledger, the keys and the policy stay, so init can put the hooks back.`,
		Example: `  git uap uninstall`,
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return runUninstall(e) },
	}
	addJSONFlag(cmd, e)
	return cmd
}

func runUninstall(e *env) error {
	repo, err := e.repo()
	if err != nil {
		return err
	}
	if err := keyring.RefuseAgent(); err != nil {
		return err
	}
	var report hookChanges
	if report.Git, err = githooks.Uninstall(repo); err != nil {
		return err
	}
	if report.Agents, err = hooks.UninstallClients(repo); err != nil {
		return err
	}
	return e.answer(report, func() { printUninstall(e, repo, report) })
}

func printUninstall(e *env, repo *git.Repo, report hookChanges) {
	for _, change := range report.Agents {
		e.printf("Removed the hook for %s from %s\n", change.Client.Title(), shownPath(repo, change.Path))
	}
	for _, change := range report.Git {
		e.printf("Removed git's %s hook from %s\n", change.Hook, shownPath(repo, change.Path))
	}
	if len(report.Agents)+len(report.Git) == 0 {
		e.printf("No hooks were installed here.\n")
	} else {
		e.printf("The ledger, the keys and the policy stay. `git uap init` puts the hooks back.\n")
	}
}
