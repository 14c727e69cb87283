// Package github is a repository on GitHub as a tick's forge.
//
// A step listens to comments and issues, examines pull requests against the base's rules, and
// publishes a notice in each thread and a status issue. It writes only what differs from its notes
// in the ledger, so a later step makes up for one that failed. A limit or an outage ends the step,
// and blames no change.
package github

import (
	"context"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge"
	"git-uap/forge/github/api"
	"git-uap/internal/git"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/policies"
)

// The workflows that setup writes.
const (
	WorkflowsDir = ".github/workflows"
	GateWorkflow = "uap-gate.yml"
	TickWorkflow = "uap-tick.yml"

	// These three only call the tick's. Ticks turn the last two on and off.
	ScheduleWorkflow = "uap-schedule.yml"
	WakeWorkflow     = "uap-wake.yml"
	TimerWorkflow    = "uap-timer.yml"
)

// Origin is the remote that actions/checkout makes.
const Origin = "origin"

// Forge is a repository on GitHub, as a tick sees it.
type Forge struct {
	Client *api.Client
	Repo   *git.Repo
	// Ledger must be published to that repository.
	Ledger *ledger.Ledger
	// Policy is the checkout's. What a pull request needs is read from its base.
	Policy policies.Policy
	// Signer returns the runner's key. Only Listen and Publish ask for it.
	Signer func() (sign.Signer, error)
	// Relay makes a step that leaves work start the next tick on Actions.
	Relay bool
	// LogURL is the page of this run's logs, if it has one.
	LogURL string
	// Warn hears what GitHub refused, where the tick can go on without it.
	Warn func(error)

	step
}

var _ forge.Forge = (*Forge)(nil)

// step is what is remembered until the next Publish ends.
type step struct {
	notes notebook
	pulls map[int]*gh.PullRequest
	rules *rules
	// ownComments holds the notices among the listed comments, by thread.
	ownComments map[int]int64

	tickAtOnce  bool // work is left that another tick can do now
	tickLater   bool // something may change that sends no event
	tickOnEvent bool // a queued pull request waits for CI, a review or the end of its draft
	// updating is the queued pull request that has been brought up to date, and waits for its checks.
	updating int
	// staleGate says that a failed run of the gate stands beside a later one that passed.
	staleGate bool
	// sawNoStatus says that the last head whose statuses were read had none but ours.
	sawNoStatus bool
}

func (f *Forge) resetStep() {
	f.step = step{}
	f.Client.Forget()
}

func (f *Forge) book() *approvals.Book { return approvals.In(f.Repo, f.Ledger, f.Policy) }

// record is for a tick's step, which begins with a fetch.
func (f *Forge) record(
	ctx context.Context, decide func(ledger.State) ([]ledger.Entry, error),
) (ledger.State, error) {
	signer, err := f.Signer()
	if err != nil {
		return ledger.State{}, err
	}
	return f.Ledger.As(signer).JustFetched().Update(ctx, decide)
}

func (f *Forge) append(ctx context.Context, entries ...ledger.Entry) (ledger.State, error) {
	return f.record(ctx, func(ledger.State) ([]ledger.Entry, error) { return entries, nil })
}

// tolerate turns a refusal into a warning, so that one locked thread does not stop every tick.
func (f *Forge) tolerate(err error) error {
	if !api.Refused(err) {
		return err
	}
	f.Warn(err)
	return nil
}

// Obtain fetches a commit unless the clone has it. The base's repository serves a fork's head too.
func Obtain(ctx context.Context, repo *git.Repo, remote string, commit git.Hash) error {
	if found, err := repo.HasCommit(commit); found || err != nil {
		return err
	}
	return repo.Remote(remote).Fetch(ctx, string(commit))
}

func (f *Forge) obtain(ctx context.Context, commit git.Hash) error {
	remote, err := f.Ledger.Remote()
	if err != nil {
		return err
	}
	return Obtain(ctx, f.Repo, remote, commit)
}
