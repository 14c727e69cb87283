//go:build linux || darwin

package orchestrator

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-uap/internal/git"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/scratch"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
	"git-uap/policies"
)

func TestMain(m *testing.M) {
	scratch.PreferMemory()
	scratch.Main(m)
}

// project is a real clone with a ledger, and perhaps a bare remote that the ledger is published to.
type project struct {
	scratch.Repo
	tb testing.TB
	// truth is where branches count: the remote, or else the clone.
	truth         scratch.Repo
	published     bool
	owner, runner sign.Signer
	ledger        *ledger.Ledger
	told          []string
}

// noBadFiles fails on a file named bad..., and on x and y together.
const noBadFiles = `
queue:
  checks: ["! ls bad* && ! { test -f x && test -f y; }"]
missions:
  worker: echo done >work
`

func newProject(tb testing.TB, published bool, policy string) *project {
	repo := scratch.New(tb)
	p := &project{Repo: repo, tb: tb, truth: repo, owner: scratch.Key(tb), runner: scratch.Key(tb), ledger: ledger.In(repo.Repo, "")}
	_, err := p.ledger.As(p.owner).Start("owner", ledger.AddPrincipal{Name: "runner", Role: ledger.Runner, Key: p.runner.PublicKey()})
	p.must(err)
	p.Write(policies.Path, policy)
	p.CommitAll("Add the policy")
	if published {
		p.publish("main")
	}
	return p
}

// publish makes a bare remote whose main is at a commit, and publishes the ledger there.
func (p *project) publish(commit string) {
	p.truth, p.published = scratch.NewBare(p.tb), true
	p.Git("remote", "add", "origin", p.truth.Dir())
	p.push(commit + ":" + git.Heads + "main")
	_, err := p.ledger.Sync(p.tb.Context(), "origin")
	p.must(err)
}

// inBothModes runs a test with no remote and with a bare one, for a fault that each finds in its own way.
func inBothModes(t *testing.T, test func(*testing.T, *project)) {
	t.Parallel()
	t.Run("local", func(t *testing.T) { test(t, newProject(t, false, noBadFiles)) })
	t.Run("remote", func(t *testing.T) { test(t, newProject(t, true, noBadFiles)) })
}

func (p *project) must(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatalf("%v\nafter:\n%s", err, p.story())
	}
}

func (p *project) story() string { return strings.Join(p.told, "\n") }

func (p *project) push(refspecs ...string) {
	if p.published {
		p.Git(append([]string{"push", "--quiet", "--force", "origin"}, refspecs...)...)
	}
}

// commitOn adds a file to a branch, which starts at main if it is new.
func (p *project) commitOn(branch, file, content string) {
	if branch == "main" {
		p.Write(file, content)
		p.CommitAll("Add " + file)
	} else {
		from, _ := p.Lookup(git.Heads + branch)
		p.fastImport(commitScript(branch, cmp.Or(string(from), git.Heads+"main"), file, content))
	}
	p.push(branch)
}

func commitScript(branch, from, file, content string) string {
	return fmt.Sprintf("commit %s\ncommitter Test <test@example.com> now\ndata <<END\nWork on %[1]s\nEND\nfrom %s\nM 644 inline %s\ndata %d\n%s\n",
		git.Heads+branch, from, file, len(content), content)
}

func (p *project) fastImport(script string) {
	_, err := p.RunInput(script, "fast-import", "--quiet", "--date-format=now")
	p.must(err)
}

// newBranches makes a branch for each name, with a file of that name, and returns the entries that queue them.
func (p *project) newBranches(names ...string) (entries []ledger.Entry) {
	var script strings.Builder
	for _, name := range names {
		script.WriteString(commitScript(name, git.Heads+"main", name, name))
	}
	p.fastImport(script.String())
	p.push(names...)
	tips, err := p.TipsUnder(git.Heads)
	p.must(err)
	for _, name := range names {
		entries = append(entries, queue.Enqueue{ID: queue.NewChangeID(), Branch: name, Head: tips[name]})
	}
	return entries
}

func (p *project) enqueueNew(names ...string) { p.sign(p.newBranches(names...)...) }

// enqueue queues branches or missions as a person names them.
func (p *project) enqueue(names ...string) {
	p.tb.Helper()
	offers, err := p.tick().Offers(p.tb.Context(), p.state(), nil, names, nil)
	p.must(err)
	var entries []ledger.Entry
	for _, offer := range offers {
		entries = append(entries, offer.Enqueue)
	}
	p.sign(entries...)
}

func (p *project) sign(entries ...ledger.Entry) {
	p.tb.Helper()
	_, err := p.ledger.As(p.owner).Append(p.tb.Context(), entries...)
	p.must(err)
}

func (p *project) create(check string, after ...mission.ID) mission.ID {
	id := mission.NewID()
	p.sign(mission.Create{Missions: []mission.Draft{{ID: id, Terms: mission.Terms{Goal: "Do it", Checks: []string{check}, After: after}}}})
	return id
}

func (p *project) state() ledger.State {
	state, err := p.ledger.Read()
	p.must(err)
	return state
}

func (p *project) tick() *Tick {
	return &Tick{Project: projects.Project{Repo: p.Repo.Repo, Ledger: p.ledger, Policy: policies.Default()}, Signer: p.runner, Parallel: 1,
		Tell: func(e status.Event) { p.told = append(p.told, e.Text) }}
}

func (p *project) run() status.Summary {
	p.tb.Helper()
	summary, err := p.tick().Run(p.tb.Context(), true)
	p.must(err)
	return summary
}

// start plans and runs the one job that is due, and leaves it unsettled.
func (p *project) start() status.Job {
	p.tb.Helper()
	jobs, _, err := p.tick().Plan(p.tb.Context())
	p.must(err)
	if len(jobs) != 1 {
		p.tb.Fatalf("%d jobs were planned:\n%s", len(jobs), p.story())
	}
	_, err = p.tick().RunJobs(p.tb.Context(), jobs[0].Dir)
	p.must(err)
	return jobs[0]
}

// wantBase names the files on the base.
func (p *project) wantBase(files string) {
	p.tb.Helper()
	got := strings.Fields(p.truth.Git("ls-tree", "--name-only", "main"))
	got = slices.DeleteFunc(got, func(name string) bool { return name == ".uap" || strings.HasPrefix(name, "README") })
	if strings.Join(got, " ") != files {
		p.tb.Errorf("the base holds %v, want %s, after:\n%s", got, files, p.story())
	}
}

func (p *project) wantLeft(name string, exit queue.Exit, reason string) {
	p.tb.Helper()
	for _, change := range p.state().Work.Queue.Left {
		if change.Name() == name && change.Exit == exit && strings.Contains(change.Reason, reason) {
			return
		}
	}
	p.tb.Errorf("%s did not leave as %s because %s:\n%s", name, exit, reason, p.story())
}

func (p *project) tip() git.Hash { return git.Hash(p.truth.Git("rev-parse", "main")) }

// hook installs one of the remote's hooks, and returns its path.
func (p *project) hook(name, script string) string {
	path := filepath.Join(p.truth.GitDir, "hooks", name)
	p.must(os.MkdirAll(filepath.Dir(path), 0o755))
	p.must(os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o755))
	return path
}
