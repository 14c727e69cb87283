package actions

import (
	"context"
	"slices"
	"strings"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge/github"
	"git-uap/forge/github/api"
	"git-uap/policies"
)

// survey lists what on GitHub would get in the workflows' way. It only reads.
func survey(
	ctx context.Context, c *api.Client, policy policies.Policy,
) (found github.Diagnoses, err error) {
	if found, err = missingSecrets(ctx, c, policy.Missions); err != nil {
		return found, err
	}
	states, err := c.WorkflowStates(ctx)
	if err != nil && !api.Refused(err) {
		return found, err
	}
	for _, name := range []string{github.GateWorkflow, github.TickWorkflow, github.ScheduleWorkflow} {
		if strings.HasPrefix(states[name], "disabled") {
			found.Add("The workflow "+name+" is turned off", "run `gh workflow enable "+name+"`")
		}
	}
	obstacles, err := github.Obstacles(ctx, c, policy)
	return append(found, obstacles...), err
}

// missingSecrets names those that a job would get as empty strings.
func missingSecrets(
	ctx context.Context, c *api.Client, policy policies.Missions,
) (found github.Diagnoses, err error) {
	if len(policy.Secrets) == 0 {
		for _, client := range clients(policy) {
			found.Add(client.Name()+" has no login on Actions",
				"add "+client.KeyVariable()+" to missions.secrets, and "+runSetup)
		}
		return found, nil
	}
	list := func(path string) ([]*gh.Secret, error) {
		return api.ListIn(ctx, c, path, nil, func(page *gh.Secrets) []*gh.Secret { return page.Secrets })
	}
	stored, err := list(repositorySecrets(c))
	if api.Refused(err) {
		found.Add("This token cannot see whether secrets are stored",
			"look for "+strings.Join(policy.Secrets, ", ")+" in Settings > Secrets and variables")
		return found, nil
	}
	if err != nil {
		return nil, err
	}
	shared, err := list(c.Path("/actions/organization-secrets"))
	if err != nil && !api.Refused(err) { // a person's repository has none
		return nil, err
	}
	for _, name := range policy.Secrets {
		if !slices.ContainsFunc(slices.Concat(stored, shared), func(s *gh.Secret) bool {
			return strings.EqualFold(s.Name, name)
		}) {
			found.Add("The secret "+name+" is missing", "run `gh secret set "+name+"`")
		}
	}
	return found, nil
}

// DiagnoseRepository asks GitHub what a clone cannot show.
func DiagnoseRepository(
	ctx context.Context, c *api.Client, policy policies.Policy,
) (github.Diagnoses, error) {
	var found github.Diagnoses
	_, err := openStore(ctx, c, repositorySecrets(c))
	if err == nil { // so this token may see secrets
		var held bool
		if held, err = holdsRunnerKey(ctx, c); !held && err == nil {
			found.Add("the secret "+runnerSecret+" is missing", runSetupAsAdmin)
		}
	}
	if err != nil && !api.Refused(err) {
		return nil, err
	}
	obstacles, err := survey(ctx, c, policy)
	if found = append(found, obstacles...); len(found) == 0 && err == nil {
		found.Add("no rule, setting or missing secret on GitHub is in the way", "")
	}
	return found, err
}
