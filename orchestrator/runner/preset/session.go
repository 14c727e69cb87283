package preset

import (
	"bytes"
	"context"
	"crypto/rand"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"git-uap/internal/list"
	"git-uap/internal/sleep"
)

const (
	// A renewal elsewhere may end the lent token, and a client retries a 401 only briefly.
	followEvery = 50 * time.Millisecond
	renewEvery  = 10 * time.Second
	// A client that met the old token's end has given up by this time.
	upsetFor = 15 * time.Second
)

// Place is where a job keeps things.
type Place struct {
	Home  string // will hold the client's folder
	Clone string
	Temp  string
}

// Session is a job's own client folder, whose login is kept fresh until Close.
type Session struct {
	// Env holds the NAME=value pairs that the client needs.
	Env []string

	worker  *Worker
	folder  *os.Root // the worker can write to it, so no link may lead out of it
	stop    context.CancelFunc
	keepers sync.WaitGroup

	mu       sync.Mutex
	lent     login
	replaced time.Time // when the job last got another token
	secrets  []string
}

// LoginError says that a worker has no login that works. Only a person can mend that.
type LoginError struct{ Err error }

func (e *LoginError) Error() string { return e.Err.Error() }
func (e *LoginError) Unwrap() error { return e.Err }

// Open makes the client's folder, and lends it a login.
func (w *Worker) Open(ctx context.Context, at Place) (*Session, error) {
	found, err := w.usableLogin(ctx)
	if err != nil {
		return nil, &LoginError{err}
	}
	settings, err := w.readSettings()
	if err != nil {
		return nil, err
	}
	if w.trust != nil {
		w.trust(settings, at.Clone)
	}
	path := filepath.Join(at.Home, w.folder)
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	s := &Session{Env: slices.Concat(w.environment(at), found.variables), worker: w}
	if s.folder, err = os.OpenRoot(path); err != nil {
		return nil, err
	}
	if err = s.write(settings); err == nil {
		err = s.lend(found)
	}
	if err != nil {
		s.folder.Close()
		return nil, err
	}
	ctx, s.stop = context.WithCancel(ctx)
	if !found.due.IsZero() {
		// These run apart, since a client saves the new token well before it exits.
		s.keepers.Go(func() { repeat(ctx, followEvery, s.follow) })
		s.keepers.Go(func() { repeat(ctx, renewEvery, func() { _, _ = w.usableLogin(ctx) }) })
	}
	return s, nil
}

func (c *client) environment(at Place) []string {
	home := at.Home
	if !c.nested {
		home = filepath.Join(home, c.folder)
	}
	env := append([]string{c.homeVariable + "=" + home}, c.variables...)
	if c.tempVariable != "" {
		env = append(env, c.tempVariable+"="+at.Temp)
	}
	return env
}

// Secrets returns every secret value that has been lent so far.
func (s *Session) Secrets() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.secrets)
}

// Secrets returns the secret values that a job would be lent now.
func (w *Worker) Secrets() ([]string, error) {
	found, err := w.findLogin(w)
	return found.secrets, err
}

// Lapsed reports whether the login may be why the worker has just failed: its token has expired,
// or was replaced a moment ago.
func (s *Session) Lapsed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lent.isExpired() || time.Since(s.replaced) < upsetFor
}

// Close waits for any renewal that is under way.
func (s *Session) Close() {
	s.stop()
	s.keepers.Wait()
	s.folder.Close()
}

// follow passes on a new token, whichever session renewed it. After a failure the worker keeps the
// token that it has, and the next call tries again.
func (s *Session) follow() {
	if found, err := s.worker.findLogin(s.worker); err == nil && !found.due.IsZero() {
		_ = s.lend(found)
	}
}

func repeat(ctx context.Context, pause time.Duration, do func()) {
	for sleep.For(ctx, pause) == nil {
		do()
	}
}

// lend makes the values known as secrets before the worker can see them.
func (s *Session) lend(found login) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.secrets = list.AppendNew(s.secrets, found.secrets...)
	if maps.EqualFunc(found.files, s.lent.files, bytes.Equal) {
		return nil
	}
	if err := s.write(found.files); err != nil {
		return err
	}
	if s.lent.files != nil {
		s.replaced = time.Now()
	}
	s.lent = found
	return nil
}

// write replaces each file at once, since the client may be reading it.
func (s *Session) write(contents files) error {
	for name, data := range contents {
		draft := "." + rand.Text()
		if err := s.folder.WriteFile(draft, data, 0o600); err != nil {
			return err
		}
		if err := s.folder.Rename(draft, name); err != nil {
			_ = s.folder.Remove(draft)
			return err
		}
	}
	return nil
}
