package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/git"
	"git-uap/internal/problem"
)

// These say why there is no way to GitHub from here, which is no fault in itself.
var (
	ErrNoAddress = errors.New("GitHub's address is unknown")
	ErrNoToken   = errors.New("there is no token")
)

// Client calls the API of one repository, one request at a time.
type Client struct {
	address
	api       *gh.Client
	transport *transport

	// These keep answers, so that each is asked for once.
	settings *gh.Repository
	writers  map[string]bool
}

// NewClient finds the address of the repository behind a remote, and a token for it. It sends nothing.
func NewClient(ctx context.Context, repo *git.Repo, remote string) (*Client, error) {
	remoteURL, err := repo.Config("remote." + remote + ".url")
	if err != nil {
		return nil, err
	}
	at, err := locate(remoteURL, os.Getenv)
	if err != nil {
		return nil, fmt.Errorf("%w, since %w", ErrNoAddress, err)
	}
	token, err := at.token(ctx, os.Getenv)
	if err != nil {
		return nil, err
	}
	return clientAt(at, token)
}

func clientAt(at address, token string) (*Client, error) {
	timeout, err := git.RemoteTimeout(30 * time.Second)
	if err != nil {
		return nil, err
	}
	pause, err := time.ParseDuration(cmp.Or(os.Getenv("UAP_GITHUB_PAUSE"), "1s"))
	if err != nil {
		return nil, problem.Newf("UAP_GITHUB_PAUSE: %w", err).Hint("write a number and a unit, such as 2s")
	}
	t := &transport{origin: at.base.Scheme + "://" + at.base.Host, token: token, pause: pause, timeout: timeout}
	api := gh.NewClient(&http.Client{Transport: t})
	api.BaseURL, api.UserAgent = at.base, "git-uap" // WithEnterpriseURLs would add a path of its own
	return &Client{address: at, api: api, transport: t, writers: map[string]bool{}}, nil
}

// now is GitHub's clock, once it has answered.
func (c *Client) now() time.Time { return c.transport.now }

// path returns an address under the repository's. Each string in args stays one segment, whatever it holds.
func (c *Client) path(format string, args ...any) string {
	for i, arg := range args {
		if segment, ok := arg.(string); ok {
			args[i] = url.PathEscape(segment)
		}
	}
	return "repos/" + url.PathEscape(c.owner) + "/" + url.PathEscape(c.name) + fmt.Sprintf(format, args...)
}

// call is for the endpoints and fields that go-github lacks or misreads, and for lists.
func (c *Client) call(ctx context.Context, method, path string, body, into any) (*gh.Response, error) {
	req, err := c.api.NewRequest(method, path, body)
	if err != nil {
		return nil, err
	}
	resp, err := c.api.Do(ctx, req, into)
	return resp, explain(err)
}

func get[T any](ctx context.Context, c *Client, path string) (*T, error) {
	var value T
	_, err := c.call(ctx, http.MethodGet, path, nil, &value)
	return &value, err
}
