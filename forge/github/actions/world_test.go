package actions

import (
	"context"
	"testing"

	"git-uap/forge/github/api"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/internal/testkit/scratch"
	"git-uap/ledger"
	"git-uap/policies"
)

func TestMain(m *testing.M) { scratch.Main(m) }

const owner = fakehub.Admin

// world is a repository on the fake GitHub, and a clone.
type world struct {
	*fakehub.Hub
	t      *testing.T
	clone  scratch.Repo
	ledger *ledger.Ledger
	policy policies.Policy
	owner  sign.Signer
}

// newLocalWorld has not been set up: its ledger has only an owner, and is not published.
func newLocalWorld(t *testing.T, policy string) *world {
	t.Parallel()
	w := &world{Hub: fakehub.New(t), t: t, clone: scratch.New(t), owner: scratch.Key(t)}
	w.ledger = ledger.In(w.clone.Repo, "")
	w.ledger.Now = w.Now
	expect.Must(w.ledger.As(w.owner).Start(owner))
	w.policy = expect.Must(policies.Parse([]byte(policy)))
	w.clone.Write(policies.Path, policy)
	w.clone.Write(tickPath, "")
	w.clone.CommitAll("Set up")
	w.clone.Git("remote", "add", "origin", w.Bare.GitDir)
	w.clone.Git("push", "--quiet", "origin", "main")
	return w
}

func (w *world) state() ledger.State { return expect.Must(w.ledger.Read()) }

func clientFor(h *fakehub.Hub, token string) *api.Client {
	return expect.Must(api.Open(context.Background(), "", h.Getenv(token)))
}
