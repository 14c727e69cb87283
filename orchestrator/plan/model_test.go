package plan

import (
	"cmp"
	"crypto/sha1"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"git-uap/gate"
	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

var (
	modelPerson = ledger.Principal{Name: "member", Role: ledger.Member}
	modelRunner = ledger.Principal{Name: "runner", Role: ledger.Runner}
)

// model is a repository without git, under the real planner and the ledger's real rules.
// A commit is its own tree, and is named by the set of changes that it holds.
type model struct {
	tb testing.TB
	*Snapshot
	parallel int
	holds    map[git.Hash][]string
	waits    status.Waits
	// tips is every tip that a landing gave the base.
	tips []git.Hash
}

func newModel(tb testing.TB, parallel int) *model {
	m := &model{tb: tb, parallel: parallel, holds: map[git.Hash][]string{}, Snapshot: &Snapshot{
		Now: time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC), Self: modelRunner, Policy: policies.Default(),
		Branches: map[string]git.Hash{}, History: git.History{Parents: map[git.Hash][]git.Hash{}, Present: map[git.Hash]bool{}},
	}}
	m.Policy.Queue.Checks, m.Policy.Missions.Workers = []string{"test"}, []string{"work"}
	m.State.Format = chain.Newest
	m.moveBase()
	return m
}

func (m *model) commitOf(names ...string) git.Hash {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	commit := git.Hash(fmt.Sprintf("%x", sha1.Sum([]byte(strings.Join(names, " ")))))
	m.holds[commit] = names
	return commit
}

func (m *model) moveBase(names ...string) {
	tip := m.commitOf(names...)
	m.Base = Base{"main", tip, tip}
}

func (m *model) Merge(onto, head git.Hash) (Merged, error) {
	commit := m.commitOf(slices.Concat(m.holds[onto], m.holds[head])...)
	return Merged{Commit: commit, Tree: commit}, nil
}

// Judge cannot read a change named unreadable.
func (m *model) Judge(_ gate.Facts, _, head git.Hash) (gate.Report, error) {
	if slices.Contains(m.holds[head], "unreadable") {
		return gate.Report{}, errors.New("an object is missing")
	}
	return gate.Report{}, nil
}

func (m *model) SquashOf(base, head git.Hash) (git.Hash, error) {
	if result, _ := m.Merge(base, head); result.Tree == base {
		return base, nil
	}
	return "", nil
}

func (m *model) MergeBase(a, b git.Hash) (git.Hash, error) {
	return m.commitOf(m.without(m.holds[a], m.without(m.holds[a], m.holds[b]))...), nil
}

func (m *model) HasWorkOf(commit, other git.Hash) (bool, error) {
	return len(m.without(m.holds[other], m.holds[commit])) == 0, nil
}

func (m *model) Apply(change mission.Span, onto git.Hash, _ string) (Merged, error) {
	from, to := m.holds[change.From], m.holds[change.To]
	commit := m.commitOf(m.without(slices.Concat(m.holds[onto], m.without(to, from)), m.without(from, to))...)
	return Merged{Commit: commit, Tree: commit}, nil
}

func (*model) without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

func (m *model) TestCommand(git.Hash) string            { return "make test" }
func (m *model) Unrelated(_, _ git.Hash) (bool, error)  { return false, nil }
func (m *model) Tree(commit git.Hash) (git.Hash, error) { return commit, nil }

func (m *model) as(actor ledger.Principal, entries ...ledger.Entry) {
	m.tb.Helper()
	expect.OK(m.tb, m.State.Rehearse(actor, m.Now, entries...))
}

func (m *model) refused(actor ledger.Principal, entry ledger.Entry, reason string) {
	m.tb.Helper()
	expect.Contains(m.tb, fmt.Sprint(m.State.Rehearse(actor, m.Now, entry)), reason)
}

// push moves a branch to a commit that the base lacks.
func (m *model) push(branch string, head git.Hash) {
	m.Branches[branch], m.History.Present[head], m.History.Parents[head] = head, true, nil
}

// branch makes a branch that holds a change of its name, on top of others.
func (m *model) branch(name string, on ...string) git.Hash {
	head := m.commitOf(append(on, name)...)
	m.Branches[name], m.History.Present[head], m.History.Parents[head] = head, true, nil
	for _, below := range on {
		m.History.Parents[head] = append(m.History.Parents[head], m.Branches[below])
	}
	return head
}

func (m *model) enqueue(names ...string) {
	for _, name := range names {
		m.enqueueAt(name, 0)
	}
}

func (m *model) enqueueAt(name string, priority int) {
	if m.Branches[name] == "" {
		m.branch(name)
	}
	m.as(modelPerson, queue.Enqueue{ID: queue.NewChangeID(), Branch: name, Head: m.Branches[name], Priority: priority})
}

// plan is a tick's plan step, with every landing taken.
func (m *model) plan() {
	for {
		c := Local{Jobs: m.parallel - len(m.Work().Claims), Trials: m.parallel}
		plan, err := Make(*m.Snapshot, c, m)
		expect.OK(m.tb, err)
		for _, entry := range plan.Entries { // which fails if planning has recorded them already
			expect.OK(m.tb, m.State.Rehearse(m.Self, m.Now, entry))
		}
		expect.Equal(m.tb, "the planned position", plan.State.Position, m.State.Position)
		for _, entry := range plan.Entries {
			if restack, ok := entry.(mission.Restack); ok && restack.Stacked() {
				m.push("below", restack.Below)
			} else if _, quiet := entry.(ledger.Resolve); !ok && !quiet && status.Planned.Describe(m.Work(), entry).Text == "" {
				m.tb.Fatalf("nobody would be told of %#v", entry)
			}
		}
		m.waits = plan.Waits
		if restack := plan.Restack; restack != nil {
			m.as(modelRunner, *restack)
			if restack.Head != "" {
				m.push(m.Work().Missions[restack.Mission].Branch(), restack.Head)
			}
			continue
		}
		if plan.Landing == nil && len(plan.Entries) == 0 {
			return
		}
		if l := plan.Landing; l != nil {
			l.To = l.Tested
			for i := range l.Changes {
				l.Changes[i].Commit = l.Trees[i]
				delete(m.History.Parents, l.Trees[i])
			}
			m.tips = append(m.tips, l.Tested)
			m.as(modelRunner, queue.Land{Landing: l.Landing, Tree: l.Tested})
			m.moveBase(m.holds[l.To]...)
		}
	}
}

func (m *model) claims() []ledger.Claim {
	return slices.SortedFunc(maps.Values(m.Work().Claims), func(a, b ledger.Claim) int {
		return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(len(a.Changes), len(b.Changes)), cmp.Compare(a.Tree, b.Tree))
	})
}

// broken is the model's test suite: a change named bad... fails it, until one named fix... is there too.
func (m *model) broken(commit git.Hash) bool {
	has := func(prefix string) bool {
		return slices.ContainsFunc(m.holds[commit], func(name string) bool { return strings.HasPrefix(name, prefix) })
	}
	return has("bad") || has("red") && !has("fix")
}

func (m *model) endTrial(claim ledger.Claim, passed bool) {
	outcome := mission.CheckRun{Claim: claim.ID, Passed: passed}
	if !passed {
		outcome.Failed, outcome.Reason = "test", "test failed"
	}
	m.as(modelRunner, ledger.EndTrial{CheckRun: outcome})
}

// drain runs trials until none is wanted, and returns the changes of each, or "base".
// The first runs fail or pass as forced says, and the rest as they deserve.
func (m *model) drain(forced ...bool) (runs []string) {
	for m.plan(); len(m.Work().Claims) > 0; m.plan() {
		claim, names := m.claims()[0], []string{}
		for _, id := range claim.Changes {
			if change := m.Work().Queue.Find(id); change != nil {
				names = append(names, change.Name())
			}
		}
		passed := !m.broken(claim.Tree)
		if len(runs) < len(forced) {
			passed = forced[len(runs)]
		}
		m.endTrial(claim, passed)
		runs = append(runs, cmp.Or(strings.Join(names, "+"), "base"))
		if len(runs) > 1000 {
			m.tb.Fatalf("the queue does not come to rest: %v", runs[990:])
		}
	}
	return runs
}

// left returns how changes left the queue, in order.
func (m *model) left() string {
	var all []string
	for _, change := range m.Work().Queue.Left {
		all = append(all, change.Name()+":"+string(change.Exit))
	}
	return strings.Join(all, " ")
}
