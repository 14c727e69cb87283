package actions

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"net/http"
	"slices"

	gh "github.com/google/go-github/v62/github"
	"golang.org/x/crypto/nacl/box"

	"git-uap/forge/github/api"
	"git-uap/internal/agentenv"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger"
)

const (
	runnerName   = "github-actions"
	runnerSecret = agentenv.RunnerKey
	environment  = "git-uap"
)

// secretStore is the repository's secrets, or an environment's.
type secretStore struct {
	path string
	seal *gh.PublicKey
}

func openStore(ctx context.Context, c *api.Client, path string) (secretStore, error) {
	seal, err := api.Get[gh.PublicKey](ctx, c, path+"/public-key")
	return secretStore{path, seal}, err
}

func environmentSecrets(c *api.Client) string {
	return c.Path("/environments/%s/secrets", environment)
}

func repositorySecrets(c *api.Client) string { return c.Path("/actions/secrets") }

// holdsRunnerKey is false also if the token may not look.
func holdsRunnerKey(ctx context.Context, c *api.Client) (bool, error) {
	for _, store := range []string{environmentSecrets(c), repositorySecrets(c)} {
		if _, err := api.Get[gh.Secret](ctx, c, store+"/"+runnerSecret); !api.Refused(err) {
			return err == nil, err
		}
	}
	return false, nil
}

// enrolRunner makes a key that is never on this machine's disk.
func (m *connecting) enrolRunner(ctx context.Context) error {
	old, enrolled := m.state.ByName(runnerName)
	if enrolled && old.Role != ledger.Runner {
		return problem.Refusef("the name %s is taken by a principal that is no runner", runnerName).
			Hint("see `git uap principal list`")
	}
	if enrolled && !m.Rotate {
		if held, err := holdsRunnerKey(ctx, m.Client); held || err != nil {
			return err
		}
	}
	store, err := m.chooseStore(ctx)
	if api.Refused(err) {
		m.leave("Run this again with an administrator's token, "+
			"to see that the runner is enrolled and its key is stored: %v.", err)
		return nil
	}
	if err != nil {
		return err
	}
	if err := m.replaceKey(ctx, store, enrolled); err != nil {
		return err
	}
	if store.path == environmentSecrets(m.Client) {
		m.did("Enrolled the runner %s. Its key is a secret of the environment %s.",
			runnerName, environment)
		return nil
	}
	m.did("Enrolled the runner %s. Its key is the repository secret %s.", runnerName, runnerSecret)
	m.leave("This repository can have no environment secret, so any writer's workflow can read " +
		"the runner's key. Give agents no token that can push workflows.")
	return nil
}

// chooseStore prefers the environment, which not every plan has.
func (m *connecting) chooseStore(ctx context.Context) (store secretStore, err error) {
	if m.freePlan { // GitHub may store the secret there, and then give it to no job
		return openStore(ctx, m.Client, repositorySecrets(m.Client))
	}
	if err = m.guardEnvironment(ctx); err == nil {
		store, err = openStore(ctx, m.Client, environmentSecrets(m.Client))
	}
	if api.Refused(err) {
		return openStore(ctx, m.Client, repositorySecrets(m.Client))
	}
	return store, err
}

// guardEnvironment lets the default branch's workflows into the environment, and reports any
// others that are let in.
func (m *connecting) guardEnvironment(ctx context.Context) error {
	c, branch := m.Client, m.settings.GetDefaultBranch()
	path := c.Path("/environments/%s", environment)
	byName := gh.BranchPolicy{ProtectedBranches: new(false), CustomBranchPolicies: new(true)}
	settings := map[string]gh.BranchPolicy{"deployment_branch_policy": byName}
	if _, err := c.Call(ctx, http.MethodPut, path, settings, nil); err != nil {
		return err
	}
	path += "/deployment-branch-policies"
	admitted, err := api.ListIn(ctx, c, path, nil,
		func(page *gh.DeploymentBranchPolicyResponse) []*gh.DeploymentBranchPolicy {
			return page.BranchPolicies
		})
	if err != nil {
		return err
	}
	isDefault := func(p *gh.DeploymentBranchPolicy) bool {
		return p.GetName() == branch && p.GetType() != "tag"
	}
	for _, p := range admitted {
		if !isDefault(p) {
			m.leave("Workflows on %s can read the runner's key too: "+
				"take that out of Settings > Environments > %s.", p.GetName(), environment)
		}
	}
	if !slices.ContainsFunc(admitted, isDefault) {
		admit := gh.DeploymentBranchPolicyRequest{Name: &branch, Type: new("branch")}
		_, err = c.Call(ctx, http.MethodPost, path, admit, nil)
	}
	return err
}

func (m *connecting) replaceKey(ctx context.Context, store secretStore, enrolled bool) error {
	recipient, err := base64.StdEncoding.DecodeString(store.seal.GetKey())
	if err != nil || len(recipient) != 32 {
		return cmp.Or(err, errors.New("GitHub's key for secrets does not have 32 bytes"))
	}
	private, err := sign.Generate("git uap runner")
	if err != nil {
		return err
	}
	runner, err := sign.InProcess(private)
	if err != nil {
		return err
	}
	sealed, err := box.SealAnonymous(nil, private, (*[32]byte)(recipient), rand.Reader)
	if err != nil {
		return err
	}
	enrol := ledger.AddPrincipal{Name: runnerName, Role: ledger.Runner, Key: runner.PublicKey()}
	entries := []ledger.Entry{enrol}
	if enrolled {
		entries = []ledger.Entry{ledger.RemovePrincipal{Name: runnerName}, enrol}
	}
	if err := m.sign(ctx, entries...); err != nil {
		return err
	}
	value := base64.StdEncoding.EncodeToString(sealed)
	secret := gh.EncryptedSecret{KeyID: store.seal.GetKeyID(), EncryptedValue: value}
	_, err = m.Client.Call(ctx, http.MethodPut, store.path+"/"+runnerSecret, secret, nil)
	if err != nil {
		return problem.Newf("the runner's key was not stored: %w", err).
			Hint("run `git uap github setup --rotate`")
	}
	return nil
}
