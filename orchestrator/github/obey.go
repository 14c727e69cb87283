package github

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"git-uap/internal/problem"
	"git-uap/ledger"
)

// maxCommands keeps one step's answers well within GitHub's limit on new comments.
const maxCommands = 20

// order is a comment with a command in it.
type order struct {
	comment
	command
}

// ordersIn returns those that have not been heard, in the order of their writing.
// The team's come first, so that strangers cannot crowd them out.
func ordersIn(state ledger.State, comments []comment) []order {
	var team, strangers []order
	for _, c := range comments {
		cmd, found := parseCommand(c.GetBody())
		if !found || c.GetUser().GetType() != "User" || !state.Work.Forge.IsNew(c.GetID(), c.written()) {
			continue // a bot gets no answer, or two of them could talk for ever
		}
		if _, linked := state.ByLogin(c.login()); linked {
			team = append(team, order{c, cmd})
		} else {
			strangers = append(strangers, order{c, cmd})
		}
	}
	return slices.Concat(team, strangers)
}

func (f *Forge) obeyAll(ctx context.Context, state ledger.State, orders []order, tell func(string)) error {
	// Our own answers would make these pull requests look changed, so they are read first.
	var numbers []int
	for _, o := range orders {
		if _, linked := state.ByLogin(o.login()); linked && o.name == "queue" {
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
func (f *Forge) obey(ctx context.Context, state ledger.State, o order, tell func(string)) error {
	v, failure := f.vet(ctx, state, o)
	if failure != nil && !problem.IsRefusal(failure) {
		return failure
	}
	reply := answer{comment: o.GetID(), thread: o.thread(), login: o.login(), due: f.Ledger.Now().UTC()}
	state, first, err := f.hear(ctx, o, reply)
	if err != nil || !first {
		return err
	}
	if failure == nil {
		reply.text, failure = v.run(execution{f, o, state}, ctx)
	}
	typed := commandPrefix + " " + o.name
	if failure == nil {
		tell(fmt.Sprintf("Run %s for %s", typed, o.login()))
	} else {
		tell(fmt.Sprintf("Did not run %s for %s: %v", typed, o.login(), failure))
		reply.text = showFailure(typed, failure)
	}
	return f.post(ctx, reply)
}

// vet returns an order's verb, or refuses an order that does not count.
func (f *Forge) vet(ctx context.Context, state ledger.State, o order) (verb, error) {
	v, known := verbNamed(o.name)
	_, linked := state.ByLogin(o.login())
	switch {
	case !o.GetUpdatedAt().Equal(o.GetCreatedAt()):
		return v, problem.Refusef("the comment was edited, which any writer can do").Hint("write a new one")
	case o.App != nil:
		return v, problem.Refusef("the app %s posted it, and a command must be typed", o.App.GetName()).Hint("write it on GitHub itself")
	case !known:
		return v, problem.Refusef("there is no such command").Hint("`%s help` lists them", commandPrefix)
	case len(o.args) < v.minWords || len(o.args) > v.maxWords:
		return v, v.misused()
	case v.effect == asks:
		return v, nil
	case !linked:
		return v, problem.Refusef("your login is linked to no principal").
			Hint("an owner links it with `git uap principal add NAME --role ROLE --key FILE.pub --github %s`", o.login())
	case v.effect == grants && !o.whole:
		return v, problem.Refusef("this command must be the whole comment").Hint("write it again with nothing around it")
	}
	writer, err := f.Client.canWrite(ctx, o.login())
	if err == nil && !writer {
		return v, problem.Refusef("you do not have write access to this repository")
	}
	return v, err
}

// hear records an order, with the answer that it is due. Of racing ticks, only one is first.
func (f *Forge) hear(ctx context.Context, o order, due answer) (state ledger.State, first bool, err error) {
	state, err = f.record(ctx, func(s ledger.State) ([]ledger.Entry, error) {
		first = s.Work.Forge.IsNew(o.GetID(), o.written())
		if !first {
			return nil, nil
		}
		return []ledger.Entry{
			ledger.HearComment{Comment: o.GetID(), Thread: o.thread(), Login: o.login(), Written: o.written()},
			ledger.KeepNotes{Notes: map[string]ledger.Note{string(due.key()): due.note()}},
		}, nil
	})
	if err == nil {
		f.notes.load(state)
	}
	return state, first, err
}

// answer is what a command's author is told. It stays in the notes until it is posted.
type answer struct {
	comment int64 // the one that asked
	thread  int
	login   string
	due     time.Time
	text    string // is empty while the command runs, and for one that a notice answers
}

func (a answer) key() noteKey { return answerTopic.of(int(a.comment)) }

func (a answer) note() ledger.Note {
	return ledger.Note{ID: int64(a.thread), By: a.login, Time: a.due, Text: a.text}
}

func (f *Forge) post(ctx context.Context, a answer) error {
	if a.text != "" {
		_, err := f.Client.comment(ctx, a.thread, mention(a.login)+" "+a.text)
		if err := f.tolerate(err); err != nil {
			f.notes.set(a.key(), a.note())
			return err
		}
	}
	f.notes.forget(a.key())
	return nil
}

// commandTimeout is how long another tick may still be running a command that it has heard.
const commandTimeout = 5 * time.Minute

// postLateAnswers gives the answers that earlier ticks could not.
func (f *Forge) postLateAnswers(ctx context.Context) error {
	const cutShort = "The tick that took up your command was cut short, and a command never runs twice. " +
		"If the status issue does not show its effect, write it again."
	for _, asked := range f.notes.numbers(answerTopic) {
		note := f.notes.get(answerTopic.of(asked))
		if note.Text == "" && f.Ledger.Now().Sub(note.Time) < commandTimeout {
			continue
		}
		late := answer{comment: int64(asked), thread: int(note.ID), login: note.By, due: note.Time, text: cmp.Or(note.Text, cutShort)}
		if err := f.post(ctx, late); err != nil {
			return err
		}
	}
	return nil
}
