package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"git-uap/forge"
	"git-uap/forge/github"
	"git-uap/forge/github/actions"
	"git-uap/forge/github/api"
	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/ledger"
	"git-uap/orchestrator/status"
)

// github returns nil unless the checkout is set up and its ledger is published to GitHub.
func (e *env) github(ctx context.Context) (*github.Forge, error) {
	project, err := e.project()
	if err != nil {
		return nil, err
	}
	if has, err := actions.HasWorkflows(project.Repo); !has {
		return nil, err
	}
	remote, err := project.Ledger.Remote()
	if err != nil || remote == "" {
		return nil, err
	}
	client, err := api.NewClient(ctx, project.Repo, remote)
	if errors.Is(err, api.ErrNoAddress) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &github.Forge{
		Client: client, Repo: project.Repo, Ledger: project.Ledger, Policy: project.Policy,
		Signer: keyring.Runner, Relay: onActions(), LogURL: runURL(), Warn: e.warn,
	}, nil
}

// hostOf says who runs the ticks. That only words hints, so a fault is left for a tick to name.
func hostOf(repo *git.Repo, l *ledger.Ledger) status.Host {
	if has, _ := actions.HasWorkflows(repo); !has {
		return ""
	}
	if remote, _ := l.Remote(); remote == "" {
		return ""
	}
	return "GitHub Actions"
}

// issueReader needs neither setup nor a published ledger.
func (e *env) issueReader(ctx context.Context) (github.IssueReader, error) {
	project, err := e.project()
	if err != nil {
		return github.IssueReader{}, err
	}
	remote, err := project.Ledger.ChooseRemote("")
	if err != nil {
		return github.IssueReader{}, err
	}
	client, err := api.NewClient(ctx, project.Repo, remote)
	reader := github.IssueReader{Client: client, Policy: project.Policy, Unread: e.yes, Warn: e.warn}
	return reader, err
}

func onActions() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

// runURL returns the page of the workflow's run, or "" outside one.
func runURL() string {
	if !onActions() || os.Getenv("GITHUB_RUN_ID") == "" {
		return ""
	}
	return os.ExpandEnv("$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID")
}

// forge returns the host of this repository's pull requests, or nil if it has none.
// On Actions a missing token is a fault, since the run would pass and have heard nobody.
func (e *env) forge(ctx context.Context) (forge.Forge, error) {
	forge, err := e.github(ctx)
	if errors.Is(err, api.ErrNoToken) && !onActions() {
		return nil, nil
	}
	if forge == nil {
		return nil, err
	}
	return forge, nil
}

// wakeTick asks for a tick after a write, where ticks run on Actions. The write stands either way.
func (e *env) wakeTick(ctx context.Context) {
	forge, err := e.github(ctx)
	if forge != nil {
		err = forge.Wake(ctx)
	}
	if err != nil {
		e.warn(fmt.Errorf("that is recorded, and waits for the next scheduled tick, since none "+
			"could be started: %w", err))
	}
}
