package github

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/git"
	"git-uap/internal/problem"
	"git-uap/internal/text"
	"git-uap/ledger"
	"git-uap/policies"
)

const allowPulls = `in Settings > Actions > General, turn on "Allow GitHub Actions to create and approve pull requests", or use an App's token`

// PullOf implements [orchestrator.Forge].
func (f *Forge) PullOf(ctx context.Context, branch, base string) (int, error) {
	c := f.Client
	pulls, err := list[*gh.PullRequest](ctx, c, c.path("/pulls"), url.Values{"head": {c.owner + ":" + branch}, "base": {base}})
	for _, pull := range pulls {
		if outline(pull, base).Branch == branch { // one owner can hold a fork too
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

// Merges implements [orchestrator.Forge].
func (f *Forge) Merges(ctx context.Context, base string) (bool, error) {
	r, err := f.rulesOf(ctx, base)
	if err != nil {
		return false, err
	}
	if r.policy.Land != policies.LandAuto || r.protected {
		return r.policy.Land != policies.LandPush, nil
	}
	settings, err := f.Client.repository(ctx)
	return err == nil && !slices.Contains(r.methods(settings), policies.LandMerge), err
}

// Merge implements [orchestrator.Forge].
func (f *Forge) Merge(ctx context.Context, change ledger.Enqueue, title, message string) (git.Hash, error) {
	c, r, pull := f.Client, f.rules, f.pulls[change.Pull] // the tick has just asked for both
	method := r.policy.Land
	if method == policies.LandAuto {
		settings, err := c.repository(ctx)
		if err != nil {
			return "", err
		}
		method = cmp.Or(append(r.methods(settings), policies.LandMerge)...)
	}
	if method == policies.LandSquash {
		title = fmt.Sprintf("%s (#%d)", text.Line(pull.GetTitle()), change.Pull)
	}
	// Only a status can meet a requirement from here, and the default token's pull requests start no gate.
	for _, name := range []string{gateCheck, queueStatus} {
		if !r.requires(name) {
			continue
		}
		f.note(shownStatus.of(change.Pull), ledger.Note{})
		if err := c.setStatus(ctx, status{change.Head, name, "success", "It passed in the queue"}); err != nil {
			return "", err
		}
	}
	result, _, err := c.api.PullRequests.Merge(ctx, c.owner, c.name, change.Pull, message,
		&gh.PullRequestOptions{CommitTitle: title, SHA: string(change.Head), MergeMethod: string(method)})
	switch err = explain(err); {
	case refused(err):
		f.waiting = f.waiting || says(err, "was modified") // a race, which the next tick will not meet
		return "", problem.Refusef("%w", err).Hint("%s", mergeRemedy(err))
	case err != nil:
		return "", err
	case !result.GetMerged():
		return "", problem.Refusef("GitHub did not merge it: %s", result.GetMessage())
	}
	f.note(closedThread.of(change.Pull), ledger.Note{Mark: "merged"})
	return git.Hash(result.GetSHA()), nil
}

func mergeRemedy(err error) string {
	if says(err, "create or update workflow") {
		return "the default token may not change workflows: merge it by hand, or use an App's token with that permission"
	}
	return "meet that rule, or merge it by hand; `git uap github setup` lists the settings that are in the way"
}
