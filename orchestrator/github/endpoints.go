package github

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/git"
	"git-uap/internal/secret"
	"git-uap/internal/text"
)

const (
	maxBody        = 65_000 // of a comment, an issue or a pull request, in bytes
	maxDescription = 140    // of a commit status, in characters
)

func (c *Client) repository(ctx context.Context) (*gh.Repository, error) {
	if c.settings == nil {
		settings, _, err := c.api.Repositories.Get(ctx, c.owner, c.name)
		if err != nil {
			return nil, explain(err)
		}
		c.settings = settings
	}
	return c.settings, nil
}

// canWrite asks for a login's permission. An author's association with the repository does not tell.
func (c *Client) canWrite(ctx context.Context, login string) (bool, error) {
	if _, asked := c.writers[login]; !asked {
		level, err := get[gh.RepositoryPermissionLevel](ctx, c, c.path("/collaborators/%s/permission", login))
		if err != nil && !answered(err, http.StatusNotFound) {
			return false, err
		}
		c.writers[login] = level.GetPermission() == "admin" || level.GetPermission() == "write"
	}
	return c.writers[login], nil
}

func (c *Client) pull(ctx context.Context, number int) (*gh.PullRequest, error) {
	pull, _, err := c.api.PullRequests.Get(ctx, c.owner, c.name, number)
	return pull, explain(err)
}

func (c *Client) openIssue(ctx context.Context, title, body, label string) (number int, err error) {
	issue, _, err := c.api.Issues.Create(ctx, c.owner, c.name, &gh.IssueRequest{Title: &title, Body: &body, Labels: &[]string{label}})
	return issue.GetNumber(), explain(err)
}

func (c *Client) editIssue(ctx context.Context, thread int, change gh.IssueRequest) error {
	_, _, err := c.api.Issues.Edit(ctx, c.owner, c.name, thread, &change)
	return explain(err)
}

// comment adds a comment to an issue or a pull request, and returns its id.
func (c *Client) comment(ctx context.Context, thread int, body string) (int64, error) {
	made, _, err := c.api.Issues.CreateComment(ctx, c.owner, c.name, thread, &gh.IssueComment{Body: new(fit(body, maxBody))})
	return made.GetID(), explain(err)
}

func (c *Client) editComment(ctx context.Context, id int64, body string) error {
	_, _, err := c.api.Issues.EditComment(ctx, c.owner, c.name, id, &gh.IssueComment{Body: new(fit(body, maxBody))})
	return explain(err)
}

// status is a commit status.
type status struct {
	head        git.Hash
	name        string
	state       statusState
	description string
}

type statusState string

const (
	statusPending statusState = "pending"
	statusSuccess statusState = "success"
	statusFailure statusState = "failure"
)

func (c *Client) setStatus(ctx context.Context, s status) error {
	description := text.Clip(text.Line(secret.Redact(s.description)), maxDescription)
	description = strings.Map(func(r rune) rune { return min(r, '\ufffd') }, description) // GitHub takes nothing beyond the basic plane
	posted := &gh.RepoStatus{Context: &s.name, State: new(string(s.state)), Description: &description}
	_, _, err := c.api.Repositories.CreateStatus(ctx, c.owner, c.name, string(s.head), posted)
	return explain(err)
}

func (c *Client) dispatch(ctx context.Context, workflow string, event gh.CreateWorkflowDispatchEventRequest) error {
	_, err := c.api.Actions.CreateWorkflowDispatchEventByFileName(ctx, c.owner, c.name, url.PathEscape(workflow), event)
	return explain(err)
}
