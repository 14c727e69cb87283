package main

import (
	"github.com/spf13/cobra"

	"git-uap/cmd/git-uap/internal/setup"
	"git-uap/hooks/machinewide"
	"git-uap/internal/git"
	"git-uap/ui"
)

type uninstallOptions struct{ global, purge bool }

func newUninstallCommand(e *env) *cobra.Command {
	var opts uninstallOptions
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Take the hooks out of this clone, or of your own settings",
		Long: `Take out the hooks that init installed, and leave the settings files as init found
them. The ledger, the keys and the policy stay, so init can put the hooks back.

With --purge it also removes the clone's uap settings, its state, its refs under refs/uap and its
points of undo, once it has shown them and you agree. Branches, the policy file, the remote and
your own key stay. With --global too, it removes the machine's requests and all points of undo.`,
		Example: `  git uap uninstall
  git uap uninstall --global
  git uap uninstall --purge`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return runUninstall(e, opts) },
	}
	cmd.Flags().BoolVar(&opts.global, "global", false, "take out what init --global installed")
	cmd.Flags().BoolVar(&opts.purge, "purge", false, "remove the config, state and local refs too")
	addJSONFlag(cmd, e)
	return cmd
}

// uninstalled is the answer of uninstall.
type uninstalled struct {
	setup.HookChanges
	Purged *setup.Purge `json:"purged,omitempty"`
}

func runUninstall(e *env, opts uninstallOptions) error {
	repo, remove := &git.Repo{}, setup.UninstallGlobal
	plan := func() (setup.Purge, error) { return setup.PlanMachinePurge(e.now) }
	var err error
	if !opts.global {
		if repo, err = e.repo(); err != nil {
			return err
		}
		remove = func() (setup.HookChanges, error) { return setup.Uninstall(repo) }
		plan = func() (setup.Purge, error) { return setup.PlanPurge(repo, e.now) }
	}
	var report uninstalled
	if opts.purge {
		if report.Purged, err = agreeToPurge(e, plan); err != nil {
			return err
		}
	}
	if report.HookChanges, err = remove(); err != nil {
		return err
	}
	if report.Purged != nil {
		if err := report.Purged.Apply(); err != nil {
			return err
		}
	}
	return e.answer(report, func() { printUninstall(e, repo, report, opts) })
}

// agreeToPurge returns nil if there is nothing to lose.
func agreeToPurge(e *env, plan func() (setup.Purge, error)) (*setup.Purge, error) {
	purge, err := plan()
	if err != nil || purge.IsEmpty() {
		return nil, err
	}
	e.preview(purge)
	return &purge, e.agree("Remove all this for good?", "nothing was removed")
}

func printUninstall(e *env, repo *git.Repo, report uninstalled, opts uninstallOptions) {
	for _, change := range report.Agents {
		e.printf("Removed the hook for %s from %s\n", change.Client.Title(),
			ui.ShortPath(repo, change.Path))
	}
	for _, change := range report.Git {
		e.printf("Removed git's %s hook from %s\n", change.Hook, ui.ShortPath(repo, change.Path))
	}
	switch {
	case report.Purged != nil:
		e.printf("Removed the config, state and local refs.\n")
	case len(report.Agents)+len(report.Git) == 0:
		e.printf("No hooks were installed here.\n")
	case opts.global:
		e.printf("Requests, keys and saved work stay, as do the hooks that plain init installed.\n")
	default:
		e.printf("The ledger, the keys and the policy stay. `git uap init` puts the hooks back.\n")
	}
	if machinewide.Guarded() != nil {
		e.printf("The machine's hooks still guard this folder; " +
			"`git uap uninstall --global` takes those out.\n")
	}
}
