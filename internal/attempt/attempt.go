// Package attempt is how the runner and the hooks in a worker's clone talk.
// The runner leaves the [Setting] of the attempt; the hooks leave what was [Observed].
//
// A worker's clone has no key and no ledger, so all of this is plain files
// under .git/uap/attempt. The worker can write there too: what is read is a claim,
// which gives nobody any authority.
package attempt

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"git-uap/internal/atomicfile"
	"git-uap/internal/git"
	"git-uap/internal/jsonfile"
)

const (
	folder    = "attempt"
	termsFile = "terms.json"
	firedFile = "fired"
	raisedDir = "raised"
	spentDir  = "spent"
	scopedDir = "in-scope"
)

// Setting is what a hook must know about the attempt that it guards.
type Setting struct {
	Mission    string `json:"mission"`
	Revision   int    `json:"revision"`
	Goal       string `json:"goal"`
	Acceptance string `json:"acceptance,omitempty"`
	// Policy is the policy file's text, which the clone's own copy never overrides.
	Policy string  `json:"policy,omitempty"`
	Grants []Grant `json:"grants,omitempty"`
}

// Grant lets one action run once in this attempt.
type Grant struct {
	ID     string `json:"id"`     // of the request that was approved
	Digest string `json:"digest"` // as in that request
	Folder string `json:"folder"`
}

// Request is an action that was stopped to wait for a person.
type Request struct {
	Tool      string `json:"tool,omitempty"` // empty for a shell command
	Command   string `json:"command"`        // with secrets redacted
	Digest    string `json:"digest"`         // of the exact bytes
	Folder    string `json:"folder"`         // relative to the checkout, with forward slashes
	Rule      string `json:"rule"`
	Reason    string `json:"reason"`
	HumanOnly bool   `json:"human_only,omitempty"`
}

// Attempt is a running attempt, as seen from inside its clone.
type Attempt struct {
	Setting
	dir string
}

// Begin marks clone as a worker's.
func Begin(clone *git.Repo, terms Setting) error {
	for _, sub := range []string{raisedDir, spentDir, scopedDir} {
		if err := os.MkdirAll(clone.Private(folder, sub), 0o700); err != nil {
			return err
		}
	}
	data, err := json.Marshal(terms)
	if err != nil {
		return err
	}
	return os.WriteFile(clone.Private(folder, termsFile), data, 0o400)
}

// Find returns the attempt that runs in repo, or nil if repo is not a worker's clone.
func Find(repo *git.Repo) (*Attempt, error) {
	found := &Attempt{dir: repo.Private(folder)}
	err := jsonfile.Read(filepath.Join(found.dir, termsFile), &found.Setting)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the terms of this attempt: %w", err)
	}
	return found, nil
}

// Fired records that the agent's client called the hook.
func (a *Attempt) Fired() error {
	return os.WriteFile(filepath.Join(a.dir, firedFile), nil, 0o600)
}

// Ask spends a grant for the request's action and reports true. With no grant
// left, it raises the request and reports false. Of racing calls, one gets the grant.
func (a *Attempt) Ask(request Request) (granted bool, err error) {
	for _, grant := range a.Grants {
		if grant.Digest != request.Digest || grant.Folder != request.Folder {
			continue
		}
		err := os.Mkdir(filepath.Join(a.dir, spentDir, grant.name()), 0o700)
		if !errors.Is(err, fs.ErrExist) {
			return err == nil, err
		}
	}
	return false, a.file(raisedDir, request)
}

// RanInScope records an action that the classifier let run because the mission calls for it.
func (a *Attempt) RanInScope(action Request) error { return a.file(scopedDir, action) }

func (a *Attempt) file(dir string, request Request) error {
	data, err := json.Marshal(request)
	if err != nil {
		return err
	}
	if len(data) > maxRequestSize {
		return fmt.Errorf("a request holds at most %d KiB: put the command in a script",
			maxRequestSize>>10)
	}
	file := filepath.Join(a.dir, dir, fileName(request.Digest, request.Folder))
	return atomicfile.Write(file, data, 0o600)
}

// name tells apart the commands of a set, which share one id.
func (g Grant) name() string { return fileName(g.ID, g.Digest, g.Folder) }

func fileName(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:12])
}
