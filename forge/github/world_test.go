package github

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"git-uap/forge/github/api"
	"git-uap/internal/git"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/internal/testkit/scratch"
	"git-uap/ledger"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator"
	"git-uap/orchestrator/projects"
	"git-uap/policies"
)

func TestMain(m *testing.M) {
	scratch.PreferMemory()
	scratch.Main(m)
}

const owner = fakehub.Admin

// world is a repository on the fake GitHub, and a clone that ticks in this process. Its queue has no checks, so no job runs.
type world struct {
	*fakehub.Hub
	t             *testing.T
	clone         scratch.Repo
	ledger        *ledger.Ledger
	policy        policies.Policy
	owner, runner sign.Signer
	warnings      []string
}

// newLocalWorld has not been set up: its ledger has only an owner, and is not published.
func newLocalWorld(t *testing.T, policy string) *world {
	if !strings.Contains(policy, "queue:") {
		policy += "\nqueue: {checks: none}\n"
	}
	t.Parallel()
	w := &world{Hub: fakehub.New(t), t: t, clone: scratch.New(t), owner: scratch.Key(t), runner: scratch.Key(t)}
	w.ledger = ledger.In(w.clone.Repo, "")
	w.ledger.Now = w.Now
	expect.Must(w.ledger.As(w.owner).Start(owner))
	w.policy = expect.Must(policies.Parse([]byte(policy)))
	w.clone.Write(policies.Path, policy)
	for _, name := range []string{TickWorkflow, ScheduleWorkflow, WakeWorkflow, TimerWorkflow} {
		w.clone.Write(WorkflowsDir+"/"+name, "")
	}
	w.clone.CommitAll("Set up")
	w.clone.Git("remote", "add", "origin", w.Bare.GitDir)
	w.clone.Git("push", "--quiet", "origin", "main")
	return w
}

func newWorld(t *testing.T, policy string) *world {
	w := newLocalWorld(t, policy)
	w.Say(w.Open("visitor", "An old issue", ""), owner, "/uap freeze")
	w.sign(ledger.AddPrincipal{Name: owner, Role: ledger.Owner, Key: w.owner.PublicKey(), GitHub: owner},
		ledger.AddPrincipal{Name: "runner", Role: ledger.Runner, Key: w.runner.PublicKey()}, ledger.WatchComments{Since: w.Now()})
	expect.Must(w.ledger.Sync(t.Context(), "origin"))
	w.Permissions["reviewer"] = "write"
	return w
}

func (w *world) sign(entries ...ledger.Entry) {
	expect.Must(w.ledger.As(w.owner).Append(w.t.Context(), entries...))
}
func (w *world) state() ledger.State { return expect.Must(w.ledger.Read()) }

// newTick has the permissions of the workflow's job, and remembers nothing.
func (w *world) newTick() *orchestrator.Tick {
	_, keyedJob, _ := strings.Cut(string(expect.Must(os.ReadFile("actions/templates/parts.txt"))), "== keyed-permissions")
	keyedJob, _, _ = strings.Cut(keyedJob, "\n== ")
	scopes := map[string]string{}
	for _, match := range regexp.MustCompile(`(?m)^  ([\w-]+): (read|write)`).FindAllStringSubmatch(keyedJob, -1) {
		scopes[match[1]] = match[2]
	}
	return &orchestrator.Tick{Project: projects.Project{Repo: w.clone.Repo, Ledger: w.ledger, Policy: w.policy}, Signer: w.runner, Forge: &Forge{
		Client: clientFor(w.Hub, w.WorkflowToken(scopes)), Repo: w.clone.Repo, Ledger: w.ledger, Policy: w.policy, Relay: true,
		Signer: func() (sign.Signer, error) { return w.runner, nil },
		Warn:   func(err error) { w.warnings = append(w.warnings, err.Error()) },
	}}
}

func (w *world) tryTick() error {
	w.Requests, w.Dispatches = nil, nil
	_, _, err := w.newTick().Plan(context.Background())
	return err
}

func (w *world) tick() {
	w.t.Helper()
	expect.OK(w.t, w.tryTick())
}

// push puts a commit on top of each ref, or of main for a new one, which writes a file.
func (w *world) push(files map[string]string) {
	var stream strings.Builder
	tips := expect.Must(w.Bare.Refs("refs"))
	for ref, path := range files {
		from := tips[ref]
		if from == "" {
			from = tips["refs/heads/main"]
		}
		path, content, _ := strings.Cut(path, "=")
		content += "\n# " + string(from)
		fmt.Fprintf(&stream, "commit %s\ncommitter Contributor <contributor@example.com> 0 +0000\ndata 6\nChange\nfrom %s\nM 644 inline %s\ndata %d\n%s\n",
			ref, from, path, len(content), content)
	}
	expect.Must(w.Bare.RunInput(stream.String(), "fast-import", "--quiet"))
	w.Notice()
}

// pull opens a pull request that adds a file, given as PATH or PATH=CONTENT. The branch "fork" is in a fork.
func (w *world) pull(branch, file string) *fakehub.Thread {
	pull := w.OpenPull("contributor", "Change "+branch, branch, branch == "fork")
	w.amend(pull, file)
	return pull
}

func (w *world) amend(pull *fakehub.Thread, file string) {
	ref := "refs/heads/" + pull.Branch
	if pull.Fork {
		ref = "refs/forks/" + pull.Branch
	}
	w.Advance(5 * time.Second)
	w.push(map[string]string{ref: file})
}

func entryFor(pull *fakehub.Thread) ledger.Entry {
	change := queue.Enqueue{ID: queue.NewChangeID(), Pull: pull.Number, Head: pull.Head}
	if !pull.Fork {
		change.Branch = pull.Branch
	}
	return change
}

func (w *world) queued(branch, file string) *fakehub.Thread {
	pull := w.pull(branch, file)
	w.sign(entryFor(pull))
	return pull
}

func (w *world) addMission() mission.ID {
	id := mission.NewID()
	w.sign(mission.Create{Missions: []mission.Draft{{ID: id, Terms: mission.Terms{Goal: "Work", NoCheck: true}}}})
	return id
}

func (w *world) isOn(workflow string) bool { return w.Disabled[workflow] == "" }

func (w *world) main() git.Hash { return expect.Must(w.Bare.Commit("main")) }

// shows checks the patterns against the tick's comments in a thread, one each.
func (w *world) shows(thread *fakehub.Thread, patterns ...string) {
	w.t.Helper()
	said := w.Said(thread)
	if len(said) != len(patterns) {
		w.t.Fatalf("%s has the comments %q, want %q", thread.Title, said, patterns)
	}
	for i, pattern := range patterns {
		expect.Matches(w.t, said[i], pattern)
	}
}

func clientFor(h *fakehub.Hub, token string) *api.Client {
	return expect.Must(api.Open(context.Background(), "", h.Getenv(token)))
}
