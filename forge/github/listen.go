package github

import (
	"context"
	"errors"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/forge/github/api"
	"git-uap/internal/list"
	"git-uap/ledger"
	"git-uap/ledger/chain"
	"git-uap/orchestrator/status"
)

const (
	// listingDelay is how long a comment may take to show up in a listing.
	listingDelay = 5 * time.Minute
	// maxRelisted is how many old comments are listed again before the ledger is told to skip them.
	maxRelisted = 50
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

func (c comment) author() chain.Login { return chain.LoginOn(chain.GitHub, c.login()) }
func (c comment) login() string       { return c.GetUser().GetLogin() }
func (c comment) written() time.Time  { return c.GetCreatedAt().UTC() }

// listing is what people have written, as of one moment by GitHub's clock.
type listing struct {
	comments []comment
	issues   []*gh.Issue // the open ones with the label
	at       time.Time
	more     bool // there are later comments than one listing holds
}

// Listen implements [forge.Forge]. It acts only once it has both of its listings.
func (f *Forge) Listen(ctx context.Context, tell func(status.Event)) error {
	state, err := f.Ledger.Fetch(ctx)
	if err != nil {
		return err
	}
	f.resetStep()
	f.notes.load(state)
	listed, err := listWritten(ctx, f.Client, state.Work.Forge.Since, f.Policy.GitHub.Label)
	if err != nil {
		return err
	}
	err = f.actOn(ctx, state, listed, tell)
	return errors.Join(err, f.saveNotes(ctx))
}

func listWritten(
	ctx context.Context, c *api.Client, since time.Time, label string,
) (listed listing, err error) {
	if !since.IsZero() {
		if listed.comments, listed.more, err = listComments(ctx, c, since); err != nil {
			return listing{}, err
		}
	}
	listed.issues, err = labelledIssues(ctx, c, label)
	listed.at = c.Now()
	return listed, err
}

// listComments goes by the time of the last edit, as since does, so that a listing which is cut
// short can go on from its end.
func listComments(
	ctx context.Context, c *api.Client, since time.Time,
) (comments []comment, more bool, err error) {
	from := since.UTC().Format(time.RFC3339)
	query := url.Values{"since": {from}, "sort": {"updated"}, "direction": {"asc"}}
	for page, err := range api.Pages[[]comment](ctx, c, c.Path("/issues/comments"), query) {
		if errors.Is(err, api.ErrTooLong) && len(comments) > 0 {
			return comments, true, nil
		}
		if err != nil {
			return nil, false, err
		}
		comments = append(comments, *page...)
	}
	return comments, false, nil
}

func (f *Forge) actOn(
	ctx context.Context, state ledger.State, listed listing, tell func(status.Event),
) error {
	f.adoptOwn(listed)
	// Issues come first, so that a confirmation meets the text as it is now.
	if err := f.followIssues(ctx, state.Work, listed.issues, tell); err != nil {
		return err
	}
	if err := f.postLateAnswers(ctx); err != nil {
		return err
	}
	orders := ordersIn(state, listed.comments)
	if err := f.obeyAll(ctx, state, list.First(orders, maxCommands), tell); err != nil {
		return err
	}
	if len(orders) > maxCommands {
		f.tickAtOnce = true
		return nil
	}
	return f.skipOldComments(ctx, state.Work.Forge.Since, listed)
}

// adoptOwn finds what a tick posted and was then stopped from noting.
func (f *Forge) adoptOwn(listed listing) {
	f.ownComments = map[int]int64{}
	for _, c := range listed.comments {
		if c.GetUser().GetType() == "Bot" && strings.HasPrefix(c.GetBody(), noticeMarker) {
			f.ownComments[c.thread()] = c.GetID()
		}
	}
	i := slices.IndexFunc(listed.issues, func(issue *gh.Issue) bool {
		return issue.GetUser().GetType() == "Bot" && isStatusIssue(issue)
	})
	if i >= 0 && f.notes.statusIssue().get().id == 0 {
		f.notes.statusIssue().set(posted{id: int64(listed.issues[i].GetNumber())})
	}
}

// skipOldComments moves on the time from which comments count, once all listed ones are heard.
func (f *Forge) skipOldComments(ctx context.Context, since time.Time, listed listing) (err error) {
	cutoff := listed.at.Add(-listingDelay)
	if listed.more {
		f.tickLater = true
		last := listed.comments[len(listed.comments)-1].GetUpdatedAt().UTC()
		if !last.After(cutoff) {
			cutoff = last.Add(-time.Second) // others of its second may not be listed
		}
	}
	old := list.Filter(listed.comments, func(c comment) bool {
		return !c.GetUpdatedAt().After(cutoff)
	})
	switch {
	case since.IsZero():
		_, err = f.append(ctx, ledger.WatchComments{Since: listed.at})
	case len(old) >= maxRelisted:
		_, err = f.append(ctx, ledger.WatchComments{Since: cutoff})
	}
	return err
}
