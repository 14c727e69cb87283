// Package ledger is the state that a repository's clones share: who the principals
// are, who leads, and what has been waived, attempted, queued and landed.
//
// The state is a fold over the signed commits under [Ref]. The actor of an entry is the
// key that signed it. One set of rules judges an entry when it is written and when it is
// read; an entry that breaks them is void and changes nothing. The fold reads no clock.
//
// Another program starts with [Open], and reads with [Ledger.Read], [Ledger.Fetch],
// [Ledger.Records] and [Ledger.Verify]. Each kind of [Entry] is a type whose fields are its stored
// JSON. To write, it hands [Ledger.As] a signer of its own. What takes a type of an internal
// package, such as [In], serves the git uap command.
package ledger

import (
	"errors"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/policies/inforce"
)

// Ref holds the ledger's newest entry.
const Ref = "refs/uap/ledger"

// ErrNoLedger says that this clone has neither started nor fetched a ledger.
var ErrNoLedger = errors.New("this clone has no ledger")

// ErrNotPinned says that a ledger does not start with the entry that the policy names.
var ErrNotPinned = errors.New("this is not the ledger that the policy pins")

func noLedger() error { return problem.Newf("%w", ErrNoLedger).Hint("run `git uap init`") }

// Ledger is one clone's copy. Its methods are safe beside other processes and other clones.
type Ledger struct {
	// Now gives new entries their time.
	Now func() time.Time
	// Progress, if set, is told how far a fold has got.
	Progress func(done, total int)

	repo   *git.Repo
	pin    git.Hash
	memory *memory
}

// Open returns the ledger of the repository that holds dir, pinned as the policy in force says.
func Open(dir string) (*Ledger, error) {
	repo, err := git.Open(dir)
	if err != nil {
		return nil, err
	}
	policy, err := inforce.Load(repo)
	if err != nil {
		return nil, err
	}
	return In(repo, git.Hash(policy.Ledger)), nil
}

// In is [Open] for a caller that has the repository and the pin at hand.
// Every read refuses a ledger whose first entry is not pin, unless pin is empty.
func In(repo *git.Repo, pin git.Hash) *Ledger {
	return &Ledger{Now: time.Now, repo: repo, pin: pin, memory: &memory{}}
}

// Read returns the state as this clone has it, without going to the network.
func (l *Ledger) Read() (State, error) {
	f, err := l.read()
	if err != nil {
		return State{}, err
	}
	return f.State, nil
}

// Glance is [Ledger.Read] without waivers and finished work. Its cost does not grow with the
// ledger.
func (l *Ledger) Glance() (State, error) {
	f, err := l.glance(briefCache)
	if err != nil {
		return State{}, err
	}
	return f.State, nil
}
