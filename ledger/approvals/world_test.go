package approvals

import (
	"strings"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/keyring"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/policies"
	"git-uap/policies/guard"
)

func TestMain(m *testing.M) {
	scratch.PreferMemory()
	scratch.Main(m)
}

// world is a team with one clock. Each key is named for its role.
type world struct {
	testing.TB
	clock  time.Time
	keys   map[string]sign.Signer
	origin scratch.Repo
}

func newWorld(tb testing.TB) *world {
	return &world{TB: tb, clock: time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC), keys: map[string]sign.Signer{}}
}

// clone is a repository of the world, whose person is its keeper.
type clone struct {
	*world
	*Book
	git scratch.Repo
}

// newClone starts a ledger that is not published, with these principals besides the owner.
func newClone(tb testing.TB, principals ...string) clone {
	w := newWorld(tb)
	c := w.open(scratch.New(tb), "owner")
	var entries []ledger.Entry
	for _, name := range append([]string{"agent"}, principals...) {
		entries = append(entries, w.enrolment(name))
	}
	_, err := c.ledger.As(w.key("owner")).Start("owner", entries...)
	w.ok(err)
	return c
}

// newTeam returns two clones of a published ledger, which share their requests.
func newTeam(tb testing.TB, principals ...string) (first, second clone) {
	first = newClone(tb, append(principals, "member")...)
	first.publishLedger()
	return first, first.join("member")
}

func (c clone) publishLedger() {
	c.origin, c.policy.Approvals.Share = scratch.NewBare(c.TB), true
	c.git.Git("remote", "add", "origin", c.origin.Dir())
	_, err := c.ledger.Sync(c.Context(), "origin")
	c.ok(err)
}

func (w *world) join(person string) clone {
	c := w.open(w.origin.Clone(), person)
	c.policy.Approvals.Share = true
	_, err := c.ledger.Join(w.Context(), "origin")
	w.ok(err)
	return c
}

func (w *world) open(repo scratch.Repo, person string) clone {
	l := ledger.In(repo.Repo, "")
	l.Now = func() time.Time { return w.clock }
	w.ok(keyring.PersonKey{Signer: w.key(person), Source: person}.Remember(repo.Repo))
	return clone{w, In(repo.Repo, l, policies.Default()), repo}
}

func (w *world) key(name string) sign.Signer {
	if w.keys[name] == nil {
		w.keys[name] = scratch.Key(w.TB)
	}
	return w.keys[name]
}

func (w *world) as(name string) Actor { return Actor{Signer: w.key(name)} }

func roleOf(name string) ledger.Role { return ledger.Role(strings.TrimRight(name, "0123456789")) }

// enrolment links a person to a GitHub login of their own name.
func (w *world) enrolment(name string) ledger.AddPrincipal {
	e := ledger.AddPrincipal{Name: name, Role: roleOf(name), Key: w.key(name).PublicKey()}
	if e.Role.IsPerson() {
		e.GitHub = name
	}
	return e
}

func (w *world) pass(d time.Duration) { w.clock = w.clock.Add(d) }

func (w *world) ok(err error) {
	w.Helper()
	expect.OK(w, err)
}

func (w *world) refused(err error, reason string) {
	w.Helper()
	if !problem.IsRefusal(err) || !strings.Contains(err.Error(), reason) {
		w.Fatalf("got %v, want a refusal with %q", err, reason)
	}
}

func errOf[T any](_ T, err error) error { return err }

func (c clone) record(entries ...ledger.Entry) {
	c.Helper()
	c.ok(errOf(c.ledger.As(c.key("owner")).Append(c.Context(), entries...)))
}

func push(branch string) Action {
	return NewAction("", "git push origin "+branch, ".", guard.Verdict{Rule: "git-push", Reason: "it sends commits to a remote"})
}

func (c clone) try(action Action) (Answer, error) {
	return c.Ask(c.Context(), Question{Agent: c.key("agent"), Action: action})
}

// stopped returns the request that the agent's action waits as.
func (c clone) stopped(action Action) Request {
	c.Helper()
	answer, err := c.try(action)
	if c.ok(err); answer.Granted || answer.Request.Status != Pending {
		c.Fatalf("%s: granted %v and %s, want it to wait", action.Command, answer.Granted, answer.Request.Status)
	}
	return answer.Request
}

func (c clone) runs(action Action) {
	c.Helper()
	answer, err := c.try(action)
	if c.ok(err); !answer.Granted {
		c.Fatalf("%s did not run: %s", action.Command, answer.Message())
	}
}

func (c clone) approved(by string, r Request) Request {
	c.Helper()
	r, err := c.Approve(c.Context(), c.as(by), r)
	c.ok(err)
	return r
}

func (c clone) is(r Request, want Status) Request {
	c.Helper()
	r, err := c.Get(string(r.ID))
	if c.ok(err); r.Status != want {
		c.Fatalf("request %s is %s (%s), want %s", r.ID, r.Status, r.Why, want)
	}
	return r
}

func (c clone) synced() Synced {
	c.Helper()
	synced, err := c.Sync(c.Context(), c.key("agent"))
	c.ok(err)
	return synced
}

// archiving stores the commit that adds a batch to an archive, and moves no ref.
func (c clone) archiving(ref string, tip git.Hash, batch []indexRow) git.Move {
	draft := chain.NewDraft(c.repo, c.key("agent"))
	move, err := c.addToArchive(draft, ref, tip, batch)
	c.ok(err)
	c.ok(draft.Commit(c.Context(), nil, nil, func() error { return nil }))
	return move
}
