// Package turn remembers what an agent found when it set to work, so that the stop hook can tell
// its changes from those that the person had made.
//
// A turn begins with the first tool call after a stop, and ends when the agent may stop. Its start
// is a git tree of the checkout, uncommitted files included. All is kept in a private folder
// outside the repository, which is only read:
//
//	turns/SESSION/objects/       the git objects that the repository lacks
//	turns/SESSION/turn-HASH/     the start of the turn in one worktree, and the files written since
//	turns/SESSION/opening-HASH/  the start of the session, which stands in until the first tool call
//	turns/SESSION/called         there has been a tool call
//	turns/SESSION/told           the findings that the agent has heard
package turn

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"git-uap/internal/agentenv"
	"git-uap/internal/fspath"
	"git-uap/internal/git"
	"git-uap/internal/jsonfile"
)

// Session is one conversation with an agent.
type Session struct{ dir string }

// Of returns the session that a client calls by an id. It touches no file.
func Of(id string) (Session, error) {
	state, err := agentenv.StateDir()
	return Session{filepath.Join(state, "turns", digest(id))}, err
}

func digest(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:10])
}

func (s Session) path(elem ...string) string {
	return filepath.Join(s.dir, filepath.Join(elem...))
}

// Start is a worktree as an agent found it.
type Start struct {
	Worktree string   `json:"worktree"`
	Head     git.Hash `json:"head"` // empty on a branch with no commits
	Tree     git.Hash `json:"tree"`
}

const (
	turnPrefix    = "turn-"
	openingPrefix = "opening-"
	startFile     = "start.json"
	calledFile    = "called"
	// timeLimit keeps a tool call from waiting long in a huge checkout.
	timeLimit = 4 * time.Second
)

// Open notes how the session found a worktree, unless it is one that resumes.
func (s Session) Open(ctx context.Context, repo *git.Repo) error {
	if _, err := os.Stat(s.dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return s.note(ctx, repo, s.path(openingPrefix+digest(repo.Worktree)))
}

// Begin notes how a tool call finds a worktree, if it is the turn's first there. For any other
// call it costs one look at a folder.
func (s Session) Begin(ctx context.Context, repo *git.Repo) error {
	dir := s.turnIn(repo)
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return errors.Join(s.note(ctx, repo, dir), os.WriteFile(s.path(calledFile), nil, 0o600))
}

func (s Session) turnIn(repo *git.Repo) string { return s.path(turnPrefix + digest(repo.Worktree)) }

// note leaves the folder empty if it fails, so that not every call of the turn tries again.
func (s Session) note(ctx context.Context, repo *git.Repo, dir string) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil { // as for all but one of some calls that race
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	start := Start{Worktree: repo.Worktree}
	var err error
	if start.Head, err = repo.Lookup("HEAD"); err != nil {
		return err
	}
	if start.Tree, _, err = s.snapshot(ctx, repo); err != nil {
		return err
	}
	return jsonfile.Write(filepath.Join(dir, startFile), start)
}

// Starts returns the start of the turn in each worktree where it has one. A session of which
// nothing is known is taken to have started at the last commit of repo.
func (s Session) Starts(repo *git.Repo) ([]Start, error) {
	prefix := openingPrefix
	if s.hasCalled() {
		prefix = turnPrefix
	}
	dirs := s.folders(prefix)
	if len(dirs) == 0 && prefix == openingPrefix {
		head, err := repo.Lookup("HEAD")
		if err != nil || head == "" {
			return []Start{{Worktree: repo.Worktree, Tree: git.EmptyTree}}, err
		}
		tree, err := repo.Lookup("HEAD^{tree}")
		return []Start{{repo.Worktree, head, tree}}, err
	}
	starts := make([]Start, len(dirs))
	for i, dir := range dirs {
		if err := jsonfile.Read(filepath.Join(dir, startFile), &starts[i]); err != nil {
			return nil, err
		}
	}
	return starts, nil
}

func (s Session) hasCalled() bool { return fspath.Exists(s.path(calledFile)) }

func (s Session) folders(prefix string) []string {
	names, _ := fs.Glob(os.DirFS(s.dir), prefix+"*") // only a malformed pattern fails
	for i, name := range names {
		names[i] = s.path(name)
	}
	return names
}

// End closes the turn, so that what the person does before the next is not taken for the agent's.
func (s Session) End() error {
	if !s.hasCalled() {
		return nil
	}
	errs := []error{os.RemoveAll(s.path(objectsDir))}
	for _, dir := range append(s.folders(turnPrefix), s.folders(openingPrefix)...) {
		errs = append(errs, os.RemoveAll(dir))
	}
	return errors.Join(errs...)
}

// Told is what an agent has been sent back for.
type Told struct {
	Findings []string `json:"findings"` // by id
	// InARow counts the times that it was sent back since it last stopped.
	InARow int `json:"in_a_row"`
}

const toldFile = "told"

// Told returns what [Session.Tell] last recorded.
func (s Session) Told() (Told, error) {
	var told Told
	err := jsonfile.ReadIfThere(s.path(toldFile), &told)
	return told, err
}

// Tell records what the agent is about to hear.
func (s Session) Tell(told Told) error { return jsonfile.Write(s.path(toldFile), told) }

// kept is how long a session is remembered after its last turn.
const kept = 7 * 24 * time.Hour

// ForgetOthers deletes the sessions that have long been silent. What stays is tried again next
// time.
func (s Session) ForgetOthers(now time.Time) {
	all := filepath.Dir(s.dir)
	entries, _ := os.ReadDir(all)
	for _, entry := range entries {
		dir := filepath.Join(all, entry.Name())
		if info, err := entry.Info(); err == nil && dir != s.dir && now.Sub(info.ModTime()) > kept {
			_ = os.RemoveAll(dir)
		}
	}
}
