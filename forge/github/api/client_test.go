package api

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	gh "github.com/google/go-github/v62/github"

	"git-uap/internal/problem"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/fakehub"
	"git-uap/internal/testkit/scratch"
)

func TestAddressesAndTheirTokens(t *testing.T) {
	variables := map[string]string{"GITHUB_TOKEN": "public\n", "GH_ENTERPRISE_TOKEN": "enterprise"}
	getenv := func(name string) string { return variables[name] }
	for remote, want := range map[string]string{
		"git@github.com:team/project.git":                "https://api.github.com/ team project public",
		"https://user:word@GitHub.com/team/project/":     "https://api.github.com/ team project public",
		"ssh://git@ssh.github.com:443/team/project":      "https://api.github.com/ team project public",
		"https://firm.ghe.com/team/project.git":          "https://api.firm.ghe.com/ team project public",
		"https://git.example.com:8443/team/project.git":  "https://git.example.com:8443/api/v3/ team project enterprise",
		"ssh://git@api.example.com:22/team/project.git":  "https://api.example.com/api/v3/ team project enterprise",
		"https://git.example.com/group/team/project.git": "the remote is not a repository on GitHub",
		"../team/project": "the remote is not a repository on GitHub",
	} {
		at, err := locate(remote, getenv)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%s %s %s %s", at.base, at.Owner, at.Name, expect.Must(at.token(t.Context(), getenv)))
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", remote, got, want)
		}
	}
}

func TestLimitsAndOutages(t *testing.T) {
	h := fakehub.New(t)
	thread := h.Open("visitor", "A thread", "")
	spent := func(wait time.Duration) map[string]string {
		return map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": strconv.FormatInt(h.Now().Add(wait).Unix(), 10)}
	}
	for name, c := range map[string]struct {
		fakehub.Fault
		requests int
		want     string
	}{
		"a read is tried again":        {fakehub.Fault{Request: "GET", Times: 2, Status: 502}, 3, "<nil>"},
		"but not for ever":             {fakehub.Fault{Request: "GET", Times: 3, Status: 503, Message: "Down"}, 3, "with 503: Down"},
		"a read times out":             {fakehub.Fault{Request: "GET", Times: 3}, 3, "cannot reach GitHub: .*no answer in"},
		"a write is not repeated":      {fakehub.Fault{Request: "POST", Times: 1, Status: 502}, 1, "with 502"},
		"a short limit is waited out":  {fakehub.Fault{Request: "POST", Times: 1, Status: 429, Header: map[string]string{"Retry-After": "0"}}, 2, "<nil>"},
		"a limit that has just ended":  {fakehub.Fault{Request: "GET", Times: 1, Status: 403, Header: spent(0)}, 2, "<nil>"},
		"a long limit ends the step":   {fakehub.Fault{Request: "GET", Times: 1, Status: 403, Header: spent(30*time.Minute + 30*time.Second)}, 1, "rate limit is reached for another 30m"},
		"Retry-After comes first":      {fakehub.Fault{Request: "GET", Times: 1, Status: 403, Header: map[string]string{"Retry-After": "120"}}, 1, "another 2m"},
		"a limit that names no end":    {fakehub.Fault{Request: "GET", Times: 1, Status: 429}, 1, "another 1m"},
		"a refusal is no limit":        {fakehub.Fault{Request: "GET", Times: 1, Status: 403, Message: "Forbidden"}, 1, "with 403: Forbidden\nhint: check that the token has"},
		"an answer that is over large": {fakehub.Fault{Request: "POST", Times: 1, Status: 500, Message: strings.Repeat("x", maxResponse)}, 1, "at most 32 MiB"},
	} {
		token := h.Token(owner)
		client := clientFor(h, token)
		if c.Status == 0 {
			client.transport.timeout = 300 * time.Millisecond
		}
		h.Fail(c.Fault)
		var err error
		h.Requests = nil
		if c.Request == "GET" {
			_, err = client.Repository(t.Context())
		} else {
			_, err = client.Comment(t.Context(), thread.Number, "Hello.")
		}
		got := "<nil>"
		if err != nil {
			got = problem.Explain(err)
		}
		expect.Matches(t, got, c.want)
		if len(h.Sent()) != c.requests || strings.Contains(got, token) || Refused(err) != (name == "a refusal is no limit") {
			t.Errorf("%s: %d requests, and %s", name, len(h.Sent()), got)
		}
	}
}

func TestTheLastRequestOfAnHourIsFollowedByALimit(t *testing.T) {
	h := fakehub.New(t)
	c, reset := clientFor(h, h.Token(owner)), strconv.FormatInt(h.Now().Add(time.Hour).Unix(), 10)
	h.Fail(fakehub.Fault{Request: "GET", Times: 1, Status: http.StatusOK, After: true, Header: map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": reset}})
	expect.Must(c.CanWrite(t.Context(), "first"))
	_, err := c.CanWrite(t.Context(), "second")
	expect.Matches(t, problem.Explain(err), "rate limit is reached.*a later tick goes on")
}

func TestAListingIsWholeOrNothing(t *testing.T) {
	h := fakehub.New(t)
	h.PageSize = 1
	c, thread := clientFor(h, h.Token(owner)), h.Open("visitor", "A thread", "")
	for range MaxPages + 1 {
		h.Say(thread, "visitor", "Hello.")
	}
	comments, err := List[*gh.IssueComment](t.Context(), c, c.Path("/issues/comments"), nil)
	expect.Matches(t, fmt.Sprint(comments, err), `^\[\] .*longer than the limit of 100 pages`)
}

func TestWritesArePaced(t *testing.T) {
	h := fakehub.New(t)
	c, thread := clientFor(h, h.Token(owner)), h.Open("visitor", "A thread", "")
	c.transport.pause = 50 * time.Millisecond
	expect.Must(c.Comment(t.Context(), thread.Number, "One."))
	first := c.transport.lastWrite
	expect.Must(c.Comment(t.Context(), thread.Number, strings.Repeat("Far too long.\n", 9000)))
	if c.transport.lastWrite.Sub(first) < c.transport.pause {
		t.Error("the second write did not wait")
	}
}

func TestTheTokenStaysWithItsHost(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another host was asked") }))
	defer elsewhere.Close()
	h := fakehub.New(t)
	h.Fail(fakehub.Fault{Request: "GET", Times: 1, Status: http.StatusMovedPermanently, Header: map[string]string{"Location": elsewhere.URL}})
	_, err := clientFor(h, h.Token(owner)).Repository(t.Context())
	expect.Matches(t, err, "which gets no token")
}

func clientFor(h *fakehub.Hub, token string) *Client {
	return expect.Must(Open(context.Background(), "", h.Getenv(token)))
}

const owner = fakehub.Admin

func TestMain(m *testing.M) { scratch.Main(m) }
