package approvals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger/chain"
)

// Question is a hook's call about an action that its verdict stops.
type Question struct {
	Agent  sign.Signer
	Action Action
	Origin Origin
	// HoldUntil is how long the call may wait for a decision while a watcher is open, or while the
	// Messenger, if there is one, may bring one. Zero is not at all.
	HoldUntil time.Time
	Messenger Messenger
	// NoRequest is for a hook that can ask through its client: a grant or a denial counts, and
	// nothing is filed.
	NoRequest bool

	// unsealed says that the action's digest would let a reader of the remote guess its secret.
	unsealed bool
}

// Answer is what came of a [Question].
type Answer struct {
	// Granted says that a spend is recorded, and the action may run once.
	Granted bool
	// Request is the one that was spent, or else the one that waits or was refused.
	// Its ID is empty if there is none, which only NoRequest allows.
	Request Request
	// AmongMany says that the book holds too many requests for a hook to read them all.
	AmongMany bool

	filed    bool   // by this call
	earlier  string // how the last request for this action was refused
	unshared error  // why a request that should be shared is not
}

// Ask spends a grant for the action, or else reports a new denial, or else finds or files its
// request. With an error, the action must not run.
func (b *Book) Ask(ctx context.Context, q Question) (Answer, error) {
	q, err := b.seal(q)
	if err != nil {
		return Answer{}, err
	}
	for {
		answer, err := b.askOnce(ctx, q)
		if err != nil || answer.Granted || answer.Request.Status != Pending {
			return answer, err
		}
		if answer.filed && q.Messenger != nil {
			q.Messenger.Announce(answer.Request)
		}
		if !b.hold(ctx, answer.Request, q) {
			return answer, nil
		}
	}
}

// Message tells an agent why its action did not run, and what to do now.
func (a Answer) Message() string {
	r := a.Request
	if r.Status != Pending {
		return fmt.Sprintf("Request %s was %s\nDo not try it again or work around it, unless the "+
			"user tells you to.", r.ID, r.Why)
	}
	message := fmt.Sprintf("It waits as request %s. "+
		"Ask the user to run `git uap approve %[1]s` in their own terminal, "+
		"then repeat exactly the same action in the same folder. "+
		"`git uap wait %[1]s` returns once it is decided.", r.ID)
	if a.earlier != "" {
		message += "\nAn earlier request for it was " + a.earlier
	}
	if a.unshared != nil {
		message += fmt.Sprintf(
			"\nIt can be decided only in this clone, since it could not be shared: %v", a.unshared)
	}
	return message
}

// askOnce reads all the requests after a lost race. The winner may be one that a focus overlooks,
// as when its hook was killed between moving the ref and noting that.
func (b *Book) askOnce(ctx context.Context, q Question) (Answer, error) {
	read := func() (*snapshot, error) { return b.readAbout(q.Action) }
	return chain.Retry(ctx, b.repo, func() (Answer, error) {
		v, err := read()
		if err != nil {
			return Answer{}, err
		}
		read = b.read
		answer, err := v.ask(ctx, q)
		answer.AmongMany = len(v.reached) > focusAbove
		return answer, err
	})
}

func (v *snapshot) ask(ctx context.Context, q Question) (Answer, error) {
	// A grant of this clone's own needs no network.
	if f, ok := v.match(q, func(f folded) bool { return !f.Shared && q.canSpend(f) }); ok {
		return v.spend(ctx, q, f)
	}
	share := v.policy.Approvals.Share && !q.NoRequest && !q.unsealed
	sharedAndOpen := func(f folded) bool { return f.Shared && f.Status.Open() }
	if _, waits := v.match(q, sharedAndOpen); !share && !waits {
		return v.answer(ctx, q, false)
	}
	answer, err := v.askShared(ctx, q, share)
	if _, rejected := errors.AsType[*git.RejectedError](err); !rejected && !git.Offline(err) {
		return answer, err
	}
	if f, ok := v.match(q, q.canSpend); ok || answer.Request.Status == Approved {
		return Answer{}, problem.Newf("request %s was approved, but a shared grant is spent only "+
			"once the remote has taken the spend: %w",
			cmp.Or(answer.Request.ID, f.ID), err)
	}
	// Without the remote, only a request of this clone's own can be decided.
	v.chains = slices.DeleteFunc(v.chains, sharedAndOpen)
	answer, localErr := v.answer(ctx, q, false)
	answer.unshared = err
	return answer, localErr
}

// remoteShare is the part of a hook's time that the remote gets, which leaves enough to file a
// request here.
const remoteShare = 0.75

func (v *snapshot) askShared(ctx context.Context, q Question, share bool) (Answer, error) {
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		patience := time.Duration(remoteShare * float64(time.Until(deadline)))
		ctx, cancel = context.WithTimeoutCause(ctx, patience,
			fmt.Errorf("no answer in %s", patience.Round(time.Second)))
		defer cancel()
	}
	v, err := v.caughtUp(ctx)
	if err != nil {
		return Answer{}, err
	}
	return v.answer(ctx, q, share)
}

func (v *snapshot) answer(ctx context.Context, q Question, share bool) (Answer, error) {
	if f, ok := v.match(q, q.canSpend); ok {
		return v.spend(ctx, q, f)
	}
	var answer Answer
	// An agent hears each denial once. If it asks again after that, a person may have changed their
	// mind.
	for _, f := range v.chains {
		if no := f.refusal(); no != nil && q.concerns(f) && v.now().Sub(no.Time) < denialMemory {
			if first, err := v.tell(f.ID, q.Action); first || err != nil {
				return Answer{Request: f.Request}, err
			}
			answer.earlier = f.Why
		}
	}
	if f, ok := v.match(q, func(f folded) bool { return v.waits(f, q.Action.HumanOnly) }); ok {
		answer.Request = f.Request
		return answer, v.remote.fault(f.ID)
	}
	if q.NoRequest {
		return answer, nil
	}
	v.noteOrigin(q.Action, q.Origin)
	var err error
	answer.Request, err = v.file(ctx, q.Agent, v.newRequest(share, q.Action))
	answer.filed = true
	return answer, err
}

// concerns reports whether f is the agent's own, and has the action unspent.
func (q Question) concerns(f folded) bool {
	return f.Mission == "" && f.Requester.Key == q.Agent.PublicKey() && f.unspent(q.Action) >= 0
}

// match finds the newest request that the question concerns, and that passes a test.
func (v *snapshot) match(q Question, test func(folded) bool) (folded, bool) {
	for _, f := range slices.Backward(v.chains) {
		if q.concerns(f) && test(f) {
			return f, true
		}
	}
	return folded{}, false
}

// canSpend goes by the hook's own verdict on whether the action is human-only, whatever the request
// says.
func (q Question) canSpend(f folded) bool {
	return f.Status == Approved && (!q.Action.HumanOnly || f.Decision.byOwnKey())
}

// waits reports whether f is pending, and an approval of it would be of use.
func (v *snapshot) waits(f folded, humanOnly bool) bool {
	decidable := f.Shared || f.Keeper == v.keeper
	graveEnough := f.HumanOnly() || !humanOnly
	return f.Status == Pending && decidable && graveEnough
}

// spend folds the chain again, so that nothing runs on the word of a cache.
func (v *snapshot) spend(ctx context.Context, q Question, cached folded) (Answer, error) {
	f, err := v.find(string(cached.ID))
	if err != nil {
		return Answer{}, err
	}
	if !q.canSpend(f) || f.unspent(q.Action) < 0 {
		// So the caller looks again.
		return Answer{}, cmp.Or[error](dropCaches(v.repo), &git.MovedError{Ref: refOf(f.ID)})
	}
	r, err := v.append(ctx, f, Actor{Signer: q.Agent}, spend{Action: f.unspent(q.Action)})
	return Answer{Granted: err == nil, Request: r}, err
}
