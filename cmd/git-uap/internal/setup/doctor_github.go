package setup

import (
	"context"
	"errors"

	"git-uap/forge/github"
	"git-uap/forge/github/actions"
	"git-uap/forge/github/api"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/orchestrator/projects"
)

// checkGitHub says nothing in a repository without the workflows, and asks GitHub nothing.
func (d *Doctor) checkGitHub(ctx context.Context, project projects.Project) {
	has, err := actions.HasWorkflows(d.Repo)
	if d.failed("workflows", err) || !has {
		return
	}
	found, err := actions.DiagnoseWorkflows(d.Repo, project.Policy)
	if !d.failed("workflows", err) {
		d.adopt("workflows", found)
	}
	state, err := project.Ledger.Glance()
	// The ledger's own check says that there is none.
	if !errors.Is(err, ledger.ErrNoLedger) && !d.failed("github", err) {
		d.adopt("github", actions.DiagnoseConnection(state))
		d.askGitHub(ctx, project)
	}
}

// askGitHub only warns if it gets no answer, since the clone is no worse for that.
func (d *Doctor) askGitHub(ctx context.Context, project projects.Project) {
	remote, err := project.Ledger.Remote()
	if d.failed("github", err) || remote == "" {
		return
	}
	var found github.Diagnoses
	client, err := api.NewClient(ctx, d.Repo, remote)
	if err == nil {
		found, err = actions.DiagnoseRepository(ctx, client, project.Policy)
	}
	d.adopt("github", found)
	if err != nil && !errors.Is(err, api.ErrNoAddress) {
		d.warn("github", "its rules and secrets were not checked: "+err.Error(),
			problem.HintOf(err))
	}
}

func (d *Doctor) adopt(check string, diagnoses github.Diagnoses) {
	for _, found := range diagnoses {
		switch {
		case found.Broken:
			d.fail(check, found.Detail, found.Fix)
		case found.Fix != "":
			d.warn(check, found.Detail, found.Fix)
		default:
			d.ok(check, "%s", found.Detail)
		}
	}
}
