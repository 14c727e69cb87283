// Package github runs the gate and the tick on GitHub: it is the orchestrator's forge, and it
// writes the workflows and the settings that they need.
//
// GitHub is asked what people did, and is shown how things stand. It keeps none of the state, since
// any writer can edit a comment or post a status: what must be remembered is in the ledger, and
// what is merged is read with git. A limit or an outage ends the step, and blames no change.
//
// The package serves the git-uap command. Its functions take the project's internal types, so other
// programs cannot call them.
package github

import (
	"context"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/git"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/orchestrator"
	"git-uap/policies"
)

// Forge is a repository on GitHub, as a tick sees it.
type Forge struct {
	Client *Client
	Repo   *git.Repo
	// Ledger must be published to that repository.
	Ledger *ledger.Ledger
	// Policy is the checkout's. What a pull request needs is read from its base.
	Policy policies.Policy
	// Signer returns the runner's key. Only Listen and Publish ask for it.
	Signer func() (ledger.Signer, error)
	// Relay makes a step that leaves work start the next tick on Actions.
	Relay bool
	// Warn hears what GitHub refused, where the tick can go on without it.
	Warn func(error)

	step
}

var _ orchestrator.Forge = (*Forge)(nil)

// step is what is remembered until the next Publish ends.
type step struct {
	notes notebook
	pulls map[int]*gh.PullRequest
	rules *rules
	// ownComments holds the notices among the listed comments, by thread.
	ownComments map[int]int64

	tickAtOnce bool // work is left that another tick can do now
	tickLater  bool // something will change that sends no event
	// staleGate says that a failed run of the gate stands beside a later one that passed.
	staleGate bool
	// sawNoStatus says that the last head whose statuses were read had none but ours.
	sawNoStatus bool
}

func (f *Forge) resetStep() {
	f.step = step{}
	f.Client.settings = nil
	clear(f.Client.writers)
}

func (f *Forge) book() *approvals.Book { return approvals.In(f.Repo, f.Ledger, f.Policy) }

func (f *Forge) record(ctx context.Context, decide func(ledger.State) ([]ledger.Entry, error)) (ledger.State, error) {
	signer, err := f.Signer()
	if err != nil {
		return ledger.State{}, err
	}
	return f.Ledger.As(signer).Update(ctx, decide)
}

func (f *Forge) append(ctx context.Context, entries ...ledger.Entry) (ledger.State, error) {
	return f.record(ctx, func(ledger.State) ([]ledger.Entry, error) { return entries, nil })
}

// tolerate turns a refusal into a warning, so that one locked thread does not stop every tick.
func (f *Forge) tolerate(err error) error {
	if !refused(err) {
		return err
	}
	f.Warn(err)
	return nil
}

// obtain fetches a commit unless the clone has it. GitHub serves a fork's head from the base's repository.
func obtain(ctx context.Context, repo *git.Repo, remote string, commit git.Hash) error {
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
	return obtain(ctx, f.Repo, remote, commit)
}
