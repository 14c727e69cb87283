package ledger

import (
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/scratch"
	"git-uap/ledger/chain"
)

func TestMain(m *testing.M) {
	scratch.PreferMemory()
	scratch.Main(m)
}

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// clone is a repository with a ledger, and the keys of the principals that [newClone] enrols.
type clone struct {
	scratch.Repo
	*Ledger
	tb   testing.TB
	keys map[string]sign.Signer
}

// newClone starts a ledger with one principal of each role, named after it, and a second agent.
// The member is linked to the login "member". The key "stranger" is not enrolled.
func newClone(tb testing.TB) clone {
	tb.Helper()
	c := cloneOf(tb, scratch.New(tb), map[string]sign.Signer{})
	for _, name := range []string{"owner", "member", "agent", "agent2", "runner", "stranger"} {
		c.keys[name] = scratch.Key(tb)
	}
	member := c.enrolling("member", Member)
	member.GitHub = "member"
	_, err := c.As(c.keys["owner"]).Start("owner", member, c.enrolling("agent", Agent), c.enrolling("agent2", Agent), c.enrolling("runner", Runner))
	c.check(err)
	return c
}

func cloneOf(tb testing.TB, repo scratch.Repo, keys map[string]sign.Signer) clone {
	l := In(repo.Repo, "")
	l.Now = func() time.Time { return noon }
	return clone{repo, l, tb, keys}
}

func (c clone) check(err error) {
	c.tb.Helper()
	if err != nil {
		c.tb.Fatal(problem.Explain(err))
	}
}

func (c clone) enrolling(name string, role Role) AddPrincipal {
	if c.keys[name] == nil {
		c.keys[name] = scratch.Key(c.tb)
	}
	return AddPrincipal{Name: name, Role: role, Key: c.keys[name].PublicKey()}
}

func (c clone) try(signer string, entries ...Entry) error {
	_, err := c.As(c.keys[signer]).Append(c.tb.Context(), entries...)
	return err
}

func (c clone) sign(signer string, entries ...Entry) State {
	c.tb.Helper()
	c.check(c.try(signer, entries...))
	return c.state()
}

func (c clone) state() State {
	c.tb.Helper()
	state, err := c.Read()
	c.check(err)
	return state
}

// force appends an entry without asking the rules, as anyone who can push could.
func (c clone) force(signer string, entry Entry, tamper ...func(*chain.Envelope)) git.Hash {
	c.tb.Helper()
	envelope, err := wrap(chain.Newest, entry, c.Now(), chain.NewNonce())
	c.check(err)
	for _, change := range tamper {
		change(&envelope)
	}
	head := git.Hash(c.Git("rev-parse", Ref))
	link, err := chain.Seal(head, entry.Subject(), envelope, c.keys[signer])
	c.check(err)
	c.check(chain.Store(c.repo, link))
	c.check(c.repo.UpdateRefs(git.Move{Ref: Ref, Old: head, New: link.Hash}))
	return link.Hash
}

func wantError(tb testing.TB, err error, reason string) {
	tb.Helper()
	if err == nil || !strings.Contains(problem.Explain(err), reason) {
		tb.Fatalf("got %v, want an error that says %q", err, reason)
	}
}

func comment(login string) chain.Attestation {
	return chain.Attestation{Login: chain.LoginOn(chain.GitHub, login)}
}
