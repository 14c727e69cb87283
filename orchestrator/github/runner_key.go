package github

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

	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/policies/agentenv"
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

func (c *Client) openStore(ctx context.Context, path string) (secretStore, error) {
	seal, err := get[gh.PublicKey](ctx, c, path+"/public-key")
	return secretStore{path, seal}, err
}

func (c *Client) environmentSecrets() string { return c.path("/environments/%s/secrets", environment) }
func (c *Client) repositorySecrets() string  { return c.path("/actions/secrets") }

// holdsRunnerKey is false also if the token may not look.
func (c *Client) holdsRunnerKey(ctx context.Context) (bool, error) {
	for _, store := range []string{c.environmentSecrets(), c.repositorySecrets()} {
		if _, err := get[gh.Secret](ctx, c, store+"/"+runnerSecret); !refused(err) {
			return err == nil, err
		}
	}
	return false, nil
}

// enrolRunner makes a key that is never on this machine's disk.
func (m *connecting) enrolRunner(ctx context.Context) error {
	old, enrolled := m.state.ByName(runnerName)
	if enrolled && old.Role != ledger.Runner {
		return problem.Refusef("the name %s is taken by a principal that is no runner", runnerName).Hint("see `git uap principal list`")
	}
	if enrolled && !m.Rotate {
		if held, err := m.Client.holdsRunnerKey(ctx); held || err != nil {
			return err
		}
	}
	store, err := m.chooseStore(ctx)
	if refused(err) {
		m.leave("Run this again with an administrator's token, to see that the runner is enrolled and its key is stored: %v.", err)
		return nil
	}
	if err != nil {
		return err
	}
	if err := m.replaceKey(ctx, store, enrolled); err != nil {
		return err
	}
	if store.path == m.Client.environmentSecrets() {
		m.did("Enrolled the runner %s. Its key is a secret of the environment %s.", runnerName, environment)
		return nil
	}
	m.did("Enrolled the runner %s. Its key is the repository secret %s.", runnerName, runnerSecret)
	m.leave("GitHub gave this repository no environment, so any writer's workflow can read the runner's key. " +
		"Give agents no token that can push workflows.")
	return nil
}

// chooseStore prefers the environment, which not every plan has.
func (m *connecting) chooseStore(ctx context.Context) (store secretStore, err error) {
	if err = m.guardEnvironment(ctx); err == nil {
		store, err = m.Client.openStore(ctx, m.Client.environmentSecrets())
	}
	if refused(err) {
		return m.Client.openStore(ctx, m.Client.repositorySecrets())
	}
	return store, err
}

// guardEnvironment lets the default branch's workflows into the environment, and reports any others that are let in.
func (m *connecting) guardEnvironment(ctx context.Context) error {
	c, branch := m.Client, m.settings.GetDefaultBranch()
	path := c.path("/environments/%s", environment)
	byName := gh.BranchPolicy{ProtectedBranches: new(false), CustomBranchPolicies: new(true)}
	if _, err := c.call(ctx, http.MethodPut, path, map[string]gh.BranchPolicy{"deployment_branch_policy": byName}, nil); err != nil {
		return err
	}
	path += "/deployment-branch-policies"
	admitted, err := listIn(ctx, c, path, nil, func(page *gh.DeploymentBranchPolicyResponse) []*gh.DeploymentBranchPolicy {
		return page.BranchPolicies
	})
	if err != nil {
		return err
	}
	isDefault := func(p *gh.DeploymentBranchPolicy) bool { return p.GetName() == branch && p.GetType() != "tag" }
	for _, p := range admitted {
		if !isDefault(p) {
			m.leave("Workflows on %s can read the runner's key too: take that out of Settings > Environments > %s.", p.GetName(), environment)
		}
	}
	if !slices.ContainsFunc(admitted, isDefault) {
		_, err = c.call(ctx, http.MethodPost, path, gh.DeploymentBranchPolicyRequest{Name: &branch, Type: new("branch")}, nil)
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
	entries := []ledger.Entry{ledger.AddPrincipal{Name: runnerName, Role: ledger.Runner, Key: runner.PublicKey()}}
	if enrolled {
		entries = slices.Insert(entries, 0, ledger.Entry(ledger.RemovePrincipal{Name: runnerName}))
	}
	if err := m.sign(ctx, entries...); err != nil {
		return err
	}
	secret := gh.EncryptedSecret{KeyID: store.seal.GetKeyID(), EncryptedValue: base64.StdEncoding.EncodeToString(sealed)}
	if _, err := m.Client.call(ctx, http.MethodPut, store.path+"/"+runnerSecret, secret, nil); err != nil {
		return problem.Newf("the runner's key was not stored: %w", err).Hint("run `git uap github setup --rotate`")
	}
	return nil
}
