package github

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"git-uap/forge"
	"git-uap/forge/command"
	"git-uap/forge/markdown"
	"git-uap/internal/problem"
	"git-uap/ledger"
	"git-uap/ledger/queue"
	"git-uap/orchestrator/projects"
	"git-uap/orchestrator/status"
)

// maxCommands keeps one step's answers well within GitHub's limit on new comments.
const maxCommands = 20

// order is a comment with a command in it.
type order struct {
	comment
	command.Command
	// moved is the last moment at which its pull request's head can have moved, if that matters.
	moved time.Time
}

// ordersIn returns those that have not been heard, in the order of their writing.
// The team's come first, so that strangers cannot crowd them out.
func ordersIn(state ledger.State, comments []comment) []order {
	var team, strangers []order
	for _, c := range comments {
		cmd, found := command.Parse(c.GetBody())
		byBot := c.GetUser().GetType() != "User" // it gets no answer, or two could talk for ever
		if !found || byBot || !state.Work.Forge.IsNew(c.GetID(), c.written()) {
			continue
		}
		if _, linked := state.ByLogin(c.author()); linked {
			team = append(team, order{comment: c, Command: cmd})
		} else {
			strangers = append(strangers, order{comment: c, Command: cmd})
		}
	}
	return slices.Concat(team, strangers)
}

func (f *Forge) obeyAll(
	ctx context.Context, state ledger.State, orders []order, tell func(status.Event),
) error {
	// Our own answers would make these pull requests look changed, so they are read first.
	var numbers []int
	for _, o := range orders {
		if _, linked := state.ByLogin(o.author()); linked && o.ReadsPull() {
			numbers = append(numbers, o.thread())
		}
	}
	if err := f.loadPulls(ctx, numbers); err != nil {
		return err
	}
	for _, o := range orders {
		if err := f.obey(ctx, state, o, tell); err != nil {
			return err
		}
	}
	return nil
}

// obey asks GitHub all that it must, then records the comment as heard, and only then acts.
func (f *Forge) obey(
	ctx context.Context, state ledger.State, o order, tell func(status.Event),
) error {
	failure := f.vet(ctx, state, o)
	if pull := f.pulls[o.thread()]; failure == nil && pull != nil && o.ReadsPull() {
		o.moved, failure = f.lastMoved(ctx, pull, o.written())
	}
	if failure != nil && !problem.IsRefusal(failure) {
		return failure
	}
	reply := answer{thread: o.thread(), login: o.login(), due: f.Ledger.Now().UTC()}
	state, first, err := f.hear(ctx, o, reply)
	if err != nil || !first {
		return err
	}
	if failure == nil {
		reply.text, failure = f.run(ctx, state, o)
	}
	typed := command.Prefix + " " + o.Name
	if failure == nil {
		tell(status.Remarking(status.Progress, fmt.Sprintf("Run %s for %s", typed, o.login())))
	} else {
		tell(status.Remarking(status.Progress,
			fmt.Sprintf("Did not run %s for %s: %v", typed, o.login(), failure)))
		reply.text = command.ShowFailure(typed, failure)
	}
	return f.post(ctx, o.GetID(), reply)
}

// vet refuses an order that does not count.
func (f *Forge) vet(ctx context.Context, state ledger.State, o order) error {
	switch {
	case !o.GetUpdatedAt().Equal(o.GetCreatedAt()):
		return problem.Refusef("the comment was edited, which any writer can do").
			Hint("write a new one")
	case o.App != nil:
		return problem.Refusef("the app %s posted it, and a command must be typed", o.App.GetName()).
			Hint("write it on GitHub itself")
	}
	return f.neutral(o).Vet(state, func() (bool, error) { return f.Client.CanWrite(ctx, o.login()) })
}

// neutral gives an order in the terms that every forge shares.
func (f *Forge) neutral(o order) command.Order {
	notice := f.notes.notice(o.thread()).get().id
	neutral := command.Order{
		Command: o.Command, Login: o.author(), Written: o.written(),
		Thread: o.thread(), HasNotice: notice != 0, SawNotice: notice != 0 && notice < o.GetID(),
	}
	if pull := f.pulls[o.thread()]; pull != nil {
		neutral.Pull = &command.Pull{
			Open: pull.GetState() == "open", Updated: o.moved,
			Head: headOf(pull), Branch: branchOf(pull),
		}
	}
	return neutral
}

func (f *Forge) run(ctx context.Context, state ledger.State, o order) (string, error) {
	if o.Name == "cancel" && f.notes.flaw(o.thread()).get() != "" {
		f.tickAtOnce = true // the proposal may be what kept its issue from a new one
	}
	executor := command.Executor{
		Ledger: f.Ledger, Requests: f.book(), Runner: f.Signer, Label: f.Policy.GitHub.Label,
		Offer: f.offer,
	}
	neutral := f.neutral(o)
	if m := forge.MissionIn(state.Work, o.thread()); m != nil {
		neutral.Doubts = f.notes.notice(threadOf(m)).get().doubts
	}
	return executor.Run(ctx, state, neutral)
}

func (f *Forge) offer(
	ctx context.Context, state ledger.State, change queue.Enqueue,
) (projects.Offer, error) {
	if err := f.obtain(ctx, change.Head); err != nil {
		return projects.Offer{}, err
	}
	project := projects.Project{Repo: f.Repo, Ledger: f.Ledger, Policy: f.Policy}
	return project.OfferOf(ctx, state, change)
}

// hear records an order, with the answer that it is due. Of racing ticks, only one is first.
func (f *Forge) hear(
	ctx context.Context, o order, due answer,
) (state ledger.State, first bool, err error) {
	state, err = f.record(ctx, func(s ledger.State) ([]ledger.Entry, error) {
		first = s.Work.Forge.IsNew(o.GetID(), o.written())
		if !first {
			return nil, nil
		}
		return []ledger.Entry{
			ledger.HearComment{
				Comment: o.GetID(), Thread: o.thread(), Login: o.author(), Written: o.written(),
			},
			ledger.KeepNotes{Notes: map[string]ledger.ForgeNote{
				f.notes.answer(o.GetID()).key: due.stored(),
			}},
		}, nil
	})
	if err == nil {
		f.notes.load(state)
	}
	return state, first, err
}

// post answers the comment that asked.
func (f *Forge) post(ctx context.Context, asked int64, a answer) error {
	if a.text != "" {
		_, err := f.Client.Comment(ctx, a.thread, markdown.Mention(a.login)+" "+a.text)
		if err := f.tolerate(err); err != nil {
			f.notes.answer(asked).set(a)
			return err
		}
	}
	f.notes.answer(asked).forget()
	return nil
}

// commandTimeout is how long another tick may still be running a command that it has heard.
const commandTimeout = 5 * time.Minute

// postLateAnswers gives the answers that earlier ticks could not.
func (f *Forge) postLateAnswers(ctx context.Context) error {
	const cutShort = "The tick that took up your command was cut short, and a command never runs " +
		"twice. If the status issue does not show its effect, write it again."
	for _, asked := range f.notes.numbers(answerTopic) {
		late := f.notes.answer(int64(asked)).get()
		if late.text == "" && f.Ledger.Now().Sub(late.due) < commandTimeout {
			continue
		}
		late.text = cmp.Or(late.text, cutShort)
		if err := f.post(ctx, int64(asked), late); err != nil {
			return err
		}
	}
	return nil
}
