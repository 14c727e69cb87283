// Package forge is what a tick needs of a host with pull requests, in terms that belong to no host.
//
// A forge is asked what people did, and is shown how things stand. It keeps none of the state,
// since any writer can edit a comment or post a status: what must be remembered is in the ledger,
// and what is merged is read with git.
package forge

import (
	"context"

	"git-uap/internal/git"
	"git-uap/ledger/mission"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/status"
)

// Forge is a host with pull requests. An error from it ends the step and blames no change.
// Its commits are read with git, from the remote that the ledger is published to.
type Forge interface {
	// Listen records in the ledger what people have asked for through the forge: commands in
	// comments, and missions proposed in issues. Each plan step starts with it.
	Listen(ctx context.Context, tell func(status.Event)) error

	// Pulls returns how the given pull requests stand, open or not. It is called once a step,
	// and again with fresh set for those that are about to land. One that it leaves out is held.
	Pulls(ctx context.Context, base string, numbers []int, fresh bool) (map[int]Pull, error)

	// PullOf returns the number of the open pull request from a branch into base, or 0.
	PullOf(ctx context.Context, branch, base string) (int, error)

	// Propose opens a pull request for a mission that is ready, or finds the one that its branch
	// has. An error that is a refusal is escalated, and the mission goes on without one.
	Propose(ctx context.Context, mission *mission.Mission, base string) (number int, err error)

	// Merges reports whether pull requests land on base through Merge, and not by a push.
	Merges(ctx context.Context, base string) (bool, error)

	// Merge merges a pull request if its head is still the change's, and returns the base's new tip.
	// The message ends in trailers. A [NotYet], or a refusal, says for certain that nothing merged.
	Merge(ctx context.Context, change queue.Enqueue, title, message string) (git.Hash, error)

	// Publish shows people where things stand. Each plan step and each settle step ends with it.
	Publish(ctx context.Context, summary status.Summary) error
}

// NotYet says what a pull request waits for before it can merge. No person is needed for that.
type NotYet struct {
	Hold string
	// Updating says that the forge is merging the base into its branch, which may move at any moment.
	Updating bool
	// HandedOver says that it is now in the forge's own merge queue.
	HandedOver bool
}

func (e NotYet) Error() string { return e.Hold }

// Pull is a pull request at one moment.
type Pull struct {
	Head git.Hash
	// Updated is the true tip of a queued one, if only clean merges of the base were added to Head.
	// Head then stays as it was queued, since it still lands the same tree.
	Updated git.Hash
	// Branch is empty if the head is in a fork.
	Branch string
	// Merged is the commit that brought it into its base, if one has.
	Merged git.Hash
	// HandedOver says that it was given to the forge's own merge queue.
	HandedOver bool
	// MergedOnto is the base's tip before that queue merged it.
	MergedOnto git.Hash
	// Gone says why it is no longer on offer, as when it was closed or re-aimed. That ejects it.
	Gone string
	// Failed names a required check that failed. That ejects it, and sends a mission back to work.
	Failed string
	// Hold says what it still waits for: to leave draft, a check, a review. It keeps its place.
	Hold string
	// Tested says that the project's own required checks have passed on Head.
	Tested bool
	// Alone keeps it out of batches, because the forge may refuse it.
	Alone bool
	// Approver is a writer whose approving review is of Head.
	Approver string
	// Rework is the newest review of Head that asks for changes, if one stands.
	Rework *Review
}

// Review is a writer's request for changes.
type Review struct {
	ID   int64 // higher for a later review
	By   string
	Text string // with its comments on lines
}
