package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
)

const allowPulls = `in Settings > Actions > General, turn on "Allow GitHub Actions to create and approve pull requests", or use an App's token`

// PullOf implements [orchestrator.Forge].
func (f *Forge) PullOf(ctx context.Context, branch, base string) (int, error) {
	c := f.Client
	pulls, err := list[*gh.PullRequest](ctx, c, c.path("/pulls"), url.Values{"head": {c.owner + ":" + branch}, "base": {base}})
	for _, pull := range pulls {
		if branchOf(pull) == branch { // one owner can hold a fork too
			return pull.GetNumber(), nil
		}
	}
	return 0, err
}

// Propose implements [orchestrator.Forge].
func (f *Forge) Propose(ctx context.Context, m *ledger.Mission, base string) (int, error) {
	if number, err := f.PullOf(ctx, m.Branch(), base); number != 0 || err != nil {
		return number, err
	}
	body := fmt.Sprintf("The work of mission %s, whose terms %s confirmed.", code(m.ID), plain(m.ConfirmedBy))
	if m.Issue != 0 {
		body += fmt.Sprintf(" Closes #%d.", m.Issue)
	}
	body += " A review that asks for changes sends it back to its worker.\n\n" + showTerms(m.Terms)
	c := f.Client
	pull, _, err := c.api.PullRequests.Create(ctx, c.owner, c.name, &gh.NewPullRequest{
		Title: new(text.Clip(text.Line(m.Title()), 200)), Head: new(m.Branch()), Base: &base, Body: new(fit(body, maxBody)),
	})
	switch err = explain(err); {
	case answered(err, http.StatusForbidden):
		return 0, problem.Refusef("%w", err).Hint(allowPulls)
	case refused(err):
		return 0, problem.Refusef("%w", err).Hint("open one from %s by hand, and the next tick finds it", m.Branch())
	}
	return pull.GetNumber(), err
}
