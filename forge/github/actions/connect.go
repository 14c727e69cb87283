package actions

import (
	"context"
	"net/http"
	"slices"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge/github"
	"git-uap/forge/github/api"
	"git-uap/internal/git"
	"git-uap/internal/list"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/policies"
)

const (
	anchorBranch = "uap/ledger"
	rulesetName  = "git uap ledger"
)

// Connection is the part of setup that needs a token and an owner's key. Making it again changes
// only what is missing.
type Connection struct {
	Client *api.Client
	Ledger *ledger.Ledger
	Remote string
	Owner  sign.Signer
	Policy policies.Policy
	// Rotate replaces the runner's key even if GitHub has one.
	Rotate bool
}

// connecting is a Connection that is being made.
type connecting struct {
	Connection
	*Checklist
	settings *gh.Repository
	freePlan bool
	self     ledger.Principal
	state    ledger.State
}

// Make does what the token is allowed to, and leaves the rest to a person.
func (c Connection) Make(ctx context.Context, out *Checklist) error {
	settings, err := c.Client.Repository(ctx)
	if err != nil && !api.IsAnswer(err) {
		out.LeaveConnecting(err)
		return nil
	}
	if err != nil {
		return err
	}
	m := &connecting{Connection: c, Checklist: out, settings: settings}
	if m.freePlan, err = github.OnFreePlan(ctx, c.Client, settings.GetDefaultBranch()); err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{
		m.publish, m.linkLogin, m.enrolRunner, m.protectLedger, m.makeLabel, m.reportObstacles,
	} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (m *connecting) sign(ctx context.Context, entries ...ledger.Entry) (err error) {
	m.state, err = m.Ledger.As(m.Owner).Append(ctx, entries...)
	return err
}

func (m *connecting) publish(ctx context.Context) (err error) {
	if m.state, err = m.Ledger.Fetch(ctx); err != nil {
		return err
	}
	m.self, _ = m.state.ByKey(m.Owner.PublicKey())
	if m.self.Role != ledger.Owner {
		return problem.Refusef("only an owner can enrol the runner, and your key is no owner's").
			Hint("`git uap principal list` names them")
	}
	if m.state.Anchor != "" { // every write goes to that branch too
		closed, err := github.ClosedToTicks(ctx, m.Client, m.state.Anchor)
		if err != nil {
			return err
		}
		if closed != nil {
			return problem.Refusef("the ledger cannot be written").Hint("%s", closed)
		}
	}
	synced, err := m.Ledger.Sync(ctx, m.Remote)
	if err != nil {
		return err
	}
	if synced.Published {
		m.did("Published the ledger to %s.", m.Remote)
	}
	if !m.state.Work.Forge.Since.IsZero() {
		return nil
	}
	return m.sign(ctx, ledger.WatchComments{Since: m.Client.Now()})
}

// linkLogin takes the token's user for the owner, who has both at hand.
func (m *connecting) linkLogin(ctx context.Context) error {
	if m.self.GitHub != "" {
		return nil
	}
	user, err := api.Get[gh.User](ctx, m.Client, "user")
	login, self := user.GetLogin(), m.self
	_, taken := m.state.ByLogin(chain.LoginOn(chain.GitHub, login))
	unfit := taken || user.GetType() != "User"
	if api.Refused(err) || err == nil && unfit {
		m.leave("Link your login, so that your comments count: "+
			"`git uap principal add %s --role owner --key FILE.pub --github LOGIN`.", m.self.Name)
		return nil
	}
	if err == nil {
		linked := ledger.AddPrincipal{Name: self.Name, Role: self.Role, Key: self.Key, GitHub: login}
		err = m.sign(ctx, linked)
	}
	if err == nil {
		m.did("Linked @%s to %s: that login's comments now count as %[2]s's.", login, self.Name)
	}
	return err
}

// protectLedger anchors the ledger to a branch, since no rule can cover refs/uap.
func (m *connecting) protectLedger(ctx context.Context) error {
	if m.state.Anchor == "" {
		closed, err := github.ClosedToTicks(ctx, m.Client, anchorBranch)
		if closed != nil {
			m.leave("%s Then run this again, to keep the ledger on that branch.", closed)
		}
		if closed != nil || err != nil {
			return err
		}
		if err := m.sign(ctx, ledger.SetAnchor{Branch: anchorBranch}); err != nil {
			return err
		}
	}
	if m.freePlan {
		m.leave("On this plan no rule can keep a writer from rewinding the ledger: " +
			"run `git uap sync` now and then, since a clone that has seen more notices.")
		return nil
	}
	c, branch := m.Client, m.state.Anchor
	present, err := github.RuleKinds(ctx, c, branch)
	protected := slices.Contains(present, "deletion") && slices.Contains(present, "non_fast_forward")
	if err != nil || protected {
		return err
	}
	refs := &gh.RulesetRefConditionParameters{
		Include: []string{git.Heads + branch}, Exclude: []string{},
	}
	// go-github's own type would add fields that a new ruleset does not have.
	_, err = c.Call(ctx, http.MethodPost, c.Path("/rulesets"), map[string]any{
		"name": rulesetName, "target": "branch", "enforcement": "active",
		"conditions": gh.RulesetConditions{RefName: refs},
		"rules":      []*gh.RepositoryRule{gh.NewDeletionRule(), gh.NewNonFastForwardRule()},
	}, nil)
	if api.Refused(err) {
		m.leave("Protect the branch %s from deletion and force pushes, "+
			"or any writer can rewind the ledger: %v.", branch, err)
		return nil
	}
	if err == nil {
		m.did("Protected the ledger's branch, %s, from deletion and force pushes.", branch)
	}
	return err
}

func (m *connecting) makeLabel(ctx context.Context) error {
	c, name := m.Client, m.Policy.GitHub.Label
	label := &gh.Label{Name: &name, Description: new("Proposes this issue as a mission")}
	_, _, err := c.REST.Issues.CreateLabel(ctx, c.Owner, c.Name, label)
	switch err = api.Explain(err); {
	case err == nil:
		m.did("Made the label %s, which proposes an issue as a mission.", name)
	case api.Answered(err, http.StatusUnprocessableEntity): // it is there
	case api.Refused(err):
		m.leave("Make the label %s: %v.", name, err)
	default:
		return err
	}
	return nil
}

func (m *connecting) reportObstacles(ctx context.Context) error {
	found, err := survey(ctx, m.Client, m.Policy)
	m.Todo = append(m.Todo, list.Map(found, github.Diagnosis.String)...)
	return err
}
