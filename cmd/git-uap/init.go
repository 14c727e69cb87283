package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-uap/hooks"
	"git-uap/hooks/githooks"
	"git-uap/internal/git"
	"git-uap/internal/text"
	"git-uap/policies"
)

type initOptions struct {
	name    string
	agents  []string
	replace bool
}

func newInitCommand(e *env) *cobra.Command {
	var opts initOptions
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Set this clone up: keys, ledger, policy and hooks",
		Long: `Set this clone up. init finds or makes your key, starts the ledger or fetches the one that the
policy pins, writes .uap/policy.yaml, and installs hooks for git and for the agent clients in use.
It asks nothing and pushes nothing, and a second run changes nothing.`,
		Example: `  git uap init
  git uap init --agents claude,codex --key ~/.ssh/id_ed25519`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runInit(cmd.Context(), e, opts) },
	}
	addKeyFlag(cmd, e)
	cmd.Flags().StringVar(&opts.name, "name", "", "your `NAME` in the ledger (default: from user.email)")
	cmd.Flags().StringSliceVar(&opts.agents, "agents", nil,
		"install hooks for these `CLIENTS`: claude, codex, gemini, copilot, cursor, opencode, pi, or none (default: those in use)")
	cmd.Flags().BoolVar(&opts.replace, "replace", false, "start a new ledger in place of one whose keys are lost")
	completeFlag(cmd, "agents", hooks.Clients()...)
	addJSONFlag(cmd, e)
	return cmd
}

// initReport is what init found and did.
type initReport struct {
	enrolment
	hookChanges
}

type hookChanges struct {
	Agents []hooks.Change    `json:"agents"`
	Git    []githooks.Change `json:"git_hooks"`
}

func runInit(ctx context.Context, e *env, opts initOptions) error {
	repo, err := e.checkout()
	if err != nil {
		return err
	}
	clients, err := chooseClients(repo, opts.agents)
	if err != nil {
		return err
	}
	plan, err := hooks.PlanClients(repo, clients)
	if err != nil {
		return err
	}
	report := initReport{hookChanges: hookChanges{Agents: plan.Changes}}
	if report.enrolment, err = e.enrol(ctx, opts.name, opts.replace); err != nil {
		return err
	}
	if err := plan.Apply(); err != nil {
		return err
	}
	if report.Git, err = githooks.Install(repo); err != nil {
		return err
	}
	return e.answer(report, func() { printInit(e, repo, report) })
}

// chooseClients reads --agents.
func chooseClients(repo *git.Repo, names []string) ([]hooks.Client, error) {
	if len(names) == 0 {
		return hooks.DefaultClients(repo)
	}
	var clients []hooks.Client
	for _, name := range names {
		if word := strings.TrimSpace(name); word == "" || strings.EqualFold(word, "none") {
			continue
		}
		client, err := hooks.ParseClient(name)
		if err != nil {
			return nil, err
		}
		clients = append(clients, client)
	}
	return clients, nil
}

func printInit(e *env, repo *git.Repo, r initReport) {
	if r.KeyMade {
		e.printf("Made a key for you, with no passphrase: %s\n", text.Line(r.Key))
	}
	switch {
	case r.Started:
		e.printf("Started the ledger %s; you own it as %s, signing with %s\n", r.Ledger.Short(), r.Name, text.Line(r.Key))
	case r.JoinedFrom != "":
		e.printf("Fetched the ledger %s from %s\n", r.Ledger.Short(), text.Line(r.JoinedFrom))
	}
	if r.PolicyWrote {
		e.printf("Wrote %s; commit it\n", policies.Path)
	}
	var clients []hooks.Client
	changed := r.Started || r.JoinedFrom != "" || r.PolicyWrote
	for _, change := range r.Agents {
		if !slices.Contains(clients, change.Client) {
			clients = append(clients, change.Client)
		}
		if !change.Changed {
			continue
		}
		changed = true
		e.printf("Installed the hook for %s in %s", change.Client.Title(), shownPath(repo, change.Path))
		if change.Tracked {
			e.printf(" (tracked, and safe to commit: it acts only where init has run)")
		}
		e.printf("\n")
	}
	changed = printGitChanges(e, repo, r.Git) || changed
	if !changed {
		e.printf("Already set up: the ledger is %s, and you sign as %s with %s\n", r.Ledger.Short(), r.Name, text.Line(r.Key))
	}
	for _, client := range clients {
		if step := client.Pending(repo); step != "" {
			e.printf("%s %s\n", e.paint(yellow, "To do for "+client.Title()+":"), text.Line(step))
		}
	}
	if len(r.ToEnrol) > 0 {
		e.printf("To count beyond this clone, ask an owner to run:\n  %s\n", strings.Join(r.ToEnrol, "\n  "))
	}
	if changed {
		e.printf("Nothing was pushed. `git uap doctor` says which protections hold here.\n")
	}
}

// shownPath is short for a path in this worktree, and whole for any other.
func shownPath(repo *git.Repo, path string) string {
	if relative, err := filepath.Rel(repo.Worktree, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return text.Line(path)
}

// printGitChanges reports what init did to the git hooks.
func printGitChanges(e *env, repo *git.Repo, changes []githooks.Change) (changed bool) {
	for _, change := range changes {
		if change.Changed {
			changed = true
			e.printf("Installed git's %s hook in %s", change.Hook, shownPath(repo, change.Path))
			if change.Shared {
				e.printf(" (safe to commit: it acts only where init has run)")
			}
			e.printf("\n")
		}
		if change.Pending != "" {
			e.printf("%s %s\n", e.paint(yellow, fmt.Sprintf("To do for %s:", change.Hook)), text.Line(change.Pending))
		}
	}
	return changed
}
