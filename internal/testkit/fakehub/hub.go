// Package fakehub is GitHub for tests: one repository's API and git over HTTP on loopback, backed
// by a real bare repository, and a runner for workflows. It keeps state, checks tokens, pages, and
// fails on demand.
//
// With the build tag openapi, and UAP_GITHUB_OPENAPI naming GitHub's OpenAPI description, it
// validates every request and response.
package fakehub

import (
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"
	"time"

	"git-uap/internal/git"
	"git-uap/internal/testkit/expect"
	"git-uap/internal/testkit/scratch"
)

const (
	// Repository is the one that a Hub has.
	Repository = "team/project"
	// Admin is the login of its administrator.
	Admin = "owner"
	// Bot is the login of a workflow's token.
	Bot = "github-actions[bot]"
)

// Hub is the server. A test may use its fields and methods between requests.
type Hub struct {
	URL, API string
	Bare     scratch.Repo

	// Permissions gives each collaborator's: admin, write or read.
	Permissions map[string]string
	// Settings are the repository's, and Rules are by a branch's pattern. Both are in the API's form.
	Settings object
	Rules    map[string][]object
	// NoPullsByActions is the setting that keeps a workflow's token from opening pull requests.
	NoPullsByActions bool
	// AllowedActions is all, local_only or selected. Then none of GitHub's own is selected.
	AllowedActions string
	// Disabled gives the state of each workflow that is turned off, by its file's name.
	Disabled map[string]string
	// FreePlan leaves the repository without environments and rulesets.
	FreePlan bool
	// MissesMerges leaves a pull request open when a push merges it, as GitHub sometimes does.
	MissesMerges bool
	// BeforeMerge runs at the last moment at which a test can get in a merge's way.
	BeforeMerge func()
	// PageSize is the most items that a page holds, whatever was asked for.
	PageSize int
	// Direct gives jobs the bare repository's path as their origin, which is quick and needs no token.
	Direct bool
	// Path is the PATH that a job starts with.
	Path string

	Threads    map[int]*Thread
	Comments   []*Comment
	Checks     []*Check
	Statuses   []Status
	Runs       []*Run
	Dispatches []Dispatch
	// Secrets holds those of the repository by name, and those of an environment as ENVIRONMENT/NAME.
	Secrets, Variables map[string]string
	// Requests lists the API's calls as "METHOD /path", without the repository's prefix.
	Requests []string

	tb           testing.TB
	mu           sync.Mutex
	tokens       map[string]token
	faults       []*Fault
	labels       []string
	protections  map[string]Protection
	environments map[string][]string // the branches that may use each
	ahead        time.Duration       // of the real clock
	noticed      git.Hash            // the base's tip at the last [Hub.Notice]
	lastID       int64
	// Secrets are sealed to this pair, which is made when it is first asked for.
	publicKey, privateKey *[32]byte
}

// New starts a Hub whose repository is empty.
func New(tb testing.TB) *Hub {
	h := &Hub{
		Bare:        scratch.NewBare(tb),
		Permissions: map[string]string{Admin: "admin"},
		Settings: object{
			"id": 1, "default_branch": "main", "has_issues": true,
			"allow_merge_commit": true, "allow_squash_merge": true, "allow_rebase_merge": true,
		},
		Rules:     map[string][]object{},
		PageSize:  100,
		Path:      os.Getenv("PATH"),
		Disabled:  map[string]string{},
		Threads:   map[int]*Thread{},
		Secrets:   map[string]string{},
		Variables: map[string]string{},

		tb:           tb,
		tokens:       map[string]token{},
		protections:  map[string]Protection{},
		environments: map[string][]string{},
	}
	h.Bare.Git("symbolic-ref", "HEAD", "refs/heads/main")
	h.enforce()
	mux := http.NewServeMux()
	for _, r := range h.routes() {
		mux.Handle(r.method()+" /api/v3"+r.path(), h.handler(r))
	}
	mux.HandleFunc("/"+Repository+".git/", h.serveGit)
	mux.HandleFunc("/", func(w http.ResponseWriter, req *http.Request) {
		tb.Errorf("the fake GitHub has no %s %s", req.Method, req.URL)
		w.WriteHeader(http.StatusNotImplemented)
	})
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	h.URL, h.API = server.URL, server.URL+"/api/v3"
	return h
}

// Advance moves the Hub's clock on.
func (h *Hub) Advance(d time.Duration) { h.ahead += d }

// Now is the Hub's time, in whole seconds like GitHub's.
func (h *Hub) Now() time.Time { return time.Now().Add(h.ahead).UTC().Truncate(time.Second) }

// later gives an event a time of its own.
func (h *Hub) later() time.Time {
	h.Advance(time.Second)
	return h.Now()
}

func (h *Hub) nextID() int64 {
	h.lastID++
	return h.lastID
}

// Sent returns [Hub.Requests] at a time when one may still be under way.
func (h *Hub) Sent() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.Requests
}

func (h *Hub) check(err error) {
	h.tb.Helper()
	expect.OK(h.tb, err)
}
