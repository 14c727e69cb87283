//go:build linux

package simulation

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"git-uap/internal/agentenv"
	"git-uap/internal/git"
	"git-uap/internal/sign"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/orchestrator/projects"
	"git-uap/policies"
)

// history is one project's life. Only the test's goroutine changes it, but for the story.
type history struct {
	t      *testing.T
	random *rand.Rand
	wire   *wire
	fired  tally[fault]
	seen   tally[string]

	// truth is where branches count: the remote, or else the one clone.
	truth        scratch.Repo
	published    bool
	machines     []machine // the person sits at the first
	owner, agent sign.Signer
	phone        *phoneServer
	secrets      secrets
	witness

	calm       bool   // the faults have stopped, and workers behave
	acts       []*act // under way, each a rival of the one before
	count      int    // of the names that were given out
	latePushes []latePush
	latest     time.Time // that any clock has shown

	storyLock sync.Mutex
	story     []string
}

const policy = `
queue: {checks: [%s]}
missions: {worker: %s, merge: %s, secrets: [%s]}
`

// newHistory has two machines and a remote, but for every fourth seed, which has one clone.
func newHistory(t *testing.T, w *wire, seed uint64, fired tally[fault], seen tally[string]) *history {
	h := &history{
		t: t, random: rand.New(rand.NewPCG(seed, 0)), wire: w, fired: fired, seen: seen,
		owner: scratch.Key(t), agent: scratch.Key(t), published: seed%4 != 2,
	}
	t.Cleanup(func() {
		if t.Failed() || *tellAll {
			t.Log("the story:\n" + strings.Join(h.story, "\n"))
		}
	})
	h.secrets = h.drawSecrets()
	t.Setenv(secretVariable, h.secrets.lent)
	t.Setenv("XDG_STATE_HOME", t.TempDir())

	first := scratch.New(t)
	merge := pick(h, policies.MergeAuto, policies.MergeAuto, policies.MergeByPerson)
	first.Write(policies.Path,
		fmt.Sprintf(policy, w.path("check"), w.path("worker"), merge, secretVariable))
	first.Write(judgeFile, "test -f \"$1\"\n")
	h.witness = newWitness(first.CommitAll("Add the policy"))
	h.truth = first
	h.addMachine("here", first)
	h.startInFormat1(first.Repo)
	if h.published {
		h.publish(first)
	}
	t.Setenv(agentenv.RunnerKey, string(h.machines[0].Key))
	h.phone = h.pairPhone()
	return h
}

func (h *history) addMachine(name string, clone scratch.Repo) {
	clone.Git("config", "uap.landlock", "false") // the runner's own tests cover confinement
	key, err := sign.Generate(name)
	h.must(err)
	m := machine{Name: name, Repo: clone.Repo, Key: key, Clock: filepath.Join(h.t.TempDir(), "clock")}
	h.must(os.WriteFile(m.Clock, nil, 0o600))
	h.machines = append(h.machines, m)
}

// startInFormat1 writes what the first release did, since a new ledger starts in the newest format.
func (h *history) startInFormat1(repo *git.Repo) {
	draft, tip := chain.NewDraft(repo, h.owner), git.Hash("")
	add := func(envelope chain.Envelope, err error) {
		h.must(err)
		subject := func(chain.Envelope, sign.PublicKey) (string, error) { return "Set up", nil }
		tip, err = draft.Append(tip, envelope, subject)
		h.must(err)
	}
	add(chain.Wrap(1, "start", time.Now(), chain.NewNonce(), map[string]string{"name": "owner"}))
	for _, entry := range []ledger.AddPrincipal{
		{Name: "agent", Role: ledger.Agent, Key: h.agent.PublicKey()}, enrol(h.machines[0]),
	} {
		add(chain.Wrap(1, "principal.add", time.Now(), chain.NewNonce(), entry))
	}
	h.must(draft.Commit(h.t.Context(), nil, nil, func() error {
		return repo.UpdateRefs(git.Move{Ref: ledger.Ref, New: tip})
	}))
}

func enrol(m machine) ledger.AddPrincipal {
	return ledger.AddPrincipal{Name: m.Name, Role: ledger.Runner, Key: m.signer().PublicKey()}
}

func (h *history) publish(first scratch.Repo) {
	ctx := h.t.Context()
	h.truth = scratch.NewBare(h.t)
	h.truth.Git("config", "receive.autogc", "false")
	h.truth.Git("config", "core.logAllRefUpdates", "true")
	first.Git("remote", "add", "origin", h.truth.Dir())
	first.Git("push", "--quiet", "origin", "main")
	h.addMachine("there", h.truth.Clone())
	here := h.machines[0].project("").Ledger
	_, err := here.Sync(ctx, "origin")
	h.must(err)
	_, err = here.As(h.owner).Append(ctx, enrol(h.machines[1]))
	h.must(err)
	_, err = h.machines[1].project("").Ledger.Join(ctx, "origin")
	h.must(err)
}

// step lets some minutes pass, and has the person and then something else act.
func (h *history) step(upgrade bool) {
	path := os.Getenv("PATH")
	h.t.Setenv("PATH", h.wire.path("bin")+":"+path) // only for now, since it makes each git slower
	defer h.t.Setenv("PATH", path)
	h.pass(time.Duration(1+h.random.IntN(20)) * time.Minute)
	if upgrade {
		h.upgrade()
	}
	h.decide()
	switch m := pick(h, h.machines...); h.random.IntN(8) {
	case 0:
		h.askAsAgent()
	case 1:
		h.tap()
	default:
		h.tick(m, pick(h, once, untilIdle, untilIdle, inSteps))
	}
	h.deliverLatePushes()
}

func (h *history) pass(span time.Duration) {
	for _, m := range h.machines {
		h.setClock(m, m.now().Add(span))
	}
}

func (h *history) setClock(m machine, now time.Time) {
	h.must(os.Chtimes(m.Clock, now, now))
	if now.After(h.latest) {
		h.latest = now
	}
}

// act is something that one machine is doing.
type act struct {
	name    string
	machine machine
	isTick  bool
	// process is nil for an act within the test program, which cannot be killed.
	process      *os.Process
	killed, full bool
}

func (h *history) newAct(m machine, what string) *act {
	a := &act{name: h.newName("act"), machine: m}
	h.tell("%s> %s: %s", strings.Repeat("-", len(h.acts)), m.Name, what)
	return a
}

// do runs work on a machine with faults, and reports whether it said that it succeeded.
func (h *history) do(m machine, what string, work func(projects.Project) error) bool {
	a := h.newAct(m, what)
	return h.attend(a, func() error { return work(m.project(a.name)) })
}

// attend answers the questions of an act's programs until it has ended.
func (h *history) attend(a *act, work func() error) bool {
	h.acts = append(h.acts, a)
	defer func() { h.acts = h.acts[:len(h.acts)-1] }()
	ended := make(chan error, 1)
	go func() { ended <- work() }()
	var others []question // they wait until the rival is done
	defer func() {
		for _, q := range others {
			h.wire.questions <- q
		}
	}()
	for {
		select {
		case q := <-h.wire.questions:
			ofOuter := slices.ContainsFunc(h.acts, func(o *act) bool { return o.name == q.act })
			if q.act != a.name && ofOuter {
				others = append(others, q)
			} else {
				h.wire.answer(q, h.answer(a, q))
			}
		case err := <-ended:
			if err != nil {
				h.tell("  failed: %v", err)
			}
			return err == nil
		case <-time.After(5 * time.Minute):
			h.t.Fatalf("%s hangs", a.machine.Name)
		}
	}
}

// tick runs one within the test program, or else in a process, since only that can be killed.
func (h *history) tick(m machine, style tickStyle) {
	a, order := h.newAct(m, "tick "+string(style)), tickOrder{m, style}
	a.isTick = true
	if h.calm || h.chance(30) {
		h.attend(a, func() error {
			_, err := order.run(m.project(a.name), func(line string) { h.tell("  %s", line) })
			return err
		})
		return
	}
	encoded, err := json.Marshal(order)
	h.must(err)
	said := &teller{h: h}
	cmd := exec.Command("/proc/self/exe")
	cmd.Env = append(os.Environ(), tickVariable+"="+string(encoded), actVariable+"="+a.name)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = said, said, &syscall.SysProcAttr{Setpgid: true}
	h.must(cmd.Start())
	a.process = cmd.Process
	h.attend(a, cmd.Wait)
	if a.full && strings.Contains(strings.ToLower(said.all.String()), "file too large") {
		h.fire(fullDisk)
	}
	if cmd.ProcessState.ExitCode() > 1 {
		h.t.Fatal("a tick crashed")
	}
}

// teller adds a process's output to the story.
type teller struct {
	h   *history
	all strings.Builder
}

func (w *teller) Write(p []byte) (int, error) {
	w.h.tell("  %s", strings.TrimSpace(string(p)))
	return w.all.Write(p)
}

func (h *history) tell(format string, args ...any) {
	h.storyLock.Lock()
	defer h.storyLock.Unlock()
	h.story = append(h.story, fmt.Sprintf(format, args...))
}

func (h *history) state() ledger.State {
	state, err := ledger.In(h.truth.Repo, "").Read()
	h.must(err)
	return state
}

func (h *history) newName(kind string) string {
	h.count++
	return fmt.Sprint(kind, "-", h.count)
}

func (h *history) chance(percent int) bool { return h.random.IntN(100) < percent }

func pick[T any](h *history, choices ...T) T { return choices[h.random.IntN(len(choices))] }

func (h *history) must(err error) {
	h.t.Helper()
	expect.OK(h.t, err)
}
