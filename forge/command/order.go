package command

import (
	"context"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/sign"
	"git-uap/ledger"
	"git-uap/ledger/approvals"
	"git-uap/ledger/chain"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/projects"
)

// Order is a command, with what the forge knows of its author and its thread.
type Order struct {
	Command
	Login   chain.Login
	Written time.Time

	// Thread is the number of the issue or the pull request.
	Thread int
	// Pull is set if the thread is a pull request, and the command [Command.ReadsPull].
	Pull *Pull
	// HasNotice says that the thread shows where it stands, and SawNotice that it did so before
	// the command was written.
	HasNotice, SawNotice bool
	// Doubts are those that the forge shows of the thread's mission.
	Doubts ShownDoubts
}

// ShownDoubts says which doubts people can read, and since when.
type ShownDoubts struct {
	Digest string
	Since  time.Time
}

// Pull is what a command needs to know of its pull request.
type Pull struct {
	Open   bool
	Head   git.Hash
	Branch string // is empty if the head is in a fork
	// Updated is the last moment at which the head can have moved.
	Updated time.Time
}

// ReadsPull reports whether the command depends on its thread's pull request.
func (c Command) ReadsPull() bool { return c.Name == "queue" }

// Vet refuses an order that does not count. It asks isWriter last, and only if it must.
func (o Order) Vet(state ledger.State, isWriter func() (bool, error)) error {
	v, known := verbNamed(o.Name)
	_, linked := state.ByLogin(o.Login)
	switch {
	case !known:
		return problem.Refusef("there is no such command").Hint("`%s help` lists them", Prefix)
	case len(o.Args) < v.minWords || len(o.Args) > v.maxWords:
		return v.misused()
	case v.effect == asks:
		return nil
	case !linked:
		const link = "git uap principal add NAME --role ROLE --key FILE.pub"
		return problem.Refusef("your login is linked to no principal").
			Hint("an owner links it with `%s --%s %s`", link, o.Login.Forge(), o.Login.Name())
	case v.effect == grants && !o.whole:
		return problem.Refusef("this command must be the whole comment").
			Hint("write it again with nothing around it")
	}
	writer, err := isWriter()
	if err == nil && !writer {
		return problem.Refusef("you do not have write access to this repository")
	}
	return err
}

// Executor runs orders.
type Executor struct {
	Ledger   *ledger.Ledger
	Requests *approvals.Book
	// Runner returns the key that attests for an order's author.
	Runner func() (sign.Signer, error)
	// Label is the one that proposes an issue as a mission.
	Label string
	// Offer adds to a change the protected files that queueing it clears.
	Offer func(context.Context, ledger.State, queue.Enqueue) (projects.Offer, error)
}

// Run carries out an order that has passed [Order.Vet], and has been recorded as heard.
// It returns the answer in Markdown, which is empty if the thread's notice is about to give it.
func (x Executor) Run(ctx context.Context, state ledger.State, o Order) (string, error) {
	v, _ := verbNamed(o.Name)
	return v.run(execution{x, o, state}, ctx)
}
