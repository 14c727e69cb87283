package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/problem"
	"git-uap/ledger"
)

const (
	// maxCommands keeps one step's answers well within GitHub's limit on new comments.
	maxCommands = 20
	// lag is how long a comment may take to show up in a listing.
	lag = 5 * time.Minute
	// tidyAfter is how many old comments are listed again before the ledger is told to skip them.
	tidyAfter = 50
)

// comment has the field that go-github lacks.
type comment struct {
	gh.IssueComment
	App *gh.App `json:"performed_via_github_app"`
}

func (c comment) thread() int {
	number, _ := strconv.Atoi(path.Base(c.GetIssueURL()))
	return number
}

func (c comment) login() string      { return c.GetUser().GetLogin() }
func (c comment) written() time.Time { return c.GetCreatedAt().UTC() }

// order is a command that has not been heard yet.
type order struct {
	comment
	command
}

// Listen implements [orchestrator.Forge]. It acts only once it has both of its listings whole.
func (f *Forge) Listen(ctx context.Context, tell func(string)) error {
	state, err := f.Ledger.Fetch(ctx)
	if err != nil {
		return err
	}
	f.step = step{}
	f.recall(state)
	c, since := f.Client, state.Work.Forge.Since
	var comments []comment
	if !since.IsZero() {
		query := url.Values{"since": {since.UTC().Format(time.RFC3339)}, "sort": {"created"}, "direction": {"asc"}}
		if comments, err = list[comment](ctx, c, c.path("/issues/comments"), query); err != nil {
			return err
		}
	}
	issues, err := list[*gh.Issue](ctx, c, c.path("/issues"), url.Values{"labels": {f.Policy.GitHub.Label}, "direction": {"asc"}})
	if err != nil {
		return err
	}
	listed := c.now()
	f.adoptOwn(comments, issues)

	// Issues come first, so that a confirmation meets the text as it is now.
	if state, err = f.followIssues(ctx, state, issues, tell); err == nil {
		err = f.payAnswers(ctx)
	}
	if err == nil {
		err = f.obeyAll(ctx, state, f.ordersIn(state, comments), tell)
	}
	old := slices.DeleteFunc(comments, func(c comment) bool { return listed.Sub(c.GetUpdatedAt().Time) < lag })
	switch {
	case err != nil:
	case since.IsZero():
		_, err = f.append(ctx, ledger.WatchComments{Since: listed})
	case len(old) >= tidyAfter && !f.more:
		_, err = f.append(ctx, ledger.WatchComments{Since: listed.Add(-lag)})
	}
	return errors.Join(err, f.saveNotes(ctx))
}

// adoptOwn finds what a tick posted and was then stopped from noting.
func (f *Forge) adoptOwn(comments []comment, issues []*gh.Issue) {
	f.ownComments = map[int]int64{}
	for _, c := range comments {
		if c.GetUser().GetType() == "Bot" && strings.HasPrefix(c.GetBody(), noticeMarker) {
			f.ownComments[c.thread()] = c.GetID()
		}
	}
	for _, issue := range issues {
		if f.notes[shownBoard].ID == 0 && issue.GetUser().GetType() == "Bot" && strings.HasPrefix(issue.GetBody(), boardMarker) {
			f.note(shownBoard, ledger.Note{ID: int64(issue.GetNumber())})
		}
	}
}

// ordersIn returns one step's worth of commands, in the order of their writing. Strangers cannot crowd out the team.
func (f *Forge) ordersIn(state ledger.State, comments []comment) []order {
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
	orders := slices.Concat(team, strangers)
	f.more = f.more || len(orders) > maxCommands
	return orders[:min(len(orders), maxCommands)]
}

func (f *Forge) obeyAll(ctx context.Context, state ledger.State, orders []order, tell func(string)) error {
	// Our own answers would make these pull requests look changed, so they are read first.
	var numbers []int
	for _, o := range orders {
		if _, linked := state.ByLogin(o.login()); linked && o.verb == "queue" {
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
	objection := f.vet(ctx, state, o)
	if objection != nil && !problem.IsRefusal(objection) {
		return objection
	}
	key, owed := owedAnswer.of(int(o.GetID())), ledger.Note{ID: int64(o.thread()), By: o.login(), Time: f.Ledger.Now().UTC()}
	ours := false
	state, err := f.record(ctx, func(s ledger.State) ([]ledger.Entry, error) {
		if ours = s.Work.Forge.IsNew(o.GetID(), o.written()); !ours {
			return nil, nil
		}
		return []ledger.Entry{
			ledger.HearComment{Comment: o.GetID(), Thread: o.thread(), Login: o.login(), Written: o.written()},
			ledger.KeepNotes{Notes: map[string]ledger.Note{key: owed}},
		}, nil
	})
	if err != nil || !ours {
		return err
	}
	f.notes[key] = owed
	said := ""
	if err = objection; err == nil {
		said, err = deed{f, o, state}.do(ctx)
	}
	if err != nil {
		tell(fmt.Sprintf("Did not run %s %s for %s: %v", commandPrefix, o.verb, o.login(), err))
		said = code(commandPrefix+" "+o.verb) + " did not go through: " + plain(err.Error()) + "."
		if hint := problem.HintOf(err); hint != "" {
			said += "\n\nNext: " + prose(hint) + "."
		}
	} else {
		tell(fmt.Sprintf("Run %s %s for %s", commandPrefix, o.verb, o.login()))
	}
	owed.Text = said
	return f.answer(ctx, key, owed)
}

// vet refuses a command that does not count, whatever it says.
func (f *Forge) vet(ctx context.Context, state ledger.State, o order) error {
	_, linked := state.ByLogin(o.login())
	switch {
	case !o.GetUpdatedAt().Equal(o.GetCreatedAt()):
		return problem.Refusef("the comment was edited, which any writer can do").Hint("write a new one")
	case o.App != nil:
		return problem.Refusef("the app %s posted it, and a command must be typed", o.App.GetName()).Hint("write it on GitHub itself")
	case o.open():
		return nil
	case !linked:
		return problem.Refusef("your login is linked to no principal").
			Hint("an owner links it with `git uap principal add NAME --role ROLE --key FILE.pub --github %s`", o.login())
	case o.grants() && !o.whole:
		return problem.Refusef("this command must be the whole comment").Hint("write it again with nothing around it")
	}
	writer, err := f.Client.canWrite(ctx, o.login())
	if err == nil && !writer {
		return problem.Refusef("you do not have write access to this repository")
	}
	return err
}

// answer posts what is owed, or leaves it in the notes for the next tick.
func (f *Forge) answer(ctx context.Context, key string, owed ledger.Note) error {
	if f.note(key, owed); owed.Text != "" {
		if _, err := f.Client.comment(ctx, int(owed.ID), mention(owed.By)+" "+owed.Text); f.tolerate(err) != nil {
			return err
		}
	}
	f.note(key, ledger.Note{})
	return nil
}

// payAnswers gives the answers that earlier ticks could not. One with no text yet may still be under way.
func (f *Forge) payAnswers(ctx context.Context) error {
	const cutShort = "The tick that took up your command was cut short, and a command never runs twice. " +
		"If the status issue does not show its effect, write it again."
	for _, key := range slices.Sorted(maps.Keys(f.notes)) {
		owed := f.notes[key]
		if !strings.HasPrefix(key, string(owedAnswer)) || owed.ID == 0 || owed.Text == "" && f.Ledger.Now().Sub(owed.Time) < lag {
			continue
		}
		owed.Text = cmp.Or(owed.Text, cutShort)
		if err := f.answer(ctx, key, owed); err != nil {
			return err
		}
	}
	return nil
}
